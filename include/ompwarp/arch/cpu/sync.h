// Barriers and fences on the CPU device.
#ifndef OMPWARP_ARCH_CPU_SYNC_H
#define OMPWARP_ARCH_CPU_SYNC_H

#pragma omp begin declare variant match(device = {kind(nohost)})

OMPW_INLINE void ompw_arch_barrier(ompw_site site) { ompw_cpu_barrier(false, site); }

OMPW_INLINE unsigned ompw_arch_barrier_count(bool predicate, ompw_site site) {
  return ompw_cpu_barrier(predicate, site);
}

// All threads of the device take turns on one processor, so only the host needs a real fence.
OMPW_INLINE void ompw_arch_fence(ompw_order order, ompw_scope scope) {
  if (scope == OMPW_SCOPE_SYSTEM)
    __atomic_thread_fence(order);
  else
    __atomic_signal_fence(order);
}

OMPW_INLINE void ompw_arch_sleep(unsigned nanoseconds) {
  (void)nanoseconds;
  ompw_cpu_yield();
}

#pragma omp end declare variant

#endif
