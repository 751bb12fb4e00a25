// Split barriers and bulk copies on the CPU device, whose runtime ends each copy as late as it may.
#ifndef OMPWARP_ARCH_CPU_BARRIER_H
#define OMPWARP_ARCH_CPU_BARRIER_H

#include "async.h"

#pragma omp begin declare variant match(device = {kind(nohost)})

OMPW_INLINE void ompw_arch_barrier_init(ompw_u64 *barrier, unsigned count, ompw_site site) {
  ompw_cpu_barrier_init(barrier, count, site);
}
OMPW_INLINE ompw_u64 ompw_arch_barrier_arrive(ompw_u64 *barrier, unsigned arrivals, unsigned bytes,
                                              bool drops, ompw_site site) {
  return ompw_cpu_barrier_arrive(barrier, arrivals, bytes, drops, site);
}
OMPW_INLINE bool ompw_arch_barrier_test(ompw_u64 *barrier, ompw_u64 phase, bool is_parity,
                                        ompw_site site) {
  (void)is_parity; // a token is one
  return ompw_cpu_barrier_test(barrier, phase, site);
}
OMPW_INLINE void ompw_arch_barrier_track(ompw_u64 *barrier, ompw_site site) {
  ompw_cpu_barrier_track(barrier, site);
}
OMPW_INLINE void ompw_arch_barrier_arrive_in(ompw_u64 *barrier, unsigned rank, ompw_site site) {
  ompw_cpu_barrier_arrive_in(barrier, rank, site);
}

OMPW_INLINE void ompw_arch_bulk_load(ompw_bulk copy, ompw_u64 *barrier, ompw_site site) {
  ompw_cpu_bulk_load(copy, barrier, 1U << ompw_cpu_cluster_rank(), site);
}
OMPW_INLINE void ompw_arch_bulk_multicast(ompw_bulk copy, ompw_u64 *barrier, unsigned ranks,
                                          ompw_site site) {
  ompw_cpu_bulk_load(copy, barrier, ranks, site);
}
OMPW_INLINE void ompw_arch_bulk_store(ompw_bulk copy, ompw_site site) {
  ompw_cpu_bulk_store(copy, site);
}
OMPW_INLINE void ompw_arch_bulk_commit(void) { ompw_cpu_bulk_commit(); }
OMPW_INLINE void ompw_arch_bulk_wait(unsigned pending, bool only_reads) {
  ompw_cpu_bulk_wait(pending, only_reads);
}
OMPW_INLINE void ompw_arch_bulk_fence(bool only_shared) {
  (void)only_shared;
  ompw_cpu_bulk_fence();
}

#pragma omp end declare variant

#endif
