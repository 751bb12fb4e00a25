// Voting barriers, from the counting one.
#ifndef OMPWARP_ARCH_GENERIC_SYNC_H
#define OMPWARP_ARCH_GENERIC_SYNC_H

OMPW_INLINE bool ompw_arch_barrier_any(bool predicate, ompw_site site) {
  return ompw_arch_barrier_count(predicate, site) != 0;
}

OMPW_INLINE bool ompw_arch_barrier_all(bool predicate, ompw_site site) {
  return !ompw_arch_barrier_any(!predicate, site);
}

#endif
