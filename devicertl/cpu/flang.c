// The GPU entry points, which flang calls on x86 too.
//
// Its kernel expects to be run by every team, but libomptarget calls it once, and its arguments
// cannot be recovered. So __kmpc_target_init returns once for each team, as fork() does: the frames
// on the host thread's stack are swapped with the team, like its shared memory. Only leaders
// return; OpenMP gives an SPMD kernel that meaning too.
#include "kernel.h"

#include <string.h>

// The start of what the compiler records about a kernel.
typedef struct kernel_environment {
  uint8_t use_state_machine, may_nest, mode;
  int32_t min_threads, max_threads, min_teams;
  int32_t max_teams; // negative without `teams`, and where num_teams is no constant
} kernel_environment;

enum { RUN_USER_CODE = -1, RETURN_AT_ONCE = 0 };

static size_t frames_size(const ompw_team *team) {
  return (size_t)(team->on_host.top - team->on_host.context.stack_pointer);
}

void ompw_cpu_save_frames(ompw_team *team) {
  free(team->stack);
  team->stack = ompw_cpu_allocate(1, frames_size(team));
  ompw_cpu_copy_unchecked(team->stack, team->on_host.context.stack_pointer, frames_size(team));
}

// A team that has not run yet has the root's frames.
void ompw_cpu_restore_frames(const ompw_team *team) {
  ompw_cpu_copy_unchecked(team->on_host.context.stack_pointer,
                          team->stack ?: ompw_cpu_kernel.root->stack, frames_size(team));
}

void ompw_cpu_copy_kernel_frames(ompw_team *team) {
  team->on_host = ompw_cpu_kernel.root->on_host;
  team->leader.fiber = &team->on_host;
}

ompw_thread *ompw_cpu_run_flang_teams(void) {
  ompw_team *root = ompw_cpu_kernel.root;
  ompw_cpu_save_frames(root);
  ompw_cpu_run_teams();
  ompw_cpu_restore_frames(root);
  return &root->leader;
}

OMPW_ENTRY int32_t __kmpc_target_init(const kernel_environment *environment, void *launch) {
  ompw_team *root = ompw_cpu_self()->team;
  ompw_cpu_require_launch();
  const ompw_cpu_launch *asked = ompw_cpu_kernel.launch;
  if (environment->max_teams < 0 && asked->grid[0] <= 1 && !asked->block[0])
    return RUN_USER_CODE;
  ompw_cpu_set_grid();
  ompw_cpu_kernel.from_flang = true;
  // Not in this frame, which is swapped.
  ompw_thread *dispatcher = ompw_cpu_kernel.dispatcher = ompw_cpu_allocate(1, sizeof(ompw_thread));
  dispatcher->team = root;
  ompw_cpu_switch_to(dispatcher);
  if (ompw_cpu_current->team != root)
    return RUN_USER_CODE;
  free(dispatcher);
  return RETURN_AT_ONCE;
}

OMPW_ENTRY void __kmpc_target_deinit(void) {
  if (!ompw_cpu_kernel.dispatcher)
    return;
  ompw_cpu_current->team->has_ended = true;
  ompw_cpu_switch_to(ompw_cpu_kernel.dispatcher);
}

OMPW_ENTRY void __kmpc_parallel_60(const ompw_ident *where, int32_t gtid, int32_t condition,
                                   int32_t threads, int32_t proc_bind, void (*function)(void),
                                   void *wrapper, void **given, int64_t count, int32_t strict) {
  void *arguments[ompw_cpu_argument_room((size_t)count)];
  memset(arguments, 0, sizeof arguments);
  if (count)
    memcpy(arguments, given, (size_t)count * sizeof *given);
  ompw_thread *self = ompw_cpu_self();
  if (!self->level && threads > 0)
    self->team->pushed_threads = (unsigned)threads;
  ompw_cpu_parallel((ompw_job){function, (unsigned)count, arguments}, !condition);
}

OMPW_ENTRY void *__kmpc_alloc_shared(size_t size) { return ompw_cpu_allocate(1, size); }
OMPW_ENTRY void __kmpc_free_shared(void *memory, size_t size) { free(memory); }
