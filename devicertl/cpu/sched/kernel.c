// Connects the image to the host's launch.
#include "kernel.h"

#include "../base/report.h"
#include "crew.h"
#include "deadlock.h"
#include "fiber.h"
#include "shared.h"
#include "team.h"

void ompw_cpu_finish_kernel(void) {
  ompw_cpu_settle(ompw_cpu_kernel.root);
  ompw_cpu_check_shared_bounds(ompw_cpu_kernel.root);
  ompw_cpu_leave_float_mode(ompw_cpu_kernel.float_mode);
  ompw_cpu_delete_team(ompw_cpu_kernel.root);
  ompw_cpu_trim_fibers();
  ompw_cpu_current = NULL;
}

static void explain_fault(const void *address) {
  const ompw_thread *self = ompw_cpu_current;
  if (!self)
    return;
  if (ompw_cpu_is_guard(self->fiber, address))
    ompw_cpu_report_overflow();
  ompw_cpu_name_fault(address);
}

// Global constructors and destructors run with no launch. They may ask where they are, no more.
static ompw_thread *outside_kernels(void) {
  static ompw_cpu_launch none = {.settings = OMPW_CPU_DEFAULT_SETTINGS, .name = "", .devices = 1};
  static ompw_team team = {.leader = {.team = &team, .fiber = &team.on_host}};
  ompw_cpu_kernel = (ompw_kernel_state){.launch = &none,
                                        .settings = none.settings,
                                        .crew = &ompw_cpu_kernel.own_crew,
                                        .teams = 1,
                                        .root = &team};
  return &team.leader;
}

static void start_root(char *stack_top) {
  ompw_cpu_kernel.float_mode = ompw_cpu_enter_float_mode();
  ompw_team *root = ompw_cpu_kernel.root = ompw_cpu_new_team(0);
  root->on_host = (ompw_fiber){.top = stack_top};
  root->leader.fiber = &root->on_host;
  ompw_cpu_current = &root->leader;
  ompw_cpu_open_shared();
  ompw_cpu_poison_shared(0);
}

void ompw_cpu_join_kernel(const ompw_kernel_state *pattern, char *stack_top) {
  ompw_cpu_kernel = *pattern;
  ompw_cpu_kernel.is_helper = true;
  ompw_cpu_kernel.written_shared = (ompw_cpu_span){0, 0};
  ompw_cpu_kernel.shared_offset = ompw_cpu_own_shared();
  start_root(stack_top);
}

ompw_thread *ompw_cpu_attach(void) {
  ompw_cpu_launch *launch = ompw_cpu_this_image.pending;
  if (!launch)
    return outside_kernels();
  ompw_cpu_kernel = (ompw_kernel_state){.launch = launch,
                                        .settings = launch->settings,
                                        .crew = &ompw_cpu_kernel.own_crew,
                                        .random = launch->settings.seed,
                                        .teams = 1,
                                        .thread_limit = launch->block[0]};
  start_root(launch->stack_top);
  launch->finish = ompw_cpu_finish_kernel;
  launch->explain_fault = explain_fault;
  launch->name_thread = ompw_cpu_name_running_thread;
  return ompw_cpu_current;
}

void ompw_cpu_pause_kernel(const ompw_team *residents, bool stuck, unsigned unstarted_teams) {
  if (stuck && !ompw_cpu_kernel.impatient)
    for (const ompw_team *team = residents; team; team = team->next)
      for (unsigned warp = 0; warp < ompw_cpu_warps(team); ++warp)
        ompw_cpu_kernel.impatient |= team->warps[warp].converging != 0;

  struct ompw_cpu_checked checked = ompw_cpu_checked;
  if (checked.checker)
    ompw_cpu_checked.checker = NULL;
  bool has_hope = ompw_cpu_pause_crew(stuck);
  if (checked.checker)
    ompw_cpu_checked = checked;
  ompw_cpu_open_shared();
  if (!has_hope)
    ompw_cpu_report_stuck(residents, unstarted_teams);
}
