// Rounding and conversions in integer arithmetic. No result depends on the processor's rounding
// mode, on flushing of subnormals or on the compiler's floating-point options.
#ifndef OMPWARP_ARCH_GENERIC_SOFT_ROUND_H
#define OMPWARP_ARCH_GENERIC_SOFT_ROUND_H

#include "../format.h"

// A GPU inlines these and folds the format away. On a CPU one copy a file compiles far faster.
#ifdef OMPW_ARCH_GPU
#define OMPW_SOFT OMPW_INLINE
#else
#define OMPW_SOFT static __attribute__((noinline, unused))
#endif

// The finite value significand * 2^exponent.
typedef struct ompw_soft_value {
  unsigned long long significand;
  int exponent;
} ompw_soft_value;

OMPW_INLINE ompw_soft_value ompw_soft_unpack(ompw_format format, ompw_bits x) {
  int fraction_bits = ompw_format_fraction_bits(format);
  int biased = (int)(ompw_bits_magnitude(format, x) >> fraction_bits);
  ompw_bits leading = 1ULL << fraction_bits;
  ompw_soft_value value = {(x & (leading - 1)) | (biased ? leading : 0),
                           (biased ? biased : 1) - ompw_format_bias(format) - fraction_bits};
  return value;
}

// Whether a directed mode takes an inexact value of this sign away from zero.
OMPW_INLINE bool ompw_soft_rounds_away(bool negative, ompw_round round) {
  return round == (negative ? OMPW_ROUND_DOWN : OMPW_ROUND_UP);
}

// magnitude / 2^count as an integer, for a count of at least 1.
OMPW_INLINE unsigned long long ompw_soft_shift(bool negative, unsigned long long magnitude,
                                               int count, ompw_round round) {
  const unsigned long long half = 1ULL << 63;
  unsigned long long kept = count < 64 ? magnitude >> count : 0;
  unsigned long long lost = count <= 64 ? magnitude << (64 - count) : magnitude != 0;
  if (round == OMPW_ROUND_NEAREST)
    return kept + ((lost | (kept & 1)) > half);
  return kept + (lost && ompw_soft_rounds_away(negative, round));
}

// Rounds significand * 2^exponent to the format. An inexact significand has at least two bits more
// than the format's and is odd.
OMPW_INLINE ompw_bits ompw_soft_pack(ompw_format format, bool negative,
                                     unsigned long long significand, int exponent,
                                     ompw_round round) {
  ompw_bits sign = negative ? ompw_format_sign(format) : 0;
  if (significand == 0)
    return sign;
  int fraction_bits = ompw_format_fraction_bits(format);
  int zeros = __builtin_clzll(significand);
  int biased = exponent + 63 - zeros + ompw_format_bias(format);
  if (biased > 2 * ompw_format_bias(format)) {
    bool infinite = round == OMPW_ROUND_NEAREST || ompw_soft_rounds_away(negative, round);
    return sign | (ompw_format_infinity(format) - !infinite);
  }
  int subnormal = biased < 1 ? 1 - biased : 0;
  ompw_bits rounded =
      ompw_soft_shift(negative, significand << zeros, 63 - fraction_bits + subnormal, round);
  // The leading bit adds the last 1 to the exponent field, and a carry from rounding one more.
  return sign | (((ompw_bits)(biased + subnormal - 1) << fraction_bits) + rounded);
}

OMPW_SOFT ompw_bits ompw_soft_convert(ompw_format from, ompw_format to, ompw_bits x,
                                      ompw_round round) {
  bool negative = ompw_bits_negative(from, x);
  if (ompw_bits_nan(from, x))
    return ompw_format_nan(to);
  if (ompw_bits_infinite(from, x))
    return (negative ? ompw_format_sign(to) : 0) | ompw_format_infinity(to);
  ompw_soft_value value = ompw_soft_unpack(from, x);
  return ompw_soft_pack(to, negative, value.significand, value.exponent, round);
}

// NVIDIA hardware gives 0 where neither side has 64 bits, and otherwise the top bit alone.
OMPW_INLINE unsigned long long ompw_soft_nan_to_integer(ompw_format from, ompw_integer to) {
  int width = ompw_integer_width(to);
  return from == OMPW_F64 || width == 64 ? 1ULL << (width - 1) : 0;
}

OMPW_SOFT unsigned long long ompw_soft_to_integer(ompw_format from, ompw_integer to, ompw_bits x,
                                                  ompw_round round) {
  if (ompw_bits_nan(from, x))
    return ompw_soft_nan_to_integer(from, to);
  bool negative = ompw_bits_negative(from, x);
  ompw_soft_value value = ompw_soft_unpack(from, x);
  unsigned long long magnitude = ~0ULL;
  if (value.exponent < 0)
    magnitude = ompw_soft_shift(negative, value.significand, -value.exponent, round);
  else if (!ompw_bits_infinite(from, x) && value.exponent <= __builtin_clzll(value.significand))
    magnitude = value.significand << value.exponent;

  unsigned long long limit = ~0ULL >> (64 - ompw_integer_width(to));
  if (ompw_integer_signed(to))
    limit = limit / 2 + negative;
  else if (negative)
    limit = 0;
  magnitude = magnitude < limit ? magnitude : limit;
  return negative ? -magnitude : magnitude;
}

OMPW_SOFT ompw_bits ompw_soft_from_integer(ompw_integer from, ompw_format to, unsigned long long x,
                                           ompw_round round) {
  bool negative = ompw_integer_signed(from) && (long long)x < 0;
  return ompw_soft_pack(to, negative, negative ? -x : x, 0, round);
}

OMPW_SOFT ompw_bits ompw_soft_integral(ompw_format format, ompw_bits x, ompw_round round) {
  bool negative = ompw_bits_negative(format, x);
  ompw_soft_value value = ompw_soft_unpack(format, x);
  if (value.exponent >= 0) // also infinity and NaN
    return x;
  return ompw_soft_pack(format, negative,
                        ompw_soft_shift(negative, value.significand, -value.exponent, round), 0,
                        round);
}

#endif
