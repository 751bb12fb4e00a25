// AMD: a wave runs in lock step, so the lanes of a mask are already together.
#ifndef OMPWARP_ARCH_AMDGCN_WARP_H
#define OMPWARP_ARCH_AMDGCN_WARP_H

#include "../gpu/warp.h"

#pragma omp begin declare variant match(device = {arch(amdgcn)})

// The 64-bit ballot also serves wave32, with its high half zero.
OMPW_INLINE ompw_mask ompw_arch_ballot(ompw_mask mask, bool predicate, ompw_site site) {
  (void)site;
  return __builtin_amdgcn_uicmp(predicate, 0, 33 /* not equal */) & mask;
}

OMPW_INLINE ompw_mask ompw_arch_active_lanes(ompw_site site) {
  return ompw_arch_ballot(OMPW_FULL_MASK, true, site);
}

// No instruction: this only keeps the compiler from moving accesses across it.
OMPW_INLINE void ompw_arch_sync_lanes(ompw_mask mask, ompw_site site) {
  (void)mask, (void)site;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

OMPW_INLINE unsigned ompw_arch_read_lane(ompw_mask mask, OMPW_ANY_WORD value, unsigned lane,
                                         ompw_site site) {
  (void)mask, (void)site;
  return __builtin_amdgcn_ds_bpermute(lane * 4, value);
}

#pragma omp end declare variant

#endif
