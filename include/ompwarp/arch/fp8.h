// The contract for the 8-bit floating-point formats: E4M3, which has no infinity, and E5M2.
#ifndef OMPWARP_ARCH_FP8_H
#define OMPWARP_ARCH_FP8_H

#include "../detail/base.h"
#include "features.h"

// Rounds to nearest even. What is too large becomes the largest number if `saturates`, and
// otherwise infinity, or NaN in E4M3.
OMPW_INLINE unsigned ompw_generic_to_fp8(double x, int is_e5m2, int saturates) {
  int digits = is_e5m2 ? 2 : 3, least = is_e5m2 ? -14 : -6;
  unsigned largest = is_e5m2 ? 0x7b : 0x7e, sign = __builtin_signbit(x) ? 0x80 : 0;
  if (__builtin_isnan(x))
    return 0x7f;
  double size = __builtin_fabs(x) < 0x1p17 ? __builtin_fabs(x) : 0x1p17;
  int exponent = (int)(__builtin_bit_cast(unsigned long long, size) >> 52) - 1023;
  exponent = exponent < least ? least : exponent;
  double scale = __builtin_bit_cast(double, (unsigned long long)(1023 + digits - exponent) << 52);
  // The sum is rounded to an integer, which its low bits hold.
  unsigned units = (unsigned)__builtin_bit_cast(unsigned long long, size *scale + 0x1p52);
  unsigned code = ((unsigned)(exponent - least) << digits) + units;
  return sign | (code <= largest ? code : largest + !saturates);
}

// Two floats, saturated, with the first in the low byte.
OMPW_INLINE unsigned short ompw_arch_to_fp8x2(float low, float high, int is_e5m2);
// The bits of two halves, which hold every such value.
OMPW_INLINE unsigned ompw_arch_from_fp8x2(unsigned short pair, int is_e5m2);

#if defined(OMPW_ARCH_NVPTX) && OMPW_PTX_HAS_FP8
#include "nvptx/fp8.h"
#else
OMPW_INLINE unsigned short ompw_arch_to_fp8x2(float low, float high, int is_e5m2) {
  return (unsigned short)(ompw_generic_to_fp8(low, is_e5m2, 1) |
                          ompw_generic_to_fp8(high, is_e5m2, 1) << 8);
}

OMPW_INLINE unsigned ompw_generic_from_fp8(unsigned code, int is_e5m2) {
  unsigned size = code & 0x7f, sign = (code & 0x80) << 8;
  if (is_e5m2)
    return size > 0x7c ? 0x7fff : sign | size << 8;
  if (size == 0x7f)
    return 0x7fff;
  if (size >= 8 || size == 0)
    return sign | (size ? (size + 64) << 7 : 0);
  unsigned shift = size < 2 ? 3 : size < 4 ? 2 : 1; // a subnormal number is normal as a half
  return sign | ((size << shift) + 64 - 8 * shift) << 7;
}

OMPW_INLINE unsigned ompw_arch_from_fp8x2(unsigned short pair, int is_e5m2) {
  return ompw_generic_from_fp8(pair & 0xff, is_e5m2) | ompw_generic_from_fp8(pair >> 8, is_e5m2)
                                                           << 16;
}
#endif

#endif
