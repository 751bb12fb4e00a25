// Atomics and hinted accesses on the CPU device: the generic ones, after a call to the runtime.
#ifndef OMPWARP_ARCH_CPU_MEMORY_H
#define OMPWARP_ARCH_CPU_MEMORY_H

#pragma omp begin declare variant match(device = {kind(nohost)})

OMPW_INLINE void ompw_arch_before_access(const volatile void *address, unsigned size,
                                         ompw_site site) {
  ompw_cpu_before_access(address, size, site);
}

#pragma omp end declare variant

#endif
