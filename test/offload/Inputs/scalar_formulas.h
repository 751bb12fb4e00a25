// Independent formulas for the portable code: loops over single bits and lanes, and the host's own
// floating-point unit in the matching rounding mode.
#ifndef OMPWARP_TEST_SCALAR_FORMULAS_H
#define OMPWARP_TEST_SCALAR_FORMULAS_H

#include "../../record/report.h"

#include <fenv.h>
#include <math.h>

// In the order of the lists: rn, rz, ru, rd.
static const int host_roundings[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
enum { ROUNDINGS = 4 };

static uint32_t walk_to_set_bit(uint64_t mask, int width, uint32_t base, int offset) {
  long long left = offset < 0 ? -(long long)offset : offset;
  for (uint32_t i = base; i < (uint32_t)width; i += offset < 0 ? -1U : 1U) {
    if (mask >> i & 1 && --left <= 0)
      return i;
    if (offset == 0)
      break;
  }
  return UINT32_MAX;
}

static uint64_t copy_bits(uint64_t to, uint64_t to_start, uint64_t from, uint64_t from_start,
                          uint64_t count, uint64_t width) {
  to_start %= width, from_start %= width, count %= width;
  for (uint64_t i = 0; i < count && to_start + i < width && from_start + i < width; ++i)
    to = (to & ~(1ULL << (to_start + i))) | (from >> (from_start + i) & 1) << (to_start + i);
  return to;
}

static uint64_t hip_formula(int number, const uint64_t *x) {
  switch (number) {
  case FUNCTION_lastbit_u32_u64:
    return walk_to_set_bit(x[0], 64, 0, 1);
  case FUNCTION_fns32:
  case FUNCTION_fns64:
    return walk_to_set_bit(x[0], number == FUNCTION_fns32 ? 32 : 64, (uint32_t)x[1], (int)x[2]);
  case FUNCTION_bitextract_u32:
  case FUNCTION_bitextract_u64:
    return copy_bits(0, 0, x[0], x[1], x[2], number == FUNCTION_bitextract_u32 ? 32 : 64);
  default:
    return copy_bits(x[0], x[2], x[1], 0, x[3], number == FUNCTION_bitinsert_u32 ? 32 : 64);
  }
}

// Volatile values keep each operation between the two changes of the rounding mode.
#define ON_HOST_UNIT(name, Result, Argument, expression)                                 \
  if (number >= FUNCTION_##name##_rn && number <= FUNCTION_##name##_rd) {                \
    volatile ompw_##Argument a = ARGUMENT(Argument, x[0]), b = ARGUMENT(Argument, x[1]), \
                             c = ARGUMENT(Argument, x[2]);                               \
    (void)b, (void)c;                                                                    \
    fesetround(host_roundings[number - FUNCTION_##name##_rn]);                           \
    volatile ompw_##Result result = (ompw_##Result)(expression);                         \
    fesetround(FE_TONEAREST);                                                            \
    *expected = BIT_CAST(word_##Result, (ompw_##Result)result);                          \
    return true;                                                                         \
  }
#define ARITHMETIC_ON_HOST_UNIT(letter, T, fused, root) \
  ON_HOST_UNIT(letter##add, T, T, a + b)                \
  ON_HOST_UNIT(letter##sub, T, T, a - b)                \
  ON_HOST_UNIT(letter##mul, T, T, (a) * (b))            \
  ON_HOST_UNIT(letter##div, T, T, a / b)                \
  ON_HOST_UNIT(letter##rcp, T, T, 1 / a)                \
  ON_HOST_UNIT(letter##sqrt, T, T, root(a))             \
  ON_HOST_UNIT(fused, T, T, fused(a, b, c))

static bool rounding_formula(int number, const uint64_t *x, uint64_t *expected) {
  ARITHMETIC_ON_HOST_UNIT(f, f32, fmaf, sqrtf)
  ARITHMETIC_ON_HOST_UNIT(d, f64, fma, sqrt)
  ON_HOST_UNIT(double2float, f32, f64, a)
  ON_HOST_UNIT(int2float, f32, i32, a)
  ON_HOST_UNIT(ll2float, f32, i64, a)
  ON_HOST_UNIT(ll2double, f64, i64, a)
  ON_HOST_UNIT(float2int, i32, f32,
               __builtin_isnan(a) ? 0 : fmin(fmax(rintf(a), INT32_MIN), INT32_MAX))
  ON_HOST_UNIT(double2uint, u32, f64,
               __builtin_isnan(a) ? 0x1p31 : fmin(fmax(rint(a), 0), UINT32_MAX))
  return false;
}

static int limited(int x, int lowest, int highest) {
  return x < lowest ? lowest : x > highest ? highest : x;
}

#define LANE_BY_LANE(name, is_signed, expression)                               \
  if (number == FUNCTION_v##name##2 || number == FUNCTION_v##name##4) {         \
    int width = number == FUNCTION_v##name##2 ? 16 : 8, all = (1 << width) - 1; \
    int lowest = (is_signed) ? -(1 << (width - 1)) : 0, highest = lowest + all; \
    *expected = 0;                                                              \
    for (int shift = 0; shift < 32; shift += width) {                           \
      int a = (int)(((x[0] >> shift) - lowest) & all) + lowest;                 \
      int b = (int)(((x[1] >> shift) - lowest) & all) + lowest;                 \
      (void)b, (void)highest;                                                   \
      *expected |= (uint64_t)((expression) & all) << shift;                     \
    }                                                                           \
    return true;                                                                \
  }
#define LANES_BY_SIGN(sign, is_signed)                                   \
  LANE_BY_LANE(add##sign##s, is_signed, limited(a + b, lowest, highest)) \
  LANE_BY_LANE(sub##sign##s, is_signed, limited(a - b, lowest, highest)) \
  LANE_BY_LANE(absdiff##sign, is_signed, a > b ? a - b : b - a)          \
  LANE_BY_LANE(avg##sign, is_signed, (a + b + (a + b < 0 ? -1 : 1)) / 2) \
  LANE_BY_LANE(max##sign, is_signed, a > b ? a : b)                      \
  LANE_BY_LANE(cmplt##sign, is_signed, -(a < b))                         \
  LANE_BY_LANE(setge##sign, is_signed, a >= b)

static bool packed_formula(int number, const uint64_t *x, uint64_t *expected) {
  LANES_BY_SIGN(s, true)
  LANES_BY_SIGN(u, false)
  LANE_BY_LANE(add, false, a + b)
  LANE_BY_LANE(sub, false, a - b)
  LANE_BY_LANE(cmpeq, false, -(a == b))
  LANE_BY_LANE(absss, true, limited(a < 0 ? -a : a, 0, highest))
  return false;
}

// Whether there is a formula for this function.
static bool formula(int number, const uint64_t *x, uint64_t *expected) {
  if (family_of(number) != FAMILY_HIP_BITS)
    return rounding_formula(number, x, expected) || packed_formula(number, x, expected);
  *expected = hip_formula(number, x);
  return true;
}

#endif
