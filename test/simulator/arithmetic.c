// Ordinary C gives the host's results on the simulator. Each expression is compiled for both, and
// runs on edge values and random bits: once with a value a lane, and once with a value a wave.

// RUN: %amd-cc --offload=%gpu-list,gfx950 -ffp-contract=off %s -o %t
// RUN: %on-each-gpu %t
// RUN: amdsim --arch=gfx950 %t

#include "Inputs/kernel.h"

#include <math.h>
#include <stdlib.h>

typedef _Float16 half;
typedef half half2 __attribute__((ext_vector_type(2)));
typedef float float2 __attribute__((ext_vector_type(2)));
typedef int16_t short2 __attribute__((ext_vector_type(2)));
typedef uint16_t ushort2 __attribute__((ext_vector_type(2)));
typedef uint8_t uchar4 __attribute__((ext_vector_type(4)));

enum { ITEMS = 256, CASES = 2048, UNIFORM_CASES = 256, MAX_RESULTS = 400 };

// How a result is compared: its bits, or as a float type within a number of last places.
typedef struct Rule {
  int line, float_bytes, tolerance;
} Rule;

typedef struct Sink {
  uint64_t *values;
  Rule *rules; // only on the host
  int count;
} Sink;

#define INLINE static inline __attribute__((always_inline))
#define FUNCTION static __attribute__((noinline))

INLINE void record(Sink *sink, uint64_t bits, Rule rule) {
  if (!ON_GPU(true))
    sink->rules[sink->count] = rule;
  sink->values[sink->count++] = bits;
}

#define AS(type, bits) \
  ((union {            \
     uint64_t from;    \
     type to;          \
   }){bits}            \
       .to)
#define BITS(type, value)                              \
  ({                                                   \
    uint64_t bits_ = 0;                                \
    type value_ = (value);                             \
    __builtin_memcpy(&bits_, &value_, sizeof(value_)); \
    bits_;                                             \
  })
#define EXACT(type, ...) record(sink, BITS(type, (__VA_ARGS__)), (Rule){__LINE__, 0, 0})
#define NEAR(type, tolerance, ...) \
  record(sink, BITS(type, (__VA_ARGS__)), (Rule){__LINE__, sizeof(type), tolerance})

// Defines a group of expressions in x, y and z. Each group is a function of its own, since one
// large function compiles slowly. Its second form tells the compiler that all lanes have the same
// values.
#define GROUP(name)                                                             \
  INLINE void name##_body(Sink *sink, uint64_t x, uint64_t y, uint64_t z);      \
  FUNCTION Sink name(Sink sink, uint64_t x, uint64_t y, uint64_t z) {           \
    name##_body(&sink, x, y, z);                                                \
    return sink;                                                                \
  }                                                                             \
  FUNCTION Sink name##_uniform(Sink sink, uint64_t x, uint64_t y, uint64_t z) { \
    name##_body(&sink, uniform(x), uniform(y), uniform(z));                     \
    return sink;                                                                \
  }                                                                             \
  INLINE void name##_body(Sink *sink, uint64_t x, uint64_t y, uint64_t z)

INLINE uint64_t uniform(uint64_t value) {
  (void)ON_GPU(value = (uint64_t)__builtin_amdgcn_readfirstlane((uint32_t)(value >> 32)) << 32 |
                       (uint32_t)__builtin_amdgcn_readfirstlane((uint32_t)value));
  return value;
}

// T is the type, and U an unsigned type in which it cannot overflow.
#define INTEGERS(T, U)                                                                           \
  T a = (T)x, b = (T)y, c = (T)z, divisor = b == 0 || b == (T)(-1) ? 3 : b;                      \
  unsigned width = 8 * sizeof(T), shift = z % width;                                             \
  EXACT(T, (U)a + b - c);                                                                        \
  EXACT(T, (U)a *b + c);                                                                         \
  EXACT(T, a / divisor);                                                                         \
  EXACT(T, a % divisor);                                                                         \
  EXACT(T, a / 7);                                                                               \
  EXACT(T, a >> shift);                                                                          \
  EXACT(T, ((U)a << shift) + b);                                                                 \
  EXACT(T, (a & b) | (~a & c));                                                                  \
  EXACT(T, ((a >> 3) & 15) ^ ~b);                                                                \
  EXACT(T, a < b ? a : (b >= c ? -(U)b : (U)c));                                                 \
  EXACT(T, __builtin_elementwise_max(__builtin_elementwise_min(a, b), c));                       \
  EXACT(T, __builtin_elementwise_add_sat(a, b));                                                 \
  EXACT(T, __builtin_elementwise_sub_sat(a, b));                                                 \
  EXACT(int, __builtin_mul_overflow(a, b, &(T){0}) + __builtin_add_overflow(a, c, &(T){0}) * 2); \
  NEAR(float, 0, a);                                                                             \
  NEAR(double, 0, a)

