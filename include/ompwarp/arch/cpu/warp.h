// The lanes of a warp on the CPU device.
#ifndef OMPWARP_ARCH_CPU_WARP_H
#define OMPWARP_ARCH_CPU_WARP_H

#pragma omp begin declare variant match(device = {kind(nohost)})

OMPW_INLINE ompw_mask ompw_arch_active_lanes(ompw_site site) { return ompw_cpu_active_lanes(site); }

OMPW_INLINE void ompw_arch_sync_lanes(ompw_mask mask, ompw_site site) {
  ompw_cpu_sync_lanes(mask, site);
}

OMPW_INLINE ompw_mask ompw_arch_ballot(ompw_mask mask, bool predicate, ompw_site site) {
  return ompw_cpu_ballot(mask, predicate, site);
}

OMPW_INLINE unsigned ompw_arch_read_lane(ompw_mask mask, OMPW_ANY_WORD value, unsigned lane,
                                         ompw_site site) {
  return ompw_cpu_read_lane(mask, value, lane, site);
}

OMPW_INLINE ompw_mask ompw_arch_match32(ompw_mask mask, unsigned value, ompw_site site) {
  return ompw_cpu_match(mask, value, site);
}

OMPW_INLINE ompw_mask ompw_arch_match64(ompw_mask mask, unsigned long long value, ompw_site site) {
  return ompw_cpu_match(mask, value, site);
}

#pragma omp end declare variant

#endif
