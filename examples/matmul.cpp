// Usage: matmul [ROWS [COLUMNS [DEPTH]]]
#include "matmul.h"
#include "example.h"

#include <vector>

int main(int argc, char **argv) {
  constexpr int LARGEST = 1 << 14;
  int rows = size_argument(argc, argv, 1, 40, LARGEST);
  int columns = size_argument(argc, argv, 2, 23, LARGEST);
  int depth = size_argument(argc, argv, 3, 37, LARGEST);

  // Small whole numbers, so that the product is exact in any order.
  size_t a_size = (size_t)rows * depth, b_size = (size_t)depth * columns;
  size_t c_size = (size_t)rows * columns;
  std::vector<float> inputs(a_size + b_size), product(c_size);
  for (size_t i = 0; i < inputs.size(); i++)
    inputs[i] = (float)(scattered(i) % 16);
  float *a = inputs.data(), *b = a + a_size, *c = product.data();

#pragma omp target data map(to : a[ : a_size], b[ : b_size]) map(from : c[ : c_size]) \
    use_device_ptr(a, b, c)
  launch_matmul(a, b, c, rows, columns, depth);

  size_t wrong = 0;
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++) {
      float expected = 0;
      for (int k = 0; k < depth; k++)
        expected += a[row * depth + k] * b[k * columns + column];
      wrong += c[row * columns + column] != expected;
    }
  return verdict("matmul", wrong);
}
