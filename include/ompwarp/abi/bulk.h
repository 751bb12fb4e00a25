// What a bulk copy moves, and how a warpgroup's product reads shared memory. The host, the headers
// and the CPU device's runtime go by this.
#ifndef OMPWARP_ABI_BULK_H
#define OMPWARP_ABI_BULK_H

#include "matrix.h"

// The length of a tile's lines in shared memory, in bytes. Their 16-byte pieces change places, so
// that the same piece of eight lines lies in different banks.
typedef enum ompw_swizzle {
  OMPW_SWIZZLE_NONE = 0,
  OMPW_SWIZZLE_32 = 32,
  OMPW_SWIZZLE_64 = 64,
  OMPW_SWIZZLE_128 = 128,
} ompw_swizzle;

// Where the byte lies that without the swizzle would be at this address.
OMPW_INLINE char *ompw_swizzle_address(const void *address, unsigned swizzle) {
  unsigned low = (unsigned)(uintptr_t)address,
           moved = low ^ (low >> 3 & (swizzle ? swizzle - 16 : 0));
  return (char *)address + (int)(moved - low);
}

enum { OMPW_TENSOR_RANKS = 5, OMPW_BULK_PIECE = 16 };

// An array in device memory, and the box that each copy moves. Dimension 0 is the contiguous one.
typedef struct ompw_tensor {
  const void *base;
  unsigned rank, element_bytes;
  size_t size[OMPW_TENSOR_RANKS];      // in elements
  size_t pitch[OMPW_TENSOR_RANKS - 1]; // bytes to the next index of dimension 1, 2...; 0 if dense
  unsigned box[OMPW_TENSOR_RANKS];
  ompw_swizzle swizzle;
} ompw_tensor;

// On a device. Dimensions past the tensor's rank have a size and a box of 1.
typedef struct ompw_tensor_map {
  unsigned long long native[16]; // NVIDIA's CUtensorMap
  ompw_tensor tensor;
  unsigned box_bytes;
} ompw_tensor_map;

// The first element of a box.
typedef struct ompw_coordinates {
  unsigned rank;
  int x, y, z, w, v;
} ompw_coordinates;

// A copy in either direction. With a rank, `global` is a tensor map, and that knows the bytes.
typedef struct ompw_bulk {
  void *shared;
  const void *global;
  unsigned bytes;
  ompw_coordinates at;
} ompw_bulk;

OMPW_INLINE unsigned ompw_bulk_bytes(ompw_bulk copy) {
  return copy.at.rank ? ((const ompw_tensor_map *)copy.global)->box_bytes : copy.bytes;
}

// Of its 16 bytes, only the first `inside` are in the tensor. If any is, NVIDIA stores them all.
typedef struct ompw_bulk_piece {
  char *shared, *global;
  unsigned inside;
} ompw_bulk_piece;

// The piece at this offset of the copy's bytes.
OMPW_INLINE ompw_bulk_piece ompw_bulk_piece_at(ompw_bulk copy, unsigned offset) {
  char *shared = (char *)copy.shared + offset;
  if (!copy.at.rank)
    return (ompw_bulk_piece){shared, (char *)copy.global + offset, OMPW_BULK_PIECE};
  const ompw_tensor *tensor = &((const ompw_tensor_map *)copy.global)->tensor;
  unsigned line = tensor->box[0] * tensor->element_bytes, rest = offset / line;
  size_t at = (size_t)((long long)copy.at.x * tensor->element_bytes) + offset % line;
  size_t end = tensor->size[0] * tensor->element_bytes, left = at < end ? end - at : 0;
  for (unsigned d = 1; d < copy.at.rank; d++) {
    int first = d == 1 ? copy.at.y : d == 2 ? copy.at.z : d == 3 ? copy.at.w : copy.at.v;
    size_t index = (size_t)first + rest % tensor->box[d];
    rest /= tensor->box[d];
    left = index < tensor->size[d] ? left : 0;
    at += index * tensor->pitch[d - 1];
  }
  return (ompw_bulk_piece){ompw_swizzle_address(shared, tensor->swizzle),
                           (char *)tensor->base + (left ? at : 0),
                           left < OMPW_BULK_PIECE ? (unsigned)left : (unsigned)OMPW_BULK_PIECE};
}

// An operand of a warpgroup's product: 32 bytes of k, for each row of A or column of B.
typedef struct ompw_shared_tile {
  const char *start;
  ompw_mma_type type;
  unsigned swizzle;
  // 0 if k runs along the tile's lines. Otherwise each k is a line, and what does not fit in it
  // goes on this many bytes further.
  unsigned panel_bytes;
} ompw_shared_tile;

enum { OMPW_WARPGROUP = 128, OMPW_WARPGROUP_ROWS = 64, OMPW_WARPGROUP_DEPTH_BYTES = 32 };

OMPW_INLINE const char *ompw_shared_tile_address(ompw_shared_tile tile, unsigned index,
                                                 unsigned k) {
  unsigned size = OMPW_MMA_SIZE(tile.type), across = index * size;
  unsigned offset = tile.panel_bytes ? k * tile.swizzle + across % tile.swizzle +
                                           across / tile.swizzle * tile.panel_bytes
                                     : index * tile.swizzle + k * size;
  return ompw_swizzle_address(tile.start + offset, tile.swizzle);
}

// One thread's part of a warpgroup's product.
typedef struct ompw_warpgroup_step {
  void *sums;
  unsigned columns;
  bool adds;
  ompw_shared_tile a, b;
  unsigned rows[2][OMPW_WARPGROUP_DEPTH_BYTES / 4]; // its two of A, if `a` has no swizzle
} ompw_warpgroup_step;

#endif
