// The contract for hinted accesses and asynchronous copies. generic/ gives all of it; a target
// overrides what it can do better.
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

OMPW_INLINE bool ompw_hint_is_coherent(ompw_hint hint) {
  return hint == OMPW_HINT_GLOBAL || hint == OMPW_HINT_VOLATILE;
}
OMPW_INLINE ompw_scope ompw_hint_scope(ompw_hint hint) {
  return hint == OMPW_HINT_GLOBAL ? OMPW_SCOPE_DEVICE : OMPW_SCOPE_SYSTEM;
}

// Up to 16 bytes in registers, the lowest address in the low bits of the first word.
typedef unsigned ompw_bytes16 __attribute__((ext_vector_type(4)));

OMPW_INLINE ompw_bytes16 ompw_bytes_from(unsigned long long bits) {
  return (ompw_bytes16){(unsigned)bits, (unsigned)(bits >> 32), 0, 0};
}
OMPW_INLINE unsigned long long ompw_bytes_low64(ompw_bytes16 bytes) {
  return __builtin_bit_cast(unsigned long long, bytes.xy);
}

// Called before each atomic and each hinted access of `size` bytes. The CPU device checks the
// alignment here, and lets other threads run so that a polling loop ends.
OMPW_INLINE void ompw_arch_before_access(const volatile void *address, unsigned size,
                                         ompw_site site);

// One access of 1, 2, 4, 8 or 16 bytes to global memory, aligned to its size.
OMPW_INLINE ompw_bytes16 ompw_arch_load(const void *address, unsigned size, ompw_hint hint);
OMPW_INLINE void ompw_arch_store(void *address, ompw_bytes16 value, unsigned size, ompw_hint hint);

// Starts a copy of 4, 8 or 16 bytes from global to shared memory; the last `zeros` bytes are not
// read, and become zero. A commit closes a batch of copies, and a wait returns when at most
// `pending` of the thread's batches are unfinished.
OMPW_INLINE void ompw_arch_copy_async(void *shared, const void *global, unsigned size,
                                      unsigned zeros);
OMPW_INLINE void ompw_arch_copy_commit(void);
OMPW_INLINE void ompw_arch_copy_wait(unsigned pending);

#if defined(OMPW_ARCH_NVPTX)
#include "nvptx/memory.h"
#elif defined(OMPW_ARCH_AMDGCN)
#include "amdgcn/memory.h"
#elif defined(OMPW_ARCH_CPU)
#include "cpu/memory.h"
#endif
#include "generic/memory.h"

#endif
