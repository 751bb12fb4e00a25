// The contract for hinted accesses. generic/ gives all of it; a target overrides what
// it can do better.
#ifndef OMPWARP_ARCH_MEMORY_H
#define OMPWARP_ARCH_MEMORY_H

#include "thread.h"

typedef enum ompw_hint {
  OMPW_HINT_READ_ONLY, // ldg
  OMPW_HINT_ALL,       // ldca, stwb: cache at every level
  OMPW_HINT_GLOBAL,    // ldcg, stcg: cache only where the whole device sees it
  OMPW_HINT_STREAM,    // ldcs, stcs: evict first
  OMPW_HINT_LAST_USE,  // ldlu
  OMPW_HINT_VOLATILE,  // ldcv, stwt: go to memory
} ompw_hint;

// Up to 16 bytes in registers, the lowest address in the low bits of the first word.
typedef unsigned ompw_bytes16 __attribute__((ext_vector_type(4)));

// Called before each atomic and each hinted access of `size` bytes. The CPU device checks the
// alignment here, and lets other threads run so that a polling loop ends.
OMPW_INLINE void ompw_arch_before_access(const volatile void *address, unsigned size,
                                         ompw_site site);

// One access of 1, 2, 4, 8 or 16 bytes to global memory, aligned to its size.
OMPW_INLINE ompw_bytes16 ompw_arch_load(const void *address, unsigned size, ompw_hint hint);
OMPW_INLINE void ompw_arch_store(void *address, ompw_bytes16 value, unsigned size, ompw_hint hint);

#if defined(OMPW_ARCH_NVPTX)
#include "nvptx/memory.h"
#elif defined(OMPW_ARCH_AMDGCN)
#include "amdgcn/memory.h"
#elif defined(OMPW_ARCH_CPU)
#include "cpu/memory.h"
#endif
#include "generic/memory.h"

#endif
