// Chooses threads, and switches between their stacks.
#include "scheduler.h"

#include "../base/memory.h"
#include "../base/report.h"
#include "converge.h"
#include "crew.h"
#include "deadlock.h"
#include "fiber.h"
#include "kernel.h"
#include "path.h"
#include "shared.h"

enum {
  IDLE_ROUNDS = 2,       // end a team's turn
  WARP_CHANGE_ODDS = 16, // with a seed, one switch in this many also changes the warp
  // Rounds for which lanes wait to converge with one that keeps yielding.
  PATIENT_ROUNDS = 1 << 14,
  IMPATIENT_ROUNDS = 3,
  PREFETCHED_LINES = 3,
};

__attribute__((noinline)) static unsigned choose_at_random(uint64_t candidates) {
  for (unsigned skip = ompw_cpu_random((unsigned)__builtin_popcountll(candidates)); skip; --skip)
    candidates &= candidates - 1;
  return ompw_first_lane(candidates);
}

static inline unsigned choose(uint64_t candidates) {
  return ompw_cpu_kernel.settings.shuffled ? choose_at_random(candidates)
                                           : ompw_first_lane(candidates);
}

void ompw_cpu_choose_warp(ompw_team *team) { team->warp = &team->warps[choose(team->ready_warps)]; }

static inline ompw_thread *take_lane(ompw_warp *warp, unsigned lane) {
  warp->ready &= ~(1ULL << lane);
  // The stacks of a large team do not stay in the cache between its barriers.
  const ompw_fiber *after = warp->ready ? warp->lanes[ompw_first_lane(warp->ready)].fiber : NULL;
  for (int line = 0; after && line < PREFETCHED_LINES; ++line)
    __builtin_prefetch(after->context.stack_pointer + line * OMPW_CACHE_LINE);
  return &warp->lanes[lane];
}

// The team's next thread in this round, if any.
static ompw_thread *next_in_round(ompw_team *team) {
  if (ompw_cpu_kernel.settings.shuffled && team->ready_warps && !ompw_cpu_random(WARP_CHANGE_ODDS))
    ompw_cpu_choose_warp(team);
  for (;;) {
    ompw_warp *warp = team->warp;
    if (!warp->ready && warp->converging)
      ompw_cpu_converge(team, warp, warp->deferred);
    if (warp->ready)
      return take_lane(warp, choose(warp->ready));
    team->ready_warps &= ~warp->bit;
    if (!team->ready_warps)
      return NULL;
    ompw_cpu_choose_warp(team);
  }
}

// A lane that polls may be waiting for one that waits to converge with it, as around a spin lock.
static void limit_convergence(ompw_team *team, ompw_warp *warp) {
  if (++warp->rounds_converging >= PATIENT_ROUNDS)
    ompw_cpu_kernel.impatient = true;
  if (ompw_cpu_kernel.impatient && warp->rounds_converging >= IMPATIENT_ROUNDS)
    ompw_cpu_converge(team, warp, 0);
}

static void wake_deferred(ompw_team *team) {
  for (ompw_warp *warp = team->warps, *end = warp + ompw_cpu_warps(team); warp < end; ++warp) {
    if (!warp->deferred)
      continue;
    if (warp->converging)
      limit_convergence(team, warp);
    ompw_cpu_wake(team, warp, warp->deferred);
    warp->deferred = 0;
  }
  if (!team->ready_warps)
    ompw_cpu_report_deadlock(team);
  ompw_cpu_choose_warp(team);
}

static void begin_turn(ompw_team *team) {
  ++team->turn;
  team->idle_rounds = 0;
  team->turn_is_over = team->progress_in_turn = false;
}

// Returns whether the team's turn goes on.
static bool begin_round(ompw_team *team) {
  if (team->alive)
    wake_deferred(team);
  if (team->progress_in_round)
    ompw_cpu_tell_crew();
  team->idle_rounds = team->progress_in_round ? 0 : team->idle_rounds + 1;
  team->progress_in_turn |= team->progress_in_round;
  team->progress_in_round = false;
  return !team->turn_is_over && team->idle_rounds < IDLE_ROUNDS;
}

static ompw_thread *first_in_round(ompw_team *team) {
  return team->alive ? next_in_round(team) : &team->leader;
}

