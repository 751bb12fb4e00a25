// `single copyprivate`. compiler/repairs/stack_locals.cpp takes the variables off the stack.
#include "team.h"

TEAM_SHARED uintptr_t copied_variables;

OMPW_ENTRY void __kmpc_copyprivate(const ompw_ident *where, int32_t gtid, size_t size,
                                   void **variables, void (*copy)(void **to, void **from),
                                   int32_t is_source) {
  if (ompw_rt_num_threads() == 1)
    return;
  if (is_source) {
    bool is_hidden = ompw_gpu_is_on_stack(variables);
    for (size_t i = 0; i < size / sizeof *variables; i++)
      is_hidden |= ompw_gpu_is_on_stack(variables[i]);
    if (is_hidden)
      ompw_rt_stop("copyprivate names a variable on a thread's stack, which no other can read. "
                   "Use a shared variable instead.",
                   where);
    // With a plain store, OpenMPOpt gives each thread the list that it would have stored itself.
    __atomic_exchange_n((uintptr_t *)&copied_variables, (uintptr_t)variables, __ATOMIC_RELAXED);
  }
  region_barrier();
  if (!is_source)
    copy(variables, (void **)copied_variables);
  region_barrier();
}
