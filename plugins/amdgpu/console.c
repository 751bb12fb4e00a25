// The host's end of the console of AMD GPUs (devicertl/console).
//
// Each loaded image that can print gets a ring in host memory. A thread empties the rings while
// kernels run, so that they never wait long for room and a stopped kernel need not end.
#include "console.h"
#include "hsa.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 1000 };

// libomptarget's: host memory that the device can reach.
void *llvm_omp_target_alloc_host(size_t size, int device);

// A ring, and the device variable that is to hold its address.
typedef struct console {
  struct console *next;
  void *variable;
  ompw_console_ring *ring; // null until it is attached
} console;

// A binary that has been looked at for a device.
typedef struct visit {
  struct visit *next;
  const ompw_device *device;
  const void *image;
} visit;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static console *consoles;
static visit *visits;
static pthread_t poller;
static bool polling;

// Prints the ring's next record, if it is complete.
static bool print_next(ompw_console_ring *ring) {
  ompw_word start = ring->consumed;
  ompw_word head = __atomic_load_n(&ring->words[start % OMPW_CONSOLE_WORDS], __ATOMIC_ACQUIRE);
  ompw_word size = head & ~OMPW_CONSOLE_FATAL;
  if (size == 0)
    return false;
  ompw_word *record = ompw_allocate(size, sizeof *record);
  for (ompw_word i = 0; i < size; i++) {
    ompw_word *word = &ring->words[(start + i) % OMPW_CONSOLE_WORDS];
    record[i] = *word;
    *word = 0;
  }
  if (head & OMPW_CONSOLE_FATAL) {
    fflush(stdout);
    ompw_console_print(stderr, record, size);
    fflush(NULL);
    // Exit handlers would wait for the kernel.
    _exit(EXIT_FAILURE);
  }
  __atomic_store_n(&ring->consumed, start + size, __ATOMIC_RELEASE);
  ompw_console_print(stdout, record, size);
  free(record);
  return true;
}

static void print_all(void) {
  bool printed = false;
  pthread_mutex_lock(&lock);
  for (console *one = consoles; one; one = one->next)
    while (print_next(one->ring))
      printed = true;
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

// Runs before libomptarget's own exit handlers free the rings.
static void stop_polling(void) {
  __atomic_store_n(&polling, false, __ATOMIC_RELAXED);
  pthread_join(poller, NULL);
  print_all();
}

static void start_polling(void) {
  __atomic_store_n(&polling, true, __ATOMIC_RELAXED);
  int error = pthread_create(&poller, NULL, poll_rings, NULL);
  if (error)
    ompw_fail("cannot start the thread that prints for the device: %s.", strerror(error));
  atexit(stop_polling);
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
  if (omp_target_memcpy(to, from, size, 0, 0, to_device, from_device) != 0)
    ompw_fail("cannot reach the console's variable on the device.");
}

// Gives the image a ring, unless it has one from this or another copy of the library.
static void attach(console *one, int device) {
  int host = omp_get_initial_device();
  copy(&one->ring, one->variable, sizeof(void *), host, device);
  if (one->ring) {
    free(one);
    return;
  }
  one->ring = llvm_omp_target_alloc_host(sizeof *one->ring, device);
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
  ompw_load_images(device->number);

  hsa_loader_functions loader = {0};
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

static bool is_first_visit(const ompw_device *device, const void *image) {
  for (visit *one = visits; one; one = one->next)
    if (one->device == device && one->image == image)
      return false;
  visit *one = ompw_allocate(1, sizeof *one);
  *one = (visit){visits, device, image};
  visits = one;
  return true;
}

void ompw_console_before_launch(ompw_device *device, ompw_launch *launch) {
  pthread_mutex_lock(&lock);
  for (unsigned i = 0; i < launch->kernel->image_count; i++) {
    ompw_image image = launch->kernel->images[i];
    if (is_first_visit(device, image.bytes) &&
        memmem(image.bytes, image.size, OMPW_CONSOLE_MARKER, sizeof OMPW_CONSOLE_MARKER))
      attach_loaded_images(device);
  }
  pthread_mutex_unlock(&lock);
}

void ompw_console_after_launch(ompw_device *device, const ompw_launch *launch) {
  (void)device, (void)launch;
  print_all();
}
