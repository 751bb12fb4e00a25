// Where a team is not the whole block, a call gives the right answer or stops with a message.
// RUN: %cc %s -o %t && %run %t
// RUN: %run --stops --prints 'modes.c:[0-9]+.*(outside|nested)' %t sequential
// RUN: %run --stops --prints 'modes.c:[0-9]+.*(outside|nested)' %t nested
// Under LLVM 19 a GPU has no barrier for a part of a warp.
// RUN: %if gpu && llvm19 %{ %run --stops --prints 'narrower than its block' %t ragged %}
// RUN: %if cpu %{ %run %t ragged %}
#include <ompwarp.h>

#include "test.h"

enum { THREADS = 192 };

static void warps_work(void) {
  unsigned threads = omp_get_num_threads(), rank = omp_get_thread_num();
  unsigned left = threads - (rank - ompw_lane_id()), width = ompw_warp_size();
  CHECK_EQ(ompw_thread_idx().x, rank);
  CHECK_EQ(ompw_block_dim().x, threads);
  CHECK_EQ(ompw_warp_reduce(1.0f, OMPW_OP_ADD), left < width ? left : width);
  CHECK_EQ(ompw_shfl_sync(OMPW_FULL_MASK, rank, 0), rank - ompw_lane_id());
}

static void team_works(void) {
  OMPW_SHARED(unsigned, cells, [THREADS]);
  unsigned threads = omp_get_num_threads(), rank = omp_get_thread_num();
  warps_work();
  cells[rank] = rank * 3;
  ompw_syncthreads();
  CHECK_EQ(cells[threads - 1 - rank], (threads - 1 - rank) * 3);
  CHECK_EQ(ompw_syncthreads_count(rank % 2), threads / 2);
  CHECK_EQ(ompw_syncthreads_and(rank != 1), 0);
  CHECK_EQ(ompw_block_reduce(rank, OMPW_OP_ADD), threads * (threads - 1) / 2);
}

static void is_alone(void) {
  CHECK_EQ(ompw_thread_idx().x, 0);
  CHECK_EQ(ompw_block_dim().x, 1);
  CHECK_EQ(ompw_syncthreads_count(1), 1);
  ompw_syncthreads();
}

int main(int argc, char **argv) {
  int nested = test_mode(argc, argv, "nested"), sequential = test_mode(argc, argv, "sequential");
  int ragged = test_mode(argc, argv, "ragged");

  // The sequential part makes this a generic-mode kernel.
#pragma omp target teams num_teams(2) thread_limit(THREADS)
  {
    is_alone();
    if (sequential)
      CHECK_EQ(ompw_warp_reduce(1, OMPW_OP_ADD), 1);
#pragma omp parallel
    team_works();
#pragma omp parallel num_threads(128)
    team_works();
    is_alone();
  }

#pragma omp target teams num_teams(2) thread_limit(THREADS)
#pragma omp parallel
  {
    if (omp_get_thread_num() % 50 == 1) {
#pragma omp parallel
      {
        is_alone();
        if (nested)
          CHECK_EQ(ompw_ballot(1), 1);
      }
    }
    team_works();
  }

  // The host sizes this block before the device narrows the team.
#pragma omp target teams num_teams(1) thread_limit(THREADS)
#pragma omp parallel num_threads(ompw_current_target() == OMPW_TARGET_HOST ? THREADS : 70)
  {
    CHECK_EQ(omp_get_num_threads(), 70);
    warps_work();
    if (ragged)
      team_works();
  }
  return test_finish();
}
