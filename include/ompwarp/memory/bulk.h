// Copies between global and shared memory that one thread starts for its whole block: of bytes in a
// row, or of a box in a tensor. Addresses and sizes are multiples of 16 bytes.
#ifndef OMPWARP_BULK_H
#define OMPWARP_BULK_H

#include "split_barrier.h"

// For host code: describes a tensor to a device. The result is a device pointer. Stops the program
// if the description breaks a rule of docs/reference/barriers.md.
OMPW_EXTERN const ompw_tensor_map *ompw_tensor_map_create(int device, const ompw_tensor *tensor);
// Frees it, once no kernel uses it.
OMPW_EXTERN void ompw_tensor_map_destroy(int device, const ompw_tensor_map *map);

// The coordinates of a box's first element, the contiguous one first.
OMPW_API ompw_coordinates ompw_at(int x) { return (ompw_coordinates){1, x, 0, 0, 0, 0}; }
OMPW_API ompw_coordinates ompw_at(int x, int y) { return (ompw_coordinates){2, x, y, 0, 0, 0}; }
OMPW_API ompw_coordinates ompw_at(int x, int y, int z) {
  return (ompw_coordinates){3, x, y, z, 0, 0};
}
OMPW_API ompw_coordinates ompw_at(int x, int y, int z, int w) {
  return (ompw_coordinates){4, x, y, z, w, 0};
}
OMPW_API ompw_coordinates ompw_at(int x, int y, int z, int w, int v) {
  return (ompw_coordinates){5, x, y, z, w, v};
}

// Where a swizzle puts the element that would otherwise be at this address of shared memory.
OMPW_API void *ompw_swizzled(const void *address, ompw_swizzle swizzle) {
  return ompw_swizzle_address(address, swizzle);
}

OMPW_INLINE ompw_bulk ompw_bulk_row(const void *shared, const void *global, unsigned bytes) {
  return (ompw_bulk){(void *)shared, global, bytes, {0, 0, 0, 0, 0, 0}};
}

OMPW_INLINE ompw_bulk ompw_bulk_box(const void *shared, const ompw_tensor_map *map,
                                    ompw_coordinates at) {
  return (ompw_bulk){(void *)shared, map, 0, at};
}

// Starts a copy to shared memory, whose bytes the barrier must expect.
OMPW_API void ompw_bulk_load(void *shared, const void *global, unsigned bytes,
                             ompw_barrier *barrier, OMPW_SITE) {
  ompw_arch_bulk_load(ompw_bulk_row(shared, global, bytes), &barrier->word, site);
}
// What lies outside the tensor becomes zero, and its bytes count too.
OMPW_API void ompw_bulk_load(void *shared, const ompw_tensor_map *map, ompw_coordinates at,
                             ompw_barrier *barrier, OMPW_SITE) {
  ompw_arch_bulk_load(ompw_bulk_box(shared, map, at), &barrier->word, site);
}

// The same, to that place and that barrier in each block of the cluster that has its bit in
// `ranks`.
OMPW_CLUSTER_API void ompw_bulk_multicast(void *shared, const void *global, unsigned bytes,
                                          ompw_barrier *barrier, unsigned ranks, OMPW_SITE) {
  ompw_arch_bulk_multicast(ompw_bulk_row(shared, global, bytes), &barrier->word, ranks, site);
}
OMPW_CLUSTER_API void ompw_bulk_multicast(void *shared, const ompw_tensor_map *map,
                                          ompw_coordinates at, ompw_barrier *barrier,
                                          unsigned ranks, OMPW_SITE) {
  ompw_arch_bulk_multicast(ompw_bulk_box(shared, map, at), &barrier->word, ranks, site);
}

// Starts a copy from shared memory.
OMPW_API void ompw_bulk_store(void *global, const void *shared, unsigned bytes, OMPW_SITE) {
  ompw_arch_bulk_store(ompw_bulk_row(shared, global, bytes), site);
}
// What lies outside the tensor is left out.
OMPW_API void ompw_bulk_store(const ompw_tensor_map *map, ompw_coordinates at, const void *shared,
                              OMPW_SITE) {
  ompw_arch_bulk_store(ompw_bulk_box(shared, map, at), site);
}

// Closes a batch of the caller's stores.
OMPW_API void ompw_bulk_commit(void) { ompw_arch_bulk_commit(); }
// Waits for all but the caller's latest `pending` batches.
OMPW_API void ompw_bulk_wait(unsigned pending) { ompw_arch_bulk_wait(pending, false); }
// Waits only until they have read their shared memory, which may then be used again.
OMPW_API void ompw_bulk_wait_read(unsigned pending) { ompw_arch_bulk_wait(pending, true); }

// A hint that copies will use the map, which spares the first one the wait for it.
OMPW_API void ompw_tensor_map_prefetch(const ompw_tensor_map *map) { ompw_arch_prefetch_map(map); }

// The proxy fence: lets bulk copies and warpgroup products see what the caller has written to
// shared memory. If another thread starts them, a barrier must follow.
OMPW_API void ompw_bulk_fence(void) { ompw_arch_bulk_fence(true); }
// The same for global memory too.
OMPW_API void ompw_bulk_fence_global(void) { ompw_arch_bulk_fence(false); }

#ifndef __cplusplus
#define ompw_bulk_load(...) ompw_bulk_load(__VA_ARGS__, OMPW_HERE)
#define ompw_bulk_multicast(...) ompw_bulk_multicast(__VA_ARGS__, OMPW_HERE)
#define ompw_bulk_store(...) ompw_bulk_store(__VA_ARGS__, OMPW_HERE)
#endif

#endif
