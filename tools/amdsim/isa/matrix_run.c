// D = A * B + C. The layouts are those that AMD's matrix instruction calculator gives.

#include "isa/matrix.h"
#include "isa/types.h"
#include "isa/vector.h"
#include "machine/bits.h"

#include <math.h>
#include <string.h>

enum { MAX_FACTORS = 16 * MAX_LANES, MAX_RESULT_REGISTERS = 32 };

/// A lane, and which of the lane's elements, counting from the low bits of the first register.
typedef struct Place {
  unsigned lane;
  unsigned slot;
} Place;

/// A line is a row of A or a column of B; those of all blocks lie side by side across the lanes.
/// RDNA 4 numbers the 16-bit factors of a line in another order, but alike in A and B.
static Place factor_place(const MatrixInstruction *matrix, unsigned line, unsigned k) {
  unsigned group = k / matrix->factors_per_lane;
  return (Place){(group * matrix->blocks * matrix->side) + line, k % matrix->factors_per_lane};
}

/// Where a row of C or D starts. Strips of rows are dealt out to the groups of `side` lanes.
static Place row_place(const Wave *wave, const MatrixInstruction *matrix, unsigned block,
                       unsigned i) {
  static const unsigned strip_heights[] = {[GFX9] = 4, [GFX11] = 1, [GFX12] = 8};
  bool is_double = matrix->factor == FACTOR_DOUBLE;
  unsigned height = is_double ? 1 : strip_heights[wave->target->generation];
  unsigned row = is_double ? (i * matrix->blocks) + block : (block * matrix->side) + i;
  unsigned strip = row / height;
  unsigned groups = wave->lanes / matrix->side;
  return (Place){strip % groups * matrix->side, (strip / groups * height) + (row % height)};
}

static uint64_t element(const Wave *wave, const Operand *operand, Place place, unsigned bits) {
  if (operand->kind == OPERAND_CONSTANT)
    return (operand->constant & ~(uint64_t)operand->clear) ^ operand->flip;
  const VectorRegister *first = &wave->vectors[operand->index + (place.slot * bits / 32)];
  if (bits == 64)
    return join_words(first[1][place.lane], first[0][place.lane]);
  uint32_t word = (first[0][place.lane] & ~operand->clear) ^ operand->flip;
  return bit_field(word, place.slot * bits % 32, bits);
}

/// gfx90a's 16-bit forms know no denormals, whatever the mode.
static uint64_t flushed(const Wave *wave, const MatrixInstruction *matrix, Type type,
                        uint64_t bits) {
  return wave->target->chip == GFX90A && matrix->factor_bits == 16 ? flush_denormal(type, bits)
                                                                   : bits;
}

static double factor_value(const Wave *wave, const MatrixInstruction *matrix, unsigned source,
                           Place place) {
  uint64_t bits = element(wave, &matrix->sources[source], place, matrix->factor_bits);
  if (matrix->factor == FACTOR_HALF)
    return as_f16(flushed(wave, matrix, TYPE_f16, bits));
  if (matrix->factor == FACTOR_BFLOAT)
    return as_f32(flushed(wave, matrix, TYPE_f32, bits << 16));
  if (matrix->factor != FACTOR_INTEGER)
    return float_value(matrix->result.type, bits);
  return bit(matrix->signed_factors, source) ? (double)sign_extend(bits, matrix->factor_bits)
                                             : (double)bits;
}

static void read_factors(const Wave *wave, const MatrixInstruction *matrix, unsigned source,
                         double *values) {
  for (unsigned line = 0; line < matrix->blocks * matrix->side; ++line)
    for (unsigned k = 0; k < matrix->depth; ++k)
      *values++ = factor_value(wave, matrix, source, factor_place(matrix, line, k));
}

/// One element of D, from a row of A, a column of B and an element of C.
static uint64_t accumulate(const Wave *wave, const MatrixInstruction *matrix, const double *a,
                           const double *b, uint64_t c) {
  Type type = matrix->result.type;
  double sum = type == TYPE_i32 ? as_i32(c) : float_value(type, flushed(wave, matrix, type, c));
  for (unsigned k = 0; k < matrix->depth; ++k)
    sum = matrix->factor == FACTOR_FLOAT ? fmaf((float)a[k], (float)b[k], (float)sum)
                                         : fma(a[k], b[k], sum);
  if (type == TYPE_i32)
    return (uint32_t)(matrix->clamp ? saturate(type, (int64_t)sum) : (int64_t)sum);
  return flushed(wave, matrix, type, float_bits(type, sum));
}

static void check_copies(const Wave *wave, const MatrixInstruction *matrix, unsigned source) {
  const Operand *operand = &matrix->sources[source];
  for (unsigned i = operand->index; i < operand->index + operand->count; ++i)
    for (unsigned lane = matrix->side; lane < wave->lanes; ++lane)
      if (wave->vectors[i][lane] != wave->vectors[i][lane - matrix->side])
        wave_fault(wave,
                   "WMMA needs %c in both halves of the wave, but v%u differs in lanes %u "
                   "and %u",
                   'A' + source, i, lane - matrix->side, lane);
}

// MFMA ignores EXEC.
void run_matrix(Wave *wave, const Instruction *instruction) {
  const MatrixInstruction *matrix = &instruction->matrix;
  if (wave->target->generation != GFX9 && active_lanes(wave) != low_bits(wave->lanes))
    wave_fault(wave, "WMMA needs every lane to be active");
  if (wave->indexed_operands)
    wave_fault(wave, "a matrix instruction runs under s_set_gpr_idx_on");
  double factors[2][MAX_FACTORS];
  for (unsigned source = MATRIX_A; source <= MATRIX_B; ++source) {
    if (wave->target->generation == GFX11)
      check_copies(wave, matrix, source);
    read_factors(wave, matrix, source, factors[source]);
  }

  VectorRegister result[MAX_RESULT_REGISTERS];
  unsigned bits = type_bits(matrix->result.type);
  for (size_t line = 0; line < (size_t)matrix->blocks * matrix->side; ++line) {
    size_t i = line % matrix->side;
    Place place = row_place(wave, matrix, line / matrix->side, i);
    for (size_t j = 0; j < matrix->side; ++j, ++place.lane) {
      uint64_t d = accumulate(wave, matrix, &factors[MATRIX_A][line * matrix->depth],
                              &factors[MATRIX_B][(line - i + j) * matrix->depth],
                              element(wave, &matrix->sources[MATRIX_C], place, bits));
      for (unsigned word = 0; word < bits / 32; ++word)
        result[(place.slot * bits / 32) + word][place.lane] = d >> (32 * word);
    }
  }
  for (unsigned i = 0; i < matrix->result.count; ++i)
    memcpy(wave->vectors[matrix->result.index + i], result[i], wave->lanes * sizeof(uint32_t));
}
