// The contract for integer instructions that the compiler does not find by itself. generic/ gives
// all of it; a target overrides what it can do better.
#ifndef OMPWARP_ARCH_INTEGER_H
#define OMPWARP_ARCH_INTEGER_H

#include "generic/lanes.h"

// Byte i of the result is the byte of high:low that bits 4i to 4i+2 of the selector name.
OMPW_INLINE unsigned ompw_arch_permute_bytes(unsigned low, unsigned high, unsigned selector);

// The high word of high:low << count, and the low word of high:low >> count. The count is limited
// to 32 if `clamp` is set, and else taken modulo 32.
OMPW_INLINE unsigned ompw_arch_funnel_left(unsigned low, unsigned high, unsigned count, bool clamp);
OMPW_INLINE unsigned ompw_arch_funnel_right(unsigned low, unsigned high, unsigned count,
                                            bool clamp);

// |a - b| + sum.
OMPW_INLINE unsigned ompw_arch_sad(bool is_signed, unsigned a, unsigned b, unsigned sum);

// The sum plus the products of the four bytes of a and b.
OMPW_INLINE unsigned ompw_arch_dot4(bool is_signed, unsigned a, unsigned b, unsigned sum);
// The sum plus the products of the two halves of a and the two low or high bytes of b.
OMPW_INLINE unsigned ompw_arch_dot2(bool is_signed, bool high, unsigned a, unsigned b,
                                    unsigned sum);

// a + b or a - b in each lane, wrapping or saturating.
OMPW_INLINE unsigned ompw_arch_lanes_sum(ompw_lanes lanes, bool subtract, bool saturate, unsigned a,
                                         unsigned b);

// |a - b| for each byte, and the sum of those four.
OMPW_INLINE unsigned ompw_arch_byte_distances(bool is_signed, unsigned a, unsigned b);
OMPW_INLINE unsigned ompw_arch_byte_sad(bool is_signed, unsigned a, unsigned b);

#if defined(OMPW_ARCH_NVPTX)
#include "nvptx/integer.h"
#elif defined(OMPW_ARCH_AMDGCN)
#include "amdgcn/integer.h"
#endif
#include "generic/integer.h"

#endif
