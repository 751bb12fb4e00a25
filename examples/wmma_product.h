// A matrix product with CUDA's warp matrices, for half and for double.
#ifndef WMMA_PRODUCT_H
#define WMMA_PRODUCT_H

#include <ompwarp/cuda.h>
#include <ompwarp/mma.h>

// Fragments are SIZE by SIZE by STEP. A block has 8 by 8 of them, and each of its warps 4 by 2.
template <typename T, typename Sum, int SIZE, int STEP>
__global__ void __launch_bounds__(256) wmma_kernel(const T *a, const T *b, Sum *c, int n, int k) {
  using namespace nvcuda::wmma;
  constexpr int SIDE = 8 * SIZE, DEPTH = 2 * STEP, PIECE = 16 / sizeof(T),
                PITCH = DEPTH + STEP / (sizeof(T) == 2 ? 2 : 1);
  __shared__ __align__(32) T tiles[2][2 * SIDE][PITCH]; // rows of A, and then of B
  size_t top = (size_t)blockIdx.y * SIDE, left = (size_t)blockIdx.x * SIDE;
  auto fetch = [&](int start) {
    for (int part = 0; part < SIDE / 64; part++) {
      int row = part * 64 + threadIdx.x / 4, column = threadIdx.x % 4 * PIECE;
      __pipeline_memcpy_async(&tiles[start / DEPTH % 2][row][column],
                              &a[(top + row) * k + start + column], 16);
      __pipeline_memcpy_async(&tiles[start / DEPTH % 2][SIDE + row][column],
                              &b[(left + row) * k + start + column], 16);
    }
    __pipeline_commit();
  };

  int warp = threadIdx.x / 32, row = warp / 4 * 4 * SIZE, column = warp % 4 * 2 * SIZE;
  fragment<accumulator, SIZE, SIZE, STEP, Sum> sums[8];
#pragma unroll
  for (auto &sum : sums)
    fill_fragment(sum, 0);
  fetch(0);
  for (int start = 0; start < k; start += DEPTH) {
    __pipeline_wait_prior(0);
    __syncthreads();
    if (start + DEPTH < k)
      fetch(start + DEPTH);
#pragma unroll
    for (int depth = 0; depth < DEPTH; depth += STEP) {
      fragment<matrix_a, SIZE, SIZE, STEP, T, row_major> rows;
      fragment<matrix_b, SIZE, SIZE, STEP, T, col_major> columns[2];
#pragma unroll
      for (int j = 0; j < 2; j++)
        load_matrix_sync(columns[j], &tiles[start / DEPTH % 2][SIDE + column + j * SIZE][depth],
                         PITCH);
#pragma unroll
      for (int i = 0; i < 8; i += 2) {
        load_matrix_sync(rows, &tiles[start / DEPTH % 2][row + i / 2 * SIZE][depth], PITCH);
        mma_sync(sums[i], rows, columns[0], sums[i]);
        mma_sync(sums[i + 1], rows, columns[1], sums[i + 1]);
      }
    }
  }
#pragma unroll
  for (size_t i = 0; i < 8; i++)
    store_matrix_sync(&c[(top + row + i / 2 * SIZE) * n + left + column + i % 2 * SIZE], sums[i], n,
                      mem_row_major);
}

// C = A B', with A of m by k, B of n by k and C of m by n, row after row. m and n are multiples of
// 128, and k is one of 32.
template <typename T, typename Sum>
void launch_wmma_product(const T *a, const T *b, Sum *c, int m, int n, int k) {
  constexpr int SIZE = sizeof(T) == 2 ? 16 : 8, STEP = sizeof(T) == 2 ? 16 : 4;
  OMPW_LAUNCH((wmma_kernel<T, Sum, SIZE, STEP>), dim3(n / (8 * SIZE), m / (8 * SIZE)), 256, 0, a, b,
              c, n, k);
}

#endif
