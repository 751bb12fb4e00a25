// The contract for the products of a warpgroup: four warps of 32 lanes, which together hold 64 rows
// of sums. Only optimised code for sm_90a has the instructions, since they work on registers while
// the thread goes on.
#ifndef OMPWARP_ARCH_WARPGROUP_H
#define OMPWARP_ARCH_WARPGROUP_H

#include "generic/warpgroup.h"
#include "matrix.h"

// X(columns, C type, tag) for each type of sums.
#define OMPW_WARPGROUP_WIDTHS(X, ...) \
  X(8, __VA_ARGS__)                   \
  X(16, __VA_ARGS__) X(32, __VA_ARGS__) X(64, __VA_ARGS__) X(128, __VA_ARGS__) X(256, __VA_ARGS__)
#define OMPW_WARPGROUP_SUMS(X) \
  OMPW_WARPGROUP_WIDTHS(X, float, f32) OMPW_WARPGROUP_WIDTHS(X, int, i32)

OMPW_INLINE void ompw_arch_warpgroup_begin(void);
OMPW_INLINE void ompw_arch_warpgroup_commit(void);
OMPW_INLINE void ompw_arch_warpgroup_wait(void *sums, unsigned pending, ompw_site site);
// Starts a step, or makes it at once.
OMPW_INLINE void ompw_arch_warpgroup_step(ompw_warpgroup_step *step, ompw_site site);

// A is in `words` if it has no swizzle.
OMPW_INLINE void ompw_warpgroup_multiply(void *sums, unsigned columns, ompw_shared_tile a,
                                         const unsigned *words, ompw_shared_tile b, bool adds,
                                         ompw_site site);

#if defined(OMPW_ARCH_NVPTX) && OMPW_PTX_HAS_WGMMA && defined(__OPTIMIZE__)
#define OMPW_HAS_WARPGROUP_MMA 1
#include "nvptx/warpgroup.h"
#else
#define OMPW_HAS_WARPGROUP_MMA 0
// A target with the instructions defines these two. The second keeps the compiler from using sums
// while a product works on them.
#define OMPW_WARPGROUP_MULTIPLY(columns, tag, sums, ...) \
  ompw_warpgroup_multiply(sums, columns, __VA_ARGS__)
#define OMPW_WARPGROUP_HOLD(columns, tag, sums) (void)(sums)
#endif
#ifdef OMPW_ARCH_CPU
#include "cpu/warpgroup.h"
#endif

OMPW_INLINE void ompw_arch_warpgroup_begin(void) {}
OMPW_INLINE void ompw_arch_warpgroup_commit(void) {}

OMPW_INLINE void ompw_arch_warpgroup_wait(void *sums, unsigned pending, ompw_site site) {
  (void)sums, (void)pending;
  ompw_arch_sync_lanes(ompw_mma_mask(OMPW_MMA_WARP32), site);
}

OMPW_INLINE void ompw_arch_warpgroup_step(ompw_warpgroup_step *step, ompw_site site) {
  (void)site;
  ompw_generic_warpgroup_mma(step, ompw_arch_thread_rank());
}

OMPW_INLINE void ompw_warpgroup_multiply(void *sums, unsigned columns, ompw_shared_tile a,
                                         const unsigned *words, ompw_shared_tile b, bool adds,
                                         ompw_site site) {
  ompw_warpgroup_step step = {sums, columns, adds, a, b, {{0}}};
  OMPW_KEEP_PRIVATE(step)
  OMPW_UNROLL
  for (unsigned w = 0; w < (a.swizzle ? 0 : 16); w++)
    step.rows[w / 4 % 2][w / 8 * 4 + w % 4] = ompw_mma_read(
        OMPW_MMA_WARP32, words[w / 4], ompw_mma_lane(OMPW_MMA_WARP32) / 4 * 4 + w % 4, site);
  ompw_arch_warpgroup_step(&step, site);
}

#endif
