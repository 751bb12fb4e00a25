// Conversions of the vector ALU.

#include "isa/types.h"
#include "isa/vector.h"

#include <math.h>
#include <stdint.h>

// Otherwise the compiler converts unsigned integers with a subtraction, which
// turns 0 into -0 when rounding down.
#pragma STDC FENV_ACCESS ON

UNARY(v_cvt_f16_u16, f16, u16, a);
UNARY(v_cvt_f16_i16, f16, i16, a);
UNARY(v_cvt_f16_f32, f16, f32, a);
UNARY(v_cvt_f32_u32, f32, u32, a);
UNARY(v_cvt_f32_i32, f32, i32, a);
UNARY(v_cvt_f32_f16, f32, f16, a);
UNARY(v_cvt_f32_bf16, f32, bf16, a);
UNARY(v_cvt_f32_f64, f32, f64, a);
UNARY(v_cvt_f64_u32, f64, u32, a);
UNARY(v_cvt_f64_i32, f64, i32, a);
UNARY(v_cvt_f64_f32, f64, f32, a);
UNARY(v_cvt_u32_u16, u32, u16, a);
UNARY(v_cvt_i32_i16, i32, i16, a);
UNARY(v_cvt_hi_f32_f16, f32, u32, as_f16(a >> 16));
UNARY(v_cvt_f32_ubyte0, f32, u32, bit_field(a, 0, 8));
UNARY(v_cvt_f32_ubyte1, f32, u32, bit_field(a, 8, 8));
UNARY(v_cvt_f32_ubyte2, f32, u32, bit_field(a, 16, 8));
UNARY(v_cvt_f32_ubyte3, f32, u32, bit_field(a, 24, 8));
UNARY(v_cvt_off_f32_i4, f32, u32, (f32)sign_extend(a, 4) / 16);

/// Truncates and saturates; a NaN gives 0.
static inline i64 to_integer(Type type, double value) {
  const double beyond = 0x1p33;
  return isnan(value) ? 0 : saturate(type, (i64)MAX(-beyond, MIN(value, beyond)));
}

#define TO_INTEGER(R, A) UNARY(v_cvt_##R##_##A, R, A, to_integer(TYPE_##R, a))

TO_INTEGER(u16, f16);
TO_INTEGER(i16, f16);
TO_INTEGER(u32, f32);
TO_INTEGER(i32, f32);
TO_INTEGER(u32, f64);
TO_INTEGER(i32, f64);
UNARY(v_cvt_floor_i32_f32, i32, f32, to_integer(TYPE_i32, floorf(a)));
UNARY(v_cvt_nearest_i32_f32, i32, f32, to_integer(TYPE_i32, floor(a + 0.5)));

/// Maps [0, 1] or [-1, 1] onto a 16-bit type.
static inline i64 normalise(Type type, double value) {
  double one = (double)saturate(type, INT64_MAX);
  return to_integer(type, roundeven((value < -1 ? -1 : value) * one));
}

UNARY(v_cvt_norm_u16_f16, u16, f16, normalise(TYPE_u16, a));
UNARY(v_cvt_norm_i16_f16, i16, f16, normalise(TYPE_i16, a));

/// Converts two sources into the halves of one register.
#define PACK(name, A, convert, R) \
  VECTOR(name, 0, u32, A, A, none, join_halves(convert(TYPE_##R, b), convert(TYPE_##R, a)))

PACK(v_cvt_pk_u16_u32, u32, saturate, u16);
PACK(v_cvt_pk_i16_i32, i32, saturate, i16);
PACK(v_cvt_pk_u16_f32, f32, to_integer, u16);
PACK(v_cvt_pk_i16_f32, f32, to_integer, i16);
PACK(v_cvt_pk_norm_u16_f16, f16, normalise, u16);
PACK(v_cvt_pk_norm_i16_f16, f16, normalise, i16);
PACK(v_cvt_pk_norm_u16_f32, f32, normalise, u16);
PACK(v_cvt_pk_norm_i16_f32, f32, normalise, i16);
VECTOR(v_cvt_pk_f16_f32, 0, u32, f32, f32, none, join_halves(bits_f16(b), bits_f16(a)));
VECTOR(v_cvt_pk_bf16_f32, 0, u32, f32, f32, none, join_halves(bits_bf16(b), bits_bf16(a)));
VECTOR(v_cvt_pk_rtz_f16_f32, 0, u32, f32, f32, none,
       join_halves(bits_f16_toward_zero(b), bits_f16_toward_zero(a)));

static inline u16 to_byte(i16 value) { return MAX(0, MIN(value, UINT8_MAX)); }

UNARY(v_sat_pk_u8_i16, u16, u32, (to_byte(as_i16(a >> 16)) << 8) | to_byte(as_i16(a)));
