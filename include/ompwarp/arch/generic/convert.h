// Portable conversions.
#ifndef OMPWARP_ARCH_GENERIC_CONVERT_H
#define OMPWARP_ARCH_GENERIC_CONVERT_H

OMPW_INLINE ompw_bits ompw_arch_convert(ompw_format from, ompw_format to, ompw_bits x,
                                        ompw_round round) {
  return ompw_generic_convert(from, to, x, round);
}

OMPW_INLINE unsigned long long ompw_arch_to_integer(ompw_format from, ompw_integer to, ompw_bits x,
                                                    ompw_round round) {
  return ompw_soft_to_integer(from, to, x, round);
}

OMPW_INLINE ompw_bits ompw_arch_from_integer(ompw_integer from, ompw_format to,
                                             unsigned long long x, ompw_round round) {
  return ompw_soft_from_integer(from, to, x, round);
}

OMPW_INLINE float ompw_arch_integral(float x, ompw_round round) {
  return ompw_as_float(ompw_soft_integral(OMPW_F32, ompw_bits_of(x), round));
}

#endif
