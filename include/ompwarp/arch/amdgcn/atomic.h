// AMD: the atomics that have an instruction which clang's builtins do not reach.
#ifndef OMPWARP_ARCH_AMDGCN_ATOMIC_H
#define OMPWARP_ARCH_AMDGCN_ATOMIC_H

// The builtins take only literals, so fences around a relaxed access give it its order.
#define OMPW_AMD_DEFINE_WRAPPING(op)                                                       \
  OMPW_ARCH_ATOMIC(op, u32) {                                                              \
    if (order != OMPW_RELAXED && order != OMPW_ACQUIRE)                                    \
      ompw_arch_fence(order, scope);                                                       \
    unsigned old =                                                                         \
        scope == OMPW_SCOPE_SYSTEM                                                         \
            ? __builtin_amdgcn_atomic_##op##32(address, value, __ATOMIC_RELAXED, "")       \
            : __builtin_amdgcn_atomic_##op##32(address, value, __ATOMIC_RELAXED, "agent"); \
    if (order != OMPW_RELAXED && order != OMPW_RELEASE)                                    \
      ompw_arch_fence(OMPW_ACQUIRE, scope);                                                \
    return old;                                                                            \
  }

#pragma omp begin declare variant match(device = {arch(amdgcn)})
OMPW_AMD_DEFINE_WRAPPING(inc)
OMPW_AMD_DEFINE_WRAPPING(dec)
#pragma omp end declare variant

#endif
