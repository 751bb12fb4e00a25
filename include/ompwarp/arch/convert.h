// The contract for conversions. generic/ gives all of it; a target overrides what it can do better
// and leaves the rest to generic/soft_round.h.
#ifndef OMPWARP_ARCH_CONVERT_H
#define OMPWARP_ARCH_CONVERT_H

#include "generic/soft_round.h"

// From one floating-point format to another.
OMPW_INLINE ompw_bits ompw_arch_convert(ompw_format from, ompw_format to, ompw_bits x,
                                        ompw_round round);
// From float or double. Saturates; for NaN see ompw_soft_nan_to_integer. Only as many bits of the
// result count as the integer has.
OMPW_INLINE unsigned long long ompw_arch_to_integer(ompw_format from, ompw_integer to, ompw_bits x,
                                                    ompw_round round);
// The integer comes extended to 64 bits as its type demands.
OMPW_INLINE ompw_bits ompw_arch_from_integer(ompw_integer from, ompw_format to,
                                             unsigned long long x, ompw_round round);
// An integral float near x.
OMPW_INLINE float ompw_arch_integral(float x, ompw_round round);

// A bfloat16 is the high half of a float, so these two need no unpacking.
OMPW_INLINE ompw_bits ompw_generic_widen_bfloat16(ompw_bits x) { return (unsigned)x << 16; }
OMPW_INLINE ompw_bits ompw_generic_narrow_bfloat16(ompw_bits x, ompw_round round) {
  unsigned word = (unsigned)x;
  unsigned increment = round == OMPW_ROUND_NEAREST                ? 0x7fff + (word >> 16 & 1)
                       : ompw_soft_rounds_away(word >> 31, round) ? 0xffff
                                                                  : 0;
  return ompw_bits_nan(OMPW_F32, x) ? ompw_format_nan(OMPW_BF16) : (word + increment) >> 16;
}

OMPW_INLINE ompw_bits ompw_generic_convert(ompw_format from, ompw_format to, ompw_bits x,
                                           ompw_round round) {
  if (from == OMPW_BF16 && to == OMPW_F32)
    return ompw_generic_widen_bfloat16(x);
  if (from == OMPW_F32 && to == OMPW_BF16)
    return ompw_generic_narrow_bfloat16(x, round);
  return ompw_soft_convert(from, to, x, round);
}

#if defined(OMPW_ARCH_NVPTX)
#include "nvptx/convert.h"
#elif defined(OMPW_ARCH_AMDGCN)
#include "amdgcn/convert.h"
#else
#include "generic/bfloat16_support.h"
#endif
#include "generic/convert.h"

#endif
