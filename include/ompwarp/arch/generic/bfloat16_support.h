// On a CPU, clang narrows to __bf16, and sometimes copies one, by calling routines that libgcc has
// only from version 13. These weak ones stand in.
#ifndef OMPWARP_ARCH_GENERIC_BFLOAT16_SUPPORT_H
#define OMPWARP_ARCH_GENERIC_BFLOAT16_SUPPORT_H

#pragma omp begin declare target

// A half comes back in the same register as a __bf16, and returning it needs no such call.
#define OMPW_BFLOAT16_ROUTINE(name, symbol, T)                                           \
  __attribute__((weak, used, visibility("hidden"))) ompw_half name(T x) __asm__(symbol); \
  ompw_half name(T x)

// NOLINTBEGIN(misc-definitions-in-headers)
OMPW_BFLOAT16_ROUTINE(ompw_float_to_bf16, "__truncsfbf2", float) {
  ompw_bits bits = ompw_bits_of(x);
  bool copy = (bits & 0xffff) == 0; // which must keep a NaN's payload
  return ompw_as_half(copy ? bits >> 16 : ompw_generic_narrow_bfloat16(bits, OMPW_ROUND_NEAREST));
}

OMPW_BFLOAT16_ROUTINE(ompw_double_to_bf16, "__truncdfbf2", double) {
  return ompw_as_half(ompw_soft_convert(OMPW_F64, OMPW_BF16, ompw_bits_of(x), OMPW_ROUND_NEAREST));
}
// NOLINTEND(misc-definitions-in-headers)

#pragma omp end declare target

#endif
