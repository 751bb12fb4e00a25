// Host memory that devices reach directly, from OpenMP's allocators.
//
// libomp gets it through six functions of libomptarget, which it looks up by name. These stand in
// front of them, to note each allocation, and because libomptarget locks nothing for NVIDIA. libomp
// keeps a library that it has found them in, so only a program that uses an allocator links them.
#include "../common/runtime.h"

#include <omp.h>

#define EXPORTED __attribute__((weak, visibility("default")))

static void *noted(void *memory, size_t size, int kind, int device) {
  OMPW_THE(ompw_note_allocation)((ompw_allocation){memory, size, kind, device, memory});
  return memory;
}

// A copy on a queue may still be using it.
static void forget(void *memory) {
  ompw_allocation known;
  if (OMPW_THE(ompw_forget_allocation)(memory, &known))
    ompw_insist(OMPW_THE(ompw_await_device)(OMPW_THE(ompw_find_device)(known.device), false),
                "omp_free");
}

EXPORTED void *llvm_omp_target_alloc_host(size_t size, int device) {
  return noted(OMPW_LIBOMPTARGET(llvm_omp_target_alloc_host)(size, device), size,
               OMPW_PINNED_MEMORY, device);
}

EXPORTED void *llvm_omp_target_alloc_shared(size_t size, int device) {
  return noted(OMPW_LIBOMPTARGET(llvm_omp_target_alloc_shared)(size, device), size,
               OMPW_MANAGED_MEMORY, device);
}

EXPORTED void llvm_omp_target_free_host(void *memory, int device) {
  forget(memory);
  OMPW_LIBOMPTARGET(llvm_omp_target_free_host)(memory, device);
}

EXPORTED void llvm_omp_target_free_shared(void *memory, int device) {
  forget(memory);
  OMPW_LIBOMPTARGET(llvm_omp_target_free_shared)(memory, device);
}

EXPORTED void *llvm_omp_target_lock_mem(void *memory, size_t size, int number) {
  const ompw_device *device = OMPW_THE(ompw_find_device)(number);
  if (!device)
    return memory;
  noted(memory, size, OMPW_LOCKED_MEMORY, number);
  if (device->plugin->lock)
    device->plugin->lock(device, memory, size);
  return OMPW_LIBOMPTARGET(llvm_omp_target_lock_mem)(memory, size, number);
}

EXPORTED void llvm_omp_target_unlock_mem(void *memory, int number) {
  ompw_allocation known;
  if (!OMPW_THE(ompw_find_allocation)(memory, &known))
    return;
  number = known.device; // libomp passes the default device of the moment
  const ompw_device *device = OMPW_THE(ompw_find_device)(number);
  forget(memory);
  if (device->plugin->lock)
    device->plugin->lock(device, memory, 0);
  OMPW_LIBOMPTARGET(llvm_omp_target_unlock_mem)(memory, number);
}

// Debian may pair the omp.h of LLVM 21 or later with an older libomp, to which the default memory
// space is 0.
static omp_memspace_handle_t known_space(omp_memspace_handle_t space) {
  bool is_older = !dlsym(RTLD_DEFAULT, "omp_get_devices_memspace");
  return is_older && space == omp_default_mem_space ? (omp_memspace_handle_t)0 : space;
}

omp_allocator_handle_t omp_init_allocator(omp_memspace_handle_t space, int count,
                                          omp_alloctrait_t traits[]) {
  return OMPW_ORIGINAL(omp_init_allocator)(known_space(space), count, traits);
}

omp_allocator_handle_t omp_init_allocator_(const omp_memspace_handle_t *space, const int *count,
                                           omp_alloctrait_t traits[]) {
  return omp_init_allocator(*space, *count, traits);
}

// These only bring this file into a program.

void *omp_alloc(size_t size, omp_allocator_handle_t allocator) {
  return OMPW_ORIGINAL(omp_alloc)(size, allocator);
}

void *omp_aligned_alloc(size_t alignment, size_t size, omp_allocator_handle_t allocator) {
  return OMPW_ORIGINAL(omp_aligned_alloc)(alignment, size, allocator);
}

void *omp_calloc(size_t count, size_t size, omp_allocator_handle_t allocator) {
  return OMPW_ORIGINAL(omp_calloc)(count, size, allocator);
}