GROUP(chars) { INTEGERS(int8_t, uint32_t); }
GROUP(shorts) { INTEGERS(int16_t, uint32_t); }
GROUP(unsigned_shorts) { INTEGERS(uint16_t, uint32_t); }
GROUP(ints) { INTEGERS(int32_t, uint32_t); }
GROUP(unsigned_ints) { INTEGERS(uint32_t, uint32_t); }
GROUP(longs) { INTEGERS(int64_t, uint64_t); }
GROUP(unsigned_longs) { INTEGERS(uint64_t, uint64_t); }

GROUP(bits) {
  EXACT(int, __builtin_popcount(x) + __builtin_popcountll(y));
  EXACT(int, (uint32_t)x ? __builtin_clz(x) * 64 + __builtin_ctz(x) : -1);
  EXACT(int, y ? __builtin_clzll(y) * 64 + __builtin_ctzll(y) : -1);
  EXACT(uint64_t, __builtin_bitreverse64(x) ^ __builtin_bswap64(y));
  EXACT(uint64_t, __builtin_rotateleft32(x, y) + __builtin_rotateright64(y, z));
  EXACT(uint64_t, ((unsigned __int128)x * y) >> 64);
  EXACT(int64_t, ((int64_t)(int32_t)x * (int32_t)y) >> 32);
  EXACT(uint32_t, (x & 0xffffff) * (y & 0xffffff) + z);
  EXACT(uint64_t, (int64_t)((int32_t)(x << 8) >> 8) * ((int32_t)(y << 8) >> 8));
  EXACT(ushort2, AS(ushort2, x) * AS(ushort2, y).yx + AS(ushort2, z) - 3);
  EXACT(short2, __builtin_elementwise_sub_sat(AS(short2, x) >> 2, AS(short2, y).yy));
  EXACT(uchar4, AS(uchar4, x).wxzy + (AS(uchar4, y) >> 1));
}

