// Portable arithmetic on float and double.
#ifndef OMPWARP_ARCH_GENERIC_ARITHMETIC_H
#define OMPWARP_ARCH_GENERIC_ARITHMETIC_H

OMPW_INLINE ompw_bits ompw_arch_add(ompw_format format, ompw_bits a, ompw_bits b,
                                    ompw_round round) {
  return ompw_soft_fma(format, a, ompw_format_one(format), b, round);
}

OMPW_INLINE ompw_bits ompw_arch_mul(ompw_format format, ompw_bits a, ompw_bits b,
                                    ompw_round round) {
  // Adding a zero of the product's own sign changes nothing in any mode.
  return ompw_soft_fma(format, a, b, (a ^ b) & ompw_format_sign(format), round);
}

OMPW_INLINE ompw_bits ompw_arch_div(ompw_format format, ompw_bits a, ompw_bits b,
                                    ompw_round round) {
  return ompw_soft_divide(format, a, b, round);
}

OMPW_INLINE ompw_bits ompw_arch_fma(ompw_format format, ompw_bits a, ompw_bits b, ompw_bits c,
                                    ompw_round round) {
  return ompw_soft_fma(format, a, b, c, round);
}

OMPW_INLINE ompw_bits ompw_arch_rcp(ompw_format format, ompw_bits a, ompw_round round) {
  return ompw_arch_div(format, ompw_format_one(format), a, round);
}

OMPW_INLINE ompw_bits ompw_arch_sqrt(ompw_format format, ompw_bits a, ompw_round round) {
  return ompw_soft_sqrt(format, a, round);
}

// No float's result is so near a tie that two roundings in double matter. The tests try them all.
OMPW_INLINE float ompw_arch_rsqrt_nearest(float x) {
  const ompw_round round = OMPW_ROUND_NEAREST;
  ompw_bits wide = ompw_arch_convert(OMPW_F32, OMPW_F64, ompw_bits_of(x), round);
  wide = ompw_arch_rcp(OMPW_F64, ompw_arch_sqrt(OMPW_F64, wide, round), round);
  return ompw_as_float(ompw_arch_convert(OMPW_F64, OMPW_F32, wide, round));
}

OMPW_INLINE ompw_bits ompw_arch_extremum(ompw_format format, bool larger, ompw_bits a,
                                         ompw_bits b) {
  if (ompw_bits_nan(format, a) || ompw_bits_nan(format, b))
    return ompw_bits_nan(format, a) ? b : a;
  bool a_larger = ompw_bits_negative(format, a | b) ? a < b : a > b;
  return a_larger == larger ? a : b;
}

OMPW_INLINE float ompw_arch_saturate(float x) {
  return ompw_as_float(ompw_generic_saturate(OMPW_F32, ompw_bits_of(x)));
}

#endif
