// The CPU device's costs: a barrier against libomp's, and how time and memory grow with the grid.
// Times are processor time, so other work on the machine does not count.
#define _POSIX_C_SOURCE 200809L
#include "measure.h"

#include <omp.h>
#include <ompwarp.h>

enum { THREADS = 1024, REPEATS = 7, TEAMS = 500 };

// Each thread takes its neighbour's value, round after round.
static double rotate(int teams, int threads, int rounds) {
  long wrong = 0;
  double start = seconds();
#pragma omp target teams ompx_bare num_teams(teams) thread_limit(threads) map(wrong)
  {
    OMPW_SHARED(unsigned, ring, [2][THREADS]);
    unsigned me = ompw_thread_rank(), next = (me + 1) % threads, value = me;
    for (int round = 0; round < rounds; round++) {
      ring[round % 2][me] = value;
      ompw_syncthreads();
      value = ring[round % 2][next];
    }
    if (value != (me + rounds) % threads || ompw_current_target() != OMPW_TARGET_CPU)
      ompw_atomic_add(&wrong, 1L);
  }
  require(wrong == 0, "the kernel gave a wrong result, or did not run on the CPU device");
  return seconds() - start;
}

static double shuffle_seconds(void) {
  enum { ROUNDS = 500 };
  long wrong = 0;
  double start = seconds();
#pragma omp target teams ompx_bare num_teams(1) thread_limit(THREADS) map(wrong)
  {
    unsigned value = ompw_lane_id();
    for (int round = 0; round < ROUNDS; round++)
      value = ompw_shfl_sync(OMPW_FULL_MASK, value, ompw_lane_id() + 1);
    if (value != (ompw_lane_id() + ROUNDS) % ompw_warp_size())
      ompw_atomic_add(&wrong, 1L);
  }
  require(wrong == 0, "the shuffles gave a wrong result");
  return (seconds() - start) / ROUNDS / THREADS;
}

static double libomp_barrier_seconds(void) {
  enum { ROUNDS = 50 };
  double start = 0, end = 0;
#pragma omp parallel num_threads(THREADS)
  {
    require(omp_get_num_threads() == THREADS, "libomp gave fewer threads than were asked for");
#pragma omp barrier
#pragma omp masked
    start = seconds();
    for (int round = 0; round < ROUNDS; round++) {
#pragma omp barrier
    }
#pragma omp masked
    end = seconds();
  }
  return (end - start) / ROUNDS;
}

static double least(double a, double b) { return a < b ? a : b; }

static bool report(const char *what, double value, const char *relation, double target) {
  bool met = *relation == '<' ? value <= target : value >= target;
  printf("%-48s %9.2f   target %s %g: %s\n", what, value, relation, target, met ? "met" : "MISSED");
  return met;
}

int main(void) {
  enum { BARRIERS = 1000 };
  rotate(1, 1, 1); // loads the image
  double before = peak_mebibytes();
  rotate(1, THREADS, 2);
  double one_team = peak_mebibytes() - before;
  rotate(TEAMS, THREADS, 2);
  double few_memory = peak_mebibytes();

  // Equal work in both samples, so that noise has the same chance at each.
  double few = 1e9, many = 1e9, barrier = 1e9, shuffle = 1e9;
  for (int repeat = 0; repeat < REPEATS; repeat++) {
    double ten_launches = 0;
    for (int launch = 0; launch < 10; launch++)
      ten_launches += rotate(TEAMS, THREADS, 2);
    few = least(few, ten_launches / 10);
    many = least(many, rotate(10 * TEAMS, THREADS, 2));
    barrier = least(barrier, rotate(1, THREADS, BARRIERS) / BARRIERS);
    shuffle = least(shuffle, shuffle_seconds());
  }
  double many_memory = peak_mebibytes(), libomp = libomp_barrier_seconds();

  printf("barrier of %d threads: %.1f us here, %.0f us in libomp\n", THREADS, barrier * 1e6,
         libomp * 1e6);
  printf("shuffle: %.1f ns a lane\n", shuffle * 1e9);
  printf("%d teams: %.1f ms, %.1f MiB in the process; %d teams: %.1f ms, %.1f MiB\n", TEAMS,
         few * 1e3, few_memory, 10 * TEAMS, many * 1e3, many_memory);
  bool met = report("barrier, times faster than libomp's", libomp / barrier, ">=", 300);
  met &= report("MiB resident for a team of 1024", one_team, "<=", 16);
  met &= report("ten times the teams, ratio of times", many / few, "<=", 11);
  met &= report("ten times the teams, ratio of memory", many_memory / few_memory, "<=", 1.01);
  return !met;
}
