// The example's double product, as a symbol that caller.f90 can call.
#include "../../examples/double_product.h"

void double_product(const double *a, const double *b, double *c, int m, int n, int k) {
  launch_double_product(a, b, c, m, n, k);
}
