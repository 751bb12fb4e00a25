// Plain OpenMP kernels, with no intrinsic, that compare device runtimes: LLVM's under clang 19 and
// ompwarp's under clang 22. Each is checked, and then timed from launch to the end of the wait. All
// data stays on the device while it is timed. Prints "openmp/NAME llvmN MEDIAN_MICROSECONDS".
#include <omp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
  COUNT = 1 << 26,
  SHORT_COUNT = 1 << 20,
  COLUMNS = 1024,
  ROWS = COUNT / COLUMNS,
  SIDE = 1024,
  BINS = 4096,
  TILE = 128,
  FIXED_TEAMS = 2048,
  LEAST_RUNS = 21,
  MOST_RUNS = 10000,
  LEAST_MICROSECONDS = 50000,
};

// Small whole numbers, so that every sum is exact in any order.
static float *input, *output;
static double total;
static unsigned *bins;

#pragma omp begin declare target
static float input_at(int i) { return (float)(((unsigned)i * 2654435761U) >> 29); }

// Work that varies from 0 to 255 steps.
static float uneven(int i) {
  unsigned state = (unsigned)i;
  for (int step = 0; step < (i / 32 * 37) % 256; step++)
    state = state * state + 12345U;
  return (float)(state >> 20);
}
#pragma omp end declare target

// Defines NAME_is_right, which compares the first `count` outputs with a formula of `i`.
#define EXPECT(name, count, expected)                                                       \
  static bool name##_is_right(void) {                                                       \
    _Pragma("omp target update from(output[ : COUNT])") for (int i = 0; i < (count); i++) { \
      if (output[i] != (expected))                                                          \
        return false;                                                                       \
    }                                                                                       \
    return true;                                                                            \
  }

static double host_sum(int first, int count) {
  double sum = 0;
  for (int i = first; i < first + count; i++)
    sum += input[i];
  return sum;
}

static void scale(const float *in, float *out, int count) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < count; i++)
    out[i] = 3 * in[i] + 1;
}
static void stream(void) { scale(input, output, COUNT); }
static void tiny(void) { scale(input, output, SIDE); }
EXPECT(stream, COUNT, 3 * input[i] + 1)
EXPECT(tiny, SIDE, 3 * input[i] + 1)

static void stencil(void) {
  float *in = input, *out = output;
#pragma omp target teams distribute parallel for collapse(2)
  for (int row = 0; row < ROWS - 2; row++)
    for (int column = 0; column < COLUMNS; column++) {
      int i = (row + 1) * COLUMNS + column;
      out[i - COLUMNS] = in[i - COLUMNS] + in[i - 1] + in[i + 1] + in[i + COLUMNS];
    }
}
EXPECT(stencil, COUNT - 2 * COLUMNS,
       input[i] + input[i + COLUMNS - 1] + input[i + COLUMNS + 1] + input[i + 2 * COLUMNS])

static void matrix_product(void) {
  float *in = input, *out = output;
#pragma omp target teams distribute parallel for collapse(2)
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++) {
      float sum = 0;
      for (int k = 0; k < SIDE; k++)
        sum += in[row * SIDE + k] * in[k * SIDE + column];
      out[row * SIDE + column] = sum;
    }
}
static float host_product(int i) {
  float sum = 0;
  for (int k = 0; k < SIDE; k++)
    sum += input[i / SIDE * SIDE + k] * input[k * SIDE + i % SIDE];
  return sum;
}
enum { SAMPLE_EVERY = 61 };
EXPECT(matrix_product, SIDE *SIDE, i % SAMPLE_EVERY ? output[i] : host_product(i))

static void histogram(void) {
  float *in = input;
  unsigned *counts = bins;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < COUNT / 4; i++) {
#pragma omp atomic
    counts[(i + (int)in[i]) % BINS]++;
  }
}
static bool histogram_is_right(void) {
#pragma omp target update from(bins[ : BINS])
  for (int i = 0; i < COUNT / 4; i++)
    bins[(i + (int)input[i]) % BINS]--;
  for (int i = 0; i < BINS; i++)
    if (bins[i])
      return false;
  return true;
}

// Reverses each tile in place, which needs a barrier.
static void barriers(void) {
  float *in = input, *out = output;
#pragma omp target teams num_teams(COUNT / TILE / 16) thread_limit(TILE)
#pragma omp parallel
  for (int base = omp_get_team_num() * TILE; base < COUNT; base += omp_get_num_teams() * TILE) {
    int me = omp_get_thread_num();
    out[base + me] = in[base + me];
#pragma omp barrier
    float value = out[base + TILE - 1 - me];
#pragma omp barrier
    out[base + me] = value;
  }
}
EXPECT(barriers, COUNT, input[i ^ (TILE - 1)])

static void dynamic_schedule(void) {
  float *out = output;
#pragma omp target teams distribute parallel for dist_schedule(static, 4096) schedule(dynamic)
  for (int i = 0; i < 4 * SHORT_COUNT; i++)
    out[i] = uneven(i);
}
EXPECT(dynamic_schedule, 4 * SHORT_COUNT, uneven(i))

