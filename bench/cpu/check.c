// Kernels for bench/cpu/run: `check NAME SCALE` runs one at that many times its usual size, checks
// its result, and prints its wall time, its processor time, the bytes that it touches and by how
// much the process has grown.
#define _POSIX_C_SOURCE 200809L
#include "measure.h"

#include <omp.h>
#include <ompwarp.h>

enum { THREADS = 256, TILE = 16, DEPTH = 256, BINS = 256, SWEEPS = 4, STRIDE = 1 << 16 };

static float *on_device(size_t count, float value) {
  float *data = omp_target_alloc(count * sizeof(float), 0);
  require(data, "the device is out of memory");
#pragma omp target teams distribute parallel for is_device_ptr(data)
  for (size_t i = 0; i < count; i++)
    data[i] = value;
  return data;
}

static float element(const float *data, size_t index) {
  float value;
  omp_target_memcpy(&value, data, sizeof value, 0, index * sizeof value, omp_get_initial_device(),
                    0);
  return value;
}

static size_t global_rank(void) {
  return (size_t)ompw_block_idx().x * THREADS + ompw_thread_rank();
}

// Each returns the bytes of global memory that it touches.

static size_t triad(size_t scale) {
  size_t count = scale << 20;
  float *a = on_device(count, 0), *b = on_device(count, 2), *c = on_device(count, 3);
  for (int sweep = 0; sweep < SWEEPS; sweep++) {
#pragma omp target teams distribute parallel for is_device_ptr(a, b, c)
    for (size_t i = 0; i < count; i++)
      a[i] = b[i] + 4 * c[i];
  }
  require(element(a, count - 1) == 14, "the triad is wrong");
  return 3 * count * sizeof(float);
}

static size_t stencil(size_t scale) {
  size_t width = 1024, count = scale << 20;
  float *from = on_device(count, 1), *to = on_device(count, 1);
  for (int sweep = 0; sweep < SWEEPS; sweep++) {
#pragma omp target teams distribute parallel for is_device_ptr(from, to)
    for (size_t i = width; i < count - width; i++)
      to[i] = from[i] + from[i - 1] + from[i + 1] + from[i - width] + from[i + width];
    float *last = to;
    to = from, from = last;
  }
  require(element(from, count / 2) == 625, "the stencil is wrong");
  return 2 * count * sizeof(float);
}

static size_t dot(size_t scale) {
  size_t count = scale << 20;
  float *a = on_device(count, 2), *b = on_device(count, 3);
  double sum = 0;
  for (int sweep = 0; sweep < SWEEPS; sweep++) {
#pragma omp target teams distribute parallel for is_device_ptr(a, b) reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
      sum += a[i] * b[i];
  }
  require(sum == 6.0 * SWEEPS * (double)count, "the dot product is wrong");
  return 2 * count * sizeof(float);
}

static void tiled_kernel(const float *a, const float *b, float *c) {
  OMPW_SHARED(float, left, [TILE][TILE]);
  OMPW_SHARED(float, right, [TILE][TILE]);
  unsigned x = ompw_thread_idx().x, y = ompw_thread_idx().y;
  size_t row = (size_t)ompw_block_idx().y * TILE + y,
         column = (size_t)ompw_block_idx().x * TILE + x;
  float sum = 0;
  for (size_t start = 0; start < DEPTH; start += TILE) {
    left[y][x] = a[row * DEPTH + start + x];
    right[y][x] = b[(start + y) * DEPTH + column];
    ompw_syncthreads();
    for (int k = 0; k < TILE; k++)
      sum += left[y][k] * right[k][x];
    ompw_syncthreads();
  }
  c[row * DEPTH + column] = sum;
}

static void plain_kernel(const float *a, const float *b, float *c) {
  size_t row = (size_t)ompw_block_idx().y * TILE + ompw_thread_idx().y;
  size_t column = (size_t)ompw_block_idx().x * TILE + ompw_thread_idx().x;
  float sum = 0;
  for (size_t k = 0; k < DEPTH; k++)
    sum += a[row * DEPTH + k] * b[k * DEPTH + column];
  c[row * DEPTH + column] = sum;
}

static size_t product(size_t scale, bool is_tiled) {
  size_t rows = 1024 * scale;
  float *a = on_device(rows * DEPTH, 1), *b = on_device((size_t)DEPTH * DEPTH, 2),
        *c = on_device(rows * DEPTH, 0);
  ompw_dim3 grid = {DEPTH / TILE, (unsigned)(rows / TILE), 1}, block = {TILE, TILE, 1};
  if (is_tiled)
    OMPW_LAUNCH(tiled_kernel, grid, block, 0, a, b, c);
  else
    OMPW_LAUNCH(plain_kernel, grid, block, 0, a, b, c);
  require(element(c, rows * DEPTH - 1) == 2 * DEPTH, "the product is wrong");
  return (2 * rows + DEPTH) * DEPTH * sizeof(float);
}
static size_t tiled_product(size_t scale) { return product(scale, true); }
static size_t plain_product(size_t scale) { return product(scale, false); }

