// D = A B + C for fragments of any kinds, over the products that the targets give.
#ifndef OMPWARP_MATRIX_PRODUCT_H
#define OMPWARP_MATRIX_PRODUCT_H

#include "../arch/matrix.h"

// The most that a lane holds of 256 halves, floats or ints.
enum { OMPW_MMA_WORDS = 8 };

// One of the two steps of an fp8 operand, as an operand of halves of this kind.
OMPW_INLINE void ompw_mma_widen(unsigned kind, ompw_mma_word *halves, const void *bytes,
                                unsigned step, bool is_e5m2) {
  unsigned words = ompw_mma_count_of(kind) / 2;
  OMPW_UNROLL
  for (unsigned w = 0; w < words; w++) {
    unsigned pair = ompw_mma_form(kind) != OMPW_MMA_IN_BLOCKS ? step * words + w
                    : OMPW_MMA_IS_X(kind)                     ? 4 * step + w % 2 * 2 + w / 2
                                                              : 2 * step + w / 2 * 4 + w % 2;
    halves[w] = ompw_arch_from_fp8x2(((const ompw_mma_short *)bytes)[pair], is_e5m2);
  }
}

// `kind` is A's.
OMPW_INLINE void ompw_mma_accumulate(unsigned kind, bool sums_halves, void *sum, const void *a,
                                     const void *b, ompw_site site) {
  ompw_mma_type type = OMPW_MMA_TYPE(kind);
  if (type != OMPW_MMA_e4m3 && type != OMPW_MMA_e5m2) {
    bool is_turned = OMPW_MMA_IS_TURNED(kind);
    ompw_arch_mma(kind + is_turned, sums_halves, sum, is_turned ? b : a, is_turned ? a : b, site);
    return;
  }
  unsigned halves = OMPW_MMA_KIND(OMPW_MMA_a, OMPW_MMA_f16, 16, 16, 16) | (kind & OMPW_MMA_WARP32);
  unsigned x[OMPW_MMA_WORDS], y[OMPW_MMA_WORDS];
  OMPW_KEEP_PRIVATE(x)
  OMPW_KEEP_PRIVATE(y)
  OMPW_UNROLL
  for (unsigned step = 0; step < 2; step++) {
    ompw_mma_widen(halves, x, a, step, type == OMPW_MMA_e5m2);
    ompw_mma_widen(halves + OMPW_MMA_b, y, b, step, type == OMPW_MMA_e5m2);
    ompw_arch_mma(halves, false, sum, x, y, site);
  }
}

// Copies sums, between half and float if their types differ.
OMPW_INLINE void ompw_mma_copy_sums(ompw_mma_type to_type, void *to, ompw_mma_type from_type,
                                    const void *from, unsigned count) {
  OMPW_UNROLL
  for (unsigned i = 0; i < count; i++)
    if (to_type == OMPW_MMA_f64)
      ((double *)to)[i] = ((const double *)from)[i];
    else if (to_type != from_type && to_type == OMPW_MMA_f16)
      ((ompw_half *)to)[i] =
          (ompw_half) __builtin_bit_cast(float, ((const ompw_mma_word *)from)[i]);
    else if (to_type != from_type)
      ((ompw_mma_word *)to)[i] = __builtin_bit_cast(unsigned, (float)((const ompw_half *)from)[i]);
    else if (i < count * OMPW_MMA_SIZE(to_type) / 4)
      ((ompw_mma_word *)to)[i] = ((const ompw_mma_word *)from)[i];
}

// `kind` is A's. With `saturates`, integers stop at their limits.
OMPW_INLINE void ompw_mma_multiply(unsigned kind, ompw_mma_type d_type, void *d, const void *a,
                                   const void *b, ompw_mma_type c_type, const void *c,
                                   bool saturates, ompw_site site) {
  unsigned count = ompw_mma_count_of(OMPW_MMA_SIBLING(kind, OMPW_MMA_c, d_type));
  bool sums_halves = OMPW_MMA_SUMS_HALVES && d_type == OMPW_MMA_f16 && c_type == OMPW_MMA_f16;
  if (saturates || (d_type == OMPW_MMA_f16 && !sums_halves)) {
    ompw_mma_word sum[OMPW_MMA_WORDS] = {0};
    OMPW_KEEP_PRIVATE(sum)
    if (!saturates)
      ompw_mma_copy_sums(OMPW_MMA_f32, sum, c_type, c, count);
    ompw_mma_accumulate(kind, false, sum, a, b, site);
    if (!saturates)
      ompw_mma_copy_sums(d_type, d, OMPW_MMA_f32, sum, count);
    OMPW_UNROLL
    for (unsigned i = 0; i < (saturates ? count : 0); i++)
      ((int *)d)[i] = __builtin_elementwise_add_sat(((const int *)c)[i], (int)sum[i]);
    return;
  }
  ompw_mma_copy_sums(d_type, d, c_type, c, count);
  ompw_mma_accumulate(kind, sums_halves, d, a, b, site);
}

#endif
