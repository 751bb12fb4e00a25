// Warpgroup products on the CPU device, which makes them only at the wait.
#ifndef OMPWARP_ARCH_CPU_WARPGROUP_H
#define OMPWARP_ARCH_CPU_WARPGROUP_H

#include "async.h"

#pragma omp begin declare variant match(device = {kind(nohost)})

OMPW_INLINE void ompw_arch_warpgroup_begin(void) { ompw_cpu_warpgroup_begin(); }
OMPW_INLINE void ompw_arch_warpgroup_commit(void) { ompw_cpu_warpgroup_commit(); }

OMPW_INLINE void ompw_arch_warpgroup_wait(void *sums, unsigned pending, ompw_site site) {
  ompw_cpu_warpgroup_wait(sums, pending);
  ompw_arch_sync_lanes(ompw_mma_mask(OMPW_MMA_WARP32), site);
}

OMPW_INLINE void ompw_arch_warpgroup_step(ompw_warpgroup_step *step, ompw_site site) {
  ompw_cpu_warpgroup_mma(step, site);
}

#pragma omp end declare variant

#endif
