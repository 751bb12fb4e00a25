// Fences and asynchronous copies. A copy is made at once; --check follows when it may be used.
#include "../sched/kernel.h"

#include <string.h>

// Only the teams of other cores, and the host, can tell.
void ompw_cpu_fence(ompw_order order, ompw_scope scope) {
  if (scope != OMPW_SCOPE_BLOCK)
    __atomic_thread_fence(order);
  OMPW_TELL_CHECKER(fence, ompw_cpu_checked.rank, order, scope);
}

void ompw_cpu_copy_async(void *shared, const void *global, unsigned size, unsigned zeros) {
  memcpy(shared, global, size - zeros);
  memset((char *)shared + size - zeros, 0, zeros);
}

void ompw_cpu_copy_commit(void) { OMPW_TELL_CHECKER(commit_copies, ompw_cpu_checked.rank); }

void ompw_cpu_copy_wait(unsigned pending) {
  OMPW_TELL_CHECKER(await_copies, ompw_cpu_checked.rank, pending);
}
