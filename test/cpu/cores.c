// The teams of one kernel on several cores.
// REQUIRES: O2
// RUN: %cc %s -o %t
// RUN: %run OMPWARP_CORES=3 %t together
// RUN: %run OMPWARP_CORES=1 %t in_order
// RUN: %run OMPWARP_CHECKS=2 %t in_order
// RUN: %run --stops --prints 'deadlock: this thread has polled' OMPWARP_WARP_SIZE=32 OMPWARP_CORES=3 \
// RUN:   OMPWARP_DEADLOCK_SECONDS=1 %t stuck
// RUN: %run --stops --prints 'block \([0-9]+,0,0\), thread \(0,0,0\): stack overflow' OMPWARP_CORES=3 %t overflow
// RUN: %run --prints 'block \(1999,0,0\).* warning: the result depends' OMPWARP_CORES=3 %t absent
// RUN: %run --stops --prints "CORES is '0'; it must be from 1" OMPWARP_CORES=0 %t in_order
// RUN: %run --stops --prints 'must be 1 when OMPWARP_SEED' OMPWARP_CORES=2 OMPWARP_SEED=1 %t in_order
#include "test.h"
#include <ompwarp.h>

enum { TEAMS = 2000, THREADS = 64, MEETINGS = 1 << 26 };

// A core is known by the address of its shared memory.
static uintptr_t cores[TEAMS];
static unsigned tickets[TEAMS], totals[TEAMS];

static unsigned count_cores(void) {
  unsigned count = 0;
  for (int team = 0; team < TEAMS; team++) {
    int first = 0;
    while (cores[first] != cores[team])
      first++;
    count += first == team;
  }
  return count;
}

// Each kind of team memory holds the team's own values across barriers. With `awaits_helper`, the
// launching core lingers until another has taken a team, however busy the machine is.
static void run_teams(bool awaits_helper) {
  unsigned next = 0, has_helper = !awaits_helper;
  uintptr_t first_core = 0;
#pragma omp target teams ompx_bare num_teams(TEAMS) thread_limit(THREADS) \
    ompx_dyn_cgroup_mem(THREADS * sizeof(unsigned))                       \
    map(cores, tickets, next, has_helper, first_core)
  {
    OMPW_SHARED(unsigned, fixed, [THREADS]);
    OMPW_DYNAMIC_SHARED(unsigned, dynamic);
    static unsigned allocated[THREADS];
#pragma omp allocate(allocated) allocator(omp_pteam_mem_alloc)
    unsigned team = ompw_block_idx().x, rank = ompw_thread_rank(), other = THREADS - 1 - rank;
    for (unsigned round = 0; round < 8; round++) {
      fixed[rank] = dynamic[rank] = allocated[rank] = team * THREADS + rank + round;
      ompw_syncthreads();
      CHECK_EQ(fixed[other] + dynamic[other] + allocated[other],
               3 * (team * THREADS + other + round));
      ompw_syncthreads();
    }
    CHECK(ompw_is_shared(fixed) && ompw_is_shared(dynamic) && ompw_is_shared(allocated));
    CHECK_EQ(ompw_block_reduce(team, OMPW_OP_ADD), team * THREADS);
    if (rank == 0) {
      cores[team] = (uintptr_t)fixed;
      tickets[team] = ompw_atomic_add(&next, 1U);
      if (team == 0)
        __atomic_store_n(&first_core, (uintptr_t)fixed, __ATOMIC_RELAXED);
      else if (__atomic_load_n(&first_core, __ATOMIC_RELAXED) != (uintptr_t)fixed)
        ompw_atomic_exch(&has_helper, 1U);
      for (unsigned i = 0;
           team == 0 && i < MEETINGS && !__atomic_load_n(&has_helper, __ATOMIC_RELAXED); i++)
        continue;
    }
  }
  CHECK_EQ(next, TEAMS);
}

static void check_openmp(void) {
  enum { COUNT = 1 << 19 };
  long sum = 0, guarded = 0, last = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum) lastprivate(last) \
    map(guarded, last)
  for (long i = 0; i < COUNT; i++) {
    sum += last = i;
    if (i % 16 == 0) {
#pragma omp critical
      guarded++;
    }
  }
  CHECK_EQ(sum, (long)COUNT * (COUNT - 1) / 2);
  CHECK_EQ(guarded, COUNT / 16);
  CHECK_EQ(last, COUNT - 1);
}

// Each team waits for the one before it, and some for one after. If `is_stuck`, one never tells.
static void check_waits(bool is_stuck) {
#pragma omp target teams ompx_bare num_teams(TEAMS) thread_limit(THREADS) map(totals, tickets)
  {
    unsigned team = ompw_block_idx().x, before = 0;
    unsigned own = ompw_shfl_sync(OMPW_FULL_MASK, team + 1, 0);
    if (ompw_thread_rank() == 0) {
      ompw_atomic_exch(&tickets[team], 1U);
      while (team % 100 == 90 && !ompw_atomic_add(&tickets[team + 9], 0U))
        continue;
      while (team > 0 && !(before = ompw_atomic_add(&totals[team - 1], 0U)))
        continue;
      ompw_atomic_exch(&totals[team], is_stuck && team == TEAMS - 5 ? 0 : before + own);
    }
  }
  CHECK_EQ(totals[TEAMS - 1], TEAMS * (TEAMS + 1) / 2);
}

__attribute__((noinline)) static unsigned descend(unsigned depth) {
  volatile unsigned frame[64] = {depth};
  return depth ? descend(depth - 1) + frame[0] : 0;
}

// Late teams go wrong, on whichever core has them.
static void go_wrong(bool overflows) {
#pragma omp target teams ompx_bare num_teams(TEAMS) thread_limit(THREADS) map(totals)
  {
    unsigned team = ompw_block_idx().x,
             value = descend(overflows && team > TEAMS / 2 ? 1 << 20 : 20);
    if (team == TEAMS - 1 && ompw_lane_id() < 16)
      value = ompw_shfl_sync(0xffff, value, 20);
    if (ompw_thread_rank() == 0)
      totals[team] = value;
  }
}

int main(int argc, char **argv) {
  if (test_mode(argc, argv, "overflow") || test_mode(argc, argv, "absent")) {
    go_wrong(test_mode(argc, argv, "overflow"));
    return test_finish();
  }
  check_waits(test_mode(argc, argv, "stuck"));
  bool is_together = test_mode(argc, argv, "together");
  run_teams(is_together);
  CHECK(is_together ? count_cores() == 2 || count_cores() == 3 : count_cores() == 1);
  for (int team = 0; !is_together && team < TEAMS; team++)
    CHECK_EQ(tickets[team], team);
  // Several host threads compete for the helpers.
#pragma omp parallel num_threads(3)
  check_openmp();
  return test_finish();
}
