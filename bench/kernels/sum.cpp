// The sum of a large array of floats, in one launch and in the same order on every run.
#include "../harness.h"

#ifdef __CUDACC__
#include <cub/device/device_reduce.cuh>
#endif

namespace bench::sum {

constexpr int THREADS = 256, LOADS = 4, TILE = THREADS * LOADS * 4, BLOCKS_PER_MULTIPROCESSOR = 8;

__device__ __forceinline__ float warp_sum(float value) {
  for (int step = warpSize / 2; step > 0; step /= 2)
    value += __shfl_down_sync(0xffffffff, value, step);
  return value;
}

// Thread 0 gets the result.
__device__ __forceinline__ float block_sum(float value) {
  __shared__ float sums[THREADS / 32];
  value = warp_sum(value);
  if (threadIdx.x % 32 == 0)
    sums[threadIdx.x / 32] = value;
  __syncthreads();
  return warp_sum(threadIdx.x < THREADS / 32 ? sums[threadIdx.x] : 0);
}

__device__ unsigned finished_blocks;

// The last block to finish adds up the blocks' sums.
__global__ void sum_kernel(const float4 *input, unsigned tiles, float *sums, float *result) {
  float sum = 0;
  for (unsigned tile = blockIdx.x; tile < tiles; tile += gridDim.x) {
    const float4 *first = input + (tile * LOADS * THREADS + threadIdx.x);
    float4 loaded[LOADS];
#pragma unroll
    for (int i = 0; i < LOADS; i++)
      loaded[i] = __ldg(first + i * THREADS);
#pragma unroll
    for (float4 x : loaded)
      sum += (x.x + x.y) + (x.z + x.w);
  }
  sum = block_sum(sum);
  bool is_last = false;
  if (threadIdx.x == 0) {
    sums[blockIdx.x] = sum;
    __threadfence();
    is_last = atomicInc(&finished_blocks, gridDim.x - 1) == gridDim.x - 1;
    __threadfence();
  }
  if (!__syncthreads_or(is_last))
    return;
  sum = 0;
  for (unsigned i = threadIdx.x; i < gridDim.x; i += THREADS)
    sum += __ldcg(sums + i);
  sum = block_sum(sum);
  if (threadIdx.x == 0)
    *result = sum;
}

static void launch_sum(const float *input, unsigned blocks, float *sums, float *result) {
  OMPW_LAUNCH(sum_kernel, blocks, THREADS, 0, (const float4 *)input, (unsigned)(elements / TILE),
              sums, result);
}

#ifdef _OPENMP
static float standard_sum(const float *input, int count) {
  float sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum) is_device_ptr(input)
  for (int i = 0; i < count; i++)
    sum += input[i];
  return sum;
}

// With the grid and the 16-byte loads of the kernel above.
static float tuned_sum(const float4 *input, int count, int blocks) {
  float sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum) is_device_ptr(input) \
    num_teams(blocks) thread_limit(THREADS)
  for (int i = 0; i < count; i++) {
    float4 x = input[i];
    sum += (x.x + x.y) + (x.z + x.w);
  }
  return sum;
}
#endif

BENCHMARK(sum) {
  unsigned blocks = multiprocessors() * BLOCKS_PER_MULTIPROCESSOR;
  Buffer<float> input(elements), sums(blocks), result(1);
  uint64_t seed = input.fill_random_floats();
  auto is_right = [&](float sum) {
    double exact = sum_over<double>(elements, [&](size_t i) { return random_float(seed, i); });
    return near(sum, exact, exact * 1e-5);
  };
  auto check = [&] { return is_right(*result.download()); };
  measure(
      "sum", compiler, {&sums, &result},
      [&] { launch_sum(input.data(), blocks, sums.data(), result.data()); }, check);

#ifdef __CUDACC__
  measure_cub("sum", {&result}, check, [&](void *storage, size_t &bytes) {
    return cub::DeviceReduce::Sum(storage, bytes, input.data(), result.data(), (int)elements);
  });
#else
  float sum;
  auto check_host = [&] { return is_right(sum); };
  measure(
      "sum", "standard-" + compiler, {}, [&] { sum = standard_sum(input.data(), (int)elements); },
      check_host);
  measure(
      "sum", "tuned-" + compiler, {},
      [&] { sum = tuned_sum((float4 *)input.data(), (int)elements / 4, (int)blocks); }, check_host);
#endif
}

} // namespace bench::sum
