// Moves, integer arithmetic and bit operations of the vector ALU.

#include "isa/types.h"
#include "isa/vector.h"
#include "machine/bits.h"

#include <stdint.h>

UNARY(v_mov_b16, raw16, raw16, a);
UNARY(v_mov_b32, raw32, raw32, a);
UNARY(v_mov_b64, u64, u64, a);
VECTOR(v_cndmask_b16, READS_FLAG, raw16, raw16, raw16, none, flag ? b : a);
VECTOR(v_cndmask_b32, READS_FLAG, raw32, raw32, raw32, none, flag ? b : a);
VECTOR(v_pack_b32_f16, 0, u32, f16, f16, none, join_halves(bits_f16(b), bits_f16(a)));

// Addition and subtraction.

#define ADD_AND_SUBTRACT(T)                            \
  SATURATING(v_add_##T, 0, T, T, T, none, (i64)a + b); \
  SATURATING(v_sub_##T, 0, T, T, T, none, (i64)a - b); \
  SATURATING(v_subrev_##T, 0, T, T, T, none, (i64)b - a)

ADD_AND_SUBTRACT(u16);
ADD_AND_SUBTRACT(i16);
ADD_AND_SUBTRACT(u32);
ADD_AND_SUBTRACT(i32);

/// Passes on an exact sum or difference, and notes whether it carried.
static inline i64 with_carry(i64 exact, bool *carry) {
  *carry = (u64)exact > UINT32_MAX;
  return exact;
}

#define CARRYING(name, traits, exact) \
  SATURATING(name, (traits) | WRITES_FLAG, u32, u32, u32, none, with_carry(exact, &flag))

CARRYING(v_add_co_u32, 0, (i64)a + b);
CARRYING(v_sub_co_u32, 0, (i64)a - b);
CARRYING(v_subrev_co_u32, 0, (i64)b - a);
CARRYING(v_addc_co_u32, READS_FLAG, (i64)a + b + flag);
CARRYING(v_subb_co_u32, READS_FLAG, (i64)a - b - flag);
CARRYING(v_subbrev_co_u32, READS_FLAG, (i64)b - a - flag);

TERNARY(v_add3_u32, u32, a + b + c);
TERNARY(v_xad_u32, u32, (a ^ b) + c);
TERNARY(v_add_lshl_u32, u32, (a + b) << (c % 32));
TERNARY(v_lshl_add_u32, u32, (a << (b % 32)) + c);
// Only shifts of 0 to 4 exist; the others count as 0.
VECTOR(v_lshl_add_u64, 0, u64, u64, u32, u64, (a << (b % 8 <= 4 ? b % 8 : 0)) + c);

// Multiplication.

static inline i64 signed24(u32 value) { return sign_extend(value, 24); }
static inline i64 unsigned24(u32 value) { return (i64)bit_field(value, 0, 24); }

BINARY(v_mul_lo_u16, u16, ((u32)a * b));
BINARY(v_mul_lo_u32, u32, (a * b));
BINARY(v_mul_hi_u32, u32, ((u64)a * b) >> 32);
BINARY(v_mul_hi_i32, i32, ((i64)a * b) >> 32);
BINARY(v_mul_hi_u32_u24, u32, (unsigned24(a) * unsigned24(b)) >> 32);
BINARY(v_mul_hi_i32_i24, i32, (signed24(a) * signed24(b)) >> 32);
SATURATING(v_mul_u32_u24, 0, u32, u32, u32, none, unsigned24(a) * unsigned24(b));
SATURATING(v_mul_i32_i24, 0, i32, i32, i32, none, signed24(a) * signed24(b));
SATURATING(v_mad_u32_u24, 0, u32, u32, u32, u32, (unsigned24(a) * unsigned24(b)) + c);
SATURATING(v_mad_i32_i24, 0, i32, i32, i32, i32, (signed24(a) * signed24(b)) + c);
SATURATING(v_mad_u16, 0, u16, u16, u16, u16, ((i64)a * b) + c);
SATURATING(v_mad_i16, 0, i16, i16, i16, i16, ((i64)a * b) + c);
SATURATING(v_mad_u32_u16, 0, u32, u16, u16, u32, ((i64)a * b) + c);
SATURATING(v_mad_i32_i16, 0, i32, i16, i16, i32, ((i64)a * b) + c);

/// The flag is bit 64 of the 65-bit sum.
static inline u64 add_wide(u64 a, u64 b, bool is_signed, bool *flag) {
  u64 sum = a + b;
  *flag = (sum < a) ^ (is_signed && (i64)(a ^ b) < 0);
  return sum;
}

#define WIDE_MULTIPLY_ADD(name, R, A, is_signed) \
  VECTOR(name, WRITES_FLAG, R, A, A, R, add_wide(((R)a * b), c, is_signed, &flag))

WIDE_MULTIPLY_ADD(v_mad_u64_u32, u64, u32, false);
WIDE_MULTIPLY_ADD(v_mad_i64_i32, i64, i32, true);
WIDE_MULTIPLY_ADD(v_mad_co_u64_u32, u64, u32, false);
WIDE_MULTIPLY_ADD(v_mad_co_i64_i32, i64, i32, true);

// Minimum and maximum.

#define ORDER(T)                               \
  BINARY(v_min_##T, T, MIN(a, b));             \
  BINARY(v_max_##T, T, MAX(a, b));             \
  TERNARY(v_min3_##T, T, MIN(MIN(a, b), c));   \
  TERNARY(v_max3_##T, T, MAX(MAX(a, b), c));   \
  TERNARY(v_minmax_##T, T, MAX(MIN(a, b), c)); \
  TERNARY(v_maxmin_##T, T, MIN(MAX(a, b), c)); \
  TERNARY(v_med3_##T, T, MAX(MIN(a, b), MIN(MAX(a, b), c)))

ORDER(u16);
ORDER(i16);
ORDER(u32);
ORDER(i32);

// Logic and shifts. A "rev" shift takes its count first.

UNARY(v_not_b16, u16, u16, ~a);
UNARY(v_not_b32, u32, u32, ~a);
BINARY(v_and_b16, u16, (a & b));
BINARY(v_and_b32, u32, (a & b));
BINARY(v_or_b16, u16, a | b);
BINARY(v_or_b32, u32, a | b);
BINARY(v_xor_b16, u16, a ^ b);
BINARY(v_xor_b32, u32, a ^ b);
BINARY(v_xnor_b32, u32, ~(a ^ b));
TERNARY(v_or3_b32, u32, a | b | c);
TERNARY(v_xor3_b32, u32, a ^ b ^ c);

/// Each bit of the result is the table's bit number `abc`.
static inline u32 look_up_bits(unsigned table, u32 a, u32 b, u32 c) {
  u32 result = 0;
  for (unsigned row = 0; row < 8; ++row)
    if (bit(table, row))
      result |= (bit(row, 2) ? a : ~a) & (bit(row, 1) ? b : ~b) & (bit(row, 0) ? c : ~c);
  return result;
}

VECTOR(v_bitop3_b16, HAS_TRUTH_TABLE, u16, u16, u16, u16, look_up_bits(in->variant, a, b, c));
VECTOR(v_bitop3_b32, HAS_TRUTH_TABLE, u32, u32, u32, u32, look_up_bits(in->variant, a, b, c));
TERNARY(v_and_or_b32, u32, (a & b) | c);
TERNARY(v_lshl_or_b32, u32, (a << (b % 32)) | c);

#define SHIFTS(bits, Count)                                                       \
  VECTOR(v_lshlrev_b##bits, 0, u##bits, Count, u##bits, none, b << (a % (bits))); \
  VECTOR(v_lshrrev_b##bits, 0, u##bits, Count, u##bits, none, b >> (a % (bits))); \
  VECTOR(v_ashrrev_i##bits, 0, i##bits, Count, i##bits, none, b >> (a % (bits)))

SHIFTS(16, u16);
SHIFTS(32, u32);
SHIFTS(64, u32);

VECTOR(v_alignbit_b32, 0, u32, u32, u32, u16, join_words(a, b) >> (c % 32));
VECTOR(v_alignbyte_b32, 0, u32, u32, u32, u16, join_words(a, b) >> (c % 4 * 8));

// Bit fields and bit counts.

TERNARY(v_bfe_u32, u32, (a >> (b % 32)) & ((1U << (c % 32)) - 1));
VECTOR(v_bfe_i32, 0, i32, i32, u32, u32, sign_extend(a >> (b % 32), c % 32));
TERNARY(v_bfi_b32, u32, (a & b) | (~a & c));
BINARY(v_bfm_b32, u32, low_bits(a % 32) << (b % 32));
UNARY(v_bfrev_b32, u32, u32, __builtin_bitreverse32(a));
BINARY(v_bcnt_u32_b32, u32, __builtin_popcount(a) + b);
UNARY(v_ctz_i32_b32, i32, u32, lowest_one(a));
UNARY(v_clz_i32_u32, i32, u32, leading_zeros(a, 32));
UNARY(v_cls_i32, i32, i32, leading_zeros(a < 0 ? ~a : a, 32));
// The mask's bits below the lane: those of its low word, then of its high word.
BINARY(v_mbcnt_lo_u32_b32, u32, __builtin_popcountll(low_bits(in->first_lane + lane) & a) + b);
BINARY(v_mbcnt_hi_u32_b32, u32,
       __builtin_popcountll((low_bits(in->first_lane + lane) >> 32) & a) + b);

// Bytes.

/// Selectors 0 to 7 pick a byte, 8 to 11 repeat the sign of a 16-bit half, 12
/// gives zeros and the rest give ones.
static inline u32 permute_bytes(u64 bytes, u32 selectors) {
  enum { FIRST_SIGN = 8, ZEROS = 12 };
  u32 result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    unsigned selector = bit_field(selectors, shift, 8);
    u32 byte = selector == ZEROS ? 0 : UINT8_MAX;
    if (selector < FIRST_SIGN)
      byte = bit_field(bytes, selector * 8, 8);
    else if (selector < ZEROS && !bit(bytes, ((selector - FIRST_SIGN) * 16) + 15))
      byte = 0;
    result |= byte << shift;
  }
  return result;
}

TERNARY(v_perm_b32, u32, permute_bytes(join_words(a, b), c));

/// Sums the distances between unsigned elements. The masked form leaves out
/// those where `b` is zero.
static inline i64 distances(u32 a, u32 b, unsigned width, bool masked) {
  i64 sum = 0;
  for (unsigned shift = 0; shift < 32; shift += width) {
    i64 x = (i64)bit_field(a, shift, width);
    i64 y = (i64)bit_field(b, shift, width);
    sum += masked && y == 0 ? 0 : MAX(x - y, y - x);
  }
  return sum;
}

#define DISTANCE(name, sum) SATURATING(name, 0, u32, u32, u32, u32, (sum) + c)

DISTANCE(v_sad_u8, distances(a, b, 8, false));
DISTANCE(v_sad_hi_u8, distances(a, b, 8, false) << 16);
DISTANCE(v_sad_u16, distances(a, b, 16, false));
DISTANCE(v_sad_u32, distances(a, b, 32, false));
DISTANCE(v_msad_u8, distances(a, b, 8, true));

static inline u32 average_bytes(u32 a, u32 b, u32 round_up) {
  u32 result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8)
    result |= (bit_field(a, shift, 8) + bit_field(b, shift, 8) + bit(round_up, shift)) / 2 << shift;
  return result;
}

TERNARY(v_lerp_u8, u32, average_bytes(a, b, c));
