// IEEE 754 arithmetic in a chosen rounding mode, whatever mode the processor is in.
#ifndef OMPWARP_ARCH_GENERIC_SOFT_ARITHMETIC_H
#define OMPWARP_ARCH_GENERIC_SOFT_ARITHMETIC_H

#include "soft_round.h"

__extension__ typedef unsigned __int128 ompw_soft_wide;

// A value that is not zero, with a significand of exactly 53 bits in any format.
OMPW_INLINE ompw_soft_value ompw_soft_normalize(ompw_format format, ompw_bits x) {
  ompw_soft_value value = ompw_soft_unpack(format, x);
  int shift = __builtin_clzll(value.significand) - (64 - 53);
  value.significand <<= shift;
  value.exponent -= shift;
  return value;
}

// Shifts right, and makes the result odd if a bit was lost, so that rounding still sees it.
OMPW_INLINE ompw_soft_wide ompw_soft_shift_sticky(ompw_soft_wide x, int count) {
  if (count >= 128)
    return x != 0;
  return x >> count | (x >> count << count != x);
}

// The sum of two opposite values.
OMPW_INLINE ompw_bits ompw_soft_cancelled(ompw_format format, ompw_round round) {
  return round == OMPW_ROUND_DOWN ? ompw_format_sign(format) : 0;
}

// a * b + c for finite values, of which only c may be zero.
OMPW_INLINE ompw_bits ompw_soft_finite_fma(ompw_format format, ompw_bits a, ompw_bits b,
                                           ompw_bits c, ompw_round round) {
  // Both terms start at bit 124 or 125. The zeros below them keep a cancelling difference exact.
  const int product_shift = 20, addend_shift = 72;
  bool negative = ompw_bits_negative(format, a ^ b);
  ompw_soft_value x = ompw_soft_normalize(format, a), y = ompw_soft_normalize(format, b);
  ompw_soft_wide sum = (ompw_soft_wide)x.significand * y.significand << product_shift;
  int exponent = x.exponent + y.exponent - product_shift;

  if (!ompw_bits_zero(format, c)) {
    ompw_soft_value z = ompw_soft_normalize(format, c);
    ompw_soft_wide addend = (ompw_soft_wide)z.significand << addend_shift;
    int gap = z.exponent - addend_shift - exponent;
    if (gap > 0) {
      sum = ompw_soft_shift_sticky(sum, gap);
      exponent += gap;
    } else {
      addend = ompw_soft_shift_sticky(addend, -gap);
    }
    if (ompw_bits_negative(format, c) == negative) {
      sum += addend;
    } else if (sum == addend) {
      return ompw_soft_cancelled(format, round);
    } else {
      negative ^= addend > sum;
      sum = addend > sum ? addend - sum : sum - addend;
    }
  }
  unsigned long long high = (unsigned long long)(sum >> 64);
  int excess = high ? 64 - __builtin_clzll(high) : 0;
  return ompw_soft_pack(format, negative, (unsigned long long)ompw_soft_shift_sticky(sum, excess),
                        exponent + excess, round);
}

OMPW_SOFT ompw_bits ompw_soft_fma(ompw_format format, ompw_bits a, ompw_bits b, ompw_bits c,
                                  ompw_round round) {
  ompw_bits sign = (a ^ b) & ompw_format_sign(format);
  bool opposite = ompw_bits_negative(format, sign ^ c);
  bool zero = ompw_bits_zero(format, a) || ompw_bits_zero(format, b);
  if (ompw_bits_nan(format, a) || ompw_bits_nan(format, b) || ompw_bits_nan(format, c))
    return ompw_format_nan(format);
  if (ompw_bits_infinite(format, a) || ompw_bits_infinite(format, b)) {
    bool invalid = zero || (ompw_bits_infinite(format, c) && opposite);
    return invalid ? ompw_format_nan(format) : sign | ompw_format_infinity(format);
  }
  if (zero && ompw_bits_zero(format, c) && opposite)
    return ompw_soft_cancelled(format, round);
  if (zero || ompw_bits_infinite(format, c))
    return c;
  return ompw_soft_finite_fma(format, a, b, c, round);
}

// The quotient and the root start from an estimate in double that is a few units off at most. The
// remainder is then small enough to be exact modulo 2^64, and it corrects the estimate.

OMPW_SOFT ompw_bits ompw_soft_divide(ompw_format format, ompw_bits a, ompw_bits b,
                                     ompw_round round) {
  ompw_bits sign = (a ^ b) & ompw_format_sign(format);
  bool infinite = ompw_bits_infinite(format, a) || ompw_bits_zero(format, b);
  bool zero = ompw_bits_zero(format, a) || ompw_bits_infinite(format, b);
  if (ompw_bits_nan(format, a) || ompw_bits_nan(format, b) || (infinite && zero))
    return ompw_format_nan(format);
  if (infinite || zero)
    return sign | (infinite ? ompw_format_infinity(format) : 0);

  const int scale = 55;
  ompw_soft_value x = ompw_soft_normalize(format, a), y = ompw_soft_normalize(format, b);
  long long divisor = (long long)y.significand;
  unsigned long long quotient =
      (unsigned long long)((double)x.significand / (double)divisor * (double)(1LL << scale));
  long long remainder = (long long)((x.significand << scale) - quotient * y.significand);
  for (; remainder < 0; --quotient)
    remainder += divisor;
  for (; remainder >= divisor; ++quotient)
    remainder -= divisor;
  return ompw_soft_pack(format, sign, quotient | (remainder != 0), x.exponent - y.exponent - scale,
                        round);
}

OMPW_SOFT ompw_bits ompw_soft_sqrt(ompw_format format, ompw_bits a, ompw_round round) {
  if (ompw_bits_zero(format, a) || a == ompw_format_infinity(format))
    return a;
  if (a > ompw_format_infinity(format)) // negative or NaN
    return ompw_format_nan(format);

  const int scale = 28;
  ompw_soft_value x = ompw_soft_normalize(format, a);
  int odd = x.exponent & 1;
  unsigned long long square = x.significand << odd;
  unsigned long long root =
      (unsigned long long)(__builtin_elementwise_sqrt((double)square) * (double)(1 << scale));
  long long remainder = (long long)((square << 2 * scale) - root * root);
  for (; remainder < 0; --root)
    remainder += 2 * (long long)root - 1;
  for (; remainder > 2 * (long long)root; ++root)
    remainder -= 2 * (long long)root + 1;
  return ompw_soft_pack(format, false, root | (remainder != 0), (x.exponent - odd) / 2 - scale,
                        round);
}

#endif
