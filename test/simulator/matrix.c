// Every simulated matrix instruction, as LLVM emits it, against exact products of small integers.
// RUN: %amd-cc --offload=%matrix-gpu-list %s -o %t
// RUN: %on-each-matrix-gpu %t

#include "Inputs/kernel.h"
#include "Inputs/matrix_layouts.h"

#ifdef __AMDGCN__
#pragma omp begin declare target
#define VECTOR(type, count) type __attribute__((ext_vector_type(count)))
#define NOT_INLINE __attribute__((noinline)) static

typedef enum Format { F16, BF16, F32, F64, I32, I8, U8, I4, U4 } Format;
typedef enum Matrix { A, B, C } Matrix;

typedef struct Index {
  int b, i, j, k;
} Index;

static unsigned bits_of(Format format) {
  static const unsigned bits[] = {16, 16, 32, 64, 32, 8, 8, 4, 4};
  return bits[format];
}

static Index index_at(const char *layout, unsigned position) {
  Index index = {0};
  for (; position; position /= 2, layout += 3) {
    int value = *layout == '-' ? 0 : (int)(position % 2) << (layout[1] - '0');
    index.b |= *layout == 'b' ? value : 0;
    index.i |= *layout == 'i' ? value : 0;
    index.j |= *layout == 'j' ? value : 0;
    index.k |= *layout == 'k' ? value : 0;
  }
  return index;
}

static Index my_index(const char *layout, unsigned element) {
  return index_at(layout, element * __builtin_amdgcn_wavefrontsize() + item());
}

// Any value of 4 or 8 bits, which every float format holds exactly.
static int value_of(Matrix matrix, Format format, Index index) {
  int count = bits_of(format) == 4 ? 16 : 256;
  int seed = (((matrix * 16 + index.b) * 32 + index.i) * 32 + index.j) * 64 + index.k;
  return (int)(test_random(seed) % count) - (format == U8 || format == U4 ? 0 : count / 2);
}

static uint64_t encode(Format format, int value) {
  if (format == F16)
    return __builtin_bit_cast(uint16_t, (_Float16)value);
  if (format == BF16 || format == F32)
    return __builtin_bit_cast(uint32_t, (float)value) >> (32 - bits_of(format));
  if (format == F64)
    return __builtin_bit_cast(uint64_t, (double)value);
  return value & ((UINT64_C(1) << bits_of(format)) - 1);
}

NOT_INLINE void fill(void *to, unsigned bytes, Matrix matrix, Format format, const char *layout) {
  unsigned char *registers = to;
  unsigned bits = bits_of(format);
  for (unsigned first = 0; first < bytes * 8; first += bits) {
    uint64_t value = encode(format, value_of(matrix, format, my_index(layout, first / bits)));
    for (unsigned done = 0; done < bits; done += 8)
      registers[(first + done) / 8] |= value >> done << first % 8;
  }
}

typedef struct Product {
  Format a, b, result;
  const char *factor_layout, *result_layout;
  int depth;
} Product;

// Compares with `times` products, added to `constant` or, if that is negative, to C.
NOT_INLINE void compare(const void *registers, unsigned bytes, Product product, int times,
                        int constant, int line) {
  unsigned size = bits_of(product.result) / 8;
  for (unsigned element = 0; element < bytes / size; ++element) {
    Index at = my_index(product.result_layout, element);
    int sum = constant < 0 ? value_of(C, product.result, at) : constant;
    for (int k = 0; k < product.depth; ++k)
      sum += times * value_of(A, product.a, (Index){at.b, at.i, 0, k}) *
             value_of(B, product.b, (Index){at.b, at.j, 0, k});
    uint64_t actual = 0;
    __builtin_memcpy(&actual, (const char *)registers + element * size, size);
    test_check(actual, encode(product.result, sum), line);
  }
}

// Once, twice in a row, and with an inline constant. `call` is an expression in a, b and c.
#define PRODUCT(call, Factor, Result, ...)                                  \
  do {                                                                      \
    Product product = {__VA_ARGS__};                                        \
    Factor a = 0, b = 0;                                                    \
    Result addend = 0;                                                      \
    fill(&a, sizeof a, A, product.a, product.factor_layout);                \
    fill(&b, sizeof b, B, product.b, product.factor_layout);                \
    fill(&addend, sizeof addend, C, product.result, product.result_layout); \
    Result c = addend, d = call;                                            \
    compare(&d, sizeof d, product, 1, -1, __LINE__);                        \
    c = addend, c = call, d = call;                                         \
    compare(&d, sizeof d, product, 2, -1, __LINE__);                        \
    c = 2, d = call;                                                        \
    compare(&d, sizeof d, product, 1, 2, __LINE__);                         \
  } while (0)

#ifdef __GFX9__
#define MFMA(name, Factor, format, Result, result, factor_layout, result_layout, depth)           \
  PRODUCT(__builtin_amdgcn_mfma_##name(a, b, c, 0, 0, 0), Factor, Result, format, format, result, \
          factor_layout, result_layout, depth)
