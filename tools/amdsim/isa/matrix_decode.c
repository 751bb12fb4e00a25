// A matrix instruction's name gives its types and shape, as in v_mfma_f32_32x32x4_2b_f16.

#include "isa/decoder.h"
#include "isa/matrix.h"
#include "isa/statement.h"
#include "isa/types.h"

#include <stdlib.h>
#include <string.h>

/// The result's type, which starts the name, and the factors' type, which ends it.
static const struct {
  const char *start;
  const char *end;
  Type result;
  Factor factor;
  unsigned bits;
} formats[] = {
    {"f32_", "f16", TYPE_f32, FACTOR_HALF, 16},       {"f32_", "bf16", TYPE_f32, FACTOR_BFLOAT, 16},
    {"f32_", "bf16_1k", TYPE_f32, FACTOR_BFLOAT, 16}, {"f32_", "f32", TYPE_f32, FACTOR_FLOAT, 32},
    {"f64_", "f64", TYPE_f64, FACTOR_DOUBLE, 64},     {"i32_", "i8", TYPE_i32, FACTOR_INTEGER, 8},
    {"i32_", "iu8", TYPE_i32, FACTOR_INTEGER, 8},     {"i32_", "iu4", TYPE_i32, FACTOR_INTEGER, 4},
};

/// Parses `32x32x4`, and returns the name of the factors' type.
static const char *parse_shape(const char *text, MatrixInstruction *matrix) {
  enum { DECIMAL = 10 };
  char *end = NULL;
  matrix->side = strtoul(text, &end, DECIMAL);
  if (*end != 'x' || strtoul(end + 1, &end, DECIMAL) != matrix->side || *end != 'x')
    return "";
  matrix->depth = strtoul(end + 1, &end, DECIMAL);
  // Only gfx942 and later name the number of blocks; the size of the result always tells.
  const char *after_blocks = strstr(end, "b_");
  return after_blocks ? after_blocks + strlen("b_") : end + (*end == '_');
}

/// Returns the type of the result, or none.
static Type parse_name(const char *name, MatrixInstruction *matrix) {
  for (size_t i = 0; i < LENGTH(formats); ++i) {
    const char *shape = after_prefix(name, formats[i].start);
    if (shape && strcmp(parse_shape(shape, matrix), formats[i].end) == 0) {
      matrix->factor = formats[i].factor;
      matrix->factor_bits = formats[i].bits;
      return formats[i].result;
    }
  }
  return TYPE_none;
}

static void take_operands(Decoder *decoder, MatrixInstruction *matrix, Type type) {
  unsigned result_count = peek_token(decoder)->count;
  matrix->result = take_registers(decoder, OPERAND_VECTOR, result_count);
  matrix->result.type = type;
  matrix->blocks =
      result_count * 32 * decoder->lanes / (matrix->side * matrix->side * type_bits(type));

  unsigned lanes = decoder->target->generation == GFX11 ? matrix->side : decoder->lanes;
  matrix->factors_per_lane = matrix->blocks * matrix->side * matrix->depth / lanes;
  for (unsigned i = MATRIX_A; i <= MATRIX_B; ++i)
    matrix->sources[i] = take_registers(decoder, OPERAND_VECTOR,
                                        matrix->factors_per_lane * matrix->factor_bits / 32);

  TokenKind addend = peek_token(decoder)->kind;
  matrix->sources[MATRIX_C] = addend == TOKEN_INTEGER || addend == TOKEN_FLOAT
                                  ? take_scalar_source(decoder, type)
                                  : take_registers(decoder, OPERAND_VECTOR, result_count);
}

static void take_wmma_modifiers(Decoder *decoder, MatrixInstruction *matrix) {
  unsigned neg_lo = take_bit_list(decoder, "neg_lo", 0);
  if (matrix->factor == FACTOR_INTEGER) {
    matrix->signed_factors = neg_lo;
    matrix->clamp = take_flag(decoder, "clamp");
    if (bit(neg_lo, MATRIX_C))
      refuse(decoder, "unknown modifier: neg_lo of an integer addend");
    return;
  }
  unsigned neg_hi = take_bit_list(decoder, "neg_hi", 0);
  for (unsigned i = MATRIX_A; i <= MATRIX_B; ++i)
    matrix->sources[i].flip =
        join_halves(bit(neg_hi, i) * sign_bit(TYPE_f16), bit(neg_lo, i) * sign_bit(TYPE_f16));
  matrix->sources[MATRIX_C].clear = bit(neg_hi, MATRIX_C) * sign_bit(TYPE_f32);
  matrix->sources[MATRIX_C].flip = bit(neg_lo, MATRIX_C) * sign_bit(TYPE_f32);
}

bool decode_matrix(Decoder *decoder) {
  bool is_wmma = decoder->target->generation != GFX9;
  const char *name = after_prefix(decoder->statement.mnemonic, is_wmma ? "v_wmma_" : "v_mfma_");
  MatrixInstruction matrix = {0};
  Type type = name ? parse_name(name, &matrix) : TYPE_none;
  if (type == TYPE_none)
    return false;

  take_operands(decoder, &matrix, type);
  // LLVM prints cbsz, abid and blgp only if they are not zero, and then they are left over.
  if (is_wmma)
    take_wmma_modifiers(decoder, &matrix);
  else
    matrix.signed_factors = (1 << MATRIX_A) | (1 << MATRIX_B);
  if (is_wmma && decoder->lanes == MAX_LANES)
    refuse(decoder, "WMMA is simulated only with 32 lanes");
  decoder->instruction->matrix = matrix;
  decoder->instruction->run = run_matrix;
  return true;
}
