// AMD: MFMA on CDNA and WMMA on RDNA. Each instruction gives 16 by 16 sums to a whole wave.
#ifndef OMPWARP_ARCH_AMDGCN_MATRIX_H
#define OMPWARP_ARCH_AMDGCN_MATRIX_H

#define OMPW_MMA_LANES(kind) ((kind) & OMPW_MMA_WARP32 ? 32U : (unsigned)OMPW_AMD_WAVE)
#define OMPW_MMA_SUMS_HALVES 0
#if OMPW_AMD_HAS_MFMA
#define OMPW_MMA_FORM(kind)                                          \
  (OMPW_MMA_USE(kind) != OMPW_MMA_c      ? OMPW_MMA_LANES(kind) / 16 \
   : OMPW_MMA_TYPE(kind) == OMPW_MMA_f64 ? 1U                        \
                                         : 4U)
#define OMPW_AMD_MULTIPLIES(type) (OMPW_AMD_HAS_MFMA_F64 || (type) != OMPW_MMA_f64)
#else
#define OMPW_AMD_MULTIPLIES(type) (OMPW_AMD_HAS_WMMA && (type) <= OMPW_MMA_bf16)
#define OMPW_MMA_FORM(kind)                                                              \
  (OMPW_MMA_USE(kind) == OMPW_MMA_c                                                      \
       ? (OMPW_AMD_HAS_WHOLE_LINE_WMMA || OMPW_MMA_TYPE(kind) == OMPW_MMA_f64 ? 1U : 8U) \
   : OMPW_AMD_HAS_WHOLE_LINE_WMMA && OMPW_AMD_MULTIPLIES(OMPW_MMA_TYPE(kind)) ? 1U       \
                                                                              : 2U)
#endif

// A lane's part of an operand or of the sums of one instruction.
typedef unsigned ompw_amd_words __attribute__((ext_vector_type(8)));
// Without the plus, clang casts the start of a vector in the place of a part of it.
#define OMPW_AMD_AS(T, words) \
  __builtin_bit_cast(T __attribute__((vector_size(sizeof(words)))), +(words))

#if OMPW_AMD_HAS_MFMA

