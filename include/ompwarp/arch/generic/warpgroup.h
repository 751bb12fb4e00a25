// One thread's part of a warpgroup's product, from plain reads of shared memory.
#ifndef OMPWARP_ARCH_GENERIC_WARPGROUP_H
#define OMPWARP_ARCH_GENERIC_WARPGROUP_H

#include "../../abi/bulk.h"
#include "element.h"

// Each warp has 16 rows of the sums, in blocks.
OMPW_INLINE ompw_mma_place ompw_warpgroup_place(unsigned rank, unsigned index) {
  ompw_mma_place at = ompw_mma_place_in_blocks(OMPW_MMA_KIND(OMPW_MMA_c, OMPW_MMA_f32, 16, 16, 16),
                                               rank % 32, index);
  return (ompw_mma_place){at.major + rank % OMPW_WARPGROUP / 32 * 16, at.minor};
}

// One of the eight words of a row of A or a column of B.
OMPW_INLINE unsigned ompw_shared_tile_word(ompw_shared_tile tile, unsigned index, unsigned word) {
  unsigned k = word * 4 / OMPW_MMA_SIZE(tile.type);
  const char *first = ompw_shared_tile_address(tile, index, k);
  if (!tile.panel_bytes)
    return *(const ompw_mma_word *)first;
  const char *second = ompw_shared_tile_address(tile, index, k + 1);
  return *(const ompw_mma_short *)first | (unsigned)*(const ompw_mma_short *)second << 16;
}

OMPW_INLINE void ompw_generic_warpgroup_mma(ompw_warpgroup_step *step, unsigned rank) {
  enum { WORDS = OMPW_WARPGROUP_DEPTH_BYTES / 4 };
  ompw_mma_type type = step->b.type;
  for (unsigned w = 0; step->a.swizzle && w < 2 * WORDS; w++)
    step->rows[w / WORDS][w % WORDS] =
        ompw_shared_tile_word(step->a, ompw_warpgroup_place(rank, w / WORDS * 2).major, w % WORDS);
  for (unsigned column = 0; column < step->columns / 4; column++) {
    unsigned index = column / 2 * 4 + column % 2;
    ompw_mma_word *sums = (ompw_mma_word *)step->sums + index;
    unsigned upper = step->adds ? sums[0] : 0, lower = step->adds ? sums[2] : 0;
    float upper_total = ompw_mma_open_sum(type, upper),
          lower_total = ompw_mma_open_sum(type, lower);
    for (unsigned w = 0; w < WORDS; w++) {
      unsigned word = ompw_shared_tile_word(step->b, ompw_warpgroup_place(rank, index).minor, w);
      for (unsigned k = 0; k < 4 / OMPW_MMA_SIZE(type); k++) {
        float b = ompw_mma_value(type, word, k);
        upper_total += ompw_mma_value(type, step->rows[0][w], k) * b;
        lower_total += ompw_mma_value(type, step->rows[1][w], k) * b;
      }
    }
    sums[0] = ompw_mma_close_sum(type, upper, upper_total);
    sums[2] = ompw_mma_close_sum(type, lower, lower_total);
  }
}

#endif
