// Nested parallel regions, which have one thread. They have a program to themselves, because one
// of them keeps the optimiser from inlining any region.
// On LLVM 19's runtime, they overwrite their own stack frame or hang.
// REQUIRES: own-runtime
// RUN: %cc %s -o %t && %run %t
#include <test.h>

#include "Inputs/modes.h"

enum { LIMIT = 128 };

#pragma omp begin declare target
// The optimiser would merge two calls in one function, whatever their arguments.
static __attribute__((noinline)) int ancestor(int level) {
  return omp_get_ancestor_thread_num(level);
}
static __attribute__((noinline)) int team_size(int level) { return omp_get_team_size(level); }

static void check_nested(int outer, int outer_threads) {
  int runs = 0;
#pragma omp parallel num_threads(4)
  {
    runs++;
    CHECK_EQ(omp_get_level(), 2);
    CHECK_EQ(omp_get_thread_num(), 0);
    CHECK_EQ(omp_get_num_threads(), 1);
    CHECK_EQ(omp_get_active_level(), outer_threads > 1);
    CHECK_EQ(ancestor(1), outer);
    CHECK_EQ(team_size(1), outer_threads);
    CHECK(ancestor(0) == 0 && ancestor(2) == 0 && ancestor(3) == -1 && ancestor(-1) == -1);
    CHECK(team_size(0) == 1 && team_size(2) == 1 && team_size(3) == -1);
#pragma omp barrier
#pragma omp parallel
    CHECK_EQ(omp_get_level(), 3);
  }
  CHECK_EQ(runs, 1);
}

#pragma omp end declare target

static void nested_regions(void) {
#pragma omp target teams num_teams(2) thread_limit(LIMIT)
#pragma omp parallel
  {
    int me = omp_get_thread_num();
    if (me % 3 == 0)
      check_nested(me, LIMIT);
    CHECK(omp_get_level() == 1 && omp_get_thread_num() == me);
  }
#pragma omp target thread_limit(LIMIT)
  {
    stay_generic();
    omp_set_num_threads(5);
    CHECK_EQ(omp_get_max_threads(), 5);
#pragma omp parallel
    check_nested(omp_get_thread_num(), 5);
    CHECK(omp_get_level() == 0 && omp_get_num_threads() == 1);
  }
}

// A nested region's loop and reduction must not disturb the loop that its thread is in.
static void nested_loops(void) {
  enum { ROWS = 50 };
  int sums[ROWS] = {0};
#pragma omp target parallel for schedule(dynamic, 3) num_threads(7)
  for (int row = 0; row < ROWS; row++) {
    int sum = 0;
#pragma omp parallel for schedule(guided) reduction(+ : sum)
    for (int column = 0; column <= row; column++)
      sum += column;
    sums[row] += sum;
  }
  for (int row = 0; row < ROWS; row++)
    CHECK_EQ(sums[row], row * (row + 1) / 2);
}

int main(void) {
  nested_regions();
  nested_loops();
  return test_finish();
}
