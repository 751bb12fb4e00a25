// The softmax of each row of a matrix. A block holds one row in registers.
#include "../harness.h"

namespace bench::softmax {

constexpr int COLUMNS = 1024, THREADS = COLUMNS / 4, WARPS = THREADS / 32;

template <typename Op>
__device__ __forceinline__ float over_block(float value, float *partials, Op combine) {
  for (int step = warpSize / 2; step > 0; step /= 2)
    value = combine(value, __shfl_xor_sync(0xffffffff, value, step));
  if (threadIdx.x % 32 == 0)
    partials[threadIdx.x / 32] = value;
  __syncthreads();
  value = partials[threadIdx.x % WARPS];
  for (int step = WARPS / 2; step > 0; step /= 2)
    value = combine(value, __shfl_xor_sync(0xffffffff, value, step));
  return value;
}

__global__ void softmax_kernel(const float4 *input, float4 *output) {
  __shared__ float maxima[WARPS], sums[WARPS];
  size_t at = (size_t)blockIdx.x * THREADS + threadIdx.x;
  float4 x = __ldcs(input + at);
  float most = over_block(fmaxf(fmaxf(x.x, x.y), fmaxf(x.z, x.w)), maxima,
                          [](float a, float b) { return fmaxf(a, b); });
  x = make_float4(expf(x.x - most), expf(x.y - most), expf(x.z - most), expf(x.w - most));
  float sum = over_block((x.x + x.y) + (x.z + x.w), sums, [](float a, float b) { return a + b; });
  float scale = __fdividef(1, sum);
  __stcs(output + at, make_float4(x.x * scale, x.y * scale, x.z * scale, x.w * scale));
}

static void launch_softmax(const float *input, float *output, int rows) {
  OMPW_LAUNCH(softmax_kernel, rows, THREADS, 0, (const float4 *)input, (float4 *)output);
}

#ifdef _OPENMP
static void standard_softmax(const float *input, float *output, int rows) {
#pragma omp target teams distribute is_device_ptr(input, output)
  for (int row = 0; row < rows; row++) {
    const float *x = input + (size_t)row * COLUMNS;
    float *y = output + (size_t)row * COLUMNS, most = -INFINITY, sum = 0;
#pragma omp parallel for reduction(max : most)
    for (int i = 0; i < COLUMNS; i++)
      most = fmaxf(most, x[i]);
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < COLUMNS; i++)
      sum += expf(x[i] - most);
#pragma omp parallel for
    for (int i = 0; i < COLUMNS; i++)
      y[i] = expf(x[i] - most) * (1 / sum);
  }
}
#endif

BENCHMARK(softmax) {
  int rows = (int)(elements / COLUMNS);
  Buffer<float> input(elements), output(elements);
  uint64_t seed = input.fill_random_floats();
  auto check = [&] {
    const float *actual = output.download();
    return all_of(rows, [&](size_t row) {
      double powers[COLUMNS], sum = 0;
      for (int i = 0; i < COLUMNS; i++)
        sum += powers[i] = std::exp((double)random_float(seed, row * COLUMNS + i));
      for (int i = 0; i < COLUMNS; i++)
        if (!near(actual[row * COLUMNS + i] * sum, powers[i], 1e-5))
          return false;
      return true;
    });
  };
  measure(
      "softmax", compiler, {&output}, [&] { launch_softmax(input.data(), output.data(), rows); },
      check);
#ifdef _OPENMP
  measure(
      "softmax", "standard-" + compiler, {&output},
      [&] { standard_softmax(input.data(), output.data(), rows); }, check);
#endif
}

} // namespace bench::softmax
