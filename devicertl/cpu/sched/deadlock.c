// Finds the threads that wait for each other.
#include "deadlock.h"

#include "../base/report.h"
#include "../base/state.h"

const char *ompw_cpu_name_collective(ompw_collective collective) {
  static const char *const names[] = {
      [OMPW_SYNC] = "a warp sync",        [OMPW_VOTE] = "a vote",
      [OMPW_READ] = "a shuffle",          [OMPW_MATCH] = "a match",
      [OMPW_MATRIX] = "a matrix product",
  };
  return names[collective];
}

void ompw_cpu_report_masks(const ompw_thread *thread, const ompw_thread *other) {
  ompw_cpu_fail(thread, thread->collective_site,
                "lanes disagree on a mask: lane %u passes 0x%llx, and lane %u, which that names, "
                "passes 0x%llx at %s",
                ompw_first_lane(thread->bit), thread->mask, ompw_first_lane(other->bit),
                other->mask, ompw_cpu_name_site(other->collective_site));
}

static void explain_collective(const ompw_thread *thread) {
  const ompw_warp *warp = thread->warp;
  ompw_mask group = thread->mask & warp->alive;
  OMPW_FOR_LANES(other, warp, group & warp->at_collective)
    if ((other->mask & warp->alive) != group)
      ompw_cpu_report_masks(thread, other);
  OMPW_FOR_LANES(other, warp, group) {
    bool at_barrier = warp->at_barrier & other->bit;
    if (at_barrier || other->collective != thread->collective)
      ompw_cpu_fail(thread, thread->site,
                    "deadlock: %s with mask 0x%llx waits for lane %u, which waits in %s at %s",
                    ompw_cpu_name_collective(thread->collective), thread->mask,
                    ompw_first_lane(other->bit),
                    at_barrier ? "a barrier" : ompw_cpu_name_collective(other->collective),
                    ompw_cpu_name_site(other->site));
  }
}

// A barrier alone cannot hold a team, so some lane waits in a collective.
void ompw_cpu_report_deadlock(const ompw_team *team) {
  for (unsigned number = 0; number < ompw_cpu_warps(team); ++number)
    OMPW_FOR_LANES(lane, &team->warps[number], team->warps[number].at_collective)
      explain_collective(lane);
  ompw_cpu_fail_team(team, "deadlock: no thread can go on");
}

static const ompw_thread *find_polling_thread(const ompw_team *team) {
  for (unsigned number = 0; number < ompw_cpu_warps(team); ++number) {
    const ompw_warp *warp = &team->warps[number];
    if (warp->ready)
      return &warp->lanes[ompw_first_lane(warp->ready)];
  }
  return &team->leader;
}

void ompw_cpu_report_stuck(const ompw_team *residents, unsigned unstarted_teams) {
  const ompw_thread *thread = find_polling_thread(residents);
  if (unstarted_teams)
    ompw_cpu_fail(thread, thread->site,
                  "deadlock: all %u teams that can be resident are waiting, and %u more cannot "
                  "start; launch fewer, or raise OMPWARP_MULTIPROCESSORS",
                  ompw_cpu_resident_teams(&ompw_cpu_kernel.settings, ompw_cpu_kernel.launch->block),
                  unstarted_teams);
  ompw_cpu_fail(thread, thread->site,
                "deadlock: this thread has polled for %u s while no other could go on; if it waits "
                "for the host, raise OMPWARP_DEADLOCK_SECONDS",
                ompw_cpu_kernel.settings.deadlock_seconds);
}
