// Fences.
#include "../sched/kernel.h"

// Only the teams of other cores, and the host, can tell.
void ompw_cpu_fence(ompw_order order, ompw_scope scope) {
  if (scope != OMPW_SCOPE_BLOCK)
    __atomic_thread_fence(order);
  OMPW_TELL_CHECKER(fence, ompw_cpu_checked.rank, order, scope);
}
