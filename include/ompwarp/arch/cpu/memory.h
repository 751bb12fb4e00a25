// Atomics and hinted accesses on the CPU device: the generic ones, after a call to the runtime.
#ifndef OMPWARP_ARCH_CPU_MEMORY_H
#define OMPWARP_ARCH_CPU_MEMORY_H

#include "../../abi/check.h"

// clang's x86 code does not show the scope of an atomic. An annotation, which makes no code, tells
// --check.
#define OMPW_NOTED(scope) \
  ((void)__builtin_annotation((int)(scope), OMPW_CHECK_SCOPE_NOTE), __MEMORY_SCOPE_SYSTEM)
#define __scoped_atomic_load_n(p, o, s) __scoped_atomic_load_n(p, o, OMPW_NOTED(s))
#define __scoped_atomic_store_n(p, v, o, s) __scoped_atomic_store_n(p, v, o, OMPW_NOTED(s))
#define __scoped_atomic_exchange_n(p, v, o, s) __scoped_atomic_exchange_n(p, v, o, OMPW_NOTED(s))
#define __scoped_atomic_fetch_add(p, v, o, s) __scoped_atomic_fetch_add(p, v, o, OMPW_NOTED(s))
#define __scoped_atomic_fetch_min(p, v, o, s) __scoped_atomic_fetch_min(p, v, o, OMPW_NOTED(s))
#define __scoped_atomic_fetch_max(p, v, o, s) __scoped_atomic_fetch_max(p, v, o, OMPW_NOTED(s))
#define __scoped_atomic_fetch_and(p, v, o, s) __scoped_atomic_fetch_and(p, v, o, OMPW_NOTED(s))
#define __scoped_atomic_fetch_or(p, v, o, s) __scoped_atomic_fetch_or(p, v, o, OMPW_NOTED(s))
#define __scoped_atomic_fetch_xor(p, v, o, s) __scoped_atomic_fetch_xor(p, v, o, OMPW_NOTED(s))
#define __scoped_atomic_compare_exchange_n(p, e, v, w, o, f, s) \
  __scoped_atomic_compare_exchange_n(p, e, v, w, o, f, OMPW_NOTED(s))

#pragma omp begin declare variant match(device = {kind(nohost)})

OMPW_INLINE void ompw_arch_before_access(const volatile void *address, unsigned size,
                                         ompw_site site) {
  ompw_cpu_before_access(address, size, site);
}

OMPW_INLINE void ompw_arch_copy_async(void *shared, const void *global, unsigned size,
                                      unsigned zeros) {
  ompw_cpu_copy_async(shared, global, size, zeros);
}
OMPW_INLINE void ompw_arch_copy_commit(void) { ompw_cpu_copy_commit(); }
OMPW_INLINE void ompw_arch_copy_wait(unsigned pending) { ompw_cpu_copy_wait(pending); }

#pragma omp end declare variant

#endif
