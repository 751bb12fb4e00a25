// Usage: layer_norm [ROWS [COLUMNS]]
#include "layer_norm.h"
#include "example.h"

static size_t check_row(const float *input, const float *gain, const float *bias,
                        const float *output, int columns) {
  double mean = 0, variance = 0;
  for (int i = 0; i < columns; i++)
    mean += input[i] / (double)columns;
  for (int i = 0; i < columns; i++)
    variance += (input[i] - mean) * (input[i] - mean) / columns;
  size_t wrong = 0;
  for (int i = 0; i < columns; i++) {
    double expected = (input[i] - mean) / sqrt(variance + LAYER_NORM_EPSILON) * gain[i] + bias[i];
    wrong += !(fabs(output[i] - expected) < 1e-4);
  }
  return wrong;
}

int main(int argc, char **argv) {
  int rows = size_argument(argc, argv, 1, 6, INT_MAX);
  int columns = size_argument(argc, argv, 2, 600, 4096);
  if (columns % 4 != 0) {
    fprintf(stderr, "%s: the columns must be a multiple of 4\n", argv[0]);
    return EXIT_FAILURE;
  }
  size_t size = (size_t)rows * columns;
  float *input = allocate(size, sizeof(float)), *output = allocate(size, sizeof(float));
  float *gain = allocate(columns, sizeof(float)), *bias = allocate(columns, sizeof(float));
  for (size_t i = 0; i < size; i++)
    input[i] = 3 + (float)scattered(i) / 100;
  for (int i = 0; i < columns; i++) {
    gain[i] = 1 + (float)scattered(size + i) / 2000;
    bias[i] = (float)scattered(2 * size + i) / 1000;
  }

#pragma omp target data map(to : input[ : size], gain[ : columns], bias[ : columns]) \
    map(from : output[ : size]) use_device_ptr(input, gain, bias, output)
  launch_layer_norm(input, gain, bias, output, rows, columns);

  size_t wrong = 0;
  for (size_t start = 0; start < size; start += columns)
    wrong += check_row(input + start, gain, bias, output + start, columns);
  free(input), free(output), free(gain), free(bias);
  return verdict("layer_norm", wrong);
}
