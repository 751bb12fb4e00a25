// The collectives that take a mask. The last lane to arrive works out the results of all.
#include "warp.h"

#include "../base/report.h"
#include "../check/absent.h"
#include "../check/meeting.h"
#include "../sched/deadlock.h"
#include "../sched/kernel.h"
#include "../sched/progress.h"
#include "../sched/scheduler.h"

static void ballot(ompw_warp *warp, ompw_mask group) {
  ompw_mask votes = 0;
  OMPW_FOR_LANES(lane, warp, group)
    votes |= lane->value ? lane->bit : 0;
  OMPW_FOR_LANES(lane, warp, group)
    lane->result = votes;
}

static void exchange(ompw_warp *warp, ompw_mask group) {
  OMPW_FOR_LANES(lane, warp, group) {
    bool present = group >> lane->source_lane & 1;
    lane->result = present ? warp->lanes[lane->source_lane].value : ompw_cpu_read_absent(lane);
  }
}

static ompw_mask lanes_with(ompw_warp *warp, ompw_mask group, uint64_t value) {
  ompw_mask equal = 0;
  OMPW_FOR_LANES(lane, warp, group)
    equal |= lane->value == value ? lane->bit : 0;
  return equal;
}

static void match(ompw_warp *warp, ompw_mask group) {
  while (group) {
    ompw_mask equal = lanes_with(warp, group, warp->lanes[ompw_first_lane(group)].value);
    OMPW_FOR_LANES(lane, warp, equal)
      lane->result = equal;
    group &= ~equal;
  }
}

// A mask may name a lane that has ended. But if that lane's last collective was this very one, with
// another mask, only its end has kept the two from waiting for each other.
static void check_ended_lanes(const ompw_thread *self, ompw_warp *warp) {
  OMPW_FOR_LANES(ended, warp, self->mask & ~warp->alive)
    if (ended->collectives == self->collectives && ended->mask != self->mask &&
        ompw_cpu_same_site(ended->collective_site, self->collective_site))
      ompw_cpu_report_masks(self, ended);
  ompw_cpu_check_leavers(self);
}

static void check_calls(ompw_warp *warp, ompw_mask group) {
  const ompw_thread *first = &warp->lanes[ompw_first_lane(group)];
  OMPW_FOR_LANES(lane, warp, group)
    if (lane->calls != first->calls) {
      ompw_cpu_check_same_call(first, lane, ompw_cpu_name_collective(first->collective));
      return;
    }
}

// Completes the waiting lane's collective if all that it names are there. One that waits with
// another mask may still come to this one later; if not, that shows as a deadlock.
static void try_to_complete(const ompw_thread *self) {
  ompw_warp *warp = self->warp;
  ompw_mask group = self->mask & warp->alive;
  if (group & ~warp->at_collective)
    return;
  uint64_t other_calls = 0;
  OMPW_FOR_LANES(lane, warp, group) {
    if ((lane->mask & warp->alive) != group || lane->collective != self->collective)
      return;
    other_calls |= lane->calls ^ self->calls;
  }
  if (other_calls)
    check_calls(warp, group);
  if (group != self->mask && ompw_cpu_kernel.settings.checks)
    check_ended_lanes(self, warp);

  if (self->collective == OMPW_SYNC)
    OMPW_TELL_CHECKER(sync_lanes, warp->lanes->rank, group, self->mask == warp->existing);
  else
    OMPW_TELL_CHECKER(meet_lanes, warp->lanes->rank, group);
  if (self->collective == OMPW_VOTE)
    ballot(warp, group);
  else if (self->collective == OMPW_READ)
    exchange(warp, group);
  else if (self->collective == OMPW_MATCH)
    match(warp, group);
  else if (self->collective == OMPW_MATRIX)
    ompw_cpu_multiply(warp, group);
  warp->at_collective &= ~group;
  ompw_cpu_wake(self->team, warp, group);
}

void ompw_cpu_leave_warp(ompw_warp *warp) {
  OMPW_FOR_LANES(lane, warp, warp->at_collective)
    if (warp->at_collective & lane->bit)
      try_to_complete(lane);
}

ompw_thread *ompw_cpu_enter_warp_call(ompw_site site) {
  ompw_thread *self = ompw_cpu_self();
  if (!ompw_cpu_in_block(self))
    ompw_cpu_fail(self, site,
                  "a warp collective was called %s, where a thread has no warp; call it in the "
                  "outermost parallel region of a team",
                  self->level ? "in a nested or serialised parallel region"
                              : "outside a parallel region");
  self->site = site;
  ompw_cpu_step(self);
  return self;
}

static inline uint64_t collect(ompw_collective collective, ompw_mask mask, uint64_t value,
                               unsigned source_lane, ompw_site site) {
  ompw_thread *self = ompw_cpu_enter_warp_call(site);
  ompw_warp *warp = self->warp;
  if (!(mask & self->bit) && ompw_cpu_kernel.settings.checks)
    ompw_cpu_fail(self, site,
                  "lane %u is not in its own mask 0x%llx; only the lanes that a mask names may "
                  "make the call",
                  ompw_first_lane(self->bit), mask);
  self->collective = collective;
  self->collective_site = site;
  self->calls = ompw_cpu_hash_calls(self);
  ++self->collectives;
  self->mask = (mask | self->bit) & warp->existing;
  self->value = value;
  self->source_lane = source_lane & (ompw_cpu_kernel.settings.warp_size - 1);
  warp->at_collective |= self->bit;
  if (!(mask & warp->alive & ~warp->at_collective))
    try_to_complete(self);
  ompw_cpu_suspend();
  return self->result;
}

void ompw_cpu_sync_lanes(ompw_mask mask, ompw_site site) { collect(OMPW_SYNC, mask, 0, 0, site); }

ompw_mask ompw_cpu_ballot(ompw_mask mask, bool predicate, ompw_site site) {
  return collect(OMPW_VOTE, mask, predicate, 0, site);
}

unsigned ompw_cpu_read_lane(ompw_mask mask, __attribute__((maybe_undef)) unsigned value,
                            unsigned lane, ompw_site site) {
  return (unsigned)collect(OMPW_READ, mask, value, lane, site);
}

ompw_mask ompw_cpu_match(ompw_mask mask, unsigned long long value, ompw_site site) {
  return collect(OMPW_MATCH, mask, value, 0, site);
}

void ompw_cpu_meet_for_product(ompw_mask mask, void *operands, ompw_site site) {
  collect(OMPW_MATRIX, mask, (uintptr_t)operands, 0, site);
}
