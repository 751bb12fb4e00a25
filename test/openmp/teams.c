// Kernels of each mode, parallel regions of each width, and the queries inside them.
// LLVM 19 cannot link this for a GPU without optimisation.
// UNSUPPORTED: llvm19 && gpu && O0
// RUN: %cc %runtime %s -o %t && %run %t
// RUN: %if gpu && own-runtime %{ %run --stops --prints 'parallel region in a bare' %t bare %}
#include <test.h>

#include "Inputs/modes.h"

enum { TEAMS = 3, LIMIT = 192 };

#pragma omp begin declare target

static void check_sequential(void) {
  CHECK_EQ(omp_get_level(), 0);
  CHECK_EQ(omp_get_thread_num(), 0);
  CHECK_EQ(omp_get_num_threads(), 1);
  CHECK_EQ(omp_in_parallel(), 0);
}

// Passes values round the team. Each step needs its barrier, and the team's size must be true.
static void check_ring(int *ring) {
  int me = omp_get_thread_num(), threads = omp_get_num_threads(), value = me;
  for (int step = 0; step < 3; step++) {
    ring[me] = value;
#pragma omp barrier
    value = ring[(me + 1) % threads];
#pragma omp barrier
  }
  CHECK_EQ(value, (me + 3) % threads);
}

static __attribute__((unused)) void pass_on_if_below(int *values, int stay) {
  int me = omp_get_thread_num();
  if (me >= stay)
    return;
  values[me] = me + 1;
#pragma omp barrier
  CHECK_EQ(values[stay - 1 - me], stay - me);
}

static __attribute__((noinline)) void fill(int *values, int count, int seed) {
  for (int i = 0; i < count; i++)
    __atomic_store_n(&values[i], seed + i, __ATOMIC_RELAXED);
}

// Keeps an array that the compiler must globalise, since its address escapes, across a barrier.
static int *volatile escaped;
static __attribute__((noinline)) void check_local(int seed) {
  int values[6];
  escaped = values;
  fill(values, 6, seed);
#pragma omp barrier
  for (int i = 0; i < 6; i++)
    CHECK_EQ(values[i], seed + i);
}

#pragma omp end declare target

static void spmd_kernel(void) {
  int ring[TEAMS][LIMIT], seen[TEAMS][LIMIT] = {{0}}, once[TEAMS][3] = {{0}};
#pragma omp target teams num_teams(TEAMS) thread_limit(LIMIT)
#pragma omp parallel
  {
    int team = omp_get_team_num(), me = omp_get_thread_num();
    CHECK_EQ(omp_get_num_teams(), TEAMS);
    CHECK_EQ(omp_get_num_threads(), LIMIT);
    CHECK_EQ(omp_get_thread_limit(), LIMIT);
    CHECK(omp_get_level() == 1 && omp_in_parallel() && !omp_is_initial_device());
    seen[team][me]++;
    check_ring(ring[team]);
#pragma omp single
    once[team][0]++;
    CHECK_EQ(once[team][0], 1);
#pragma omp master
    once[team][1] += 1 + me;
#pragma omp masked filter(70)
    once[team][2] += me;
  }
  for (int team = 0; team < TEAMS; team++) {
    CHECK(once[team][1] == 1 && once[team][2] == 70);
    for (int i = 0; i < LIMIT; i++)
      CHECK_EQ(seen[team][i], 1);
  }
}

// Twice, with `between` in the sequential part: that decides the kernel's mode.
#define TWO_REGIONS(name, between)                                          \
  static void name(int width) {                                             \
    int ring[TEAMS][LIMIT], totals[TEAMS] = {0};                            \
    _Pragma("omp target teams num_teams(TEAMS) thread_limit(LIMIT)") {      \
      int shared_count = 0;                                                 \
      for (int round = 0; round < 2; round++) {                             \
        between;                                                            \
        _Pragma("omp parallel num_threads(width) if(width > 1)") {          \
          CHECK_EQ(omp_get_num_threads(), width);                           \
          CHECK_EQ(omp_in_parallel(), width > 1);                           \
          check_ring(ring[omp_get_team_num()]);                             \
          _Pragma("omp atomic") shared_count += omp_get_thread_num() + 1;   \
        }                                                                   \
        totals[omp_get_team_num()] += shared_count + omp_get_num_threads(); \
      }                                                                     \
    }                                                                       \
    for (int team = 0; team < TEAMS; team++)                                \
      CHECK_EQ(totals[team], 3 * width * (width + 1) / 2 + 2);              \
  }
