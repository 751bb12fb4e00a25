// Portable approximations. They work in double and round that to nearest, so the processor's
// rounding mode moves no more than bits that are then discarded.
#ifndef OMPWARP_ARCH_GENERIC_APPROX_H
#define OMPWARP_ARCH_GENERIC_APPROX_H

OMPW_INLINE float ompw_generic_nearest_float(double x) {
  return ompw_as_float(ompw_arch_convert(OMPW_F64, OMPW_F32, ompw_bits_of(x), OMPW_ROUND_NEAREST));
}

OMPW_INLINE float ompw_arch_exp2(float x) { return ompw_generic_nearest_float(__builtin_exp2(x)); }
OMPW_INLINE float ompw_arch_log2(float x) {
  return x == 1 ? 0 : ompw_generic_nearest_float(__builtin_log2(x)); // never -0
}
OMPW_INLINE float ompw_arch_sin(float x) { return ompw_generic_nearest_float(__builtin_sin(x)); }
OMPW_INLINE float ompw_arch_cos(float x) { return ompw_generic_nearest_float(__builtin_cos(x)); }

OMPW_INLINE float ompw_arch_divide(float a, float b) {
  if (__builtin_isgreater(__builtin_fabsf(b), 0x1p126F))
    return a * __builtin_copysignf(0, b);
  return ompw_as_float(
      ompw_arch_div(OMPW_F32, ompw_bits_of(a), ompw_bits_of(b), OMPW_ROUND_NEAREST));
}

OMPW_INLINE float ompw_arch_rsqrtf(float x) { return ompw_arch_rsqrt_nearest(x); }

// The first estimate y may be 1.5 units off. With e = 1 - x y^2, y + y e / 2 is within one.
OMPW_INLINE double ompw_arch_rsqrt(double x) {
  const ompw_format format = OMPW_F64;
  const ompw_round round = OMPW_ROUND_NEAREST;
  ompw_bits sign = ompw_format_sign(format), a = ompw_bits_of(x);
  ompw_bits y = ompw_arch_rcp(format, ompw_arch_sqrt(format, a, round), round);
  ompw_bits root = ompw_arch_mul(format, a, y, round);
  ompw_bits root_rest = ompw_arch_fma(format, a, y, root ^ sign, round);
  ompw_bits e = ompw_arch_fma(format, root ^ sign, y, ompw_format_one(format), round);
  e = ompw_arch_fma(format, root_rest ^ sign, y, e, round);
  if (ompw_bits_nan(format, e)) // x is 0, infinite or negative
    return ompw_as_double(y);
  return ompw_as_double(ompw_arch_fma(format, ompw_bits_of(ompw_as_double(y) / 2), e, y, round));
}

// tanh |x| = (p - 1) / (p + 1) for p = e^2|x|, which cancels near 0 and overflows far from it.
OMPW_INLINE float ompw_generic_tanh(float x) {
  const float same_below = 0x1p-6F, one_above = 10, two_log2_e = 0x1.715476p1F;
  const ompw_round round = OMPW_ROUND_NEAREST;
  float size = __builtin_fabsf(x);
  ompw_bits power = ompw_bits_of(ompw_arch_exp2(
      ompw_as_float(ompw_arch_mul(OMPW_F32, ompw_bits_of(size), ompw_bits_of(two_log2_e), round))));
  float ratio =
      ompw_arch_divide(ompw_as_float(ompw_arch_add(OMPW_F32, power, ompw_bits_of(-1.0F), round)),
                       ompw_as_float(ompw_arch_add(OMPW_F32, power, ompw_bits_of(1.0F), round)));
  return size < same_below ? x : __builtin_copysignf(size > one_above ? 1 : ratio, x);
}

OMPW_INLINE float ompw_arch_tanh(float x) { return ompw_generic_tanh(x); }

#endif
