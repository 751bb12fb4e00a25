// A thread of the device, and its warp.
#ifndef OMPWARP_CPU_BASE_THREAD_H
#define OMPWARP_CPU_BASE_THREAD_H

#include "../arch/context.h"

#include <ompwarp/arch/cpu/runtime.h>

enum {
  OMPW_PATIENCE = 4096, // steps that a thread takes before the others have a turn
  OMPW_REMEMBERED_STATES = 4,
};

typedef struct ompw_team ompw_team;
typedef struct ompw_warp ompw_warp;
typedef struct ompw_path ompw_path;

// A stack, and the place where it was left.
typedef struct ompw_fiber {
  ompw_context context;
  char *bottom, *top; // of its stack; the bottom of a host thread's is null
  struct ompw_fiber *next_free;
  const void *owner; // stands for the host thread that last took it
  void *fake_stack;  // AddressSanitizer's
} ompw_fiber;

typedef enum ompw_collective {
  OMPW_SYNC,
  OMPW_VOTE,
  OMPW_READ,
  OMPW_MATCH,
  OMPW_MATRIX,
} ompw_collective;

// What tells a thread that waits from one that works (sched/progress.c).
typedef struct ompw_history {
  const volatile void *address; // of its last atomic or hinted access
  uint64_t value;               // that it found there
  uint64_t states[OMPW_REMEMBERED_STATES];
  unsigned next_state;
  unsigned turn, yields; // how often it has yielded in that turn of its team
} ompw_history;

typedef struct ompw_thread {
  ompw_fiber *fiber; // null before it starts
  ompw_team *team;
  ompw_warp *warp; // null for a leader
  ompw_mask bit;   // its lane
  unsigned rank;
  unsigned level; // of parallel regions: 1 for a worker, and one more for each serialised one
  int patience;
  unsigned task_flags;
  ompw_site site; // of its last call that had one

  // Its last warp collective.
  ompw_collective collective;
  ompw_site collective_site;
  unsigned collectives; // how many it has made
  unsigned source_lane;
  ompw_mask mask;
  uint64_t calls; // a hash of those that led to it
  uint64_t value, result;

  unsigned
      cluster_phase; // 1 + that in which it has arrived at its cluster's barrier, until it waits

  ompw_path *path; // null unless the image follows control flow
  ompw_history history;
} ompw_thread;

// A thread and a call of its, for a message that may come after the thread has ended.
typedef struct ompw_place {
  ompw_site site;
  unsigned team, rank;
} ompw_place;

// Apart from the running thread, each lane of `alive` is in one of the five masks after it.
struct ompw_warp {
  ompw_mask existing, alive;
  ompw_mask ready;
  ompw_mask deferred; // has yielded, and is ready again in the next round
  ompw_mask at_barrier, at_collective, converging;
  ompw_thread *lanes;
  uint64_t barrier_calls; // the hash of the first lane at the barrier
  uint32_t bit;
  unsigned rounds_converging;
};

// Whether the thread's innermost team is its block, rather than itself alone.
static inline bool ompw_cpu_in_block(const ompw_thread *thread) {
  return thread->level == 1 && thread->warp;
}

static inline unsigned ompw_first_lane(ompw_mask lanes) { return (unsigned)__builtin_ctzll(lanes); }

// Runs its statement with `thread` pointing at each of these lanes of the warp.
#define OMPW_FOR_LANES(thread, warp, mask)                  \
  for (ompw_mask rest_ = (mask); rest_; rest_ &= rest_ - 1) \
    for (ompw_thread *thread = &(warp)->lanes[ompw_first_lane(rest_)]; thread; thread = NULL)

#endif
