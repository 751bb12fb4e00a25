// The error bounds of the approximate functions: for float and double those of the CUDA C++
// Programming Guide, and one unit in the last place for half and bfloat16.
#ifndef OMPWARP_TEST_SCALAR_BOUNDS_H
#define OMPWARP_TEST_SCALAR_BOUNDS_H

#include "../../record/report.h"

#include <float.h>
#include <math.h>

static long double decode(const value_type *type, uint64_t bits) {
  int fraction = fraction_bits(type), bias = (1 << (type->exponent_bits - 1)) - 1;
  uint64_t magnitude = bits & low_bits(type->width - 1);
  int biased = (int)(magnitude >> fraction);
  uint64_t significand = (magnitude & low_bits(fraction)) | (uint64_t)(biased != 0) << fraction;
  long double value = ldexpl(significand, (biased ? biased : 1) - bias - fraction);
  if (magnitude >= infinity_bits(type))
    value = magnitude == infinity_bits(type) ? INFINITY : NAN;
  return bits >> (type->width - 1) & 1 ? -value : value;
}

// The spacing of the type's values around x.
static long double unit_at(const value_type *type, long double x) {
  int lowest = 2 - (1 << (type->exponent_bits - 1));
  return ldexpl(1, (x == 0 || ilogbl(x) < lowest ? lowest : ilogbl(x)) - fraction_bits(type));
}

// A result may be `units` from the correctly rounded one, plus an absolute error.
typedef struct bound {
  long double exact, units, absolute;
} bound;

static bound logarithm_bound(long double x, long double exact, double near_one, int units) {
  return x >= 0.5 && x <= 2 ? (bound){exact, 0, exp2(near_one)} : (bound){exact, units, 0};
}

static bound float_bound(int number, long double x, long double y) {
  const double pi = acos(-1), sine_error = exp2(-21.41), cosine_error = exp2(-21.19);
  const double unbounded = fabsl(x) <= pi ? 0 : INFINITY;
  switch (number) {
  case FUNCTION_expf:
    return (bound){expl(x), 2 + floorl(fminl(fabsl(1.173 * x), 200)), 0};
  case FUNCTION_exp10f:
    return (bound){powl(10, x), 2 + floorl(fminl(fabsl(2.97 * x), 200)), 0};
  case FUNCTION_logf:
    return logarithm_bound(x, logl(x), -21.41, 3);
  case FUNCTION_log2f:
    return logarithm_bound(x, log2l(x), -22, 2);
  case FUNCTION_log10f:
    return logarithm_bound(x, log10l(x), -24, 3);
  case FUNCTION_sinf:
    return (bound){sinl(x), 0, sine_error + unbounded};
  case FUNCTION_cosf:
    return (bound){cosl(x), 0, cosine_error + unbounded};
  case FUNCTION_tanf: { // the guide derives this from sinf / cosf
    long double room = fabsl(cosl(x)) - cosine_error;
    long double error = (sine_error + cosine_error * fabsl(tanl(x))) / room;
    return (bound){tanl(x), 2, room > 0 ? error + unbounded : INFINITY};
  }
  case FUNCTION_powf: { // and this from exp2f(y * log2f(x))
    long double power = y * log2l(x), exact = exp2l(power);
    long double error = fabsl(y) * 0x1p-22 + fabsl(power) * 3 * FLT_EPSILON;
    return (bound){exact, 2, error < 1 ? exact * error : __builtin_isfinite(error) ? INFINITY : 0};
  }
  case FUNCTION_tanhf:
    return (bound){tanhl(x), 0, fabsl(tanhl(x)) * 0x1p-11};
  case FUNCTION_fdividef:
    if (fabsl(y) > 0x1p126)
      return (bound){x * 0, 0, 0};
    return (bound){x / y, 2, y != 0 && fabsl(y) < 0x1p-126 ? INFINITY : 0};
  default:
    return (bound){1 / sqrtl(x), number == FUNCTION_rsqrtf ? 2 : 1, 0};
  }
}

static long double ten_to(long double x) { return powl(10, x); }

static bound half_bound(int number, long double x) {
  static const struct {
    const char *name;
    long double (*exact)(long double);
  } table[] = {{"exp_", expl}, {"exp2_", exp2l}, {"exp10_", ten_to},
               {"log_", logl}, {"log2_", log2l}, {"log10_", log10l},
               {"sin_", sinl}, {"cos_", cosl},   {"tanh_", tanhl}};
  int i = 0;
  while (!strstr(functions[number].name, table[i].name))
    ++i;
  return (bound){table[i].exact(x), 0.5, 0};
}

static bool within(const value_type *type, bound allowed, long double result) {
  if (allowed.absolute == INFINITY && __builtin_isfinite(allowed.exact))
    return true;
  if (__builtin_isnan(allowed.exact) || __builtin_isnan(result))
    return __builtin_isnan(allowed.exact) && __builtin_isnan(result);
  // Infinity counts as the value after the largest finite one.
  long double limit = ldexpl(1, 1 << (type->exponent_bits - 1));
  long double exact = fmaxl(-limit, fminl(allowed.exact, limit));
  long double error = fabsl(fmaxl(-limit, fminl(result, limit)) - exact);
  return error <= (allowed.units + 0.5) * unit_at(type, exact) + allowed.absolute;
}

static bool is_within_bound(int number, int index) {
  const value_type *type = functions[number].result;
  for (int shift = 0; shift < type->count * type->width; shift += type->width) {
    long double x = decode(type, inputs[index].of[0] >> shift);
    bound allowed = type->width == 16 ? half_bound(number, x)
                                      : float_bound(number, x, decode(type, inputs[index].of[1]));
    if (!within(type, allowed, decode(type, results[index] >> shift)))
      return false;
  }
  return true;
}

#endif
