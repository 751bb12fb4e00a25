// The layer normalisation example.
#include "../harness.h"

#ifdef __CUDACC__
#define inline __global__ // C has no mark for a kernel
#endif
#include "../../examples/layer_norm.h"
#undef inline

namespace bench::layer_norm {

constexpr int COLUMNS = 1024;

#ifdef _OPENMP
static void standard_layer_norm(const float *input, const float *gain, const float *bias,
                                float *output, int rows) {
#pragma omp target teams distribute is_device_ptr(input, gain, bias, output)
  for (int row = 0; row < rows; row++) {
    const float *x = input + (size_t)row * COLUMNS;
    float *y = output + (size_t)row * COLUMNS, sum = 0, squares = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < COLUMNS; i++)
      sum += x[i];
#pragma omp parallel for reduction(+ : squares)
    for (int i = 0; i < COLUMNS; i++)
      squares += (x[i] - sum / COLUMNS) * (x[i] - sum / COLUMNS);
    float scale = 1 / sqrtf(squares / COLUMNS + LAYER_NORM_EPSILON);
#pragma omp parallel for
    for (int i = 0; i < COLUMNS; i++)
      y[i] = (x[i] - sum / COLUMNS) * scale * gain[i] + bias[i];
  }
}
#endif

BENCHMARK(layer_norm) {
  int rows = (int)(elements / COLUMNS);
  Buffer<float> input(elements), output(elements), gain(COLUMNS), bias(COLUMNS);
  uint64_t seed = input.fill_random_floats();
  uint64_t gain_seed = gain.fill_random_floats(), bias_seed = bias.fill_random_floats();
  auto check = [&] {
    const float *actual = output.download();
    return all_of(rows, [&](size_t row) {
      double x[COLUMNS], mean = 0, variance = 0;
      for (int i = 0; i < COLUMNS; i++) {
        x[i] = random_float(seed, row * COLUMNS + i);
        mean += x[i] / COLUMNS;
      }
      for (double value : x)
        variance += (value - mean) * (value - mean) / COLUMNS;
      double scale = 1 / std::sqrt(variance + LAYER_NORM_EPSILON);
      for (int i = 0; i < COLUMNS; i++)
        if (!near(actual[row * COLUMNS + i],
                  (x[i] - mean) * scale * random_float(gain_seed, i) + random_float(bias_seed, i),
                  1e-5))
          return false;
      return true;
    });
  };
  auto measure_with = [&](const std::string &variant, auto function, auto... sizes) {
    auto run = [&] { function(input.data(), gain.data(), bias.data(), output.data(), sizes...); };
    measure("layer_norm", variant, {&output}, run, check);
  };
  measure_with(compiler, launch_layer_norm, rows, COLUMNS);
#ifdef _OPENMP
  measure_with("standard-" + compiler, standard_layer_norm, rows);
#endif
}

} // namespace bench::layer_norm