// T is the type, and S its suffix in math.h.
#define FLOATS(T, S)                                                                    \
  T a = AS(T, x), b = AS(T, y), c = AS(T, z);                                           \
  NEAR(T, 0, a + b);                                                                    \
  NEAR(T, 0, -fabs##S(a) - c);                                                          \
  NEAR(T, 0, a *b);                                                                     \
  NEAR(T, 0, a / b);                                                                    \
  NEAR(T, 0, 1 / c);                                                                    \
  NEAR(T, 0, fma##S(a, b, -c));                                                         \
  NEAR(T, 0, fma##S(a, 0.3f, 4));                                                       \
  NEAR(T, 0, __builtin_sqrt##S(a));                                                     \
  NEAR(T, 0, fmod##S(a, b));                                                            \
  NEAR(T, 0, fmax##S(fmin##S(a + 1, b + 1), c + 1));                                    \
  NEAR(T, 0, floor##S(a) + ceil##S(b));                                                 \
  NEAR(T, 0, rint##S(a) - trunc##S(b));                                                 \
  NEAR(T, 0, round##S(a));                                                              \
  NEAR(T, 0, copysign##S(a, b));                                                        \
  NEAR(T, 0, ldexp##S(a, (int8_t)y));                                                   \
  NEAR(T, 0, __builtin_frexp##S(a, &(int){0}));                                         \
  NEAR(half, 0, (float)a);                                                              \
  EXACT(int, (a < b) + 2 * !(a >= c) + 4 * (b == c) + 8 * __builtin_isunordered(a, c)); \
  EXACT(int, __builtin_fpclassify(0, 1, 2, 3, 4, a));                                   \
  EXACT(int32_t, fabs##S(a) < 2e9f ? (int32_t)a : 0);                                   \
  EXACT(uint32_t, a > 0 && a < 4e9f ? (uint32_t)a : 0);                                 \
  EXACT(int64_t, fabs##S(a) < 9e18f ? (int64_t)a : 0)

GROUP(floats) { FLOATS(float, f); }
GROUP(doubles) { FLOATS(double, ); }

// The host may have no bfloat16.
INLINE float through_bfloat(float value) {
#ifdef __AMDGCN__
  return (__bf16)value;
#else
  uint32_t word = BITS(float, value);
  return isnan(value) ? value : AS(float, (word + 0x7fff + (word >> 16 & 1)) & 0xffff0000);
#endif
}

GROUP(halves_and_pairs) {
  NEAR(float, 0, AS(double, x));
  NEAR(double, 0, AS(float, x));
  half a = AS(half, x), b = AS(half, y >> 16);
  NEAR(half, 0, a + b);
  NEAR(half, 0, -a * b);
  NEAR(half, 1, a / b);
  NEAR(half, 0, (int16_t)x);
  NEAR(float, 0, fmaf(a, b, AS(float, z)));
  EXACT(int, (a < b) + 2 * (a == 1));
  half2 halves = AS(half2, x) * -AS(half2, y).yx;
  halves = halves + (half)2;
  float2 pair = AS(float2, x).yx * AS(float2, y) - 0.5f;
  for (int i = 0; i < 2; ++i) {
    NEAR(half, 0, halves[i]);
    NEAR(float, 0, pair[i]);
  }
  half2 narrowed = __builtin_convertvector(AS(float2, z), half2);
  NEAR(half, 0, narrowed.x);
  NEAR(half, 0, narrowed.y);
  NEAR(float, 0, -through_bfloat(AS(float, x)) * through_bfloat(AS(float, y)));
}

// The tolerances are OpenCL's, which AMD's math library promises, plus the host's own error.
#define LIBRARY(T, S)                                                    \
  T a = AS(T, x) + 0, b = AS(T, y) + (int8_t)z; /* no signalling NaNs */ \
  NEAR(T, 5, sin##S(a));                                                 \
  NEAR(T, 6, tan##S(a));                                                 \
  NEAR(T, 7, atan2##S(a, b));                                            \
  NEAR(T, 5, acos##S(a));                                                \
  NEAR(T, 4, exp##S(a));                                                 \
  NEAR(T, 4, log##S(a));                                                 \
  NEAR(T, 17, pow##S(a, b));                                             \
  NEAR(T, 6, tanh##S(a));                                                \
  NEAR(T, 6, cbrt##S(a));                                                \
  NEAR(T, 5, hypot##S(a, b));                                            \
  NEAR(T, 17, erf##S(a))

GROUP(float_library) { LIBRARY(float, f); }
GROUP(double_library) { LIBRARY(double, ); }

#define RUN(name) sink = (is_uniform ? name##_uniform : name)(sink, in[0], in[1], in[2])

// Returns the number of results.
INLINE int run_groups(Sink sink, const uint64_t *in, bool is_uniform) {
  RUN(chars);
  RUN(shorts);
  RUN(unsigned_shorts);
  RUN(ints);
  RUN(unsigned_ints);
  RUN(longs);
  RUN(unsigned_longs);
  RUN(bits);
  RUN(floats);
  RUN(doubles);
  RUN(halves_and_pairs);
  if (!is_uniform) {
    RUN(float_library);
    RUN(double_library);
  }
  return sink.count;
}

static uint64_t input(uint64_t seed) {
  static const uint64_t edges[] = {
      0,
      1,
      UINT64_MAX,
      0x8000000080008000,
      0x7fffffff7fff7fff,
      0x7ff000007f800000,
      0x3ff000003f800000,
      0x7fefffff7f7fffff,
      0x000fffff007fffff,
      0x3fffffff3fffffff,
  };
  uint64_t bits = test_random(seed), kind = test_random(bits);
  switch (kind % 4) {
  case 0:
    return edges[kind / 4 % (sizeof(edges) / sizeof(edges[0]))];
  case 1: // near 1 as a double, a float and a half
    return (bits & 0x807fffff83ffcfff) | 0x4000000040000000;
  case 2:
    return bits >> (kind / 4 % 64);
  default:
    return bits;
  }
}

static bool agree(uint64_t actual, uint64_t expected, Rule rule) {
  if (!rule.float_bytes)
    return actual == expected;
  uint64_t sign = 1ULL << (8 * rule.float_bytes - 1);
  uint64_t infinity = rule.float_bytes == 2   ? 0x7c00
                      : rule.float_bytes == 4 ? 0x7f800000
                                              : 0x7ffULL << 52;
  if ((expected & ~sign) > infinity)
    return (actual & ~sign) > infinity;
  return (actual > expected ? actual - expected : expected - actual) <= (uint64_t)rule.tolerance;
}

static void compare(const uint64_t *in, const uint64_t *out, int cases, bool is_uniform) {
  for (int i = 0; i < cases; ++i, in += 3, out += MAX_RESULTS) {
    uint64_t expected[MAX_RESULTS];
    Rule rules[MAX_RESULTS];
    int count = run_groups((Sink){expected, rules, 0}, in, is_uniform);
    for (int j = 0; j < count; ++j) {
      if (agree(out[j], expected[j], rules[j]))
        continue;
      fprintf(stderr, "line %d, result %d of %lx %lx %lx: %lx, expected %lx\n", rules[j].line, j,
              in[0], in[1], in[2], out[j], expected[j]);
      exit(EXIT_FAILURE);
    }
  }
}

int main(void) {
  uint64_t *in = malloc(sizeof(uint64_t[CASES][3]));
  uint64_t *out = malloc(sizeof(uint64_t[CASES][MAX_RESULTS]));
  for (int i = 0; i < 3 * CASES; ++i)
    in[i] = input(i);

#pragma omp target data map(to : in[ : 3 * CASES]) map(alloc : out[ : CASES * MAX_RESULTS])
  {
    KERNEL(CASES / ITEMS, ITEMS, map(always, from : out[:CASES * MAX_RESULTS])) {
      int i = group() * ITEMS + item();
      run_groups((Sink){out + i * MAX_RESULTS, NULL, 0}, in + 3 * i, false);
    }
    compare(in, out, CASES, false);

    KERNEL(UNIFORM_CASES, 1, map(always, from : out[:CASES * MAX_RESULTS])) {
      run_groups((Sink){out + group() * MAX_RESULTS, NULL, 0}, in + 3 * group(), true);
    }
    compare(in, out, UNIFORM_CASES, true);
  }
  return test_finish();
}
