// The types of operands. For each type T, `as_T` reads a value from a register's
// bits and `bits_T` gives the bits back.

#ifndef AMDSIM_ISA_TYPES_H
#define AMDSIM_ISA_TYPES_H

#include "machine/bits.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/// A `raw` type is a float's bits: it takes sign modifiers and float constants
/// but no float mode. The 64-bit types come last.
typedef enum Type {
  TYPE_none,
  TYPE_u16,
  TYPE_i16,
  TYPE_f16,
  TYPE_bf16,
  TYPE_raw16,
  TYPE_u32,
  TYPE_i32,
  TYPE_f32,
  TYPE_raw32,
  TYPE_f16x2,
  TYPE_bf16x2,
  TYPE_u64,
  TYPE_i64,
  TYPE_f64,
  TYPE_raw64,
} Type;

static inline unsigned type_bits(Type type) {
  if (type >= TYPE_u64)
    return 64;
  return type >= TYPE_u32 ? 32 : 16;
}

static inline bool is_float(Type type) {
  return type == TYPE_f16 || type == TYPE_f32 || type == TYPE_f64;
}

static inline bool has_sign_bit(Type type) {
  return is_float(type) || type == TYPE_bf16 || type == TYPE_raw16 || type == TYPE_raw32 ||
         type == TYPE_raw64;
}

static inline uint64_t sign_bit(Type type) { return UINT64_C(1) << (type_bits(type) - 1); }

enum { F16_FRACTION = 10, F32_FRACTION = 23, F64_FRACTION = 52 };

static inline unsigned fraction_bits(Type type) {
  if (type_bits(type) == 64)
    return F64_FRACTION;
  return type_bits(type) == 32 ? F32_FRACTION : F16_FRACTION;
}

/// The bits of the exponent, which are also those of infinity.
static inline uint64_t exponent_mask(Type type) {
  return (sign_bit(type) - 1) & ~low_bits(fraction_bits(type));
}

static inline uint64_t quiet_bit(Type type) { return UINT64_C(1) << (fraction_bits(type) - 1); }

static inline uint64_t flush_denormal(Type type, uint64_t bits) {
  return bits & exponent_mask(type) ? bits : bits & sign_bit(type);
}

#define INTEGER_TYPE(name, type, unsigned_type)                      \
  typedef type name;                                                 \
  static inline name as_##name(uint64_t bits) { return (name)bits; } \
  static inline uint64_t bits_##name(name value) { return (unsigned_type)value; }

INTEGER_TYPE(none, bool, bool)
INTEGER_TYPE(u16, uint16_t, uint16_t)
INTEGER_TYPE(i16, int16_t, uint16_t)
INTEGER_TYPE(raw16, uint16_t, uint16_t)
INTEGER_TYPE(u32, uint32_t, uint32_t)
INTEGER_TYPE(i32, int32_t, uint32_t)
INTEGER_TYPE(raw32, uint32_t, uint32_t)
INTEGER_TYPE(f16x2, uint32_t, uint32_t)
INTEGER_TYPE(bf16x2, uint32_t, uint32_t)
INTEGER_TYPE(u64, uint64_t, uint64_t)
INTEGER_TYPE(i64, int64_t, uint64_t)
INTEGER_TYPE(raw64, uint64_t, uint64_t)

#define FLOAT_TYPE(name, type, unsigned_type)      \
  typedef type name;                               \
  static inline name as_##name(uint64_t bits) {    \
    unsigned_type narrow = (unsigned_type)bits;    \
    name value = 0;                                \
    memcpy(&value, &narrow, sizeof(value));        \
    return value;                                  \
  }                                                \
  static inline uint64_t bits_##name(name value) { \
    unsigned_type bits = 0;                        \
    memcpy(&bits, &value, sizeof(bits));           \
    return bits;                                   \
  }

FLOAT_TYPE(f32, float, uint32_t)
FLOAT_TYPE(f64, double, uint64_t)

/// A half is computed as a double, which is wide enough that rounding twice
/// never shows. `bits_f16` rounds in the host's current mode.
typedef double f16;
f16 as_f16(uint64_t bits);
uint64_t bits_f16(f16 value);
uint64_t bits_f16_toward_zero(f16 value);

/// bfloat16 always rounds to nearest even.
typedef float bf16;
static inline float as_bf16(uint64_t bits) { return as_f32(bits << 16); }
uint64_t bits_bf16(float value);

/// The bits of a value in one of the three float types, and the reverse.
uint64_t float_bits(Type type, double value);
double float_value(Type type, uint64_t bits);

#endif
