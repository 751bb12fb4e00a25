// Products of a warpgroup: 128 threads, the first of which has a rank that is a multiple of 128.
// They read their operands from shared memory, and go on while the threads do other work.
//
//   ompw_warpgroup_64x256_f32 sums;
//   ompw_warpgroup_begin(&sums);
//   ompw_warpgroup_mma(&sums, ompw_tile(a, OMPW_SWIZZLE_128), ompw_tile(b, OMPW_SWIZZLE_128),
//   false); ompw_warpgroup_commit(); ompw_warpgroup_wait(&sums, 0);
#ifndef OMPWARP_MATRIX_WARPGROUP_H
#define OMPWARP_MATRIX_WARPGROUP_H

#include "../arch/warpgroup.h"
#include "../math/fp8.h"
#include "blocks.h"

#define OMPW_DEFINE_TILE(T, tag)                                                              \
  /* Each row of A or column of B is a line of the swizzle. `first` is the step's first k. */ \
  OMPW_API ompw_shared_tile ompw_tile(const T *first, ompw_swizzle swizzle) {                 \
    return (ompw_shared_tile){(const char *)first, OMPW_MMA_##tag, swizzle, 0};               \
  }
OMPW_DEFINE_TILE(ompw_half, f16)
OMPW_DEFINE_TILE(ompw_bfloat16, bf16)
OMPW_DEFINE_TILE(float, tf32)
OMPW_DEFINE_TILE(ompw_e4m3, e4m3)
OMPW_DEFINE_TILE(ompw_e5m2, e5m2)
OMPW_DEFINE_TILE(signed char, i8)
OMPW_DEFINE_TILE(unsigned char, u8)

// For 16-bit types: each k is a line instead. Rows or columns that do not fit in it are in another
// such panel, `panel_bytes` further on.
OMPW_API ompw_shared_tile ompw_tile_across(ompw_shared_tile tile, unsigned panel_bytes) {
  tile.panel_bytes = panel_bytes ? panel_bytes : 8 * tile.swizzle;
  return tile;
}

// The row, from 0 to 63, of the caller's `x[index]`.
OMPW_API unsigned ompw_warpgroup_row(unsigned index) {
  return ompw_warpgroup_place(ompw_arch_thread_rank(), index).major;
}
// Its column.
OMPW_API unsigned ompw_warpgroup_column(unsigned index) {
  return ompw_warpgroup_place(ompw_arch_thread_rank(), index).minor;
}

OMPW_INLINE void ompw_check_shared_tile(ompw_shared_tile tile, bool sums_integers, ompw_site site) {
  if (sums_integers != (tile.type <= OMPW_MMA_u8))
    ompw_arch_stop("a warpgroup sums 8-bit integers as int, and other types as float.", site);
  if (tile.swizzle != OMPW_SWIZZLE_32 && tile.swizzle != OMPW_SWIZZLE_64 &&
      tile.swizzle != OMPW_SWIZZLE_128)
    ompw_arch_stop("a warpgroup's tile needs a swizzle of 32, 64 or 128 bytes.", site);
  if (tile.panel_bytes && OMPW_MMA_SIZE(tile.type) != 2)
    ompw_arch_stop("ompw_tile_across takes only half and bfloat16.", site);
  ompw_mma_check_same(OMPW_MMA_WARP32,
                      (uintptr_t)tile.start << 20 ^ tile.panel_bytes ^ tile.swizzle,
                      "the threads of a warpgroup pass different tiles.", site);
  if (!ompw_arch_checks())
    return;
  unsigned offset = (uintptr_t)tile.start % (8 * (uintptr_t)tile.swizzle);
  if (!ompw_arch_is_shared(tile.start) || tile.panel_bytes % (8 * tile.swizzle) ||
      offset % OMPW_WARPGROUP_DEPTH_BYTES || offset >= (tile.panel_bytes ? 1 : tile.swizzle))
    ompw_arch_stop("a warpgroup's tile is misaligned. In shared memory, its first line and its "
                   "panels must start at multiples of 8 times the swizzle, and a step along a line "
                   "at a multiple of 32 bytes.",
                   site);
  if ((ompw_arch_thread_rank() | (OMPW_WARPGROUP - 1)) >= ompw_arch_block_threads())
    ompw_arch_stop("a warpgroup needs 128 threads. Launch a multiple of that.", site);
}

#define OMPW_DEFINE_WARPGROUP(columns, T, tag) \
  OMPW_DEFINE_WARPGROUP_AS(columns, T, tag, ompw_warpgroup_64x##columns##_##tag)
#define OMPW_DEFINE_WARPGROUP_AS(columns, T, tag, Sums)                                           \
  typedef struct Sums {                                                                           \
    T x[(columns) / 2];                                                                           \
  } Sums;                                                                                         \
  /* Opens a batch of products on these sums, after any other use of them or of A's words. */     \
  OMPW_API void ompw_warpgroup_begin(Sums *sums) {                                                \
    OMPW_WARPGROUP_HOLD(columns, tag, sums->x);                                                   \
    ompw_arch_warpgroup_begin();                                                                  \
  }                                                                                               \
  /* Starts sums = A B, or with `adds` sums += A B, for 32 bytes of k. */                         \
  OMPW_API void ompw_warpgroup_mma(Sums *sums, ompw_shared_tile a, ompw_shared_tile b, bool adds, \
                                   OMPW_SITE) {                                                   \
    if (a.type != b.type)                                                                         \
      ompw_arch_stop("the two tiles of a warpgroup's product must have one type.", site);         \
    ompw_check_shared_tile(a, OMPW_MMA_##tag == OMPW_MMA_i32, site);                              \
    ompw_check_shared_tile(b, OMPW_MMA_##tag == OMPW_MMA_i32, site);                              \
    OMPW_WARPGROUP_MULTIPLY(columns, tag, sums->x, a, NULL, b, adds, site);                       \
  }                                                                                               \
  /* Each warp has its 16 rows of A in four words, as ompw_ldmatrix gives them. */                \
  OMPW_API void ompw_warpgroup_mma(Sums *sums, const unsigned *a, ompw_shared_tile b, bool adds,  \
                                   OMPW_SITE) {                                                   \
    const ompw_shared_tile none = {NULL, b.type, 0, 0};                                           \
    ompw_check_shared_tile(b, OMPW_MMA_##tag == OMPW_MMA_i32, site);                              \
    OMPW_WARPGROUP_MULTIPLY(columns, tag, sums->x, none, a, b, adds, site);                       \
  }                                                                                               \
  /* Waits for the products on these sums, except those of the latest `pending` batches. */       \
  OMPW_API void ompw_warpgroup_wait(Sums *sums, unsigned pending, OMPW_SITE) {                    \
    ompw_arch_warpgroup_wait(sums->x, pending, site);                                             \
    OMPW_WARPGROUP_HOLD(columns, tag, sums->x);                                                   \
  }
OMPW_WARPGROUP_SUMS(OMPW_DEFINE_WARPGROUP)

// Closes the batch.
OMPW_API void ompw_warpgroup_commit(void) { ompw_arch_warpgroup_commit(); }

#ifndef __cplusplus
#define ompw_warpgroup_mma(...) ompw_warpgroup_mma(__VA_ARGS__, OMPW_HERE)
#define ompw_warpgroup_wait(...) ompw_warpgroup_wait(__VA_ARGS__, OMPW_HERE)
#endif

#endif
