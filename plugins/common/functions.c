// Builds each device's table of the host's function addresses (<ompwarp/abi/functions.h>).
#include "runtime.h"

#include <link.h>
#include <omp.h>
#include <ompwarp/abi/functions.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define OF_THIS_LIBRARY(name) __asm__(name) __attribute__((weak, visibility("hidden")))
extern const uintptr_t records[] OF_THIS_LIBRARY("__start_" OMPW_FUNCTION_RECORDS);
extern const uintptr_t records_end[] OF_THIS_LIBRARY("__stop_" OMPW_FUNCTION_RECORDS);
extern const ompw_function_table *table_pointer OF_THIS_LIBRARY(OMPW_FUNCTION_TABLE);

typedef struct builder {
  ompw_function_table *table;
  bool is_cpu;
  uintptr_t image; // an address in the device's binary
} builder;

static size_t table_bytes(size_t rows) {
  return sizeof(ompw_function_table) + rows * sizeof(ompw_function_row);
}

// Gives the addresses from `first` up to `end` a meaning. They lie within one row.
static void assign(builder *to, uintptr_t first, uintptr_t end, uintptr_t meaning) {
  ompw_function_table *old = to->table, *table = ompw_allocate(1, table_bytes(old->count + 2));
  size_t before = 0;
  while (before < old->count && old->rows[before].first <= first)
    before++;
  memcpy(table->rows, old->rows, before * sizeof *old->rows);
  table->rows[before] = (ompw_function_row){first, meaning};
  table->rows[before + 1] = (ompw_function_row){end, old->rows[before - 1].meaning};
  memcpy(table->rows + before + 2, old->rows + before, (old->count - before) * sizeof *old->rows);
  table->count = old->count + 2;
  to->table = table;
  free(old);
}

// The CPU device's binary is one of the host's libraries, and calls the system's as its own.
static bool serves_cpu_device(const struct dl_phdr_info *object, uintptr_t image) {
  static const char *const system[] = {"/libc.so", "/libm.so", "/libstdc++.so", "/libc++",
                                       "/libomp.so"};
  for (size_t i = 0; i < sizeof system / sizeof *system; i++)
    if (strstr(object->dlpi_name, system[i]))
      return true;
  for (unsigned i = 0; i < object->dlpi_phnum; i++)
    if (image - object->dlpi_addr - object->dlpi_phdr[i].p_vaddr < object->dlpi_phdr[i].p_memsz)
      return true;
  return false;
}

static int add_host_code(struct dl_phdr_info *object, size_t size, void *argument) {
  (void)size;
  builder *to = argument;
  if (to->is_cpu && serves_cpu_device(object, to->image))
    return 0;
  for (unsigned i = 0; i < object->dlpi_phnum; i++) {
    const Elf64_Phdr *segment = &object->dlpi_phdr[i];
    uintptr_t first = object->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_LOAD && segment->p_flags & PF_X)
      assign(to, first, first + segment->p_memsz, OMPW_HOST_ONLY);
  }
  return 0;
}

static void copy(void *to, int to_device, const void *from, int from_device, size_t size) {
  if (!to || !from ||
      OMPW_ORIGINAL(omp_target_memcpy)(to, from, size, 0, 0, to_device, from_device) != 0)
    ompw_fail("cannot give a device its table of function pointers. Is its memory full?");
}

static void upload_table(const ompw_device *device) {
  int host = ompw_device_count(), number = device->number;
  ompw_load_images(number);
  void *pointer = omp_get_mapped_ptr(&table_pointer, number);
  // With unified_shared_memory a device has no variables of its own.
  if (!pointer || pointer == &table_pointer)
    return;

  builder rows = {ompw_allocate(1, table_bytes(1)), device->properties.target == OMPW_TARGET_CPU,
                  (uintptr_t)pointer};
  rows.table->count = 1;
  dl_iterate_phdr(add_host_code, &rows);
  for (const uintptr_t *record = records; record < records_end; record++) {
    uintptr_t function;
    copy(&function, host, omp_get_mapped_ptr(record, number), number, sizeof function);
    if (*record && function)
      assign(&rows, *record, *record + 1, function);
  }

  size_t size = table_bytes(rows.table->count);
  void *table = OMPW_ORIGINAL(omp_target_alloc)(size, number);
  copy(table, number, rows.table, host, size);
  copy(pointer, number, &table, host, sizeof table);
  free(rows.table);
}

void ompw_share_functions(int64_t number) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static _Atomic bool shared[OMPW_MAX_DEVICES];
  if (!&table_pointer)
    return;
  const ompw_device *device =
      OMPW_THE(ompw_find_device)(number == -1 ? omp_get_default_device() : (int)number);
  if (!device || shared[device->number])
    return;
  pthread_mutex_lock(&lock);
  if (!shared[device->number])
    upload_table(device);
  shared[device->number] = true;
  pthread_mutex_unlock(&lock);
}
