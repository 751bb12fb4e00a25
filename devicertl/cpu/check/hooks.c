// What compiler/check puts into a program, passed on to the host's checker (abi/check.h).
#include "../sched/fiber.h"
#include "../sched/kernel.h"
#include "../sched/shared.h"

#define LINKER_SYMBOL __attribute__((weak, visibility("hidden")))
extern const ompw_check_variable __start_ompw_checked[] LINKER_SYMBOL,
    __stop_ompw_checked[] LINKER_SYMBOL;
extern const char _end[] LINKER_SYMBOL;

// Only a kernel that was itself compiled with --check calls these two.

OMPW_ENTRY void __ompw_check_begin(void) {
  static ompw_checked_image image = {__start_ompw_checked,  __stop_ompw_checked, __ehdr_start, _end,
                                     __ompw_dynamic_shared, ompw_cpu_is_stack};
  if (!ompw_cpu_is_launched())
    return;
  ompw_team *root = ompw_cpu_self()->team;
  const ompw_checker *checker = ompw_cpu_kernel.launch->checker;
  if (checker)
    root->checked = checker->begin_kernel(ompw_cpu_kernel.launch, &image);
  ompw_cpu_checked.checker = checker;
  ompw_cpu_set_current(&root->leader);
}

OMPW_ENTRY void __ompw_check_end(void) {
  if (ompw_cpu_checked.checker)
    ompw_cpu_settle(ompw_cpu_kernel.root);
  OMPW_TELL_CHECKER(end_kernel);
  ompw_cpu_checked.checker = NULL;
}

// The checker, unless the address is in the running thread's own frames.
__attribute__((always_inline)) static inline const ompw_checker *checker_for(const void *address) {
  const ompw_checker *checker = ompw_cpu_checked.checker;
  uintptr_t bottom = (uintptr_t)__builtin_frame_address(0);
  return checker && (uintptr_t)address - bottom >= (uintptr_t)ompw_cpu_checked.stack_top - bottom
             ? checker
             : NULL;
}

OMPW_ENTRY void __ompw_check_read(const char *address, ompw_check_site *site) {
  const ompw_checker *checker = checker_for(address);
  if (checker)
    checker->read(address, site, ompw_cpu_checked.rank);
}

OMPW_ENTRY void __ompw_check_write(const char *address, ompw_check_site *site, uint64_t value) {
  const ompw_checker *checker = checker_for(address);
  if (checker)
    checker->write(address, site, ompw_cpu_checked.rank, value);
}

OMPW_ENTRY void __ompw_check_range(const char *address, ompw_check_site *site, size_t size,
                                   const void *bytes) {
  const ompw_checker *checker = checker_for(address);
  if (checker)
    checker->range(address, site, ompw_cpu_checked.rank, size, bytes);
}

OMPW_ENTRY void __ompw_check_scope(int scope) {
  OMPW_TELL_CHECKER(set_scope, ompw_cpu_checked.rank, scope);
}

OMPW_ENTRY void __ompw_check_strong(const char *address, ompw_check_site *site, uint64_t value) {
  const ompw_checker *checker = checker_for(address);
  if (checker)
    checker->strong(address, site, ompw_cpu_checked.rank, value);
  else
    __ompw_check_scope(__MEMORY_SCOPE_DEVICE);
}

OMPW_ENTRY void __ompw_check_fence(int order) {
  OMPW_TELL_CHECKER(fence, ompw_cpu_checked.rank, order, __MEMORY_SCOPE_DEVICE);
}

OMPW_ENTRY void __ompw_check_lock(const char *address, int is_taken) {
  if (is_taken)
    OMPW_TELL_CHECKER(lock, address, ompw_cpu_checked.rank, true);
}

OMPW_ENTRY void __ompw_check_unlock(const char *address) {
  OMPW_TELL_CHECKER(lock, address, ompw_cpu_checked.rank, false);
}

OMPW_ENTRY void __ompw_check_combine(int begins) {
  unsigned scope = ompw_cpu_reduces_in_team(ompw_cpu_self()) ? OMPW_CHECK_NARROW : 0;
  OMPW_TELL_CHECKER(combine, ompw_cpu_checked.rank,
                    begins ? OMPW_CHECK_COMBINES | OMPW_CHECK_ATOMIC | scope : 0);
}

OMPW_ENTRY void __ompw_check_copy(const char *address, ompw_check_site *site, size_t size,
                                  const void *unused) {
  OMPW_TELL_CHECKER(begin_copy, address, site, ompw_cpu_checked.rank, size);
}
