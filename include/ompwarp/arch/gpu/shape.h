// Three-dimensional indices under clang 19, which launches in one dimension only. Each thread of an
// OMPW_LAUNCH writes the same shape to shared memory, so none has to wait for another; at -O2 the
// values go straight from the kernel's arguments to their uses.
#ifndef OMPWARP_ARCH_GPU_SHAPE_H
#define OMPWARP_ARCH_GPU_SHAPE_H

// Padded, since on AMD LLVM 19 stops with an error when it realigns what follows in shared memory.
typedef struct __attribute__((aligned(16))) ompw_shape {
  unsigned grid_x, grid_y, grid_z, block_x, block_y, block_z;
  unsigned index_x, index_y, index_z; // of the block
  unsigned per_row, per_plane;        // reciprocals of block_x and of block_x * block_y
} ompw_shape;

// Weak, so that all files of a program share one; hidden, so that LTO may take it apart.
#pragma omp begin declare target device_type(nohost)
OMPW_EXTERN __attribute__((visibility("hidden"))) OMPW_GPU_SHARED ompw_shape __ompw_shape;
__attribute__((weak, loader_uninitialized)) OMPW_GPU_SHARED ompw_shape __ompw_shape;
#pragma omp end declare target

// Fixed-point bits that make n * reciprocal(d) exact for n and d up to 1024.
enum { OMPW_RECIPROCAL_BITS = 20 };

OMPW_INLINE unsigned ompw_shape_reciprocal(unsigned divisor) {
  return ((1U << OMPW_RECIPROCAL_BITS) + divisor - 1) / divisor;
}

OMPW_INLINE void ompw_shape_record(ompw_uint3 grid, ompw_uint3 block) {
  unsigned x = ompw_gpu_block_index().x, y = 0, z = 0, per_row = 0, per_plane = 0;
  if (ompw_gpu_dynamic_shared_size() & OMPW_MARK_RESHAPED) {
    y = x / grid.x, x %= grid.x;
    per_row = ompw_shape_reciprocal(block.x);
    if (grid.z > 1)
      z = y / grid.y, y %= grid.y;
    if (block.z > 1)
      per_plane = ompw_shape_reciprocal(block.x * block.y);
  }
  __ompw_shape.grid_x = grid.x, __ompw_shape.grid_y = grid.y, __ompw_shape.grid_z = grid.z;
  __ompw_shape.block_x = block.x, __ompw_shape.block_y = block.y, __ompw_shape.block_z = block.z;
  __ompw_shape.index_x = x, __ompw_shape.index_y = y, __ompw_shape.index_z = z;
  __ompw_shape.per_row = per_row, __ompw_shape.per_plane = per_plane;
}

OMPW_INLINE bool ompw_shape_applies(void) {
  return ompw_gpu_dynamic_shared_size() & OMPW_MARK_RESHAPED;
}

OMPW_INLINE ompw_uint3 ompw_shape_thread_index(void) {
  unsigned rank = ompw_gpu_thread_index().x;
  if (!ompw_shape_applies())
    return ompw_make_uint3(rank, 0, 0);
  unsigned row = rank * __ompw_shape.per_row >> OMPW_RECIPROCAL_BITS;
  unsigned z = rank * __ompw_shape.per_plane >> OMPW_RECIPROCAL_BITS;
  return ompw_make_uint3(rank - row * __ompw_shape.block_x, row - z * __ompw_shape.block_y, z);
}

OMPW_INLINE ompw_uint3 ompw_shape_block_index(void) {
  if (!ompw_shape_applies())
    return ompw_make_uint3(ompw_gpu_block_index().x, 0, 0);
  return ompw_make_uint3(__ompw_shape.index_x, __ompw_shape.index_y, __ompw_shape.index_z);
}

OMPW_INLINE ompw_uint3 ompw_shape_block_size(void) {
  if (!ompw_shape_applies())
    return ompw_make_uint3(ompw_gpu_block_size().x, 1, 1);
  return ompw_make_uint3(__ompw_shape.block_x, __ompw_shape.block_y, __ompw_shape.block_z);
}

OMPW_INLINE ompw_uint3 ompw_shape_grid_size(void) {
  if (!ompw_shape_applies())
    return ompw_make_uint3(ompw_gpu_grid_size().x, 1, 1);
  return ompw_make_uint3(__ompw_shape.grid_x, __ompw_shape.grid_y, __ompw_shape.grid_z);
}

OMPW_INLINE unsigned ompw_shape_thread_rank(void) { return ompw_gpu_thread_index().x; }
OMPW_INLINE unsigned ompw_shape_block_threads(void) { return ompw_gpu_block_size().x; }

#endif