// A sequential part and a parallel loop for each row; the assembly keeps the kernel generic.
#define ROW_SCALING(name, sequential)                                              \
  static void name(void) {                                                         \
    float *in = input, *out = output;                                              \
    _Pragma("omp target teams distribute") for (int row = 0; row < ROWS; row++) {  \
      float factor = in[row * COLUMNS];                                            \
      sequential;                                                                  \
      _Pragma("omp parallel for") for (int column = 0; column < COLUMNS; column++) \
          out[row * COLUMNS + column] = factor * in[row * COLUMNS + column];       \
    }                                                                              \
  }                                                                                \
  EXPECT(name, COUNT, input[i / COLUMNS * COLUMNS] * input[i])
ROW_SCALING(row_scaling, (void)0)
ROW_SCALING(generic_mode, __asm__ volatile(""))

static void row_sums(int columns) {
  float *in = input, *out = output;
#pragma omp target teams distribute
  for (int row = 0; row < ROWS; row++) {
    float sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int column = 0; column < columns; column++)
      sum += in[row * columns + column];
    out[row] = sum;
  }
}
static void row_reduction(void) { row_sums(COLUMNS / 4); }
static void long_row_sums(void) { row_sums(COLUMNS); }
EXPECT(row_reduction, ROWS, host_sum(i *(COLUMNS / 4), COLUMNS / 4))
EXPECT(long_row_sums, ROWS, host_sum(i *COLUMNS, COLUMNS))

// The same rows on a number of teams that the program names, too few for narrow ones to fill the
// GPU.
static void fixed_grid_rows(void) {
  float *in = input, *out = output;
#pragma omp target teams distribute num_teams(FIXED_TEAMS)
  for (int row = 0; row < ROWS; row++) {
    float sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int column = 0; column < COLUMNS / 4; column++)
      sum += in[row * (COLUMNS / 4) + column];
    out[row] = sum;
  }
}
EXPECT(fixed_grid_rows, ROWS, host_sum(i *(COLUMNS / 4), COLUMNS / 4))

// The loops of row_reduction without its reduction.
static void rows_unreduced(void) {
  float *in = input, *out = output;
#pragma omp target teams distribute
  for (int row = 0; row < ROWS; row++) {
#pragma omp parallel for
    for (int column = 0; column < COLUMNS / 4; column++)
      if (in[row * (COLUMNS / 4) + column] < 0 || column == 0)
        out[row] = 1;
  }
}
EXPECT(rows_unreduced, ROWS, 1)

static void add_to_total(int count) {
  float *in = input;
#pragma omp target teams distribute parallel for reduction(+ : total)
  for (int i = 0; i < count; i++)
    total += in[i];
}
static bool total_is(double expected) {
#pragma omp target update from(total)
  return total == expected;
}
static void short_reduction(void) { add_to_total(SHORT_COUNT); }
static void long_sum(void) { add_to_total(COUNT); }
static bool short_reduction_is_right(void) { return total_is(host_sum(0, SHORT_COUNT)); }
static bool long_sum_is_right(void) { return total_is(host_sum(0, COUNT)); }

static void reset_outputs(void) {
  float *out = output;
  unsigned *counts = bins;
#pragma omp target teams distribute parallel for map(total)
  for (int i = 0; i < COUNT; i++) {
    out[i] = -1;
    if (i < BINS)
      counts[i] = 0;
    if (i == 0)
      total = 0;
  }
}

static int by_value(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// omp_get_wtime counts whole microseconds.
static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void measure(const char *name, void (*run)(void), bool (*is_right)(void)) {
  reset_outputs();
  run();
  if (!is_right()) {
    fprintf(stderr, "openmp/%s gave a wrong result\n", name);
    exit(EXIT_FAILURE);
  }
  static double times[MOST_RUNS];
  int runs = 0;
  for (double spent = 0; runs < LEAST_RUNS || (runs < MOST_RUNS && spent < LEAST_MICROSECONDS);
       runs++) {
    double start = microseconds();
    run();
    spent += times[runs] = microseconds() - start;
  }
  qsort(times, (size_t)runs, sizeof *times, by_value);
  printf("openmp/%s llvm%d %.2f\n", name, __clang_major__, times[runs / 2]);
  fflush(stdout);
}
#define MEASURE(name) measure(#name, name, name##_is_right)

int main(void) {
  input = malloc(COUNT * sizeof *input);
  output = malloc(COUNT * sizeof *output);
  bins = malloc(BINS * sizeof *bins);
  if (!input || !output || !bins || omp_get_num_devices() == 0) {
    fprintf(stderr, "this benchmark needs 512 MiB of memory and a device\n");
    return EXIT_FAILURE;
  }
  for (int i = 0; i < COUNT; i++)
    input[i] = input_at(i);
#pragma omp target enter data map(to : input[ : COUNT]) \
    map(alloc : output[ : COUNT], bins[ : BINS], total)

  MEASURE(tiny);
  MEASURE(stream);
  MEASURE(stencil);
  MEASURE(matrix_product);
  MEASURE(histogram);
  MEASURE(barriers);
  MEASURE(row_scaling);
  MEASURE(generic_mode);
  MEASURE(long_sum);
  MEASURE(long_row_sums);
  MEASURE(row_reduction);
  MEASURE(fixed_grid_rows);
  MEASURE(rows_unreduced);
  MEASURE(short_reduction);
  MEASURE(dynamic_schedule);
  return 0;
}
