// Moves blocks of 8 by 8 16-bit elements between shared memory and 32 lanes, as PTX does. Lane
// 4g + t holds elements 2t and 2t + 1 of row g of a block, in one word.
#ifndef OMPWARP_MATRIX_BLOCKS_H
#define OMPWARP_MATRIX_BLOCKS_H

#include "../arch/matrix.h"

// Stops unless all lanes of the tile are here, and pass the same value.
OMPW_INLINE void ompw_mma_check_same(unsigned kind, ompw_u64 value, const char *message,
                                     ompw_site site) {
  if (ompw_arch_target() == OMPW_TARGET_HOST)
    ompw_arch_stop("a matrix function needs a warp. " OMPW_HOST_CURE, site);
  ompw_mask mask = ompw_mma_mask(kind);
  if (ompw_arch_checks() && ompw_arch_match64(mask, value, site) != mask)
    ompw_arch_stop(ompw_arch_ballot(mask, true, site) == mask ? message : OMPW_WHOLE_WARP_CURE,
                   site);
}

OMPW_INLINE void ompw_check_blocks(const void *row, unsigned count, bool transposes,
                                   ompw_site site) {
  if (count != 1 && count != 2 && count != 4)
    ompw_arch_stop("ldmatrix and stmatrix move 1, 2 or 4 blocks.", site);
  ompw_mma_check_same(OMPW_MMA_WARP32, 2 * count + transposes,
                      "the lanes of ldmatrix or stmatrix must pass the same count and layout.",
                      site);
  if (ompw_arch_checks() && ompw_mma_lane(OMPW_MMA_WARP32) < 8 * count &&
      ((uintptr_t)row % 16 || !ompw_arch_is_shared(row)))
    ompw_arch_stop("a row of ldmatrix or stmatrix must be in shared memory, aligned to 16 bytes.",
                   site);
}

// Loads 1, 2 or 4 blocks, a word of each. Lane 8b + r passes the address of row r of block b.
OMPW_API void ompw_ldmatrix(unsigned *words, unsigned count, const void *row, bool transposes,
                            OMPW_SITE) {
  ompw_check_blocks(row, count, transposes, site);
  ompw_arch_load_blocks(words, count, row, transposes, site);
}

// Stores them.
OMPW_API void ompw_stmatrix(void *row, const unsigned *words, unsigned count, bool transposes,
                            OMPW_SITE) {
  ompw_check_blocks(row, count, transposes, site);
  ompw_arch_store_blocks(row, words, count, transposes, site);
}

// Transposes a block.
OMPW_API unsigned ompw_movmatrix(unsigned word, OMPW_SITE) {
  ompw_mma_check_same(OMPW_MMA_WARP32, 0, "", site);
  return ompw_arch_transpose_block(word, site);
}

#ifndef __cplusplus
#define ompw_ldmatrix(...) ompw_ldmatrix(__VA_ARGS__, OMPW_HERE)
#define ompw_stmatrix(...) ompw_stmatrix(__VA_ARGS__, OMPW_HERE)
#define ompw_movmatrix(...) ompw_movmatrix(__VA_ARGS__, OMPW_HERE)
#endif

#endif
