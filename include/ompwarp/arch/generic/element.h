// The values of matrix elements. A float holds the product of any two, and the sum of 32 such
// products of integers.
#ifndef OMPWARP_ARCH_GENERIC_ELEMENT_H
#define OMPWARP_ARCH_GENERIC_ELEMENT_H

#include "../../abi/matrix.h"
#include "../fp8.h"

// Elements of any type, read as these.
typedef unsigned __attribute__((may_alias)) ompw_mma_word;
typedef unsigned short __attribute__((may_alias)) ompw_mma_short;

// The bits of a float that count as a tf32.
#define OMPW_TF32_BITS 0xffffe000U

// On a CPU, the cast would call a function that libgcc has only from version 12.
OMPW_INLINE float ompw_mma_widen_half(unsigned short bits) {
#ifdef OMPW_ARCH_GPU
  return (float)__builtin_bit_cast(_Float16, bits);
#else
  unsigned sign = (bits & 0x8000U) << 16, size = bits & 0x7fffU;
  unsigned wide = size < 0x400 ? __builtin_bit_cast(unsigned, (float)size * 0x1p-24F)
                               : (size << 13) + (size < 0x7c00 ? 0x38000000U : 0x70000000U);
  return __builtin_bit_cast(float, sign | wide);
#endif
}

// One of the elements in a word, of any operand's type but double.
OMPW_INLINE float ompw_mma_value(ompw_mma_type type, unsigned word, unsigned index) {
  unsigned bits = word >> index * 8 * OMPW_MMA_SIZE(type);
  if (type == OMPW_MMA_e4m3 || type == OMPW_MMA_e5m2)
    bits = ompw_arch_from_fp8x2(bits & 0xff, type == OMPW_MMA_e5m2);
  switch (type) {
  case OMPW_MMA_i8:
    return (signed char)bits;
  case OMPW_MMA_u8:
    return (unsigned char)bits;
  case OMPW_MMA_bf16:
    return __builtin_bit_cast(float, bits << 16);
  case OMPW_MMA_tf32:
    return __builtin_bit_cast(float, bits &OMPW_TF32_BITS);
  default:
    return ompw_mma_widen_half((unsigned short)bits);
  }
}

// A sum is a word that holds a float, or an int that wraps round. Products are added to the float
// that the first function gives, and the second makes the new word of that.
OMPW_INLINE float ompw_mma_open_sum(ompw_mma_type type, unsigned sum) {
  return type <= OMPW_MMA_u8 ? 0 : __builtin_bit_cast(float, sum);
}
OMPW_INLINE unsigned ompw_mma_close_sum(ompw_mma_type type, unsigned sum, float total) {
  return type <= OMPW_MMA_u8 ? sum + (unsigned)(int)total : __builtin_bit_cast(unsigned, total);
}

#endif
