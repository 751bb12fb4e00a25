// Usage: wmma_product [ROWS [COLUMNS [DEPTH]]], in units of 128, 128 and 32
#include "wmma_product.h"
#include "example.h"

#include <vector>

template <typename T, typename Sum> static size_t count_wrong(int m, int n, int k) {
  // Small whole numbers, so that the product is exact in any order.
  size_t a_size = (size_t)m * k, b_size = (size_t)n * k, c_size = (size_t)m * n;
  std::vector<T> inputs(a_size + b_size);
  std::vector<Sum> product(c_size);
  for (size_t i = 0; i < inputs.size(); i++)
    inputs[i] = (T)(scattered(i) % 16);
  T *a = inputs.data(), *b = a + a_size;
  Sum *c = product.data();

#pragma omp target data map(to : a[ : a_size], b[ : b_size]) map(from : c[ : c_size]) \
    use_device_ptr(a, b, c)
  launch_wmma_product(a, b, c, m, n, k);

  size_t wrong = 0;
  for (size_t i = 0; i < c_size; i++) {
    Sum expected = 0;
    for (int step = 0; step < k; step++)
      expected += (Sum)a[i / n * k + step] * (Sum)b[i % n * k + step];
    wrong += c[i] != expected;
  }
  return wrong;
}

int main(int argc, char **argv) {
  int m = 128 * size_argument(argc, argv, 1, 1, 64), n = 128 * size_argument(argc, argv, 2, 2, 64);
  int k = 32 * size_argument(argc, argv, 3, 3, 256);
  return verdict("wmma_product",
                 count_wrong<half, float>(m, n, k) + count_wrong<double, double>(m, n, k));
}