__attribute__((noinline)) static ompw_thread *find_next(ompw_team *team) {
  ompw_thread *next = team->alive ? next_in_round(team) : NULL;
  if (next)
    return next;
  if (!begin_round(team)) {
    if (ompw_cpu_kernel.dispatcher)
      return ompw_cpu_kernel.dispatcher;
    ompw_cpu_save_shared(team);
    ompw_cpu_pause_kernel(team, !team->progress_in_turn, 0);
    ompw_cpu_restore_shared(team);
    begin_turn(team);
  }
  return first_in_round(team);
}

static inline ompw_thread *next_thread(ompw_team *team) {
  ompw_warp *warp = team->warp;
  if (__builtin_expect(warp->ready && !ompw_cpu_kernel.settings.shuffled, true))
    return take_lane(warp, ompw_first_lane(warp->ready));
  return find_next(team);
}

ompw_thread *ompw_cpu_next_thread(ompw_team *team) { return next_thread(team); }

static void serve(void);

// A thread gets a stack when it starts. Threads that never wait therefore all use the same one.
static inline void switch_fiber(ompw_fiber *from, ompw_thread *next) {
  if (__builtin_expect(!next->fiber, false))
    next->fiber = ompw_cpu_take_fiber(ompw_cpu_kernel.settings.stack_size, serve);
  ompw_cpu_set_current(next);
  ompw_cpu_switch_fiber(from, next->fiber);
}

void ompw_cpu_switch_to(ompw_thread *next) {
  ompw_thread *self = ompw_cpu_current;
  if ((uintptr_t)__builtin_frame_address(0) < (uintptr_t)self->fiber->bottom)
    ompw_cpu_report_overflow();
  if (next != self)
    switch_fiber(self->fiber, next);
}

void ompw_cpu_suspend(void) { ompw_cpu_switch_to(next_thread(ompw_cpu_current->team)); }

void ompw_cpu_run_turn(ompw_team *team) {
  begin_turn(team);
  ompw_cpu_switch_to(first_in_round(team));
}

unsigned ompw_cpu_team_size(unsigned asked) {
  unsigned limit = ompw_cpu_kernel.thread_limit;
  unsigned size = asked && (!limit || asked < limit) ? asked : limit ?: OMPW_CPU_DEFAULT_THREADS;
  if (size > OMPW_CPU_MAX_THREADS)
    ompw_cpu_refuse("a team of %u threads was asked for, and the limit is %d; lower thread_limit "
                    "or num_threads",
                    size, OMPW_CPU_MAX_THREADS);
  return size;
}

static void reserve_workers(ompw_team *team, unsigned size) {
  if (size <= team->capacity)
    return;
  ompw_cpu_free(team->workers);
  team->workers = ompw_cpu_allocate(size, sizeof(ompw_thread));
  team->capacity = size;
  ompw_cpu_allocate_paths(team);
}

void ompw_cpu_start_workers(ompw_team *team, unsigned size, ompw_job job) {
  reserve_workers(team, size);
  team->job = job;
  team->size = team->alive = size;
  team->ready_warps = 0;
  unsigned warp_size = ompw_cpu_kernel.settings.warp_size;
  for (unsigned number = 0, first = 0; first < size; ++number, first += warp_size) {
    unsigned lanes = size - first < warp_size ? size - first : warp_size;
    ompw_mask all = OMPW_FULL_MASK >> (64 - lanes);
    ompw_warp *warp = &team->warps[number];
    *warp = (ompw_warp){
        .existing = all, .alive = all, .lanes = &team->workers[first], .bit = 1U << number};
    ompw_cpu_wake(team, warp, all);
    for (unsigned lane = 0; lane < lanes; ++lane)
      warp->lanes[lane] = (ompw_thread){.team = team,
                                        .warp = warp,
                                        .bit = 1ULL << lane,
                                        .rank = first + lane,
                                        .level = 1,
                                        .patience = OMPW_PATIENCE,
                                        .path = ompw_cpu_start_path(team, first + lane)};
  }
  ompw_cpu_choose_warp(team);
}

// Where every fiber starts.
static void serve(void) {
  ompw_cpu_enter_fiber();
  for (;;) {
    ompw_thread *self = ompw_cpu_current;
    ompw_fiber *fiber = self->fiber;
    ompw_thread *next = ompw_cpu_kernel.run_thread(self);
    if (next->fiber) {
      ompw_cpu_release_fiber(fiber);
      switch_fiber(fiber, next);
    } else {
      next->fiber = fiber;
      ompw_cpu_set_current(next);
    }
  }
}
