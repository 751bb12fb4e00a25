// Usage: hopper_product [ROWS [COLUMNS [DEPTH [PAIRS_OF_BLOCKS]]]]
#include "hopper_product.h"
#include "example.h"

int main(int argc, char **argv) {
  enum { LARGEST = 1 << 14 };
  int m = size_argument(argc, argv, 1, 200, LARGEST),
      n = size_argument(argc, argv, 2, 264, LARGEST);
  int k = size_argument(argc, argv, 3, 136, LARGEST),
      pairs = size_argument(argc, argv, 4, 1, LARGEST);
  size_t a_size = (size_t)m * k, b_size = (size_t)n * k, c_size = (size_t)m * n;
  ompw_bfloat16 *a = allocate(a_size, sizeof *a), *b = allocate(b_size, sizeof *b);
  ompw_bfloat16 *c = allocate(c_size, sizeof *c);
  // Small whole numbers, so that the sums are exact in any order.
  for (size_t i = 0; i < a_size + b_size; i++)
    *(i < a_size ? &a[i] : &b[i - a_size]) = (ompw_bfloat16)(float)(scattered(i) % 4);

#pragma omp target data map(to : a[ : a_size], b[ : b_size]) map(from : c[ : c_size]) \
    use_device_ptr(a, b, c)
  {
    hopper_plan plan = plan_hopper_product(a, b, c, m, n, k, 2 * pairs);
    launch_hopper_product(plan);
    free_hopper_plan(plan);
  }

  size_t wrong = 0;
  for (size_t i = 0; i < c_size; i++) {
    float expected = 0;
    for (int step = 0; step < k; step++)
      expected += (float)a[i / n * k + step] * (float)b[i % n * k + step];
    wrong += (float)c[i] != (float)(ompw_bfloat16)expected;
  }
  free(a), free(b), free(c);
  return verdict("hopper_product", wrong);
}
