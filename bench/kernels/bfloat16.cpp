// An elementwise kernel on bfloat16 pairs: max(0, scale * x + y), eight values a thread.
#include "../harness.h"

#include <cstring>

namespace bench::bfloat16 {

constexpr int THREADS = 256, VALUES_PER_THREAD = 8;
constexpr float SCALE = 1.3125f;

// Eighths from -16 up to 16: exact in bfloat16, and the result is exact in float.
__host__ __device__ inline float input_value(uint64_t seed, size_t index) {
  return (float)((int)random_word(seed, index) >> 24) / 8;
}

__global__ void fill_kernel(nv_bfloat16 *values, uint64_t seed) {
  unsigned i = blockIdx.x * THREADS + threadIdx.x;
  values[i] = __float2bfloat16(input_value(seed, i));
}

__device__ __forceinline__ unsigned apply(nv_bfloat162 scale, unsigned x_word, unsigned y_word) {
  nv_bfloat162 x, y;
  memcpy((void *)&x, &x_word, sizeof x);
  memcpy((void *)&y, &y_word, sizeof y);
  y = __hfma2_relu(scale, x, y);
  memcpy(&y_word, &y, sizeof y);
  return y_word;
}

// nvcc would split a structure of four pairs into four loads, so these are uint4.
__global__ void bfloat16_kernel(const uint4 *xs, const uint4 *ys, float factor, uint4 *output) {
  unsigned i = blockIdx.x * THREADS + threadIdx.x;
  nv_bfloat162 scale = __float2bfloat162_rn(factor);
  uint4 x = xs[i], y = ys[i];
  output[i] = make_uint4(apply(scale, x.x, y.x), apply(scale, x.y, y.y), apply(scale, x.z, y.z),
                         apply(scale, x.w, y.w));
}

static void launch_fill(nv_bfloat16 *values, uint64_t seed) {
  OMPW_LAUNCH(fill_kernel, (unsigned)(elements / THREADS), THREADS, 0, values, seed);
}

static void launch(const uint4 *x, const uint4 *y, uint4 *output) {
  unsigned blocks = elements / VALUES_PER_THREAD / THREADS;
  OMPW_LAUNCH(bfloat16_kernel, blocks, THREADS, 0, x, y, SCALE, output);
}

BENCHMARK(bfloat16) {
  const uint64_t x_seed = 0, y_seed = elements;
  Buffer<nv_bfloat16> x(elements), y(elements), output(elements);
  launch_fill(x.data(), x_seed);
  launch_fill(y.data(), y_seed);
  auto check = [&] {
    const nv_bfloat16 *result = output.download();
    return all_of(elements, [&](size_t i) {
      float exact = std::max(0.0f, SCALE * input_value(x_seed, i) + input_value(y_seed, i));
      return __bfloat162float(result[i]) == __bfloat162float(__float2bfloat16(exact));
    });
  };
  auto run = [&] { launch((uint4 *)x.data(), (uint4 *)y.data(), (uint4 *)output.data()); };
  measure("bfloat16", compiler, {&output}, run, check);
}

} // namespace bench::bfloat16
