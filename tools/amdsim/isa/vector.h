// How an opcode of the vector ALU is defined: by its types and one expression.

#ifndef AMDSIM_ISA_VECTOR_H
#define AMDSIM_ISA_VECTOR_H

#include "isa/instruction.h"
#include "isa/types.h"
#include "machine/wave.h"

#include <stdbool.h>
#include <stdint.h>

/// An opcode's traits.
enum {
  READS_FLAG = 1,
  WRITES_FLAG = 2,
  /// The variant is whether a signalling NaN counts as a missing value.
  PICKS_A_NUMBER = 4,
  /// Encoded as VOP3P, although the result is not packed.
  IS_DOT = 8,
  /// The variant has a bit for each source that is signed.
  HAS_SIGN_CHOICE = 16,
  /// The variant has a bit for each source that is a half.
  MIXES_PRECISION = 32,
  /// The variant is a truth table.
  HAS_TRUTH_TABLE = 64,
};

/// The outcomes of a comparison. Its variant is the set that gives true.
enum { IS_LESS = 1, IS_EQUAL = 2, IS_GREATER = 4, IS_UNORDERED = 8 };

/// The set that a name such as "nlt" stands for, or -1.
int comparison_outcomes(const char *name, bool of_floats);

typedef struct VectorOpcode {
  const char *name;
  Kernel kernel;
  unsigned traits;
  Type result;
  Type sources[MAX_SOURCES];
} VectorOpcode;

static inline uint64_t lane_input(const Inputs *in, unsigned source, Type type, unsigned lane) {
  if (type == TYPE_none)
    return 0;
  return join_words(type_bits(type) == 64 ? in->high[source][lane] : 0, in->low[source][lane]);
}

static inline void lane_output(Results *out, Type type, unsigned lane, uint64_t bits) {
  if (type != TYPE_none)
    out->low[lane] = (uint32_t)bits;
  if (type_bits(type) == 64)
    out->high[lane] = (uint32_t)(bits >> 32);
}

/// Defines the opcode `name`, with a result of type R and sources `a`, `b` and
/// `c` of types A, B and C. The expression may also use `lane` and `in`, and
/// read or assign `flag`. The linker collects the opcodes of all files.
#define VECTOR(name, traits, R, A, B, C, ...)                                            \
  static void name(const Inputs *restrict in, Results *restrict out) {                   \
    uint32_t flags = 0;                                                                  \
    for (unsigned lane = 0; lane < BATCH; ++lane) {                                      \
      A a = as_##A(lane_input(in, 0, TYPE_##A, lane));                                   \
      B b = as_##B(lane_input(in, 1, TYPE_##B, lane));                                   \
      C c = as_##C(lane_input(in, 2, TYPE_##C, lane));                                   \
      bool flag = ((traits) & READS_FLAG) != 0 && ((in->flags >> lane) & 1);             \
      (void)b, (void)c;                                                                  \
      lane_output(out, TYPE_##R, lane, bits_##R((R)(__VA_ARGS__)));                      \
      flags |= (uint32_t)flag << lane;                                                   \
    }                                                                                    \
    out->flags = flags;                                                                  \
  }                                                                                      \
  static const VectorOpcode *const name##_opcode                                         \
      __attribute__((used, retain, section("vector_opcodes"))) = &(const VectorOpcode) { \
    #name, name, (traits), TYPE_##R, { TYPE_##A, TYPE_##B, TYPE_##C }                    \
  }

#define UNARY(name, R, A, ...) VECTOR(name, 0, R, A, none, none, __VA_ARGS__)
#define BINARY(name, T, ...) VECTOR(name, 0, T, T, T, none, __VA_ARGS__)
#define TERNARY(name, T, ...) VECTOR(name, 0, T, T, T, T, __VA_ARGS__)

/// With `clamp`, an integer opcode saturates: it becomes `name_clamp`. The
/// expression is the exact result, as an int64_t.
#define SATURATING(name, traits, R, A, B, C, ...) \
  VECTOR(name, traits, R, A, B, C, __VA_ARGS__);  \
  VECTOR(name##_clamp, traits, R, A, B, C, saturate(TYPE_##R, (__VA_ARGS__)))

/// The nearest value of a 16- or 32-bit integer type.
static inline int64_t saturate(Type type, int64_t value) {
  bool is_signed = type == TYPE_i16 || type == TYPE_i32;
  int64_t highest = (int64_t)low_bits(type_bits(type) - is_signed);
  int64_t lowest = is_signed ? -highest - 1 : 0;
  return MAX(lowest, MIN(value, highest));
}

void run_vector(Wave *wave, const Instruction *instruction);

/// gfx12's scalar float instructions: the same kernels, whatever EXEC is.
void run_vector_as_scalar(Wave *wave, const Instruction *instruction);

/// Moves `source` between lanes, and returns the lanes that write.
uint64_t shuffle_lanes(const Wave *wave, const Shuffle *shuffle, const VectorRegister source,
                       VectorRegister shuffled);

/// Copies the lanes of a mask.
static inline void merge_batch(uint32_t *restrict to, const uint32_t *restrict from,
                               uint32_t mask) {
  for (unsigned lane = 0; lane < BATCH; ++lane) {
    uint32_t chosen = -((mask >> lane) & 1);
    to[lane] = (from[lane] & chosen) | (to[lane] & ~chosen);
  }
}

static inline void merge_lanes(uint32_t *to, const uint32_t *from, uint64_t mask) {
  for (; mask; mask >>= BATCH, to += BATCH, from += BATCH)
    merge_batch(to, from, (uint32_t)mask);
}

#endif
