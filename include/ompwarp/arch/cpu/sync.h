// Barriers and fences on the CPU device.
#ifndef OMPWARP_ARCH_CPU_SYNC_H
#define OMPWARP_ARCH_CPU_SYNC_H

#pragma omp begin declare variant match(device = {kind(nohost)})

OMPW_INLINE void ompw_arch_barrier(ompw_site site) { ompw_cpu_barrier(false, site); }

OMPW_INLINE unsigned ompw_arch_barrier_count(bool predicate, ompw_site site) {
  return ompw_cpu_barrier(predicate, site);
}

OMPW_INLINE void ompw_arch_fence(ompw_order order, ompw_scope scope) {
  ompw_cpu_fence(order, scope);
}

OMPW_INLINE void ompw_arch_sleep(unsigned nanoseconds) {
  (void)nanoseconds;
  ompw_cpu_yield();
}

#pragma omp end declare variant

#endif
