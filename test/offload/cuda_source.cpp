// Kernels written for nvcc compile as they are; only their launches differ.
// RUN: %cxx %s %S/Inputs/other_file.cpp -o %t
// RUN: %run --prints '^block 1 says 2.50 and text$' %t
// RUN: %run --stops --prints 'cuda_source.cpp:[0-9]+.*limit > 0' %t assert
// RUN: %run --stops --prints 'cuda_source.cpp:[0-9]+.*called a trap' %t trap
#include <algorithm>
#include <cmath>
#include <complex>
#include <ctime>
#include <ompwarp/cuda.h>
#include <vector>

#include "test.h"

__constant__ float weights[3] = {1, 2, 4};
__device__ __constant__ int bias;
static __device__ unsigned arrivals = 10;
extern __device__ int calls;
__device__ unsigned row_of_thread();

static inline __host__ __device__ int clamp(int x, int low, int high) {
  return min(max(x, low), high);
}

struct accumulator {
  float total;
  __device__ __forceinline__ void add(float x) { total += x; }
};

// Programs bring the atomics that CUDA lacks.
__device__ float atomicMax(float *address, float value) {
  return __int_as_float(atomicMax((int *)address, __float_as_int(value)));
}

template <typename T> __inline__ __device__ T warp_sum(T value) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    value += __shfl_down_sync(0xffffffff, value, offset);
  return value;
}

template <typename T, int BLOCK>
__global__ void __launch_bounds__(BLOCK) smooth(const T *__restrict__ in, T *out, int n) {
  __shared__ T tile[BLOCK + 2], partial[BLOCK / 32];
  static __shared__ volatile int ready;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int j = threadIdx.x; j < BLOCK + 2; j += BLOCK)
    tile[j] = __ldg(&in[clamp(blockIdx.x * BLOCK + j - 1, 0, n - 1)]);
  if (threadIdx.x == 0)
    ready = bias;
  __syncthreads();

  accumulator sum = {float(ready)};
  const T *window = tile + threadIdx.x;
#pragma unroll
  for (int j = 0; j < 3; j++)
    sum.add(weights[j] * std::max(window[j], T(0)));
  out[i] = sum.total;

  T total = warp_sum(T(1));
  if (threadIdx.x % warpSize == 0)
    partial[threadIdx.x / warpSize] = total;
  __syncthreads();
  CHECK_EQ(partial[BLOCK / 32 - 1], 32);
}

extern "C" __global__ void transpose(int limit) {
  extern __shared__ float cells[];
  extern __shared__ int same_cells[];
  __shared__ float highest;
  __shared__ unsigned column;
  if (limit < 0)
    __trap();
  assert(limit > 0);
  uint3 thread = threadIdx;
  dim3 block = blockDim;
  if (thread.x + thread.y == 0)
    highest = 0;
  if (thread.x == 3 && thread.y == 0)
    column = __lane_id();
  cells[thread.y * block.x + thread.x] = thread.y * 100.0f + thread.x;
  __syncthreads();
  CHECK_SAME(cells[thread.x * block.x + thread.y], thread.x * 100.0f + row_of_thread());
  CHECK_EQ(column, 3);
  CHECK_EQ((void *)cells, (void *)same_cells);
  atomicMax(&highest, cells[thread.y * block.x + thread.x]);
  __syncthreads();
  CHECK_SAME(highest, 707);
  CHECK(fabsf(rsqrtf(highest + 77) - 1 / 28.0f) < 1e-7f);

  // A mask held in an int, and a local array that a function fills.
  int mask = -1, words[2];
  std::fill(words, words + 2, limit);
  CHECK_EQ(__ballot_sync(mask, words[1]), 0xffffffff);
  CHECK(clock() >= 0 && clock64() >= 0);
  if (atomicAdd(&arrivals, 1) >= 10 && blockIdx.z == 1 && thread.x + thread.y == 0)
    printf("block %d says %.2f and %s\n", blockIdx.z, 2.5, "text");
}

template <typename T> void check_smooth() {
  const int n = 256;
  std::vector<T> in(n), out(n);
  for (int i = 0; i < n; i++)
    in[i] = T(test_random(i) % 100);
  T *from = in.data(), *to = out.data();
#pragma omp target data map(to : from[ : n]) map(from : to[ : n]) use_device_ptr(from, to)
  OMPW_LAUNCH((smooth<T, 128>), n / 128, 128, 0, from, to, n);
  for (int i = 0; i < n; i++)
    CHECK_SAME(out[i], 9 + in[clamp(i - 1, 0, n)] + 2 * in[i] + 4 * in[clamp(i + 1, 0, n - 1)]);
}

// Without its bounds, this takes too many registers for such a block on NVIDIA.
__global__ void __launch_bounds__(TEST_MAX_THREADS) crowded(unsigned rounds) {
  constexpr unsigned LIVE = 96;
  unsigned values[LIVE], sum = 0;
#pragma unroll
  for (unsigned i = 0; i < LIVE; i++)
    values[i] = threadIdx.x + i;
  for (unsigned round = 0; round < rounds; round++) {
#pragma unroll
    for (unsigned i = 0; i < LIVE; i++)
      values[i] *= values[i];
  }
#pragma unroll
  for (unsigned i = 0; i < LIVE; i++)
    sum += values[i];
  for (unsigned i = threadIdx.x; i < threadIdx.x + LIVE; i++)
    sum -= i * i;
  CHECK_EQ(sum, 0);
  if (sum != 0)
    printf("row %u\n", row_of_thread());
}

int main(int argc, char **argv) {
  bias = 9;
#pragma omp target update to(bias)
  check_smooth<float>();
  check_smooth<int>();
  OMPW_LAUNCH(crowded, 1, TEST_MAX_THREADS, 0, 1U);

  dim3 blockDim(8, 8), gridDim(1, 1, 2);
  int limit = test_mode(argc, argv, "trap") ? -1 : !test_mode(argc, argv, "assert");
  OMPW_LAUNCH(transpose, gridDim, blockDim, 64 * sizeof(float), limit);
#pragma omp target update from(calls)
  CHECK_EQ(calls, 128);
#pragma omp target
  CHECK_EQ(arrivals, 138);

  // The index variables in the region itself, and the host's own clock.
  alignas(16) std::complex<double> pair[1] = {{1, 2}};
#pragma omp target teams num_teams(2) thread_limit(64) map(to : pair)
#pragma omp parallel
  CHECK(int(threadIdx.x) == omp_get_thread_num() && __ldcg(pair) == pair[0]);
  CHECK(std::clock() < 1000 * CLOCKS_PER_SEC);
  return test_finish();
}
