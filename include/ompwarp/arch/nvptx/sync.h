// NVIDIA: voting barriers, fences and sleep.
#ifndef OMPWARP_ARCH_NVPTX_SYNC_H
#define OMPWARP_ARCH_NVPTX_SYNC_H

#include "../gpu/sync.h"

// Runs EMIT(order_text, scope_text, ...) for a scope that becomes a constant after inlining.
#define OMPW_PTX_SCOPED(scope, EMIT, order_text, ...) \
  if ((scope) == OMPW_SCOPE_BLOCK)                    \
    EMIT(order_text, ".cta", __VA_ARGS__);            \
  else if ((scope) == OMPW_SCOPE_DEVICE)              \
    EMIT(order_text, ".gpu", __VA_ARGS__);            \
  else                                                \
    EMIT(order_text, ".sys", __VA_ARGS__)

#define OMPW_PTX_FENCE(order_text, scope_text, ...) \
  __asm__ volatile("fence" order_text scope_text ";" : : : "memory")

#pragma omp begin declare variant match(device = {arch(nvptx64)})

// These are assembly because OpenMPOpt deletes __nvvm_bar0_popc and its kin as if they were plain
// barriers, though their result is used.
OMPW_INLINE unsigned ompw_arch_barrier_count(bool predicate, ompw_site site) {
  if (ompw_gpu_partial_team())
    return ompw_gpu_count_in_memory(predicate, site);
  unsigned count;
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }"
                   : "=r"(count)
                   : "r"((unsigned)predicate)
                   : "memory");
  return count;
}

OMPW_INLINE bool ompw_arch_barrier_any(bool predicate, ompw_site site) {
  if (ompw_gpu_partial_team())
    return ompw_gpu_count_in_memory(predicate, site) != 0;
  unsigned any;
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.or.pred p, 0, p; "
                   "selp.u32 %0, 1, 0, p; }"
                   : "=r"(any)
                   : "r"((unsigned)predicate)
                   : "memory");
  return any;
}

OMPW_INLINE void ompw_arch_fence(ompw_order order, ompw_scope scope) {
  if (order == OMPW_SEQ_CST) {
    OMPW_PTX_SCOPED(scope, OMPW_PTX_FENCE, ".sc", );
  } else if (order != OMPW_RELAXED) {
    OMPW_PTX_SCOPED(scope, OMPW_PTX_FENCE, ".acq_rel", );
  }
}

OMPW_INLINE void ompw_arch_sleep(unsigned nanoseconds) {
  __asm__ volatile("nanosleep.u32 %0;" : : "r"(nanoseconds));
}

#pragma omp end declare variant

#endif
