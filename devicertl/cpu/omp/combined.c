// On a GPU each team takes as many iterations as it has threads, one for each, and then the next
// such chunk. On x86 clang gives each team one block and each thread one part of it, in a loop that
// cannot skip. The GPU's order is had by running the parallel region once for each chunk.
//
// Nothing announces the combined construct. It shows in three steps: a leader is dealt its block;
// it starts a region whose first two arguments are the bounds of that block; and the region's loop
// has these bounds too. Any other loop starts at 0, so for the block that starts at 0 the region is
// also tried with a first argument of 1.
#include "combined.h"

#include "../../omp/common/range.h"
#include "../base/report.h"
#include "../check/meeting.h"
#include "../sched/kernel.h"
#include "job.h"
#include "region.h"

#include <setjmp.h>

static bool is_block(const ompw_distribution *loop, uint64_t lower, uint64_t upper) {
  return (lower & loop->counter_bits) == loop->lower && (upper & loop->counter_bits) == loop->upper;
}

static void set_bounds(ompw_job job, uint64_t lower, uint64_t upper) {
  job.arguments[0] = (void *)(uintptr_t)lower;
  job.arguments[1] = (void *)(uintptr_t)upper;
}

// A team whose `if` clause is false starts no region and keeps its block, so all teams must agree.
static void note_order(const ompw_team *team, _Atomic uint64_t *same, _Atomic uint64_t *other) {
  uint64_t loop = team->loops_dealt <= 64 ? 1ULL << (team->loops_dealt - 1) : 0;
  if (!(*same & loop))
    *same |= loop;
  if (*other & loop)
    ompw_cpu_fail_team(team, "the `if` clause of a `distribute parallel for` differs between "
                             "teams; make it the same, or add dist_schedule(static, CHUNK)");
}

// The chunks do not depend on the team's own size, which another team may not share.
static void run_chunks(ompw_team *team, unsigned size, ompw_job job) {
  const ompw_distribution *loop = &team->distribution;
  note_order(team, &ompw_cpu_kernel.crew->loops_in_chunks, &ompw_cpu_kernel.crew->loops_in_blocks);
  uint64_t width = ompw_cpu_kernel.thread_limit ?: OMPW_CPU_DEFAULT_THREADS;
  uint64_t chunks = (loop->count - 1) / width + 1;
  for (uint64_t chunk = team->number; chunk < chunks; chunk += ompw_cpu_kernel.teams) {
    uint64_t end = ompw_smaller((chunk + 1) * width, loop->count);
    for (uint64_t first = chunk * width; first < end; first += size) {
      set_bounds(job, first, ompw_smaller(first + size, end) - 1);
      ompw_cpu_run_chunk(size, job, first != team->number * width);
    }
  }
  OMPW_TELL_CHECKER(barrier);
  *loop->has_last = (chunks - 1) % ompw_cpu_kernel.teams == team->number;
}

void ompw_cpu_run_loop_region(unsigned size, ompw_job job) {
  ompw_team *team = ompw_cpu_current->team;
  ompw_distribution *loop = &team->distribution;
  bool suspected = loop->state == OMPW_DEALT && job.count >= 2 &&
                   is_block(loop, (uintptr_t)job.arguments[0], (uintptr_t)job.arguments[1]);
  bool combined = suspected && job.function == ompw_cpu_kernel.combined;
  if (!combined) {
    loop->state = suspected ? OMPW_SUSPECTED : OMPW_NO_LOOP;
    ompw_cpu_run_region(size, job);
    combined = loop->state == OMPW_COMBINED;
  }
  loop->state = OMPW_NO_LOOP;
  if (combined)
    run_chunks(team, size, job);
}

// Whether the region's loop follows its first argument. If not, the trial ends at that loop.
static bool follows_argument(ompw_thread *self) {
  ompw_job job = self->team->job;
  void *arguments[ompw_cpu_argument_room(job.count)];
  __builtin_memcpy(arguments, job.arguments, sizeof arguments);
  job.arguments = arguments;
  job.arguments[0] = (void *)1;

  jmp_buf escape;
  self->team->distribution.state = OMPW_PROBING;
  self->team->distribution.escape = escape;
  // Alone and uninterrupted, so that no other thread takes the trial for its own.
  ++self->level;
  self->patience = INT32_MAX;
  bool follows = true;
  if (setjmp(escape))
    follows = false;
  else
    ompw_cpu_call(&job, 0);
  self->patience = OMPW_PATIENCE;
  --self->level;
  return follows;
}

// Whether a loop with these bounds is to be skipped, because it will be run in chunks.
static bool is_postponed(ompw_thread *self, uint64_t lower, uint64_t upper) {
  ompw_distribution *loop = &self->team->distribution;
  if (loop->state == OMPW_DEALT && is_block(loop, lower, upper))
    note_order(self->team, &ompw_cpu_kernel.crew->loops_in_blocks,
               &ompw_cpu_kernel.crew->loops_in_chunks);
  if (loop->state == OMPW_PROBING && lower == 0)
    longjmp(loop->escape, 1);
  if (loop->state == OMPW_SUSPECTED) {
    bool combined = is_block(loop, lower, upper) && (lower != 0 || follows_argument(self));
    loop->state = combined ? OMPW_COMBINED : OMPW_NO_LOOP;
    if (combined)
      ompw_cpu_kernel.combined = self->team->job.function;
  }
  return loop->state == OMPW_PROBING || loop->state == OMPW_COMBINED;
}

// ompw_rt_static_init_* are the shared entry points, which CMakeLists.txt renames.
#define STATIC_INIT(suffix, type, signed_type)                                                 \
  typedef void static_init_##suffix(const ompw_ident *, int32_t, int32_t, int32_t *, type *,   \
                                    type *, signed_type *, signed_type, signed_type);          \
  OMPW_ENTRY static_init_##suffix ompw_rt_static_init_##suffix;                                \
                                                                                               \
  OMPW_ENTRY void __kmpc_for_static_init_##suffix(                                             \
      const ompw_ident *where, int32_t gtid, int32_t schedule, int32_t *last, type *lower,     \
      type *upper, signed_type *stride, signed_type increment, signed_type chunk) {            \
    ompw_thread *self = ompw_cpu_self();                                                       \
    if (self->level && is_postponed(self, *lower, *upper)) {                                   \
      *lower = *stride = 1;                                                                    \
      *upper = *last = 0;                                                                      \
      return;                                                                                  \
    }                                                                                          \
    uint64_t count = *lower == 0 ? (uint64_t)*upper + 1 : 0;                                   \
    ompw_rt_static_init_##suffix(where, gtid, schedule, last, lower, upper, stride, increment, \
                                 chunk);                                                       \
    if (!self->level)                                                                          \
      note_block(self->team, schedule, count, *lower, *upper, sizeof(type), last);             \
  }

static void note_block(ompw_team *team, int32_t schedule, uint64_t count, uint64_t lower,
                       uint64_t upper, size_t counter_size, int32_t *has_last) {
  bool dealt = count && ompw_schedule_kind(schedule) == OMPW_SCHEDULE_DISTRIBUTE;
  ompw_cpu_note_other_work(team);
  team->loops_dealt += dealt;
  team->distribution = (ompw_distribution){.state = dealt ? OMPW_DEALT : OMPW_NO_LOOP,
                                           .lower = lower,
                                           .upper = upper,
                                           .count = count,
                                           .counter_bits = UINT64_MAX >> (64 - 8 * counter_size),
                                           .has_last = has_last};
}

OMPW_LOOP_TYPES(STATIC_INIT)
