// The host's end of the console of AMD GPUs (devicertl/console).
//
// Each loaded image that can print gets a ring in host memory. A thread empties the rings while
// kernels run, so that they never wait long for room and a stopped kernel need not end.
#include "console.h"

#include "../maps/maps.h"
#include "hsa.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 1000 };

// A ring, and the device variable that is to hold its address.
typedef struct console {
  struct console *next;
  void *variable;
  ompw_console_ring *ring; // null until it is attached
} console;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static console *consoles;
static hsa_loader_functions loader;
static pthread_t poller;
static bool polling;

// The kernels from queues that are running.
static const ompw_launch **queued;
static size_t queued_count;

// Prints the ring's next record, if it is complete.
static bool print_next(ompw_console_ring *ring) {
  ompw_word start = ring->consumed;
  ompw_word size = __atomic_load_n(&ring->words[start % OMPW_CONSOLE_WORDS], __ATOMIC_ACQUIRE);
  if (size == 0)
    return false;
  ompw_word *record = ompw_allocate(size, sizeof *record);
  for (ompw_word i = 0; i < size; i++) {
    ompw_word *word = &ring->words[(start + i) % OMPW_CONSOLE_WORDS];
    record[i] = *word;
    *word = 0;
  }
  __atomic_store_n(&ring->consumed, start + size, __ATOMIC_RELEASE);
  ompw_console_print(stdout, record, size);
  free(record);
  return true;
}

// The loader keeps a copy of each code object on the host, so no transfer waits for the kernel.
static const char *constant_text(const char *on_device) {
  const void *on_host;
  return loader.query_host_address(on_device, &on_host) == 0 ? on_host : "(no constant text)";
}

__attribute__((noreturn)) static void report(const ompw_console_stop *stop) {
  fflush(stdout);
  fprintf(stderr,
          "ompwarp: %s:%u: block (%u,%u,%u), thread (%u,%u,%u): ", constant_text(stop->file),
          stop->line, stop->block[0], stop->block[1], stop->block[2], stop->thread[0],
          stop->thread[1], stop->thread[2]);
  if (stop->function)
    fprintf(stderr, "%s: Assertion `%s' failed.\n", constant_text(stop->function),
            constant_text(stop->message));
  else
    fprintf(stderr, "%s\n", constant_text(stop->message));
  for (size_t i = 0; i < queued_count; i++)
    fprintf(stderr, queued_count == 1 ? OMPW_QUEUED_FAILURE : "ompwarp: %s was running.\n",
            ompw_name_kernel(queued[i]->name, queued[i]->site));
  fflush(NULL);
  // Exit handlers would wait for the kernel.
  _exit(EXIT_FAILURE);
}

static void print_all(void) {
  bool printed = false;
  pthread_mutex_lock(&lock);
  for (console *one = consoles; one; one = one->next) {
    // Read first, so that what a thread printed before it stopped is in the ring. Others may go on
    // printing for ever, so one ring's worth is the most that is taken.
    bool has_stopped = __atomic_load_n(&one->ring->stop.is_complete, __ATOMIC_ACQUIRE);
    ompw_word limit = one->ring->consumed + OMPW_CONSOLE_WORDS;
    while (one->ring->consumed < limit && print_next(one->ring))
      printed = true;
    if (has_stopped)
      report(&one->ring->stop);
  }
  pthread_mutex_unlock(&lock);
  if (printed)
    fflush(stdout);
}

static void *poll_rings(void *unused) {
  while (__atomic_load_n(&polling, __ATOMIC_RELAXED)) {
    print_all();
    usleep(POLL_MICROSECONDS);
  }
  return unused;
}

static void start_polling(void) {
  __atomic_store_n(&polling, true, __ATOMIC_RELAXED);
  int error = pthread_create(&poller, NULL, poll_rings, NULL);
  if (error)
    ompw_fail("cannot start the thread that prints for the device: %s.", strerror(error));
}

typedef struct search {
  const ompw_device *device;
  console *found;
} search;

static int find_variable(uint64_t executable, void *data) {
  search *state = data;
  uint64_t symbol;
  void *variable;
  if (CALL(hsa_executable_get_symbol_by_name, executable, OMPW_CONSOLE_SYMBOL,
           &state->device->handle, &symbol) == 0 &&
      CALL(hsa_executable_symbol_get_info, symbol, SYMBOL_VARIABLE_ADDRESS, &variable) == 0) {
    console *one = ompw_allocate(1, sizeof *one);
    *one = (console){.next = state->found, .variable = variable};
    state->found = one;
  }
  return 0;
}

static void copy(void *to, const void *from, size_t size, int to_device, int from_device) {
  if (OMPW_ORIGINAL(omp_target_memcpy)(to, from, size, 0, 0, to_device, from_device) != 0)
    ompw_fail("cannot reach the console's variable on the device.");
}

// Gives the image a ring, unless it has one from this or another copy of the library.
static void attach(console *one, int device) {
  int host = ompw_device_count();
  copy(&one->ring, one->variable, sizeof(void *), host, device);
  if (one->ring) {
    free(one);
    return;
  }
  one->ring = OMPW_LIBOMPTARGET(llvm_omp_target_alloc_host)(sizeof *one->ring, device);
  if (!one->ring)
    ompw_fail("cannot allocate host memory for the console of device %d.", device);
  memset(one->ring, 0, sizeof *one->ring);
  copy(one->variable, &one->ring, sizeof(void *), device, host);
  if (!consoles)
    start_polling();
  one->next = consoles;
  consoles = one;
}

static void attach_loaded_images(const ompw_device *device) {
  search state = {.device = device};
  if (CALL(hsa_system_get_major_extension_table, EXTENSION_AMD_LOADER, LOADER_MAJOR_VERSION,
           sizeof loader, &loader) != 0 ||
      !loader.iterate_executables || loader.iterate_executables(find_variable, &state) != 0)
    ompw_fail("this HSA runtime cannot list its executables, which printf and assert on the device "
              "need. Use ROCm 5 or later.");
  for (console *one = state.found, *next; one; one = next) {
    next = one->next;
    attach(one, device->number);
  }
}

void ompw_console_prepare(ompw_device *device, const ompw_image *images, unsigned count) {
  pthread_mutex_lock(&lock);
  for (unsigned i = 0; i < count; i++)
    if (memmem(images[i].bytes, images[i].size, OMPW_CONSOLE_MARKER, sizeof OMPW_CONSOLE_MARKER))
      attach_loaded_images(device);
  pthread_mutex_unlock(&lock);
}

void ompw_console_release(ompw_device *device) {
  (void)device;
  if (!consoles)
    return;
  __atomic_store_n(&polling, false, __ATOMIC_RELAXED);
  pthread_join(poller, NULL);
  print_all();
  for (console *next; consoles; consoles = next) {
    next = consoles->next;
    free(consoles);
  }
}

void ompw_console_before_launch(ompw_device *device, ompw_launch *launch) {
  (void)device;
  if (!launch->is_queued)
    return;
  pthread_mutex_lock(&lock);
  queued = ompw_grow(queued, queued_count, sizeof(void *));
  queued[queued_count++] = launch;
  pthread_mutex_unlock(&lock);
}

void ompw_console_after_launch(ompw_device *device, const ompw_launch *launch) {
  (void)device;
  print_all();
  pthread_mutex_lock(&lock);
  for (size_t i = 0; i < queued_count; i++)
    if (queued[i] == launch)
      queued[i] = queued[--queued_count];
  pthread_mutex_unlock(&lock);
}