#define TO_FLOAT(name, Factor, format, count, ...) \
  MFMA(f32_##name, Factor, format, VECTOR(float, count), F32, __VA_ARGS__)
#define TO_INT(name, Factor, count, ...) \
  MFMA(i32_##name, Factor, I8, VECTOR(int, count), I32, __VA_ARGS__)

// The five shapes with four factors of 16 bits in a lane.
#define FOUR_FACTORS(suffix, Factor, format)                                  \
  TO_FLOAT(4x4x4##suffix, Factor, format, 4, F_4X4X4_16B, R_4X4_16B, 4);      \
  TO_FLOAT(16x16x4##suffix, Factor, format, 16, F_16X16X4_4B, R_16X16_4B, 4); \
  TO_FLOAT(16x16x16##suffix, Factor, format, 4, F_16X16X16, R_16X16, 16);     \
  TO_FLOAT(32x32x4##suffix, Factor, format, 32, F_32X32X4_2B, R_32X32_2B, 4); \
  TO_FLOAT(32x32x8##suffix, Factor, format, 16, F_32X32X8, R_32X32, 8)

static void check_products(void) {
  TO_FLOAT(4x4x1f32, float, F32, 4, F_4X4X1_16B, R_4X4_16B, 1);
  TO_FLOAT(16x16x1f32, float, F32, 16, F_16X16X1_4B, R_16X16_4B, 1);
  TO_FLOAT(16x16x4f32, float, F32, 4, F_16X16X4, R_16X16, 4);
  TO_FLOAT(32x32x1f32, float, F32, 32, F_32X32X1_2B, R_32X32_2B, 1);
  TO_FLOAT(32x32x2f32, float, F32, 16, F_32X32X2, R_32X32, 2);
  FOUR_FACTORS(f16, VECTOR(_Float16, 4), F16);
  TO_INT(4x4x4i8, int, 4, F_4X4X4_16B, R_4X4_16B, 4);
  TO_INT(16x16x4i8, int, 16, F_16X16X4_4B, R_16X16_4B, 4);
  TO_INT(32x32x4i8, int, 32, F_32X32X4_2B, R_32X32_2B, 4);
#ifndef __gfx908__
  FOUR_FACTORS(bf16_1k, VECTOR(short, 4), BF16);
  MFMA(f64_4x4x4f64, double, F64, double, F64, F_4X4X4_4B, R_4X4_4B_DOUBLE, 4);
  MFMA(f64_16x16x4f64, double, F64, VECTOR(double, 4), F64, F_16X16X4, R_16X16_DOUBLE, 4);
#endif
#if defined(__gfx908__) || defined(__gfx90a__)
  TO_FLOAT(4x4x2bf16, VECTOR(short, 2), BF16, 4, F_4X4X2_16B, R_4X4_16B, 2);
  TO_FLOAT(16x16x2bf16, VECTOR(short, 2), BF16, 16, F_16X16X2_4B, R_16X16_4B, 2);
  TO_FLOAT(16x16x8bf16, VECTOR(short, 2), BF16, 4, F_16X16X8, R_16X16, 8);
  TO_FLOAT(32x32x2bf16, VECTOR(short, 2), BF16, 32, F_32X32X2_2B, R_32X32_2B, 2);
  TO_FLOAT(32x32x4bf16, VECTOR(short, 2), BF16, 16, F_32X32X4, R_32X32, 4);
  TO_INT(16x16x16i8, int, 4, F_16X16X16, R_16X16, 16);
  TO_INT(32x32x8i8, int, 16, F_32X32X8, R_32X32, 8);
#else
  TO_INT(16x16x32_i8, long, 4, F_16X16X32, R_16X16, 32);
  TO_INT(32x32x16_i8, long, 16, F_32X32X16, R_32X32, 16);
#endif
#ifdef __gfx950__
  TO_FLOAT(16x16x32_f16, VECTOR(_Float16, 8), F16, 4, F_16X16X32, R_16X16, 32);
  TO_FLOAT(32x32x16_f16, VECTOR(_Float16, 8), F16, 16, F_32X32X16, R_32X32, 16);
  TO_FLOAT(16x16x32_bf16, VECTOR(__bf16, 8), BF16, 4, F_16X16X32, R_16X16, 32);
  TO_FLOAT(32x32x16_bf16, VECTOR(__bf16, 8), BF16, 16, F_32X32X16, R_32X32, 16);
  TO_INT(16x16x64_i8, VECTOR(int, 4), 4, F_16X16X64, R_16X16, 64);
  TO_INT(32x32x32_i8, VECTOR(int, 4), 16, F_32X32X32, R_32X32, 32);
#endif
}

static void check_details(void) {
  // With no lane active.
  VECTOR(float, 4) d = 1;
  uint64_t saved = 0;
  __asm__ volatile("s_mov_b64 %1, exec\n s_mov_b64 exec, 0\n s_nop 3\n"
                   "v_mfma_f32_16x16x4f32 %0, %2, %2, %0\n"
                   "s_mov_b64 exec, %1\n s_nop 15"
                   : "+a"(d), "=&s"(saved)
                   : "v"(3.0f));
  CHECK_EQ(d[3], 37);

  VECTOR(_Float16, 4) denormals = 0x1p-24, ones = 1;
  VECTOR(float, 4) zeros = 0, large = 0x1p24f;
  d = __builtin_amdgcn_mfma_f32_16x16x16f16(denormals, ones, zeros, 0, 0, 0);
#ifdef __gfx90a__
  CHECK_EQ(d[0], 0);
#else
  CHECK_EQ(d[0], 0x1p-20);
#endif

  // Halves are summed before the one rounding, and floats are rounded at every step.
  d = __builtin_amdgcn_mfma_f32_16x16x16f16(ones, ones, large, 0, 0, 0);
  CHECK_EQ(d[0], 0x1p24 + 16);
  d = __builtin_amdgcn_mfma_f32_16x16x4f32(1, 1, large, 0, 0, 0);
  CHECK_EQ(d[0], 0x1p24);
}
#else

#ifdef __GFX11__
#define WMMA(name) __builtin_amdgcn_wmma_##name##_w32
#define FLOAT_LAYOUTS F_RDNA3, R_RDNA3
#define INTEGER_LAYOUTS F_RDNA3, R_RDNA3
enum { FACTORS = 16 };
typedef VECTOR(int, 2) Nibbles;
#else
#define WMMA(name) __builtin_amdgcn_wmma_##name##_w32_gfx12
#define FLOAT_LAYOUTS F_RDNA4_FLOAT, R_RDNA4
#define INTEGER_LAYOUTS F_RDNA4_INTEGER, R_RDNA4
enum { FACTORS = 8 };
typedef int Nibbles;
#endif
typedef VECTOR(_Float16, FACTORS) Halves;
typedef VECTOR(int, FACTORS / 4) Bytes;
typedef VECTOR(float, 8) Floats;
typedef VECTOR(int, 8) Ints;

#define INTEGERS(name, Factor, of_a, of_b, ...)                                                   \
  PRODUCT(WMMA(name)((of_a) == I8 || (of_a) == I4, a, (of_b) == I8 || (of_b) == I4, b, c, false), \
          Factor, Ints, of_a, of_b, I32, __VA_ARGS__)

static void check_products(void) {
  PRODUCT(WMMA(f32_16x16x16_f16)(a, b, c), Halves, Floats, F16, F16, F32, FLOAT_LAYOUTS, 16);
  PRODUCT(WMMA(f32_16x16x16_bf16)(a, b, c), VECTOR(short, FACTORS), Floats, BF16, BF16, F32,
          FLOAT_LAYOUTS, 16);
  INTEGERS(i32_16x16x16_iu8, Bytes, I8, I8, INTEGER_LAYOUTS, 16);
  INTEGERS(i32_16x16x16_iu8, Bytes, I8, U8, INTEGER_LAYOUTS, 16);
  INTEGERS(i32_16x16x16_iu8, Bytes, U8, I8, INTEGER_LAYOUTS, 16);
  INTEGERS(i32_16x16x16_iu8, Bytes, U8, U8, INTEGER_LAYOUTS, 16);
  INTEGERS(i32_16x16x16_iu4, Nibbles, I4, U4, INTEGER_LAYOUTS, 16);
#ifdef __GFX12__
  INTEGERS(i32_16x16x32_iu4, VECTOR(int, 2), U4, I4, F_RDNA4_16X16X32, R_RDNA4, 32);
#endif
}

static float with_modifiers(int which) {
  Halves a = __builtin_bit_cast(Halves, (VECTOR(int, FACTORS / 2))0x40003c00); // 1, 2, 1, 2...
  Floats d = -100;
#define MODIFIED(text) \
  __asm__("v_nop\n v_wmma_f32_16x16x16_f16 %0, %1, %1, %0 " text : "+v"(d) : "v"(a))
  if (which == 0)
    MODIFIED("neg_lo:[1,0,0]");
  else if (which == 1)
    MODIFIED("neg_hi:[0,1,1]");
  else
    MODIFIED("neg_lo:[0,0,1]");
  return d[0];
}

static void check_details(void) {
  Bytes ones = -1;
  Ints highest = INT32_MAX, lowest = INT32_MIN;
  CHECK_EQ(WMMA(i32_16x16x16_iu8)(true, ones, true, ones, highest, true)[0], INT32_MAX);
  CHECK_EQ(WMMA(i32_16x16x16_iu8)(true, ones, false, ones, lowest, true)[0], INT32_MIN);
  CHECK_EQ(WMMA(i32_16x16x16_iu8)(true, ones, true, ones, highest, false)[0], INT32_MIN + 15);
  CHECK_EQ(with_modifiers(0), -8 + 32 - 100);
  CHECK_EQ(with_modifiers(1), 8 - 32 + 100);
  CHECK_EQ(with_modifiers(2), 8 + 32 + 100);
}
#endif
#pragma omp end declare target
#endif

int main(void) {
  KERNEL(1, 64) {
    if (item() < (int)ON_GPU(__builtin_amdgcn_wavefrontsize()))
      (void)ON_GPU(check_products(), check_details());
  }
  return test_finish();
}
