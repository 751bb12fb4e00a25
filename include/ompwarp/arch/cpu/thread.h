// A thread's place on the CPU device.
#ifndef OMPWARP_ARCH_CPU_THREAD_H
#define OMPWARP_ARCH_CPU_THREAD_H

#include "bare.h"
#include "runtime.h"

// The runtime swaps the contents of this section when another team runs. Without `used`, the
// optimiser would give each thread a copy of its own.
#define OMPW_CPU_SHARED_ATTRIBUTES __attribute__((used, section(".ompw_shared")))

#pragma omp begin declare variant match(device = {kind(nohost)})

OMPW_INLINE ompw_target ompw_arch_target(void) { return OMPW_TARGET_CPU; }

OMPW_INLINE __attribute__((noreturn)) void ompw_arch_stop(const char *message, ompw_site site) {
  ompw_cpu_stop(message, site);
}
OMPW_INLINE bool ompw_arch_checks(void) { return ompw_cpu_checks(); }

OMPW_INLINE ompw_uint3 ompw_arch_thread_index(void) { return ompw_cpu_thread_index(); }
OMPW_INLINE ompw_uint3 ompw_arch_block_index(void) { return ompw_cpu_block_index(); }
OMPW_INLINE ompw_uint3 ompw_arch_block_size(void) { return ompw_cpu_block_size(); }
OMPW_INLINE ompw_uint3 ompw_arch_grid_size(void) { return ompw_cpu_grid_size(); }
OMPW_INLINE unsigned ompw_arch_thread_rank(void) { return ompw_cpu_thread_rank(); }
OMPW_INLINE unsigned ompw_arch_block_threads(void) { return ompw_cpu_block_threads(); }

OMPW_INLINE unsigned ompw_arch_lane(void) { return ompw_cpu_lane(); }
OMPW_INLINE unsigned ompw_arch_warp_size(void) { return ompw_cpu_warp_size(); }

OMPW_INLINE void ompw_arch_enter_launch(ompw_uint3 grid, ompw_uint3 block) {
  ompw_cpu_enter_launch(grid, block);
}
OMPW_INLINE bool ompw_arch_grid_is_resident(void) { return ompw_cpu_grid_is_resident(); }

OMPW_INLINE void *ompw_arch_dynamic_shared(void) { return ompw_cpu_dynamic_shared(); }
OMPW_INLINE bool ompw_arch_is_shared(const volatile void *address) {
  return ompw_cpu_is_shared(address);
}
OMPW_INLINE int ompw_arch_check_shared(ompw_site site) {
  (void)site;
  return 0;
}

OMPW_INLINE long long ompw_arch_clock(void) { return ompw_cpu_nanoseconds(); }
OMPW_INLINE long long ompw_arch_wall_clock(void) { return ompw_cpu_nanoseconds(); }

#pragma omp end declare variant

#endif
