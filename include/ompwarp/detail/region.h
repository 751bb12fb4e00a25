// The bare region that an exact launch becomes.
#ifndef OMPWARP_DETAIL_REGION_H
#define OMPWARP_DETAIL_REGION_H

#include "../abi/launch.h"
#include "../abi/marks.h"
#include "../abi/versions.h"
#include "../arch/thread.h"

OMPW_INLINE ompw_uint3 ompw_unpack_size(unsigned long long packed) {
  return ompw_make_uint3((unsigned)packed, (packed >> 32) & 0xffff, (unsigned)(packed >> 48));
}

// A GPU that launches in three dimensions need not be told the shape, nor any if it is `linear`.
OMPW_INLINE void ompw_enter_launch(unsigned long long grid, unsigned long long block, bool linear) {
  if (ompw_arch_target() <= OMPW_TARGET_CPU || (!linear && !OMPW_LLVM_HAS_3D_LAUNCH))
    ompw_arch_enter_launch(ompw_unpack_size(grid), ompw_unpack_size(block));
}

#if !OMPW_LLVM_HAS_3D_LAUNCH
#define OMPW_LAUNCH_SIZES num_teams(ompw_plan.teams[0]) thread_limit(ompw_plan.threads[0])
#else
#define OMPW_LAUNCH_SIZES                                               \
  num_teams(ompw_plan.teams[0], ompw_plan.teams[1], ompw_plan.teams[2]) \
      thread_limit(ompw_plan.threads[0], ompw_plan.threads[1], ompw_plan.threads[2])
#endif

// Expands macros in the text, which OMPW_PRAGMA alone does not.
#define OMPW_EXPANDED_PRAGMA(...) OMPW_PRAGMA(__VA_ARGS__)

// The directive for the plan `ompw_plan` and the constant structure `ompw_values`, which travels in
// the launch (abi/values.h). The statement that follows starts with OMPW_ENTER_LAUNCH.
#define OMPW_LAUNCH_DIRECTIVE(...)                                                       \
  const unsigned long long ompw_grid = ompw_plan.grid, ompw_block = ompw_plan.block;     \
  OMPW_EXPANDED_PRAGMA(omp target teams ompx_bare OMPW_LAUNCH_SIZES ompx_dyn_cgroup_mem( \
      ompw_plan.shared_bytes) firstprivate(ompw_values) __VA_ARGS__)
#define OMPW_ENTER_LAUNCH(linear) ompw_enter_launch(ompw_grid, ompw_block, linear)

#endif
