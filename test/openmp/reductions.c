// Reductions in a team and across teams: scalars of each size, arrays, and user-defined ones.
// LLVM 19 cannot link this for a GPU without optimisation.
// UNSUPPORTED: llvm19 && gpu && O0
// RUN: %cc %runtime %s -o %t && %run %t
#include <test.h>

#include "Inputs/modes.h"

enum { BINS = 5 };

// The smallest value, and its first index. Padding and three sizes of member pass between lanes.
typedef struct least {
  double value;
  int index;
  char seen;
} least;

#pragma omp begin declare target
static int input(int i) { return (int)(test_random((unsigned)i) % 1000); }

static void keep_lesser(least *kept, const least *other) {
  if (other->seen && (!kept->seen || other->value < kept->value ||
                      (other->value == kept->value && other->index < kept->index)))
    *kept = *other;
}
#pragma omp end declare target

#pragma omp declare reduction(lesser:least : keep_lesser(&omp_out, &omp_in)) \
    initializer(omp_priv = {0, 0, 0})

static long sum_of(int first, int count) {
  long sum = 0;
  for (int i = first; i < first + count; i++)
    sum += input(i);
  return sum;
}

static void combined(int teams, int threads, int count) {
  long sum = 7, bins[BINS] = {0}, expected_bins[BINS] = {0};
  float real = 0.5F;
  unsigned char bits = 0, expected_bits = 0;
  short largest = -1, expected_largest = -1;
  least best = {0, 0, 0}, expected_best = best;
#pragma omp target teams distribute parallel for num_teams(teams) thread_limit(threads) \
    reduction(+ : sum, real, bins) reduction(^ : bits) reduction(max : largest)         \
    reduction(lesser : best)
  for (int i = 0; i < count; i++) {
    int value = input(i);
    sum += value * (1L << 33);
    real += (float)(value % 4);
    bins[value % BINS]++;
    bits ^= (unsigned char)value;
    largest = value > largest ? (short)value : largest;
    keep_lesser(&best, &(least){value, i, 1});
  }
  float expected_real = 0.5F;
  for (int i = 0; i < count; i++) {
    int value = input(i);
    expected_real += (float)(value % 4);
    expected_bins[value % BINS]++;
    expected_bits ^= (unsigned char)value;
    expected_largest = value > expected_largest ? (short)value : expected_largest;
    keep_lesser(&expected_best, &(least){value, i, 1});
  }
  CHECK_EQ(sum, 7 + sum_of(0, count) * (1L << 33));
  CHECK_SAME(real, expected_real);
  CHECK(bits == expected_bits && largest == expected_largest);
  CHECK_EQ(best.index, expected_best.index);
  CHECK(memcmp(bins, expected_bins, sizeof bins) == 0);
}

// Alone, a double goes from its last addition straight to the other warps. Every sum is exact.
static void one_double(int count) {
  double sum = 0;
#pragma omp target teams distribute parallel for num_teams(3) thread_limit(128) reduction(+ : sum)
  for (int i = 0; i < count; i++)
    sum += input(i) + 0x1p-25;
  CHECK_SAME(sum, (double)sum_of(0, count) + count * 0x1p-25);
}

// One reduction for each row, and one over the rows. `between` decides the kernel's mode.
enum { ROWS = 7, COLUMNS = 150 };
#define ROW_SUMS(name, between, clauses)                                                    \
  static void name(int threads) {                                                           \
    long rows[ROWS], total = 0;                                                             \
    PRAGMA(omp target teams distribute num_teams(3) thread_limit(192) reduction(+ : total)) \
    for (int row = 0; row < ROWS; row++) {                                                  \
      long sum = 0;                                                                         \
      between;                                                                              \
      PRAGMA(omp parallel for reduction(+ : sum) num_threads(threads) clauses)              \
      for (int column = 0; column < COLUMNS; column++)                                      \
        sum += input(row * COLUMNS + column);                                               \
      rows[row] = sum;                                                                      \
      total += sum;                                                                         \
    }                                                                                       \
    for (int row = 0; row < ROWS; row++)                                                    \
      CHECK_EQ(rows[row], sum_of(row * COLUMNS, COLUMNS));                                  \
    CHECK_EQ(total, sum_of(0, ROWS * COLUMNS));                                             \
  }
ROW_SUMS(rows_made_spmd, (void)0, )
ROW_SUMS(rows_generic, stay_generic(), )

// More teams than the runtime's buffer has slots, and no parallel region.
static void teams_only(int teams) {
  long sum = 0;
#pragma omp target teams distribute num_teams(teams) thread_limit(1) reduction(+ : sum)
  for (int i = 0; i < teams + 3; i++)
    sum += input(i);
  CHECK_EQ(sum, sum_of(0, teams + 3));
}

#if OWN_RUNTIME
// LLVM 19's runtime ends this in an illegal address.
ROW_SUMS(rows_dynamic, (void)0, schedule(dynamic, 7))

// Any thread may add to its team's copy.
static void inside_a_region(void) {
  int total = 0;
#pragma omp target teams num_teams(3) thread_limit(100) reduction(+ : total)
#pragma omp parallel
  {
#pragma omp atomic
    total += omp_get_team_num() + 1;
  }
  CHECK_EQ(total, 100 * (1 + 2 + 3));
}

static float rounded_sum(void) {
  float sum = 0;
#pragma omp target teams distribute parallel for num_teams(40) thread_limit(64) reduction(+ : sum)
  for (int i = 0; i < 5000; i++)
    sum += 1.0F / (float)(1 + input(i));
  return sum;
}
#endif

int main(void) {
  int many = TEST_TARGET == TEST_NVIDIA ? 20000 : 1030;
  combined(1, 128, 300);
  combined(5, 192, 1500);
  combined(3, 64, 0);
  one_double(1000);
  rows_made_spmd(192);
  rows_generic(128);
#if OWN_RUNTIME
  combined(many, 2, 2 * many + 5);
  combined(70, 33, 2400);
  combined(2, 1, 9);
  teams_only(many);
  const int widths[] = {1, 3, 64, 67};
  for (int i = 0; i < 4; i++) {
    rows_made_spmd(widths[i]);
    rows_generic(widths[i]);
    rows_dynamic(widths[i]);
  }
  inside_a_region();
  CHECK_SAME(rounded_sum(), rounded_sum());
#else
  (void)many;
  teams_only(9);
#endif
  return test_finish();
}
