// The example's double product, as symbols that caller.f90 can call.
#include "../../examples/double_product.h"

static double_plan plan;

void plan_product(const double *a, const double *b, double *c, int m, int n, int k) {
  plan = plan_double_product(a, b, c, m, n, k);
}

void run_product(void) { launch_double_product(plan); }
