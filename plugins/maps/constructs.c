// The data constructs and OpenMP's device memory routines, in front of libomptarget's. Whatever
// shows the host a result, or changes what a kernel would read, first waits for queued regions.
#include "../common/runtime.h"

#include <omp.h>
#include <stdlib.h>

#define MAP_PARAMETERS                                                                      \
  const ompw_ident *location, int64_t number, int32_t count, void **bases, void **pointers, \
      int64_t *sizes, int64_t *types, void **names, void **mappers
#define MAP_ARGUMENTS location, number, count, bases, pointers, sizes, types, names, mappers
#define MAPS                                           \
  (&(ompw_offload_arguments){.count = (uint32_t)count, \
                             .bases = bases,           \
                             .pointers = pointers,     \
                             .sizes = sizes,           \
                             .types = types,           \
                             .names = names,           \
                             .mappers = mappers})

static ompw_device *device_of(int64_t number) {
  return OMPW_THE(ompw_find_device)(number == -1 ? omp_get_default_device() : (int)number);
}

static void settle(ompw_device *device, const char *construct) {
  ompw_insist(OMPW_THE(ompw_settle)(device, "a construct that waits"), construct);
}

static void settle_both(int to, int from, const char *routine) {
  settle(OMPW_THE(ompw_find_device)(to), routine);
  settle(OMPW_THE(ompw_find_device)(from), routine);
}

void __tgt_target_data_begin_mapper(MAP_PARAMETERS) {
  ompw_device *device = device_of(number);
  if (device)
    ompw_insist(OMPW_THE(ompw_begin_data)(device, location, MAPS), "target data");
  else
    OMPW_ORIGINAL(__tgt_target_data_begin_mapper)(MAP_ARGUMENTS);
}

void __tgt_target_data_end_mapper(MAP_PARAMETERS) {
  int64_t *changed = ompw_spare_constants((size_t)count, pointers, types);
  types = changed ?: types;
  ompw_device *device = device_of(number);
  if (device)
    ompw_insist(OMPW_THE(ompw_end_data)(device, location, MAPS), "the end of target data");
  else
    OMPW_ORIGINAL(__tgt_target_data_end_mapper)(MAP_ARGUMENTS);
  free(changed);
}

void __tgt_target_data_update_mapper(MAP_PARAMETERS) {
  settle(device_of(number), "target update");
  OMPW_ORIGINAL(__tgt_target_data_update_mapper)(MAP_ARGUMENTS);
}

// Their task is the one that waits.
void __tgt_target_data_begin_nowait_mapper(MAP_PARAMETERS) {
  __tgt_target_data_begin_mapper(MAP_ARGUMENTS);
}
void __tgt_target_data_end_nowait_mapper(MAP_PARAMETERS) {
  __tgt_target_data_end_mapper(MAP_ARGUMENTS);
}
void __tgt_target_data_update_nowait_mapper(MAP_PARAMETERS) {
  __tgt_target_data_update_mapper(MAP_ARGUMENTS);
}

int omp_target_memcpy(void *to, const void *from, size_t size, size_t to_offset, size_t from_offset,
                      int to_device, int from_device) {
  settle_both(to_device, from_device, __func__);
  return OMPW_ORIGINAL(omp_target_memcpy)(to, from, size, to_offset, from_offset, to_device,
                                          from_device);
}

int omp_target_memcpy_async(void *to, const void *from, size_t size, size_t to_offset,
                            size_t from_offset, int to_device, int from_device, int count,
                            omp_depend_t *dependences) {
  settle_both(to_device, from_device, __func__);
  return OMPW_ORIGINAL(omp_target_memcpy_async)(to, from, size, to_offset, from_offset, to_device,
                                                from_device, count, dependences);
}

#define RECTANGLE_PARAMETERS                                                          \
  void *to, const void *from, size_t size, int rank, const size_t *volume,            \
      const size_t *to_offsets, const size_t *from_offsets, const size_t *to_extents, \
      const size_t *from_extents, int to_device, int from_device
#define RECTANGLE_ARGUMENTS                                                                    \
  to, from, size, rank, volume, to_offsets, from_offsets, to_extents, from_extents, to_device, \
      from_device

int omp_target_memcpy_rect(RECTANGLE_PARAMETERS) {
  settle_both(to_device, from_device, __func__);
  return OMPW_ORIGINAL(omp_target_memcpy_rect)(RECTANGLE_ARGUMENTS);
}

int omp_target_memcpy_rect_async(RECTANGLE_PARAMETERS, int count, omp_depend_t *dependences) {
  settle_both(to_device, from_device, __func__);
  return OMPW_ORIGINAL(omp_target_memcpy_rect_async)(RECTANGLE_ARGUMENTS, count, dependences);
}

void *omp_target_memset(void *to, int byte, size_t size, int device) {
  settle(OMPW_THE(ompw_find_device)(device), __func__);
  return OMPW_ORIGINAL(omp_target_memset)(to, byte, size, device);
}

void *omp_target_memset_async(void *to, int byte, size_t size, int device, int count,
                              omp_depend_t *dependences) {
  settle(OMPW_THE(ompw_find_device)(device), __func__);
  return OMPW_ORIGINAL(omp_target_memset_async)(to, byte, size, device, count, dependences);
}

int omp_target_disassociate_ptr(const void *host, int number) {
  ompw_device *device = OMPW_THE(ompw_find_device)(number);
  ompw_insist(OMPW_THE(ompw_forsake_data)(device, host), __func__);
  return OMPW_ORIGINAL(omp_target_disassociate_ptr)(host, number);
}

void *omp_target_alloc(size_t size, int device) {
  bool is_device = OMPW_THE(ompw_find_device)(device); // a first use may start the checker
  void *memory = OMPW_ORIGINAL(omp_target_alloc)(size, device);
  if (is_device)
    OMPW_THE(ompw_note_allocation)(
        (ompw_allocation){memory, size, OMPW_DEVICE_MEMORY, device, memory});
  return memory;
}

// Like cudaFree, this waits for the device's queues, as their work may still use the memory.
void omp_target_free(void *memory, int number) {
  ompw_device *device = memory ? OMPW_THE(ompw_find_device)(number) : NULL;
  ompw_allocation known = {.block = memory};
  if (device) {
    settle(device, __func__);
    ompw_insist(OMPW_THE(ompw_await_device)(device, false), __func__);
    OMPW_THE(ompw_forget_allocation)(memory, &known);
  }
  OMPW_ORIGINAL(omp_target_free)(known.block, number);
}
