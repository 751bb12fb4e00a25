// On the initial device, scalar functions, atomics and barriers work, and a warp has one lane.
// RUN: %cc --offload=cpu %s -o %t
// RUN: export OMP_TARGET_OFFLOAD=disabled KMP_TEAMS_THREAD_LIMIT=4
// RUN: %t
// RUN: not %t shuffle 2>&1 | FileCheck %s --check-prefixes=CHECK,SHUFFLE
// RUN: not %t ballot 2>&1 | FileCheck %s --check-prefixes=CHECK,BALLOT
// RUN: not %t shared 2>&1 | FileCheck %s --check-prefixes=CHECK,SHARED
// The header also serves a program without OpenMP.
// RUN: clang -std=c11 -Wall -Wextra -Werror -I%root/include -DPLAIN %s -o %t.plain && %t.plain
#include <ompwarp/cuda.h>

#ifdef PLAIN
int main(void) {
  unsigned count = 41;
  return atomicInc(&count, 100) != 41 || count != 42 || __popc(count) != 3;
}
#else
#define TEST_TARGET TEST_HOST
#include "test.h"

int main(int argc, char **argv) {
  int shuffle = test_mode(argc, argv, "shuffle"), ballot = test_mode(argc, argv, "ballot");
  int teams = test_mode(argc, argv, "shared") ? 2 : 1, total = 0;
#pragma omp target teams num_teams(teams) thread_limit(2) map(total)
#pragma omp parallel num_threads(2)
  {
    // SHARED: fallback.c:[[@LINE+1]]: {{.*}}several teams would use one copy
    OMPW_SHARED(int, cells, [2]);
    int threads = omp_get_num_threads();
    CHECK(ompw_warp_size() == 1 && (int)threadIdx.x == omp_get_thread_num());
    cells[threadIdx.x] = __clz(threadIdx.x);
    atomicAdd(&total, 1);
    CHECK_EQ(__syncthreads_count(1), threads);
    CHECK(cells[0] == 32 && atomicLoad(&total) == threads);
    CHECK_EQ(ompw_warp_reduce(7, OMPW_OP_ADD) + ompw_ballot(1) + ompw_shfl(2, 0), 10);
    // SHUFFLE: fallback.c:[[@LINE+2]]: {{.*}}needs another lane
    if (shuffle)
      ompw_shfl_down(1, 1);
    // BALLOT: fallback.c:[[@LINE+2]]: {{.*}}needs a warp of 32 lanes
    if (ballot)
      __ballot_sync(0xffffffff, 1);
  }
  // CHECK-SAME: ompwarp-cc --offload=cpu
  return test_finish();
}
#endif