#define OMPW_AMD_MFMA(name, Sum, part, left, right) \
  part = __builtin_bit_cast(__typeof__(part),       \
                            __builtin_amdgcn_mfma_##name(left, right, Sum, 0, 0, 0))
#define OMPW_AMD_MFMA_F32(name, left, right) \
  OMPW_AMD_MFMA(f32_##name, OMPW_AMD_AS(float, sum.lo), sum.lo, left, right)

// The instructions take only signed bytes, but a half holds any.
OMPW_INLINE ompw_amd_words ompw_amd_multiply_bytes(ompw_amd_words sum, unsigned x, unsigned y) {
  typedef _Float16 halves __attribute__((ext_vector_type(4)));
  typedef float floats __attribute__((ext_vector_type(4)));
  const floats zero = 0;
  floats products = __builtin_amdgcn_mfma_f32_16x16x16f16(
      __builtin_convertvector(OMPW_AMD_AS(unsigned char, x), halves),
      __builtin_convertvector(OMPW_AMD_AS(unsigned char, y), halves), zero, 0, 0, 0);
  sum.lo += __builtin_convertvector(products, __typeof__(sum.lo));
  return sum;
}

// Which k a register holds does not matter, as long as X and Y agree.
OMPW_INLINE ompw_amd_words ompw_amd_multiply(unsigned kind, ompw_amd_words sum, ompw_amd_words x,
                                             ompw_amd_words y) {
  switch (OMPW_MMA_TYPE(kind)) {
  case OMPW_MMA_f16:
    OMPW_AMD_MFMA_F32(16x16x16f16, OMPW_AMD_AS(_Float16, x.xy), OMPW_AMD_AS(_Float16, y.xy));
    return sum;
  case OMPW_MMA_bf16:
#if OMPW_AMD_HAS_MFMA_F64
    OMPW_AMD_MFMA_F32(16x16x16bf16_1k, OMPW_AMD_AS(short, x.xy), OMPW_AMD_AS(short, y.xy));
#else
    OMPW_AMD_MFMA_F32(16x16x8bf16, OMPW_AMD_AS(short, x.x), OMPW_AMD_AS(short, y.x));
    OMPW_AMD_MFMA_F32(16x16x8bf16, OMPW_AMD_AS(short, x.y), OMPW_AMD_AS(short, y.y));
#endif
    return sum;
  case OMPW_MMA_tf32:
    OMPW_UNROLL
    for (unsigned w = 0; w < 2; w++)
      OMPW_AMD_MFMA_F32(16x16x4f32, ompw_mma_value(OMPW_MMA_tf32, x[w], 0),
                        ompw_mma_value(OMPW_MMA_tf32, y[w], 0));
    return sum;
  case OMPW_MMA_i8:
#if OMPW_AMD_HAS_MFMA_LONG_I8
    OMPW_AMD_MFMA(i32_16x16x32_i8, OMPW_AMD_AS(int, sum.lo), sum.lo, (long)x.x, (long)y.x);
#else
    OMPW_AMD_MFMA(i32_16x16x16i8, OMPW_AMD_AS(int, sum.lo), sum.lo, (int)x.x, (int)y.x);
#endif
    return sum;
#if OMPW_AMD_HAS_MFMA_F64
#define OMPW_AMD_DOUBLE(pair) __builtin_bit_cast(double, +(pair))
  case OMPW_MMA_f64:
    if (OMPW_MMA_I(kind) == 8) { // four blocks of 4 by 4
      OMPW_AMD_MFMA(f64_4x4x4f64, OMPW_AMD_DOUBLE(sum.xy), sum.xy, OMPW_AMD_DOUBLE(x.xy),
                    OMPW_AMD_DOUBLE(y.xy));
      return sum;
    }
    OMPW_AMD_MFMA(f64_16x16x4f64, OMPW_AMD_AS(double, sum), sum, OMPW_AMD_DOUBLE(x.xy),
                  OMPW_AMD_DOUBLE(y.xy));
    OMPW_AMD_MFMA(f64_16x16x4f64, OMPW_AMD_AS(double, sum), sum, OMPW_AMD_DOUBLE(x.zw),
                  OMPW_AMD_DOUBLE(y.zw));
    return sum;
#endif
  default:
    return ompw_amd_multiply_bytes(sum, x.x, y.x);
  }
}

#elif OMPW_AMD_HAS_WMMA

#if OMPW_AMD_HAS_WHOLE_LINE_WMMA
#define OMPW_AMD_WMMA(name, ...) __builtin_amdgcn_wmma_##name##_w32(__VA_ARGS__)
#define OMPW_AMD_SHORTS(T, words) OMPW_AMD_AS(T, words)
#define OMPW_AMD_BYTES(words) OMPW_AMD_AS(int, (words).lo)
#else
#define OMPW_AMD_WMMA(name, ...) __builtin_amdgcn_wmma_##name##_w32_gfx12(__VA_ARGS__)
#define OMPW_AMD_SHORTS(T, words) OMPW_AMD_AS(T, (words).lo)
#define OMPW_AMD_BYTES(words) OMPW_AMD_AS(int, (words).xy)
#endif
#define OMPW_AMD_MULTIPLY(...) __builtin_bit_cast(ompw_amd_words, OMPW_AMD_WMMA(__VA_ARGS__))

OMPW_INLINE ompw_amd_words ompw_amd_multiply(unsigned kind, ompw_amd_words sum, ompw_amd_words x,
                                             ompw_amd_words y) {
  switch (OMPW_MMA_TYPE(kind)) {
  case OMPW_MMA_f16:
    return OMPW_AMD_MULTIPLY(f32_16x16x16_f16, OMPW_AMD_SHORTS(_Float16, x),
                             OMPW_AMD_SHORTS(_Float16, y), OMPW_AMD_AS(float, sum));
  case OMPW_MMA_bf16:
    return OMPW_AMD_MULTIPLY(f32_16x16x16_bf16, OMPW_AMD_SHORTS(short, x),
                             OMPW_AMD_SHORTS(short, y), OMPW_AMD_AS(float, sum));
  case OMPW_MMA_i8:
    return OMPW_AMD_MULTIPLY(i32_16x16x16_iu8, true, OMPW_AMD_BYTES(x), true, OMPW_AMD_BYTES(y),
                             OMPW_AMD_AS(int, sum), false);
  default:
    return OMPW_AMD_MULTIPLY(i32_16x16x16_iu8, false, OMPW_AMD_BYTES(x), false, OMPW_AMD_BYTES(y),
                             OMPW_AMD_AS(int, sum), false);
  }
}

#endif

#if OMPW_AMD_HAS_MFMA || OMPW_AMD_HAS_WMMA

// A tile of the whole wave, or the tiles of its two halves, each spread over the whole wave.
typedef struct ompw_amd_tiles {
  ompw_amd_words first, second;
} ompw_amd_tiles;

OMPW_INLINE bool ompw_amd_has_two_tiles(unsigned kind) {
  return OMPW_MMA_LANES(kind) < OMPW_AMD_WAVE;
}

// The upper lanes' `first` changes places with the lower lanes' `second`.
OMPW_INLINE ompw_amd_tiles ompw_amd_swap_halves(ompw_amd_tiles tiles, unsigned words) {
  bool is_upper = ompw_gpu_lane() >= 32;
  OMPW_UNROLL
  for (unsigned w = 0; w < words; w++) {
    unsigned first = tiles.first[w], second = tiles.second[w];
    unsigned other = ompw_amd_permute(is_upper ? first : second, ompw_gpu_lane() ^ 32);
    tiles.first[w] = is_upper ? other : first;
    tiles.second[w] = is_upper ? second : other;
  }
  return tiles;
}

// A lane of half a wave holds what two lanes of a whole one would, `run` words of each in turn.
OMPW_INLINE ompw_amd_tiles ompw_amd_take(unsigned kind, const ompw_mma_word *from, unsigned words,
                                         unsigned run) {
  ompw_amd_tiles tiles = {(ompw_amd_words)0, (ompw_amd_words)0};
  unsigned two = ompw_amd_has_two_tiles(kind);
  OMPW_UNROLL
  for (unsigned w = 0; w < words; w++) {
    tiles.first[w] = from[w + two * (w / run * run)];
    tiles.second[w] = from[w + two * (w / run * run + run)];
  }
  return two ? ompw_amd_swap_halves(tiles, words) : tiles;
}

OMPW_INLINE void ompw_amd_give(unsigned kind, ompw_mma_word *to, ompw_amd_tiles tiles,
                               unsigned words, unsigned run) {
  unsigned two = ompw_amd_has_two_tiles(kind);
  tiles = two ? ompw_amd_swap_halves(tiles, words) : tiles;
  OMPW_UNROLL
  for (unsigned w = 0; w < words; w++) {
    to[w + two * (w / run * run + run)] = tiles.second[w];
    to[w + two * (w / run * run)] = tiles.first[w];
  }
}

// With 32 lines of X, each 8 lanes keep the sums of their own 16.
OMPW_INLINE ompw_amd_words ompw_amd_multiply_tile(unsigned kind, ompw_amd_words sum,
                                                  ompw_amd_words x, ompw_amd_words more_x,
                                                  ompw_amd_words y) {
  ompw_amd_words upper = ompw_amd_multiply(kind, sum, x, y);
  if (OMPW_MMA_I(kind) < 32)
    return upper;
  ompw_amd_words lower = ompw_amd_multiply(kind, sum, more_x, y);
  return ompw_gpu_lane() % 16 < 8 ? upper : lower;
}

OMPW_INLINE void ompw_amd_mma(unsigned kind, ompw_mma_word *sum, const ompw_mma_word *x,
                              const ompw_mma_word *y) {
  unsigned size = OMPW_MMA_SIZE(OMPW_MMA_TYPE(kind)), two = ompw_amd_has_two_tiles(kind);
  unsigned held = OMPW_MMA_K(kind) / OMPW_MMA_FORM(kind) * size / 4, words = held >> two;
  unsigned sum_words = OMPW_MMA_M(kind) * OMPW_MMA_N(kind) / OMPW_AMD_WAVE * (size == 8 ? 2 : 1);
  unsigned run = size == 8 ? 2 : 4;
  ompw_amd_tiles sums = ompw_amd_take(kind, sum, sum_words, run);
  ompw_amd_tiles xs = ompw_amd_take(kind, x, words, words),
                 ys = ompw_amd_take(kind, y, words, words);
  ompw_amd_tiles more = OMPW_MMA_I(kind) == 32 ? ompw_amd_take(kind, x + held, words, words) : xs;
  sums.first = ompw_amd_multiply_tile(kind, sums.first, xs.first, more.first, ys.first);
  if (two)
    sums.second = ompw_amd_multiply_tile(kind, sums.second, xs.second, more.second, ys.second);
  ompw_amd_give(kind, sum, sums, sum_words, run);
}

#endif

#pragma omp begin declare variant match(device = {arch(amdgcn)})

// MFMA would also write the registers of lanes that are not here, so half a wave that comes alone
// takes the portable way.
OMPW_INLINE void ompw_arch_mma(unsigned kind, bool sums_halves, void *sum, const void *x,
                               const void *y, ompw_site site) {
  (void)sums_halves;
  ompw_mask active = ompw_amd_ballot(true);
  bool is_whole = active == OMPW_FULL_MASK >> (64 - OMPW_AMD_WAVE);
  bool is_half = OMPW_MMA_LANES(kind) < OMPW_AMD_WAVE && (active == ~0U || ~active == ~0U);
  if (__builtin_expect(!is_whole && !is_half, false))
    ompw_arch_stop(OMPW_WHOLE_WARP_CURE, site);
#if OMPW_AMD_HAS_MFMA || OMPW_AMD_HAS_WMMA
  if (OMPW_AMD_MULTIPLIES(OMPW_MMA_TYPE(kind)) && __builtin_expect(!is_half, true)) {
    ompw_amd_mma(kind, (ompw_mma_word *)sum, (const ompw_mma_word *)x, (const ompw_mma_word *)y);
    return;
  }
#endif
  ompw_generic_mma(kind, sum, x, y, site);
}

#pragma omp end declare variant

#endif
