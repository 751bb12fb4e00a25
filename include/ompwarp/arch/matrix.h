// The contract for a warp's matrix products, and for its moves of 8 by 8 blocks. abi/matrix.h
// explains kinds and forms.
#ifndef OMPWARP_ARCH_MATRIX_H
#define OMPWARP_ARCH_MATRIX_H

#include "../detail/lists/tags.h"
#include "generic/element.h"
#include "warp.h"

// Fragments stay in registers only if every index is a constant.
#if defined(OMPW_ARCH_GPU) && defined(__OPTIMIZE__)
#define OMPW_UNROLL _Pragma("unroll")
#else
#define OMPW_UNROLL
#endif

OMPW_INLINE unsigned ompw_mma_lanes(unsigned kind) {
  return kind & OMPW_MMA_WARP32 ? 32 : ompw_arch_warp_size();
}
OMPW_INLINE unsigned ompw_mma_lane(unsigned kind) {
  return ompw_arch_lane() & (ompw_mma_lanes(kind) - 1);
}
// The lanes that hold the caller's tile.
OMPW_INLINE ompw_mask ompw_mma_mask(unsigned kind) {
  return OMPW_FULL_MASK >> (64 - ompw_mma_lanes(kind)) << (ompw_arch_lane() - ompw_mma_lane(kind));
}
// The word that a lane of that tile passes.
OMPW_INLINE unsigned ompw_mma_read(unsigned kind, unsigned word, unsigned lane, ompw_site site) {
  return ompw_arch_read_lane(ompw_mma_mask(kind), word,
                             ompw_arch_lane() - ompw_mma_lane(kind) + lane, site);
}

#define OMPW_WHOLE_WARP_CURE                                                                    \
  "a matrix function needs every lane of its warp. Call it outside any branch that splits the " \
  "warp, in a block of whole warps: 32 lanes with CUDA's names, ompw_warp_size() with ompw_mma_*."

// A GPU's header defines these constant expressions:
//   OMPW_MMA_FORM(kind)    the fragment's form
//   OMPW_MMA_LANES(kind)   the lanes that hold it
// Elsewhere they give the most that a lane may hold, and the warp size decides.
OMPW_INLINE unsigned ompw_mma_form(unsigned kind);

// Adds the product of `x`, of this kind, and `y` to `sum`. Operands are not fp8, and sums are half
// only if `sums_halves`, which a target allows with OMPW_MMA_SUMS_HALVES.
OMPW_INLINE void ompw_arch_mma(unsigned kind, bool sums_halves, void *sum, const void *x,
                               const void *y, ompw_site site);
// The portable body of that, for operands by lines.
OMPW_INLINE void ompw_generic_mma(unsigned kind, void *sum, const void *x, const void *y,
                                  ompw_site site);

// PTX's ldmatrix, stmatrix and movmatrix, among 32 lanes. `count` is 1, 2 or 4.
OMPW_INLINE void ompw_arch_load_blocks(ompw_mma_word *words, unsigned count, const void *row,
                                       bool transposes, ompw_site site);
OMPW_INLINE void ompw_arch_store_blocks(void *row, const ompw_mma_word *words, unsigned count,
                                        bool transposes, ompw_site site);
OMPW_INLINE unsigned ompw_arch_transpose_block(unsigned word, ompw_site site);

#if defined(OMPW_ARCH_NVPTX)
#include "nvptx/matrix.h"
#elif defined(OMPW_ARCH_AMDGCN)
#include "amdgcn/matrix.h"
#else
#define OMPW_MMA_FORM(kind) OMPW_MMA_IN_BLOCKS
#define OMPW_MMA_LANES(kind) 32
#define OMPW_MMA_SUMS_HALVES 0
#endif
#ifdef OMPW_ARCH_CPU
#include "cpu/matrix.h"
#endif

OMPW_INLINE unsigned ompw_mma_form(unsigned kind) {
#ifdef OMPW_ARCH_GPU
  return OMPW_MMA_FORM(kind);
#else
  return ompw_mma_emulated_form(kind, ompw_mma_lanes(kind));
#endif
}

OMPW_INLINE unsigned ompw_mma_count_of(unsigned kind) {
  return OMPW_MMA_COUNT(kind, ompw_mma_form(kind), ompw_mma_lanes(kind));
}

// Where one of the caller's elements lies in its tile.
OMPW_INLINE ompw_mma_place ompw_mma_own_place(unsigned kind, unsigned element) {
  return ompw_mma_place_of(kind, ompw_mma_form(kind), ompw_mma_lanes(kind), ompw_mma_lane(kind),
                           element);
}

#include "generic/matrix.h"

#endif
