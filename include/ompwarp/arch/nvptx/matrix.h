// NVIDIA: mma, ldmatrix, stmatrix and movmatrix. Unlike that of wmma, their layout is documented.
#ifndef OMPWARP_ARCH_NVPTX_MATRIX_H
#define OMPWARP_ARCH_NVPTX_MATRIX_H

#define OMPW_PTX_MULTIPLIES(type) \
  (OMPW_PTX_HAS_WIDE_MMA || (OMPW_PTX_HAS_MMA && (type) <= OMPW_MMA_f16))
#define OMPW_MMA_FORM(kind)                                                     \
  (OMPW_MMA_USE(kind) == OMPW_MMA_c || OMPW_PTX_MULTIPLIES(OMPW_MMA_TYPE(kind)) \
       ? (unsigned)OMPW_MMA_IN_BLOCKS                                           \
       : 2U)
#define OMPW_MMA_LANES(kind) 32
#define OMPW_MMA_SUMS_HALVES OMPW_PTX_HAS_MMA

#if OMPW_PTX_HAS_MMA

typedef float __attribute__((may_alias)) ompw_ptx_real;

// `sums`, `xs` and `ys` are lists of the operands that follow: from %0, and after the sums.
#define OMPW_PTX_MMA(shape, types, sums, xs, ys, outputs, ...)                                     \
  __asm__ volatile("mma.sync.aligned." shape ".row.col." types " {" sums "}, {" xs "}, {" ys "}, " \
                   "{" sums "};"                                                                   \
                   : OMPW_UNPACK outputs                                                           \
                   : __VA_ARGS__)
#define OMPW_PTX_TWO(constraint, at) constraint((at)[0]), constraint((at)[1])
#define OMPW_PTX_FOUR(constraint, at) \
  OMPW_PTX_TWO(constraint, at), OMPW_PTX_TWO(constraint, (at) + 2)
// By their numbers of sums, of registers of X, and of Y.
#define OMPW_PTX_MMA_211(shape, types, out, in, s, x, y) \
  OMPW_PTX_MMA(shape, types, "%0, %1", "%2", "%3", (OMPW_PTX_TWO(out, s)), in(x), in(y))
#define OMPW_PTX_MMA_221(shape, types, s, x, y)                                 \
  OMPW_PTX_MMA(shape, types, "%0, %1", "%2, %3", "%4", (OMPW_PTX_TWO("+r", s)), \
               OMPW_PTX_TWO("r", x), "r"(y))
#define OMPW_PTX_MMA_242(shape, types, s, x, y)                                             \
  OMPW_PTX_MMA(shape, types, "%0, %1", "%2, %3, %4, %5", "%6, %7", (OMPW_PTX_TWO("+r", s)), \
               OMPW_PTX_FOUR("r", x), OMPW_PTX_TWO("r", y))
#define OMPW_PTX_MMA_421(shape, types, out, s, x, y)                                    \
  OMPW_PTX_MMA(shape, types, "%0, %1, %2, %3", "%4, %5", "%6", (OMPW_PTX_FOUR(out, s)), \
               OMPW_PTX_TWO("r", x), "r"(y))
#define OMPW_PTX_MMA_442(shape, types, out, in, s, x, y)                   \
  OMPW_PTX_MMA(shape, types, "%0, %1, %2, %3", "%4, %5, %6, %7", "%8, %9", \
               (OMPW_PTX_FOUR(out, s)), OMPW_PTX_FOUR(in, x), OMPW_PTX_TWO(in, y))

#if OMPW_PTX_HAS_WIDE_MMA

OMPW_INLINE void ompw_ptx_mma_8x8(double *sum, double x, double y) {
  OMPW_PTX_MMA_211("m8n8k4", "f64.f64.f64.f64", "+d", "d", sum, x, y);
}

OMPW_INLINE void ompw_ptx_mma_doubles(double *sum, const double *x, const double *y) {
#if OMPW_PTX_HAS_LARGE_F64_MMA
  OMPW_PTX_MMA_442("m16n8k8", "f64.f64.f64.f64", "+d", "d", sum, x, y);
#else
  OMPW_UNROLL
  for (unsigned block = 0; block < 4; block++)
    ompw_ptx_mma_8x8(sum + block % 2 * 2, x[block], y[block / 2]);
#endif
}

// 16 lines of X by 8 of Y.
OMPW_INLINE void ompw_ptx_mma_16x8(ompw_mma_type type, bool sums_halves, ompw_mma_word *sum,
                                   const ompw_mma_word *x, const ompw_mma_word *y) {
  ompw_ptx_real *reals = (ompw_ptx_real *)sum;
  if (sums_halves)
    OMPW_PTX_MMA_242("m16n8k16", "f16.f16.f16.f16", sum, x, y);
  else if (type == OMPW_MMA_f16)
    OMPW_PTX_MMA_442("m16n8k16", "f32.f16.f16.f32", "+f", "r", reals, x, y);
  else if (type == OMPW_MMA_bf16)
    OMPW_PTX_MMA_442("m16n8k16", "f32.bf16.bf16.f32", "+f", "r", reals, x, y);
  else if (type == OMPW_MMA_tf32)
    OMPW_PTX_MMA_442("m16n8k8", "f32.tf32.tf32.f32", "+f", "r", reals, x, y);
  else if (type == OMPW_MMA_i8)
    OMPW_PTX_MMA_421("m16n8k16", "s32.s8.s8.s32", "+r", sum, x, y[0]);
  else if (type == OMPW_MMA_u8)
    OMPW_PTX_MMA_421("m16n8k16", "s32.u8.u8.s32", "+r", sum, x, y[0]);
  else
    ompw_ptx_mma_doubles((double *)sum, (const double *)x, (const double *)y);
}

