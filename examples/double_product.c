// Usage: double_product [ROWS [COLUMNS [DEPTH]]], in units of 128, 128 and 16
#include "double_product.h"
#include "example.h"

int main(int argc, char **argv) {
  int m = SIDE * size_argument(argc, argv, 1, 1, 64),
      n = SIDE * size_argument(argc, argv, 2, 2, 64);
  int k = 16 * size_argument(argc, argv, 3, 9, 512);
  size_t a_size = (size_t)m * k, b_size = (size_t)n * k, c_size = (size_t)m * n;
  double *a = allocate(a_size, sizeof *a), *b = allocate(b_size, sizeof *b),
         *c = allocate(c_size, sizeof *c);
  // Whole numbers, so that the sums are exact in any order.
  for (size_t i = 0; i < a_size + b_size; i++)
    *(i < a_size ? &a[i] : &b[i - a_size]) = scattered(i) * 101;

#pragma omp target data map(to : a[ : a_size], b[ : b_size]) map(from : c[ : c_size]) \
    use_device_ptr(a, b, c)
  {
    double_plan plan = plan_double_product(a, b, c, m, n, k);
    launch_double_product(plan);
    free_double_plan(plan);
  }

  size_t wrong = 0;
  for (size_t i = 0; i < c_size; i++) {
    double expected = 0;
    for (int step = 0; step < k; step++)
      expected += a[i / n * k + step] * b[i % n * k + step];
    wrong += c[i] != expected;
  }
  free(a), free(b), free(c);
  return verdict("double_product", wrong);
}
