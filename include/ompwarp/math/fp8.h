// The 8-bit floating-point types, which only convert, and tf32.
#ifndef OMPWARP_FP8_H
#define OMPWARP_FP8_H

#include "../arch/generic/element.h"

// Four bits of exponent and three of fraction, with no infinity. The largest number is 448.
typedef struct ompw_e4m3 {
  unsigned char bits;
} ompw_e4m3;

// Five bits of exponent and two of fraction. The largest number is 57344.
typedef struct ompw_e5m2 {
  unsigned char bits;
} ompw_e5m2;

// Rounds to nearest even. What is too large, infinity too, becomes the largest number.
OMPW_API ompw_e4m3 ompw_float_to_e4m3(float x) {
  return (ompw_e4m3){(unsigned char)ompw_arch_to_fp8x2(x, 0, false)};
}
// Likewise.
OMPW_API ompw_e5m2 ompw_float_to_e5m2(float x) {
  return (ompw_e5m2){(unsigned char)ompw_arch_to_fp8x2(x, 0, true)};
}

// The exact value.
OMPW_API float ompw_fp8_to_float(ompw_e4m3 x) { return ompw_mma_value(OMPW_MMA_e4m3, x.bits, 0); }
OMPW_API float ompw_fp8_to_float(ompw_e5m2 x) { return ompw_mma_value(OMPW_MMA_e5m2, x.bits, 0); }

// Rounds to 10 bits of fraction, ties away from zero. A product alone would cut the others off.
OMPW_API float ompw_float_to_tf32(float x) {
  unsigned bits = __builtin_bit_cast(unsigned, x), half_unit = 0x1000, quiet = 0x400000;
  bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
  return __builtin_bit_cast(float, (is_nan ? bits | quiet : bits + half_unit) & OMPW_TF32_BITS);
}

#endif
