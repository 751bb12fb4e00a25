// The functions that CUDA's math library has and C's lacks. The host's are checked against known
// values and their definitions; a GPU's, which are its vendor's, against the host's.
//
// RUN: %cc %s -o %t
// RUN: %run %t
#include <ompwarp/spellings/scalar.h>

#include <float.h>

#include "test.h"

enum { POINTS = 256, FUNCTIONS = 13 };

// The largest of CUDA's bounds for these is 8 units in the last place.
#define CHECK_NEAR(actual, expected, epsilon) \
  CHECK((actual) == (expected) || fabs((actual) - (expected)) <= 8 * (epsilon) * fabs(expected))

// Each function on a probability, or on a value from -4 to 28.
#define EVALUATE(T, f, out, p)                                                                \
  do {                                                                                        \
    T x = 32 * (p) - 4;                                                                       \
    T values[FUNCTIONS] = {sinpi##f(x),           cospi##f(x),         rcbrt##f(x),           \
                           erfcx##f(x),           erfinv##f(-(p)),     erfcinv##f(2 * (p)),   \
                           normcdf##f(-x / 4),    normcdfinv##f(p),    rhypot##f(x, p),       \
                           norm3d##f(x, p, 2),    rnorm3d##f(x, p, 2), norm4d##f(x, p, 2, x), \
                           rnorm4d##f(x, p, 2, x)};                                           \
    for (int k = 0; k < FUNCTIONS; ++k)                                                       \
      (out)[k] = values[k];                                                                   \
  } while (0)

typedef struct row {
  double doubles[FUNCTIONS];
  float floats[FUNCTIONS];
} row;

static void evaluate(row *out, int i) {
  float p = (float)(test_random(i) >> 48 | 1) / 65536;
  EVALUATE(double, , out->doubles, (double)p);
  EVALUATE(float, f, out->floats, p);
}

static void check_known_values(double one) {
  double sine, cosine;
  sincospi(0x1p51 + one / 2, &sine, &cosine);
  CHECK(sine == 1 && cosine == 0);
  float sine_f, cosine_f;
  sincospif(-3 * (float)one, &sine_f, &cosine_f);
  CHECK(sine_f == 0 && cosine_f == -1);
  CHECK_NEAR(sinpi(one / 6), 0.5, DBL_EPSILON);
  CHECK_NEAR(rcbrt(-8 * one), -0.5, DBL_EPSILON);
  CHECK_NEAR(rhypot(3e200 * one, 4e200), 0.2e-200, DBL_EPSILON);
  CHECK_NEAR(norm3d(2 * one, 3, 6), 7.0, DBL_EPSILON);
  CHECK_NEAR(rnorm4d(one, 1, 1, -1), 0.5, DBL_EPSILON);
  CHECK_NEAR(normcdfinv(0.975 * one), 1.959963984540054, DBL_EPSILON);
  CHECK_NEAR(normcdf(-one), 0.15865525393145705, DBL_EPSILON);
  CHECK_NEAR(erfcx(one), exp(one) * erfc(one), DBL_EPSILON);
  CHECK_NEAR(erfinv(erf(1e-9 * one)), 1e-9, DBL_EPSILON);
  CHECK_NEAR(erfcinv(erfc(25 * one)), 25.0, DBL_EPSILON);
  CHECK(erfinv(-one) == -INFINITY && erfcinv(0 * one) == INFINITY && isnan(erfinv(2 * one)));
}

int main(int argc, char **argv) {
  (void)argv;
  check_known_values(argc);
#pragma omp target
  check_known_values(argc);

  static row device[POINTS];
#pragma omp target teams distribute parallel for map(from : device)
  for (int i = 0; i < POINTS; ++i)
    evaluate(&device[i], i);
  for (int i = 0; i < POINTS; ++i) {
    row host;
    evaluate(&host, i);
    for (int k = 0; k < FUNCTIONS; ++k) {
      CHECK_NEAR(device[i].doubles[k], host.doubles[k], DBL_EPSILON);
      CHECK_NEAR(device[i].floats[k], host.doubles[k], FLT_EPSILON);
    }
  }
  return test_finish();
}
