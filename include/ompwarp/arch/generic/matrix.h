// Matrix products and moves of blocks from shuffles.
#ifndef OMPWARP_ARCH_GENERIC_MATRIX_H
#define OMPWARP_ARCH_GENERIC_MATRIX_H

// A word of line `i` of X, from the lanes that hold that part of each line.
OMPW_INLINE unsigned ompw_generic_read_x(unsigned kind, const ompw_mma_word *word, unsigned words,
                                         unsigned i, unsigned part, ompw_site site) {
  unsigned lane = (OMPW_MMA_I(kind) == 8 ? i / 4 * 8 + i % 4 : i % 16) + 16 * part;
  unsigned first = ompw_mma_read(kind, word[0], lane, site);
  if (OMPW_MMA_I(kind) < 32)
    return first;
  unsigned second = ompw_mma_read(kind, word[words], lane, site);
  return i < 16 ? first : second;
}

// Adds the products at one place to the bits of a sum.
OMPW_INLINE ompw_u64 ompw_generic_add_products(unsigned kind, ompw_u64 sum, const ompw_mma_word *x,
                                               const ompw_mma_word *y, ompw_mma_place at,
                                               ompw_site site) {
  ompw_mma_type type = OMPW_MMA_TYPE(kind);
  unsigned parts = ompw_mma_form(kind), words = OMPW_MMA_K(kind) / parts * OMPW_MMA_SIZE(type) / 4;
  double wide = __builtin_bit_cast(double, sum);
  float total = ompw_mma_open_sum(type, (unsigned)sum);
  for (unsigned part = 0; part < parts; part++) {
    ompw_u64 wide_x = 0, wide_y = 0;
    OMPW_UNROLL
    for (unsigned w = 0; w < words; w++) {
      unsigned left = ompw_generic_read_x(kind, x + w, words, at.major, part, site);
      unsigned right = ompw_mma_read(kind, y[w], at.minor + 16 * part, site);
      wide_x = wide_x >> 32 | (ompw_u64)left << 32, wide_y = wide_y >> 32 | (ompw_u64)right << 32;
      if (type == OMPW_MMA_f64 && w % 2)
        wide = __builtin_fma(__builtin_bit_cast(double, wide_x), __builtin_bit_cast(double, wide_y),
                             wide);
      OMPW_UNROLL
      for (unsigned k = 0; k < 4 / OMPW_MMA_SIZE(type); k++)
        total += ompw_mma_value(type, left, k) * ompw_mma_value(type, right, k);
    }
  }
  return type == OMPW_MMA_f64 ? __builtin_bit_cast(ompw_u64, wide)
                              : ompw_mma_close_sum(type, (unsigned)sum, total);
}

// Each round works on the first sum and then rotates them all, so that the loop need not be
// unrolled.
OMPW_INLINE void ompw_generic_mma(unsigned kind, void *sum, const void *x, const void *y,
                                  ompw_site site) {
  unsigned is_wide = OMPW_MMA_TYPE(kind) == OMPW_MMA_f64;
  unsigned sum_kind = OMPW_MMA_SIBLING(kind, OMPW_MMA_c, is_wide ? OMPW_MMA_f64 : OMPW_MMA_f32);
  unsigned count = ompw_mma_count_of(sum_kind), last = (count - 1) << is_wide;
  ompw_mma_word *words = (ompw_mma_word *)sum;
#pragma nounroll
  for (unsigned element = 0; element < count; element++) {
    ompw_u64 bits = ompw_generic_add_products(kind, words[0] | (ompw_u64)words[is_wide] << 32,
                                              (const ompw_mma_word *)x, (const ompw_mma_word *)y,
                                              ompw_mma_own_place(sum_kind, element), site);
    OMPW_UNROLL
    for (unsigned w = 0; w < last; w++)
      words[w] = words[w + 1 + is_wide];
    words[last + is_wide] = (unsigned)(bits >> 32);
    words[last] = (unsigned)bits;
  }
}

OMPW_INLINE void ompw_arch_mma(unsigned kind, bool sums_halves, void *sum, const void *x,
                               const void *y, ompw_site site) {
  (void)kind, (void)sums_halves, (void)sum, (void)x, (void)y;
  ompw_arch_stop("a matrix product needs a warp. " OMPW_HOST_CURE, site);
}

OMPW_INLINE unsigned ompw_arch_transpose_block(unsigned word, ompw_site site) {
  unsigned lane = ompw_mma_lane(OMPW_MMA_WARP32), source = lane % 4 * 8 + lane / 8;
  unsigned shift = lane / 4 % 2 * 16;
  unsigned low = ompw_mma_read(OMPW_MMA_WARP32, word, source, site) >> shift;
  unsigned high = ompw_mma_read(OMPW_MMA_WARP32, word, source + 4, site) >> shift;
  return (low & 0xffff) | high << 16;
}

// The caller's word of a block. All rows are in shared memory, so their low bits tell them apart.
OMPW_INLINE ompw_mma_word *ompw_generic_block_word(const void *row, unsigned block,
                                                   ompw_site site) {
  unsigned lane = ompw_mma_lane(OMPW_MMA_WARP32), own = (unsigned)(uintptr_t)row;
  int distance = (int)(ompw_mma_read(OMPW_MMA_WARP32, own, 8 * block + lane / 4, site) - own);
  return (ompw_mma_word *)((const char *)row + distance) + lane % 4;
}

OMPW_INLINE void ompw_arch_load_blocks(ompw_mma_word *words, unsigned count, const void *row,
                                       bool transposes, ompw_site site) {
  OMPW_UNROLL
  for (unsigned block = 0; block < count; block++) {
    unsigned word = *ompw_generic_block_word(row, block, site);
    words[block] = transposes ? ompw_arch_transpose_block(word, site) : word;
  }
}

OMPW_INLINE void ompw_arch_store_blocks(void *row, const ompw_mma_word *words, unsigned count,
                                        bool transposes, ompw_site site) {
  OMPW_UNROLL
  for (unsigned block = 0; block < count; block++) {
    unsigned word = transposes ? ompw_arch_transpose_block(words[block], site) : words[block];
    *ompw_generic_block_word(row, block, site) = word;
  }
}

#endif