static void histogram_kernel(const float *data, float *totals) {
  OMPW_SHARED(unsigned, bins, [BINS]);
  bins[ompw_thread_rank()] = 0;
  ompw_syncthreads();
  for (size_t i = 0; i < 8; i++) {
    size_t index = (ompw_block_idx().x * (size_t)8 + i) * THREADS + ompw_thread_rank();
    ompw_atomic_add(&bins[(index * 7 + i + (unsigned)data[index]) % BINS], 1U);
  }
  ompw_syncthreads();
  ompw_atomic_add(&totals[ompw_thread_rank()], (float)bins[ompw_thread_rank()]);
}

static size_t histogram(size_t scale) {
  size_t count = scale << 21;
  float *data = on_device(count, 5), *totals = on_device(BINS, 0);
  OMPW_LAUNCH(histogram_kernel, count / 8 / THREADS, THREADS, 0, data, totals);
  require(element(totals, BINS - 1) * BINS == (float)count, "the histogram is wrong");
  return count * sizeof(float);
}

// The last block to end adds up the sums of all.
static void sum_kernel(const float *data, float *sums, unsigned *count) {
  OMPW_SHARED(bool, is_last);
  unsigned blocks = ompw_grid_dim().x;
  float sum = ompw_block_reduce(data[global_rank()], OMPW_OP_ADD);
  if (ompw_thread_rank() == 0) {
    sums[ompw_block_idx().x] = sum;
    is_last = ompw_atomic_add(count, 1U, OMPW_ACQ_REL, OMPW_SCOPE_DEVICE) == blocks - 1;
  }
  ompw_syncthreads();
  if (!is_last)
    return;
  sum = 0;
  for (unsigned i = ompw_thread_rank(); i < blocks; i += THREADS)
    sum += sums[i];
  sum = ompw_block_reduce(sum, OMPW_OP_ADD);
  if (ompw_thread_rank() == 0)
    sums[0] = sum;
}

static size_t fenced_sum(size_t scale) {
  size_t count = scale << 20;
  float *data = on_device(count, 1), *sums = on_device(count / THREADS, 0);
  OMPW_LAUNCH(sum_kernel, count / THREADS, THREADS, 0, data, sums, (unsigned *)on_device(1, 0));
  require(element(sums, 0) == (float)count, "the sum is wrong");
  return count * sizeof(float);
}

static void grid_kernel(float *data, size_t count) {
  size_t threads = (size_t)ompw_grid_dim().x * THREADS;
  for (size_t i = global_rank() + threads; i < count; i += threads) {
    data[i] = data[(i - threads) ^ (size_t)(5 * THREADS)] + 1;
    ompw_group_sync(ompw_this_grid());
  }
}

static size_t grid_sync(size_t scale) {
  size_t blocks = 64, count = scale << 20;
  float *data = on_device(count, 1);
  OMPW_LAUNCH_COOPERATIVE(grid_kernel, blocks, THREADS, 0, data, count);
  require(element(data, count - 1) * (float)(blocks * THREADS) == (float)count,
          "the steps are wrong");
  return count * sizeof(float);
}

// A few pages of a huge allocation.
static size_t sparse(size_t scale) {
  size_t pages = scale << 10, page = 4096 / sizeof(float);
  float *data = omp_target_alloc(pages * STRIDE * sizeof(float), 0);
  require(data, "the device is out of memory");
  for (int sweep = 0; sweep < SWEEPS; sweep++) {
#pragma omp target teams distribute parallel for is_device_ptr(data)
    for (size_t i = 0; i < pages * page; i++)
      data[i / page * STRIDE + i % page] = 1;
  }
  require(element(data, (pages - 1) * STRIDE) == 1, "the fill is wrong");
  return pages * page * sizeof(float);
}

#define CASE(name) {#name, name}
static const struct {
  const char *name;
  size_t (*run)(size_t scale);
} cases[] = {CASE(triad),         CASE(stencil),       CASE(dot),
             CASE(tiled_product), CASE(plain_product), CASE(histogram),
             CASE(fenced_sum),    CASE(grid_sync),     CASE(sparse)};

int main(int argc, char **argv) {
  ompw_target target;
#pragma omp target map(from : target)
  target = ompw_current_target();
  require(target == OMPW_TARGET_CPU, "the kernels must run on the CPU device");
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    if (argc < 3)
      puts(cases[i].name);
    if (argc < 3 || strcmp(argv[1], cases[i].name) != 0)
      continue;
    double memory = peak_mebibytes(), wall = omp_get_wtime(), processor = seconds();
    size_t bytes = cases[i].run(strtoul(argv[2], NULL, 10));
    printf("%f %f %zu %.0f\n", omp_get_wtime() - wall, seconds() - processor, bytes,
           (peak_mebibytes() - memory) * (1 << 20));
  }
}
