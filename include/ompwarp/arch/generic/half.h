// Portable half and bfloat16, by way of float. It has more than twice their precision, so that
// rounding a sum, product, quotient or root twice gives the same as rounding it once.
#ifndef OMPWARP_ARCH_GENERIC_HALF_H
#define OMPWARP_ARCH_GENERIC_HALF_H

OMPW_INLINE ompw_bits ompw_generic_float_binary(ompw_half_op op, float a, float b) {
  ompw_bits x = ompw_bits_of(a), y = ompw_bits_of(op == OMPW_HALF_SUB ? -b : b);
  if (op == OMPW_HALF_ADD || op == OMPW_HALF_SUB)
    return ompw_arch_add(OMPW_F32, x, y, OMPW_ROUND_NEAREST);
  if (op == OMPW_HALF_MUL)
    return ompw_arch_mul(OMPW_F32, x, y, OMPW_ROUND_NEAREST);
  if (op == OMPW_HALF_DIV)
    return ompw_arch_div(OMPW_F32, x, y, OMPW_ROUND_NEAREST);
  if ((op == OMPW_HALF_MIN_NAN || op == OMPW_HALF_MAX_NAN) && __builtin_isunordered(a, b))
    return ompw_format_nan(OMPW_F32);
  return ompw_arch_extremum(OMPW_F32, op == OMPW_HALF_MAX || op == OMPW_HALF_MAX_NAN, x, y);
}

OMPW_INLINE unsigned ompw_generic_half_binary(ompw_format format, ompw_half_op op, unsigned a,
                                              unsigned b) {
  float x = ompw_half_widen(format, a), y = ompw_half_widen(format, b);
  return ompw_half_narrow(format, ompw_as_float(ompw_generic_float_binary(op, x, y)));
}

OMPW_INLINE unsigned ompw_generic_half_clamp(ompw_format format, ompw_clamp clamp, unsigned x) {
  if (clamp == OMPW_CLAMP_UNIT)
    return (unsigned)ompw_generic_saturate(format, x);
  bool below = ompw_bits_negative(format, x) && !ompw_bits_nan(format, x);
  return clamp == OMPW_CLAMP_RELU && below ? 0 : x;
}

// Here two roundings to nearest could differ from one. Taking whichever neighbouring float is odd
// keeps an inexact result off the ties of the second rounding.
OMPW_INLINE unsigned ompw_generic_half_fma(ompw_format format, ompw_clamp clamp, unsigned a,
                                           unsigned b, unsigned c) {
  ompw_bits x = ompw_bits_of(ompw_half_widen(format, a));
  ompw_bits y = ompw_bits_of(ompw_half_widen(format, b));
  ompw_bits z = ompw_bits_of(ompw_half_widen(format, c));
  ompw_bits down = ompw_arch_fma(OMPW_F32, x, y, z, OMPW_ROUND_DOWN);
  ompw_bits up = ompw_arch_fma(OMPW_F32, x, y, z, OMPW_ROUND_UP);
  unsigned result = ompw_half_narrow(format, ompw_as_float(down & 1 ? down : up));
  return ompw_generic_half_clamp(format, clamp, result);
}

OMPW_INLINE unsigned ompw_generic_half_root(ompw_format format, ompw_half_root root, unsigned a) {
  ompw_bits x = ompw_bits_of(ompw_half_widen(format, a));
  if (root != OMPW_HALF_RCP)
    x = ompw_arch_sqrt(OMPW_F32, x, OMPW_ROUND_NEAREST);
  if (root != OMPW_HALF_SQRT)
    x = ompw_arch_rcp(OMPW_F32, x, OMPW_ROUND_NEAREST);
  return ompw_half_narrow(format, ompw_as_float(x));
}

OMPW_INLINE unsigned ompw_generic_pair_binary(ompw_format format, ompw_half_op op, unsigned a,
                                              unsigned b) {
  return ompw_pair_of(ompw_arch_half_binary(format, op, ompw_pair_low(a), ompw_pair_low(b)),
                      ompw_arch_half_binary(format, op, ompw_pair_high(a), ompw_pair_high(b)));
}

OMPW_INLINE unsigned ompw_generic_pair_fma(ompw_format format, ompw_clamp clamp, unsigned a,
                                           unsigned b, unsigned c) {
  return ompw_pair_of(
      ompw_arch_half_fma(format, clamp, ompw_pair_low(a), ompw_pair_low(b), ompw_pair_low(c)),
      ompw_arch_half_fma(format, clamp, ompw_pair_high(a), ompw_pair_high(b), ompw_pair_high(c)));
}

OMPW_INLINE unsigned ompw_generic_pair_compare(ompw_format format, int relation, unsigned a,
                                               unsigned b) {
  bool low = ompw_half_compare(format, relation, ompw_pair_low(a), ompw_pair_low(b));
  bool high = ompw_half_compare(format, relation, ompw_pair_high(a), ompw_pair_high(b));
  return ompw_pair_of(low ? 0xffff : 0, high ? 0xffff : 0);
}

OMPW_INLINE unsigned ompw_generic_pair_narrow(ompw_format format, float low, float high) {
  return ompw_pair_of(ompw_half_narrow(format, low), ompw_half_narrow(format, high));
}

OMPW_INLINE unsigned ompw_arch_half_binary(ompw_format format, ompw_half_op op, unsigned a,
                                           unsigned b) {
  return ompw_generic_half_binary(format, op, a, b);
}
OMPW_INLINE unsigned ompw_arch_pair_binary(ompw_format format, ompw_half_op op, unsigned a,
                                           unsigned b) {
  return ompw_generic_pair_binary(format, op, a, b);
}
OMPW_INLINE unsigned ompw_arch_half_fma(ompw_format format, ompw_clamp clamp, unsigned a,
                                        unsigned b, unsigned c) {
  return ompw_generic_half_fma(format, clamp, a, b, c);
}
OMPW_INLINE unsigned ompw_arch_pair_fma(ompw_format format, ompw_clamp clamp, unsigned a,
                                        unsigned b, unsigned c) {
  return ompw_generic_pair_fma(format, clamp, a, b, c);
}
OMPW_INLINE unsigned ompw_arch_half_root(ompw_format format, ompw_half_root root, unsigned a) {
  return ompw_generic_half_root(format, root, a);
}
OMPW_INLINE unsigned ompw_arch_pair_compare(ompw_format format, int relation, unsigned a,
                                            unsigned b) {
  return ompw_generic_pair_compare(format, relation, a, b);
}
OMPW_INLINE unsigned ompw_arch_pair_narrow(ompw_format format, float low, float high) {
  return ompw_generic_pair_narrow(format, low, high);
}

#endif
