// For compiler/flang/serial.c.
#include "../common/runtime.h"

int32_t __kmpc_global_thread_num(const ompw_ident *where);
void __kmpc_push_num_threads(const ompw_ident *where, int32_t thread, int32_t count);

// Gives the next parallel region one thread, unless its `if` clause holds.
void __ompw_fortran_host_narrow_region(const ompw_ident *where, int32_t condition,
                                       const ompw_site *site) {
  (void)site;
  if (!condition)
    __kmpc_push_num_threads(where, __kmpc_global_thread_num(where), 1);
}
