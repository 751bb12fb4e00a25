// A team. Its leader runs the sequential part of the region, and its workers a parallel region.
// The code outside a `teams` construct is the leader of a team of its own, the root.
#ifndef OMPWARP_CPU_BASE_TEAM_H
#define OMPWARP_CPU_BASE_TEAM_H

#include "../../omp/common/platform.h"
#include "thread.h"

#include <ompwarp/abi/cpu.h>

enum { OMPW_MAX_WARPS = OMPW_CPU_MAX_THREADS / 32 };

// An outlined region and its arguments.
typedef struct ompw_job {
  void (*function)(void);
  unsigned count;
  void **arguments;
} ompw_job;

// A `distribute` loop that may be the outer half of a combined construct (omp/combined.c).
typedef struct ompw_distribution {
  enum { OMPW_NO_LOOP, OMPW_DEALT, OMPW_SUSPECTED, OMPW_PROBING, OMPW_COMBINED } state;
  uint64_t lower, upper; // this team's block
  uint64_t count;        // of the whole loop
  uint64_t counter_bits;
  int32_t *has_last;
  void *escape; // where a failed probe returns to
} ompw_distribution;

enum { OMPW_MAX_CLUSTER = 8 };

// By rank. A team is null once it has ended, and `shared` is its saved copy (sched/cluster.h).
typedef struct ompw_cluster {
  unsigned size, phase; // the latter of its barrier
  ompw_team *teams[OMPW_MAX_CLUSTER];
  char *shared[OMPW_MAX_CLUSTER];
} ompw_cluster;

struct ompw_team {
  ompw_warp *warp; // the one that is running
  uint32_t ready_warps;
  unsigned runtime_stack; // bytes of a worker's stack that lie above its region's frames
  unsigned size, alive;   // workers; none outside a parallel region
  struct {
    unsigned arrived, votes, result;
    const ompw_thread *first;
  } barrier;

  unsigned number;
  bool is_bare, has_ended; // a bare team has workers from the start, and no leader
  ompw_job job;
  unsigned pushed_threads; // by a num_threads clause
  ompw_rt_settings settings;
  ompw_rt_loop loop;
  ompw_distribution distribution;
  uint64_t loops_dealt;
  void *copyprivate;
  unsigned long long reduction_lock;
  unsigned regions; // that it has started

  // For check/meeting.c.
  bool has_other_work, has_missed_leavers;
  ompw_place missed_leavers_at;

  // A turn lasts until another team runs, and a round until no thread is ready.
  unsigned turn, idle_rounds;
  bool turn_is_over, progress_in_turn, progress_in_round;

  ompw_cluster *cluster, alone;
  unsigned cluster_rank;
  // What it has started and not waited for, and the function that ends all that (async/pending.h).
  struct ompw_backlogs *backlogs;
  void (*settle)(ompw_team *team);

  ompw_check_team *checked;
  ompw_team *next;
  char *shared;       // its shared memory while another team runs
  char *stack;        // likewise its leader's frames, if it was started by omp/flang.c
  ompw_fiber on_host; // that leader's fiber
  ompw_thread leader;

  // The rest is kept when the structure is used for another team.
  unsigned capacity;
  ompw_thread *workers;
  ompw_path *paths;
  ompw_warp warps[OMPW_MAX_WARPS];
};

static inline ompw_place ompw_cpu_place_of(const ompw_thread *thread) {
  return (ompw_place){thread->site, thread->team->number, thread->rank};
}

static inline void ompw_cpu_settle(ompw_team *team) {
  if (team->backlogs)
    team->settle(team);
}

static inline void ompw_cpu_wake(ompw_team *team, ompw_warp *warp, ompw_mask lanes) {
  warp->ready |= lanes;
  team->ready_warps |= warp->bit;
}

#endif
