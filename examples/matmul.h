// A tiled matrix product in CUDA's spelling: a template kernel, shared memory and a 2-D launch.
#ifndef MATMUL_H
#define MATMUL_H

#include <ompwarp/cuda.h>

// c = a * b, where a has `rows` by `depth` elements and b `depth` by `columns`, row after row.
template <int TILE>
__global__ void matmul_kernel(const float *a, const float *b, float *c, int rows, int columns,
                              int depth) {
  __shared__ float tile_a[TILE][TILE];
  __shared__ float tile_b[TILE][TILE];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
  float sum = 0;
  for (int start = 0; start < depth; start += TILE) {
    tile_a[y][x] = row < rows && start + x < depth ? a[row * depth + start + x] : 0;
    tile_b[y][x] = start + y < depth && column < columns ? b[(start + y) * columns + column] : 0;
    __syncthreads();
#pragma unroll
    for (int k = 0; k < TILE; k++)
      sum += tile_a[y][k] * tile_b[k][x];
    __syncthreads();
  }
  if (row < rows && column < columns)
    c[row * columns + column] = sum;
}

static void launch_matmul(const float *a, const float *b, float *c, int rows, int columns,
                          int depth) {
  constexpr int TILE = 16;
  dim3 block(TILE, TILE), grid((columns + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
  OMPW_LAUNCH(matmul_kernel<TILE>, grid, block, 0, a, b, c, rows, columns, depth);
}

#endif
