// Counts the threads that arrive, and wakes them all with the last.
#include "barrier.h"

#include "../base/report.h"
#include "../check/meeting.h"
#include "../sched/kernel.h"
#include "../sched/progress.h"
#include "../sched/scheduler.h"

static void release(ompw_team *team) {
  if (team->alive < team->size)
    ompw_cpu_check_leavers(team->barrier.first);
  OMPW_TELL_CHECKER(barrier);
  team->barrier.result = team->barrier.votes;
  team->barrier.arrived = team->barrier.votes = 0;
  for (ompw_warp *warp = team->warps, *end = warp + ompw_cpu_warps(team); warp < end; ++warp) {
    ompw_cpu_wake(team, warp, warp->at_barrier);
    warp->at_barrier = 0;
  }
  ompw_cpu_choose_warp(team);
}

void ompw_cpu_leave_barrier(ompw_team *team) {
  if (team->barrier.arrived == team->alive)
    release(team);
}

__attribute__((noinline)) static void check_place(const ompw_thread *self,
                                                  const ompw_thread *first) {
  if (ompw_cpu_kernel.settings.checks && !ompw_cpu_same_site(self->site, first->site))
    ompw_cpu_fail(self, self->site,
                  "divergent barrier: %s waits at another one, at %s; all threads of a block must "
                  "reach the same barrier",
                  ompw_cpu_name_thread(first), ompw_cpu_name_site(first->site));
}

__attribute__((noinline)) static void check_calls(const ompw_thread *self) {
  const ompw_warp *warp = self->warp;
  ompw_cpu_check_same_call(self, &warp->lanes[ompw_first_lane(warp->at_barrier)], "a barrier");
}

unsigned ompw_cpu_barrier(bool predicate, ompw_site site) {
  ompw_thread *self = ompw_cpu_self();
  if (!ompw_cpu_in_block(self))
    return predicate;
  ompw_team *team = self->team;
  self->site = site;
  ompw_cpu_step(self);
  if (team->barrier.arrived++ == 0)
    team->barrier.first = self;
  else if (__builtin_memcmp(&site, &team->barrier.first->site, sizeof site) != 0)
    check_place(self, team->barrier.first);
  // The optimiser is free to split the runtime's own calls, which have OpenMP's kind of site.
  uint64_t calls = site.line == OMPW_IN_IDENT ? 0 : ompw_cpu_hash_calls(self);
  ompw_warp *warp = self->warp;
  if (!warp->at_barrier)
    warp->barrier_calls = calls;
  else if (warp->barrier_calls != calls)
    check_calls(self);
  team->barrier.votes += predicate;
  warp->at_barrier |= self->bit;
  ompw_cpu_leave_barrier(team);
  ompw_cpu_suspend();
  // It still holds, because the next barrier cannot end without this thread.
  return team->barrier.result;
}
