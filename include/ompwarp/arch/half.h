// The contract for half and bfloat16. Values are bits, a pair's first one in the low half. Each
// operation rounds once, to nearest, and is never fused with another.
//
// generic/ gives all of it, under second names too: a target overrides the formats and operations
// that it has instructions for, and passes the rest on.
#ifndef OMPWARP_ARCH_HALF_H
#define OMPWARP_ARCH_HALF_H

#include "arithmetic.h"

typedef enum ompw_half_op {
  OMPW_HALF_ADD,
  OMPW_HALF_SUB,
  OMPW_HALF_MUL,
  OMPW_HALF_DIV,
  OMPW_HALF_MIN, // as ompw_arch_extremum
  OMPW_HALF_MAX,
  OMPW_HALF_MIN_NAN, // NaN if either value is
  OMPW_HALF_MAX_NAN,
} ompw_half_op;

typedef enum ompw_half_root { OMPW_HALF_RCP, OMPW_HALF_SQRT, OMPW_HALF_RSQRT } ompw_half_root;

typedef enum ompw_clamp {
  OMPW_CLAMP_NONE,
  OMPW_CLAMP_UNIT, // to [+0, 1]; NaN becomes +0
  OMPW_CLAMP_RELU, // from +0 up; NaN stays
} ompw_clamp;

// A relation is the set of outcomes for which it holds.
enum { OMPW_LESS = 1, OMPW_EQUAL = 2, OMPW_GREATER = 4, OMPW_UNORDERED = 8 };

// X(name in CUDA and in PTX, relation, argument) for each comparison.
#define OMPW_EACH_RELATION(X, ...)                               \
  X(eq, OMPW_EQUAL, __VA_ARGS__)                                 \
  X(ne, OMPW_LESS | OMPW_GREATER, __VA_ARGS__)                   \
  X(lt, OMPW_LESS, __VA_ARGS__)                                  \
  X(le, OMPW_LESS | OMPW_EQUAL, __VA_ARGS__)                     \
  X(gt, OMPW_GREATER, __VA_ARGS__)                               \
  X(ge, OMPW_GREATER | OMPW_EQUAL, __VA_ARGS__)                  \
  X(equ, OMPW_UNORDERED | OMPW_EQUAL, __VA_ARGS__)               \
  X(neu, OMPW_UNORDERED | OMPW_LESS | OMPW_GREATER, __VA_ARGS__) \
  X(ltu, OMPW_UNORDERED | OMPW_LESS, __VA_ARGS__)                \
  X(leu, OMPW_UNORDERED | OMPW_LESS | OMPW_EQUAL, __VA_ARGS__)   \
  X(gtu, OMPW_UNORDERED | OMPW_GREATER, __VA_ARGS__)             \
  X(geu, OMPW_UNORDERED | OMPW_GREATER | OMPW_EQUAL, __VA_ARGS__)

#define OMPW_HALF_PRIMITIVE(name, ...)                                    \
  OMPW_INLINE unsigned ompw_arch_##name(ompw_format format, __VA_ARGS__); \
  OMPW_INLINE unsigned ompw_generic_##name(ompw_format format, __VA_ARGS__)

OMPW_HALF_PRIMITIVE(half_binary, ompw_half_op op, unsigned a, unsigned b);
OMPW_HALF_PRIMITIVE(pair_binary, ompw_half_op op, unsigned a, unsigned b);
OMPW_HALF_PRIMITIVE(half_fma, ompw_clamp clamp, unsigned a, unsigned b, unsigned c);
OMPW_HALF_PRIMITIVE(pair_fma, ompw_clamp clamp, unsigned a, unsigned b, unsigned c);
OMPW_HALF_PRIMITIVE(half_root, ompw_half_root root, unsigned a);
// All 16 bits of each half for which the relation holds.
OMPW_HALF_PRIMITIVE(pair_compare, int relation, unsigned a, unsigned b);
OMPW_HALF_PRIMITIVE(pair_narrow, float low, float high);
OMPW_INLINE unsigned ompw_generic_half_clamp(ompw_format format, ompw_clamp clamp, unsigned x);

OMPW_INLINE float ompw_half_widen(ompw_format format, ompw_bits x) {
  return ompw_as_float(ompw_arch_convert(format, OMPW_F32, x, OMPW_ROUND_NEAREST));
}
OMPW_INLINE unsigned ompw_half_narrow(ompw_format format, float x) {
  return (unsigned)ompw_arch_convert(OMPW_F32, format, ompw_bits_of(x), OMPW_ROUND_NEAREST);
}

OMPW_INLINE bool ompw_half_compare(ompw_format format, int relation, ompw_bits a, ompw_bits b) {
  float x = ompw_half_widen(format, a), y = ompw_half_widen(format, b);
  return ((relation & OMPW_LESS) && __builtin_isless(x, y)) | ((relation & OMPW_EQUAL) && x == y) |
         ((relation & OMPW_GREATER) && __builtin_isgreater(x, y)) |
         ((relation & OMPW_UNORDERED) && __builtin_isunordered(x, y));
}

OMPW_INLINE unsigned ompw_pair_low(unsigned pair) { return pair & 0xffff; }
OMPW_INLINE unsigned ompw_pair_high(unsigned pair) { return pair >> 16; }
OMPW_INLINE unsigned ompw_pair_of(unsigned low, unsigned high) { return high << 16 | low; }

#if defined(OMPW_ARCH_NVPTX)
#include "nvptx/half.h"
#elif defined(OMPW_ARCH_AMDGCN)
#include "amdgcn/half.h"
#endif
#include "generic/half.h"

#endif
