// A product of double matrices on the matrix units, in C. A block makes 128 by 128 elements of C,
// and each of its eight warps, of either size, 64 by 32.
#ifndef DOUBLE_PRODUCT_H
#define DOUBLE_PRODUCT_H

#include <ompwarp.h>
#include <ompwarp/barrier.h>
#include <ompwarp/mma.h>

// Targets with bulk copies have the shared memory for a deeper ring. The padding spreads the lines
// over the banks.
enum { SIDE = 128, SLICE = OMPW_HAS_BULK_COPIES ? 16 : 8, SLICES = OMPW_HAS_BULK_COPIES ? 4 : 2 };
typedef double slice[2 * SIDE][SLICE + 4]; // rows of A, and then of B

static inline void fetch_slice(slice to, const double *a, const double *b, int k, int start) {
  const unsigned across = SLICE / 2, down = 8 * ompw_warp_size() / across;
  unsigned row = ompw_thread_idx().x / across, column = ompw_thread_idx().x % across * 2;
  if (start < k)
    for (unsigned part = 0; part < SIDE / down; part++, row += down) {
      ompw_pipeline_memcpy_async(&to[row][column], &a[(size_t)row * k + start + column], 16);
      ompw_pipeline_memcpy_async(&to[SIDE + row][column], &b[(size_t)row * k + start + column], 16);
    }
  ompw_pipeline_commit();
}

static inline void double_kernel(const double *a, const double *b, double *c, int n, int k) {
  OMPW_DYNAMIC_SHARED(slice, slices);
  size_t top = (size_t)ompw_block_idx().y * SIDE, left = (size_t)ompw_block_idx().x * SIDE;
  unsigned warp = ompw_thread_idx().x / ompw_warp_size(), row = warp / 4 * 64,
           column = warp % 4 * 32;
  a += top * k, b += left * k;
  ompw_mma_c_16x16x8_f64 sums[4][2] = {0};
  for (int i = 0; i < SLICES - 1; i++)
    fetch_slice(slices[i], a, b, k, i * SLICE);
  for (unsigned turn = 0; turn < (unsigned)k / SLICE; turn++) {
    ompw_pipeline_wait_prior(SLICES - 2);
    ompw_syncthreads();
    fetch_slice(slices[(turn - 1) % SLICES], a, b, k, (int)(turn + SLICES - 1) * SLICE);
#pragma unroll
    for (int depth = 0; depth < SLICE; depth += 8) {
      ompw_mma_a_16x16x8_f64 rows;
      ompw_mma_b_16x16x8_f64 columns[2];
#pragma unroll
      for (int j = 0; j < 2; j++)
        ompw_mma_load(&columns[j], &slices[turn % SLICES][SIDE + column + 16 * j][depth], SLICE + 4,
                      OMPW_COLUMN_MAJOR);
#pragma unroll
      for (int i = 0; i < 4; i++) {
        ompw_mma_load(&rows, &slices[turn % SLICES][row + 16 * i][depth], SLICE + 4,
                      OMPW_ROW_MAJOR);
        ompw_mma_sync(&sums[i][0], &rows, &columns[0], &sums[i][0]);
        ompw_mma_sync(&sums[i][1], &rows, &columns[1], &sums[i][1]);
      }
    }
  }
#pragma unroll
  for (size_t i = 0; i < 8; i++)
    ompw_mma_store(&c[(top + row + i / 2 * 16) * n + left + column + i % 2 * 16],
                   &sums[i / 2][i % 2], n, OMPW_ROW_MAJOR);
}

// C = A B', with A of m by k, B of n by k and C of m by n, row after row, on the default device.
// m and n are multiples of 128, and k is one of 16.
static inline void launch_double_product(const double *a, const double *b, double *c, int m, int n,
                                         int k) {
  static unsigned threads, bytes; // as the device's code has them
  if (!threads) {
#pragma omp target map(from : threads, bytes)
    threads = 8 * ompw_warp_size(), bytes = SLICES * sizeof(slice);
  }
  ompw_dim3 grid = {(unsigned)n / SIDE, (unsigned)m / SIDE, 1};
  OMPW_LAUNCH(double_kernel, grid, threads, bytes, a, b, c, n, k);
}

#endif
