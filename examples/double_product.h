// A product of double matrices on the matrix units, in C. A block makes 128 by 128 elements of C,
// and each of its eight warps, of either size, 64 by 32. They take turns to start the tensor
// copies, and never all wait at once.
#ifndef DOUBLE_PRODUCT_H
#define DOUBLE_PRODUCT_H

#include <ompwarp.h>
#include <ompwarp/barrier.h>
#include <ompwarp/mma.h>

// Targets with bulk copies have the shared memory for a deeper ring. A copy takes four columns more
// than its slice, which spreads the lines over the banks.
enum { SIDE = 128, SLICE = OMPW_HAS_BULK_COPIES ? 32 : 8, SLICES = OMPW_HAS_BULK_COPIES ? 3 : 2 };
enum { LINE = SLICE + 4, DOUBLE_WARPS = 8 };

typedef struct slices {
  double a[SLICES][SIDE][LINE], b[SLICES][SIDE][LINE];
  ompw_barrier full[SLICES], empty[SLICES];
} slices;

typedef struct double_plan {
  const ompw_tensor_map *a, *b;
  double *c;
  unsigned m, n, k, threads, shared_bytes;
} double_plan;

static inline void fetch_slice(slices *ring, double_plan plan, int top, int left, unsigned turn) {
  unsigned slice = turn % SLICES;
  ompw_barrier_wait_phase(&ring->empty[slice], turn / SLICES - 1);
  ompw_barrier_arrive_expect(&ring->full[slice], sizeof *ring->a + sizeof *ring->b);
  ompw_bulk_load(ring->a[slice], plan.a, ompw_at((int)turn * SLICE, top), &ring->full[slice]);
  ompw_bulk_load(ring->b[slice], plan.b, ompw_at((int)turn * SLICE, left), &ring->full[slice]);
}

static inline void double_kernel(double_plan plan) {
  OMPW_DYNAMIC_SHARED(char, memory);
  slices *ring = (slices *)__builtin_align_up(memory, 128);
  int top = (int)ompw_block_idx().y * SIDE, left = (int)ompw_block_idx().x * SIDE;
  unsigned thread = ompw_thread_idx().x, turns = (plan.k + SLICE - 1) / SLICE;
  unsigned warp = thread / ompw_warp_size(), row = warp / 4 * 64, column = warp % 4 * 32;
  bool leads = thread % ompw_warp_size() == 0;
  if (thread < SLICES) {
    ompw_barrier_init(&ring->full[thread], 1);
    ompw_barrier_init(&ring->empty[thread], DOUBLE_WARPS);
  }
  ompw_syncthreads();
  if (thread == 0)
    fetch_slice(ring, plan, top, left, 0);

  ompw_mma_c_16x16x8_f64 sums[4][2] = {0};
  for (unsigned turn = 0; turn < turns; turn++) {
    if (leads && warp == turn % DOUBLE_WARPS && turn + 1 < turns)
      fetch_slice(ring, plan, top, left, turn + 1);
    unsigned slice = turn % SLICES;
    ompw_barrier_wait_phase(&ring->full[slice], turn / SLICES);
    ompw_syncwarp(OMPW_FULL_MASK);
#pragma unroll
    for (int depth = 0; depth < SLICE; depth += 8) {
      ompw_mma_a_16x16x8_f64 rows;
      ompw_mma_b_16x16x8_f64 columns[2];
#pragma unroll
      for (int j = 0; j < 2; j++)
        ompw_mma_load(&columns[j], &ring->b[slice][column + 16 * j][depth], LINE,
                      OMPW_COLUMN_MAJOR);
#pragma unroll
      for (int i = 0; i < 4; i++) {
        ompw_mma_load(&rows, &ring->a[slice][row + 16 * i][depth], LINE, OMPW_ROW_MAJOR);
        ompw_mma_sync(&sums[i][0], &rows, &columns[0], &sums[i][0]);
        ompw_mma_sync(&sums[i][1], &rows, &columns[1], &sums[i][1]);
      }
    }
    ompw_syncwarp(OMPW_FULL_MASK);
    if (leads)
      ompw_barrier_arrive(&ring->empty[slice]);
  }
#pragma unroll
  for (size_t i = 0; i < 8; i++)
    ompw_mma_store(&plan.c[(top + row + i / 2 * 16) * plan.n + left + column + i % 2 * 16],
                   &sums[i / 2][i % 2], plan.n, OMPW_ROW_MAJOR);
}

static inline const ompw_tensor_map *slices_of(const double *matrix, size_t rows, size_t columns,
                                               unsigned line) {
  ompw_tensor tensor = {matrix,           2, sizeof *matrix, {columns, rows}, {0}, {line, SIDE},
                        OMPW_SWIZZLE_NONE};
  return ompw_tensor_map_create(omp_get_default_device(), &tensor);
}

// C = A B', with A of m by k, B of n by k and C of m by n, row after row, on the default device.
// m and n are multiples of 128, and k is even.
static inline double_plan plan_double_product(const double *a, const double *b, double *c,
                                              unsigned m, unsigned n, unsigned k) {
  unsigned line, threads, bytes; // as the device's code has them
#pragma omp target map(from : line, threads, bytes)
  line = LINE, threads = DOUBLE_WARPS * ompw_warp_size(), bytes = sizeof(slices) + 128;
  return (double_plan){
      slices_of(a, m, k, line), slices_of(b, n, k, line), c, m, n, k, threads, bytes};
}

static inline void launch_double_product(double_plan plan) {
  ompw_dim3 grid = {plan.n / SIDE, plan.m / SIDE, 1};
  OMPW_LAUNCH(double_kernel, grid, plan.threads, plan.shared_bytes, plan);
}

static inline void free_double_plan(double_plan plan) {
  ompw_tensor_map_destroy(omp_get_default_device(), plan.a);
  ompw_tensor_map_destroy(omp_get_default_device(), plan.b);
}

#endif
