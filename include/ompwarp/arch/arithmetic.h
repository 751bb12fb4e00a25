// The contract for arithmetic on float and double. Each operation rounds once, in the mode given,
// and is never fused with another. generic/ gives all of it; a target may override it.
#ifndef OMPWARP_ARCH_ARITHMETIC_H
#define OMPWARP_ARCH_ARITHMETIC_H

#include "convert.h"
#include "generic/soft_arithmetic.h"

OMPW_INLINE ompw_bits ompw_arch_add(ompw_format format, ompw_bits a, ompw_bits b, ompw_round round);
OMPW_INLINE ompw_bits ompw_arch_mul(ompw_format format, ompw_bits a, ompw_bits b, ompw_round round);
OMPW_INLINE ompw_bits ompw_arch_div(ompw_format format, ompw_bits a, ompw_bits b, ompw_round round);
OMPW_INLINE ompw_bits ompw_arch_fma(ompw_format format, ompw_bits a, ompw_bits b, ompw_bits c,
                                    ompw_round round);
OMPW_INLINE ompw_bits ompw_arch_rcp(ompw_format format, ompw_bits a, ompw_round round);
OMPW_INLINE ompw_bits ompw_arch_sqrt(ompw_format format, ompw_bits a, ompw_round round);
// 1 / sqrt(x), rounded to nearest.
OMPW_INLINE float ompw_arch_rsqrt_nearest(float x);

// The larger or the smaller value. -0 is below +0, and a NaN gives way to the other value.
OMPW_INLINE ompw_bits ompw_arch_extremum(ompw_format format, bool larger, ompw_bits a, ompw_bits b);
// x limited to [+0, 1]; +0 for NaN.
OMPW_INLINE float ompw_arch_saturate(float x);

OMPW_INLINE ompw_bits ompw_generic_saturate(ompw_format format, ompw_bits x) {
  if (x > ompw_format_infinity(format)) // negative or NaN
    return 0;
  return x < ompw_format_one(format) ? x : ompw_format_one(format);
}

#if defined(OMPW_ARCH_NVPTX)
#include "nvptx/arithmetic.h"
#elif defined(OMPW_ARCH_AMDGCN)
#include "amdgcn/arithmetic.h"
#endif
#include "generic/arithmetic.h"

#endif