TWO_REGIONS(generic_kernel, (stay_generic(), check_sequential()))

static void globalised_locals(void) {
#pragma omp target teams num_teams(8) thread_limit(LIMIT)
#pragma omp parallel
  check_local(omp_get_team_num() * 10000 + omp_get_thread_num() * 10);
}

#if OWN_RUNTIME
// LLVM 19's runtime runs this on all threads when the `if` clause is false.
TWO_REGIONS(kernel_made_spmd, (void)0)

// The host sizes the block by the clause's value for team 0, so the other teams are narrow.
static void narrow_spmd_kernel(int width) {
  int ring[TEAMS][LIMIT], count = 0;
#pragma omp target teams num_teams(TEAMS) thread_limit(LIMIT) map(count)
#pragma omp parallel num_threads(width + TEAMS - 1 - omp_get_team_num())
  {
    CHECK_EQ(omp_get_num_threads(), width + TEAMS - 1 - omp_get_team_num());
    check_ring(ring[omp_get_team_num()]);
#pragma omp atomic
    count++;
  }
  CHECK_EQ(count, TEAMS * width + 0 + 1 + 2);
}

// As on NVIDIA's hardware, a barrier does not wait for threads that have left the region.
static void leaving_early(void) {
  int values[LIMIT], stay = 70;
#pragma omp target thread_limit(LIMIT)
  {
    stay_generic();
#pragma omp parallel num_threads(97)
    pass_on_if_below(values, stay);
  }
}

// A bare kernel has no state. Its threads' locals must be distinct also when a GPU is full of them.
static void bare_kernel(int misuse) {
  int teams = TEST_TARGET == TEST_NVIDIA ? 4000 : 20, count = 0;
#pragma omp target teams ompx_bare num_teams(teams) thread_limit(128) map(count)
  {
    CHECK(omp_get_num_teams() == teams && omp_get_num_threads() == 128);
    check_local((omp_get_team_num() * 128 + omp_get_thread_num()) * 10);
    __atomic_fetch_add(&count, omp_get_thread_num(), __ATOMIC_RELAXED);
    if (misuse) {
#pragma omp parallel
      count++;
    }
  }
  CHECK_EQ(count, teams * (128 * 127 / 2));
}

static void device_queries(void) {
  int devices = omp_get_num_devices(), device = omp_get_default_device();
#pragma omp target
  {
    CHECK_EQ(omp_get_device_num(), device);
    CHECK_EQ(omp_get_num_devices(), devices);
    CHECK_EQ(omp_get_initial_device(), devices);
    CHECK(omp_get_num_teams() == 1 && omp_get_team_num() == 0);
    CHECK(omp_get_wtick() > 0 && omp_get_wtick() <= 1e-6);
    double start = omp_get_wtime();
    while (omp_get_wtime() == start) {
    }
    CHECK(omp_get_wtime() > start && omp_get_wtime() < start + 10);
  }
}
#endif

int main(int argc, char **argv) {
  spmd_kernel();
  globalised_locals();
  generic_kernel(64);
#if OWN_RUNTIME
  // Narrower than a warp, whole warps, and a last warp that is not full.
  const int widths[] = {1, 5, 64, 97};
  for (int i = 0; i < 4; i++) {
    generic_kernel(widths[i]);
    kernel_made_spmd(widths[i]);
    narrow_spmd_kernel(widths[i]);
  }
  device_queries();
  if (TEST_TARGET != TEST_CPU) {
    bare_kernel(test_mode(argc, argv, "bare"));
    leaving_early();
  }
#else
  (void)argc, (void)argv;
#endif
  return test_finish();
}
