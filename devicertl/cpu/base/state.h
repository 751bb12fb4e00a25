// The running kernel. It runs on the host thread that launched it and perhaps on helpers
// (sched/crew.h), each of which has its own state and runs one of the threads at a time.
//
// The folders depend on each other in one direction: omp/ (the compiler's entry points and the
// queries) on async/ (copies), sync/ (barriers and collectives), check/, sched/ (what runs next),
// base/ and arch/.
#ifndef OMPWARP_CPU_BASE_STATE_H
#define OMPWARP_CPU_BASE_STATE_H

#include "team.h"

#include <stdatomic.h>

// A function that the program has only when it is built with a sanitizer.
#define OMPW_OPTIONAL __attribute__((weak, visibility("default")))

// What the cores of one kernel have in common.
typedef struct ompw_crew {
  _Atomic unsigned started, resident; // teams
  // A bit for each of its first `distribute` loops.
  _Atomic uint64_t loops_in_chunks, loops_in_blocks;
  _Atomic bool keeps_last; // team, for the launching thread to run alone
  _Atomic bool has_helpers, has_progress, is_hopeless;
  bool is_allowed;
  long long due; // when to call helpers; 0 for never
  void (*work)(void);
  struct ompw_kernel_state *pattern; // of theirs
} ompw_crew;

typedef struct ompw_kernel_state {
  ompw_cpu_launch *launch;
  ompw_cpu_settings settings;
  ompw_crew *crew, own_crew;
  bool is_helper;
  ptrdiff_t shared_offset; // from the shared variables to this core's copy
  uint64_t random;

  unsigned teams, thread_limit; // 0 for no limit
  bool shaped;                  // whether `grid` and `block` hold
  ompw_uint3 grid, block;
  ompw_uint3 cluster_size; // zeros if the kernel names none
  ompw_job job;            // of each leader
  ompw_thread *dispatcher; // runs the teams in turn; null outside a `teams` construct
  ompw_team *root;
  // Runs a thread to its end, and returns the one to go on with.
  ompw_thread *(*run_thread)(ompw_thread *self);
  void (*combined)(void); // the parallel region of its combined loop
  bool from_flang;
  bool impatient; // lanes no longer wait to converge with those that poll
  bool has_read_absent;
  long long trial_clock; // so that all trials see the same times
  ompw_cpu_span written_shared;
  unsigned float_mode;
} ompw_kernel_state;

extern char __ehdr_start[] __attribute__((visibility("hidden"))); // the start of the image
extern ompw_cpu_image ompw_cpu_this_image;
extern _Thread_local ompw_kernel_state ompw_cpu_kernel;
extern bool ompw_cpu_in_trial;                      // this is a copy of the process (check/trial.h)
extern _Thread_local ompw_thread *ompw_cpu_current; // null until a kernel's first call

static inline unsigned ompw_cpu_warps(const ompw_team *team) {
  return (team->size + ompw_cpu_kernel.settings.warp_size - 1) / ompw_cpu_kernel.settings.warp_size;
}

// For a kernel that was built with --check; else all zero. Every access reads this, and only one
// core runs such a kernel, so it is not thread-local.
extern struct ompw_cpu_checked {
  const ompw_checker *checker;
  char *stack_top; // of the running thread
  unsigned rank;
} ompw_cpu_checked;

#define OMPW_TELL_CHECKER(event, ...)                          \
  do {                                                         \
    if (__builtin_expect(ompw_cpu_checked.checker != NULL, 0)) \
      ompw_cpu_checked.checker->event(__VA_ARGS__);            \
  } while (0)

static inline void ompw_cpu_set_current(ompw_thread *thread) {
  ompw_cpu_current = thread;
  if (__builtin_expect(ompw_cpu_checked.checker != NULL, false)) {
    ompw_cpu_checked.stack_top = thread->fiber->top;
    ompw_cpu_checked.rank = thread->warp ? thread->rank : OMPW_CHECK_LEADER;
  }
}

static inline void ompw_cpu_set_shape(ompw_uint3 grid, ompw_uint3 block) {
  ompw_cpu_kernel.grid = grid;
  ompw_cpu_kernel.block = block;
  OMPW_TELL_CHECKER(set_shape, (unsigned[]){grid.x, grid.y, grid.z},
                    (unsigned[]){block.x, block.y, block.z});
}

// Under clang, only the leaders' results are common to the teams.
static inline bool ompw_cpu_reduces_in_team(const ompw_thread *thread) {
  return thread->level && !ompw_cpu_kernel.from_flang;
}

static inline bool ompw_cpu_is_launched(void) { return ompw_cpu_this_image.pending != NULL; }

// The index of a thread in its block or of a team in the grid, which has this size.
static inline ompw_uint3 ompw_cpu_unflatten(unsigned number, ompw_uint3 size) {
  if (!ompw_cpu_kernel.shaped || (size.y == 1 && size.z == 1))
    return (ompw_uint3){number, 0, 0};
  return (ompw_uint3){number % size.x, number / size.x % size.y, number / size.x / size.y};
}

// Adds a word to a hash.
static inline uint64_t ompw_cpu_mix(uint64_t hash, uint64_t word) {
  return __builtin_rotateleft64(hash ^ word, 29) * 0x9e3779b97f4a7c15U; // 2^64 / golden ratio
}

// A number below the bound, from the seed.
unsigned ompw_cpu_random(unsigned bound);

#endif
