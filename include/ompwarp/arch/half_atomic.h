// The contract for atomic addition of half and bfloat16. generic/ gives all of it; a target
// overrides what it can do better.
#ifndef OMPWARP_ARCH_HALF_ATOMIC_H
#define OMPWARP_ARCH_HALF_ATOMIC_H

#include "atomic.h"
#include "half.h"

// Both return the old bits. Each value of a pair is updated atomically, but maybe not both at once.
#define OMPW_ARCH_HALF_ATOMIC(name, Word)                                                    \
  OMPW_INLINE unsigned name(ompw_format format, Word *address, Word value, ompw_order order, \
                            ompw_scope scope)
OMPW_ARCH_HALF_ATOMIC(ompw_arch_half_atomic_add, unsigned short);
OMPW_ARCH_HALF_ATOMIC(ompw_arch_pair_atomic_add, unsigned);

OMPW_ARCH_HALF_ATOMIC(ompw_generic_pair_atomic_add, unsigned) {
  OMPW_RETURN_UPDATE(u32, u32, ompw_arch_pair_binary(format, OMPW_HALF_ADD, old, value));
}

#if defined(OMPW_ARCH_NVPTX)
#include "nvptx/half_atomic.h"
#endif
#include "generic/half_atomic.h"

#endif
