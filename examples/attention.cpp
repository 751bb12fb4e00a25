// Usage: attention [HEADS [LENGTH]], the latter in units of 64
#include "attention.h"
#include "example.h"

#include <vector>

int main(int argc, char **argv) {
  int heads = size_argument(argc, argv, 1, 2, 64),
      length = 64 * size_argument(argc, argv, 2, 2, 64);
  size_t size = (size_t)heads * length * FEATURES;
  std::vector<half> inputs(3 * size);
  std::vector<float> outputs(size);
  for (size_t i = 0; i < inputs.size(); i++)
    inputs[i] = (half)((float)scattered(i) / 512);
  half *all = inputs.data();
  float *out = outputs.data();

#pragma omp target data map(to : all[ : 3 * size]) map(from : out[ : size]) use_device_ptr(all, out)
  launch_attention(all, all + size, all + 2 * size, out, heads, length);

  // The weights are rounded to half.
  size_t wrong = 0;
  for (size_t row = 0; row < size / FEATURES; row++) {
    double expected[FEATURES];
    attend(expected, (int)(row % length), length, [&](size_t matrix, int index, int feature) {
      return (double)all[matrix * size + (row / length * length + index) * FEATURES + feature];
    });
    for (int i = 0; i < FEATURES; i++)
      wrong += !(fabs(out[row * FEATURES + i] - expected[i]) < 1e-3);
  }
  return verdict("attention", wrong);
}
