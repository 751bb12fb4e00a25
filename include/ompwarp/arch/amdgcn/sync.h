// AMD: the counting barrier, fences and sleep.
#ifndef OMPWARP_ARCH_AMDGCN_SYNC_H
#define OMPWARP_ARCH_AMDGCN_SYNC_H

#include "../gpu/sync.h"

// The builtin takes only literals.
#define OMPW_AMD_FENCE(order, scope)            \
  if ((scope) == OMPW_SCOPE_BLOCK)              \
    __builtin_amdgcn_fence(order, "workgroup"); \
  else if ((scope) == OMPW_SCOPE_DEVICE)        \
    __builtin_amdgcn_fence(order, "agent");     \
  else                                          \
    __builtin_amdgcn_fence(order, "")

#pragma omp begin declare variant match(device = {arch(amdgcn)})

OMPW_INLINE unsigned ompw_arch_barrier_count(bool predicate, ompw_site site) {
  return ompw_gpu_count_in_memory(predicate, site);
}

OMPW_INLINE void ompw_arch_fence(ompw_order order, ompw_scope scope) {
  if (order == OMPW_ACQUIRE) {
    OMPW_AMD_FENCE(__ATOMIC_ACQUIRE, scope);
  } else if (order == OMPW_RELEASE) {
    OMPW_AMD_FENCE(__ATOMIC_RELEASE, scope);
  } else if (order == OMPW_ACQ_REL) {
    OMPW_AMD_FENCE(__ATOMIC_ACQ_REL, scope);
  } else if (order == OMPW_SEQ_CST) {
    OMPW_AMD_FENCE(__ATOMIC_SEQ_CST, scope);
  }
}

// `s_sleep 2` takes up to 128 cycles, some 64 ns. Like CUDA's, a sleep lasts 1 ms at most.
OMPW_INLINE void ompw_arch_sleep(unsigned nanoseconds) {
  unsigned steps = (nanoseconds < 1000000 ? nanoseconds : 1000000) / 64;
  // The compiler may not copy this. So a loop that takes a lock, works, releases it and then sleeps
  // keeps its shape, and the holder does not wait at its exit for the other lanes of the wave.
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_s_sleep(0);
  for (unsigned i = 0; i < steps; i++)
    __builtin_amdgcn_s_sleep(2);
}

#pragma omp end declare variant

#endif