#else

// The same from two smaller ones: halves of k, or for integers halves of i.
OMPW_INLINE void ompw_ptx_mma_16x8(ompw_mma_type type, bool sums_halves, ompw_mma_word *sum,
                                   const ompw_mma_word *x, const ompw_mma_word *y) {
  OMPW_UNROLL
  for (unsigned step = 0; step < 2; step++)
    if (sums_halves)
      OMPW_PTX_MMA_221("m16n8k8", "f16.f16.f16.f16", sum, x + 2 * step, y[step]);
    else if (type == OMPW_MMA_f16)
      OMPW_PTX_MMA_421("m16n8k8", "f32.f16.f16.f32", "+f", (ompw_ptx_real *)sum, x + 2 * step,
                       y[step]);
    else if (type == OMPW_MMA_i8)
      OMPW_PTX_MMA_211("m8n8k16", "s32.s8.s8.s32", "+r", "r", sum + 2 * step, x[step], y[0]);
    else
      OMPW_PTX_MMA_211("m8n8k16", "s32.u8.u8.s32", "+r", "r", sum + 2 * step, x[step], y[0]);
}

#endif

// Two of those make each larger tile, one below the other or side by side.
OMPW_INLINE void ompw_ptx_mma(unsigned kind, bool sums_halves, ompw_mma_word *sum,
                              const ompw_mma_word *x, const ompw_mma_word *y) {
#if OMPW_PTX_HAS_WIDE_MMA
  if (OMPW_MMA_I(kind) == 8) {
    ompw_ptx_mma_8x8((double *)sum, *(const double *)x, *(const double *)y);
    return;
  }
#endif
  ompw_mma_type type = OMPW_MMA_TYPE(kind);
  unsigned words = OMPW_MMA_K(kind) * OMPW_MMA_SIZE(type) / 16, is_narrow = OMPW_MMA_J(kind) == 8;
  ompw_ptx_mma_16x8(type, sums_halves, sum, x, y);
  sum += sums_halves ? 2 : type == OMPW_MMA_f64 ? 8 : 4;
  ompw_ptx_mma_16x8(type, sums_halves, sum, is_narrow ? x + 2 * words : x,
                    is_narrow ? y : y + words);
}

#endif

#define OMPW_PTX_LDMATRIX(how, list, ...)                                                \
  __asm__ volatile("ldmatrix.sync.aligned.m8n8." how ".shared.b16 {" list "}, [%[row]];" \
                   : __VA_ARGS__                                                         \
                   : [row] "r"(ompw_ptx_shared_address(row))                             \
                   : "memory")
#define OMPW_PTX_STMATRIX(how, list, ...)                                                \
  __asm__ volatile("stmatrix.sync.aligned.m8n8." how ".shared.b16 [%[row]], {" list "};" \
                   :                                                                     \
                   : __VA_ARGS__, [row] "r"(ompw_ptx_shared_address(row))                \
                   : "memory")
#define OMPW_PTX_MOVE_BLOCKS(MOVE, suffix, constraint)            \
  if (count == 1)                                                 \
    MOVE("x1" suffix, "%0", constraint(words[0]));                \
  else if (count == 2)                                            \
    MOVE("x2" suffix, "%0, %1", OMPW_PTX_TWO(constraint, words)); \
  else                                                            \
    MOVE("x4" suffix, "%0, %1, %2, %3", OMPW_PTX_FOUR(constraint, words))

#pragma omp begin declare variant match(device = {arch(nvptx64)})

OMPW_INLINE void ompw_arch_mma(unsigned kind, bool sums_halves, void *sum, const void *x,
                               const void *y, ompw_site site) {
  (void)sums_halves;
  if (!OMPW_PTX_MULTIPLIES(OMPW_MMA_TYPE(kind)))
    ompw_generic_mma(kind, sum, x, y, site);
#if OMPW_PTX_HAS_MMA
  else
    ompw_ptx_mma(kind, sums_halves, (ompw_mma_word *)sum, (const ompw_mma_word *)x,
                 (const ompw_mma_word *)y);
#endif
}

#if OMPW_PTX_HAS_MMA
OMPW_INLINE void ompw_arch_load_blocks(ompw_mma_word *words, unsigned count, const void *row,
                                       bool transposes, ompw_site site) {
  (void)site;
  if (transposes) {
    OMPW_PTX_MOVE_BLOCKS(OMPW_PTX_LDMATRIX, ".trans", "=r");
  } else {
    OMPW_PTX_MOVE_BLOCKS(OMPW_PTX_LDMATRIX, "", "=r");
  }
}

OMPW_INLINE unsigned ompw_arch_transpose_block(unsigned word, ompw_site site) {
  (void)site;
  __asm__("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(word) : "r"(word));
  return word;
}
#endif

#if OMPW_PTX_HAS_STMATRIX
OMPW_INLINE void ompw_arch_store_blocks(void *row, const ompw_mma_word *words, unsigned count,
                                        bool transposes, ompw_site site) {
  (void)site;
  if (transposes) {
    OMPW_PTX_MOVE_BLOCKS(OMPW_PTX_STMATRIX, ".trans", "r");
  } else {
    OMPW_PTX_MOVE_BLOCKS(OMPW_PTX_STMATRIX, "", "r");
  }
}
#endif

#pragma omp end declare variant

#endif
