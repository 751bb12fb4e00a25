#include "hazards/profile.h"

#include "isa/matrix.h"
#include "isa/memory.h"
#include "isa/statement.h"
#include "isa/types.h"
#include "isa/vector.h"
#include "machine/bits.h"
#include "machine/loads.h"

#include <string.h>

enum { FIRST_HARDWARE_REGISTER = SCALAR_REGISTERS + VECTOR_REGISTERS, NOP_BITS = 4 };

/// The first prefix that fits a mnemonic gives its kinds.
static const struct {
  const char *prefix;
  unsigned kinds;
} mnemonics[] = {
    {"v_exp_", TRANSCENDENTAL},
    {"v_log_", TRANSCENDENTAL},
    {"v_rcp_", TRANSCENDENTAL},
    {"v_rsq_", TRANSCENDENTAL},
    {"v_sqrt_", TRANSCENDENTAL},
    {"v_sin_", TRANSCENDENTAL},
    {"v_cos_", TRANSCENDENTAL},
    {"v_nop", V_NOP},
    {"v_dot", PLAIN_VALU | DOT_PRODUCT},
    {"v_read", PLAIN_VALU | READ_LANE},
    {"v_writelane", PLAIN_VALU | WRITE_LANE},
    {"v_permlane16", PLAIN_VALU | PERMLANE},
    {"v_permlanex16", PLAIN_VALU | PERMLANE},
    {"v_div_fmas", PLAIN_VALU | DIV_FMAS},
    {"v_fma_f64", PLAIN_VALU | DOUBLE_FMA},
    {"v_fmac_f64", PLAIN_VALU | DOUBLE_FMA},
    {"v_mfma_", 0},
    {"v_wmma_", PLAIN_VALU | WMMA},
    {"v_", PLAIN_VALU},
    {"s_setreg", SALU | SETREG},
    {"s_getreg", SALU | GETREG},
    {"s_denorm_mode", DENORM_MODE},
    {"s_wait", WAITCNT},
    {"s_load", SMEM},
    {"s_prefetch", SMEM},
    {"s_mem", SMEM},
    {"s_", SALU},
    {"ds_", LDS},
    {"", VMEM},
};

/// The fields of s_waitcnt_depctr and s_wait_alu.
static const struct {
  const char *awaited;
  unsigned first_bit;
  unsigned bits;
  unsigned kind;
} counters[] = {
    {"depctr_sa_sdst(0)", 0, 1, SA_SDST},
    {"depctr_va_vcc(0)", 1, 1, VA_VCC},
    {"depctr_va_sdst(0)", 9, 3, VA_SDST},
    {"depctr_va_vdst(0)", 12, 4, VA_VDST},
};

static unsigned kinds_of_mnemonic(const Target *target, const char *text) {
  if (target->chip == GFX908 && after_prefix(text, "v_accvgpr_"))
    return after_prefix(text, "v_accvgpr_read") ? PLAIN_VALU | ACCVGPR_READ : ACCVGPR_WRITE;
  size_t i = 0;
  while (!after_prefix(text, mnemonics[i].prefix))
    ++i;
  return mnemonics[i].kinds;
}

/// LLVM prints the operand as a number, or as the fields that wait.
static unsigned awaited_counters(const char *operand) {
  int64_t number = 0;
  bool is_number = parse_integer(operand, &number);
  unsigned kinds = 0;
  for (size_t i = 0; i < LENGTH(counters); ++i)
    if (is_number ? bit_field(number, counters[i].first_bit, counters[i].bits) == 0
                  : strstr(operand, counters[i].awaited) != NULL)
      kinds |= counters[i].kind;
  return kinds;
}

static void add_use(Profile *profile, unsigned first, unsigned count, unsigned roles) {
  profile->uses[profile->use_count++] = (RegisterUse){first, count, roles, BOTH_HALVES};
  uint64_t pair = first < M0 ? UINT64_C(1) << (first / 2) : 0;
  if ((roles & SCALAR_READ) && (profile->kinds & VALU))
    profile->pairs_read_by_valu |= pair;
  if ((roles & SCALAR_READ) && (profile->kinds & SALU) && pair)
    profile->kinds |= SALU_SGPR_READ;
  if (roles & SCALAR_RESULT)
    profile->pairs_written |= pair;
  if ((roles & SCALAR_RESULT) && (profile->kinds & VALU) && first / 2 == EXEC / 2)
    profile->kinds |= VALU_EXEC_WRITE;
}

static void add_operand(Profile *profile, const Operand *operand, unsigned as_vector,
                        unsigned as_scalar) {
  if (operand->kind == OPERAND_VECTOR)
    add_use(profile, SCALAR_REGISTERS + operand->index, operand->count, as_vector);
  else if (operand->kind == OPERAND_SCALAR && operand->index != DISCARD)
    add_use(profile, operand->index, operand->count, as_scalar);
}

/// From gfx11 on, the halves of a vector register are registers of their own.
static void narrow_last_use(Profile *profile, const Target *target, const Operand *operand) {
  if (target->generation >= GFX11 && operand->kind == OPERAND_VECTOR &&
      type_bits(operand->type) == 16)
    profile->uses[profile->use_count - 1].halves = operand->shift ? HIGH_HALF : LOW_HALF;
}

static void add_source(Profile *profile, const Operand *operand) {
  add_operand(profile, operand, VECTOR_SOURCE, SCALAR_SOURCE);
}

static void add_result(Profile *profile, const Operand *operand) {
  add_operand(profile, operand, VECTOR_RESULT,
              operand->index / 2 == VCC / 2 ? VCC_RESULT : SGPR_RESULT);
}

static bool writes_part(const VectorInstruction *vector, const char *text) {
  if (strstr(text, "dst_sel:"))
    return !strstr(text, "dst_sel:DWORD");
  return vector->operations[0].result.shift && !strstr(text, "_mixhi_");
}

static void profile_vector(Profile *profile, const Target *target, const Instruction *instruction) {
  const VectorInstruction *vector = &instruction->vector;
  const char *text = instruction->location.text;
  profile->kinds |=
      (instruction->has_dpp ? DPP : 0) | (writes_part(vector, text) ? PARTIAL_WRITE : 0);
  for (unsigned i = 0; i < vector->operation_count; ++i) {
    const Operation *operation = &vector->operations[i];
    add_result(profile, &operation->result);
    narrow_last_use(profile, target, &operation->result);
    for (unsigned source = 0; source < operation->source_count; ++source) {
      bool is_addend = (profile->kinds & DOT_PRODUCT) && source == MAX_SOURCES - 1;
      add_operand(profile, &operation->sources[source], is_addend ? ADDEND : VECTOR_SOURCE,
                  SCALAR_SOURCE);
      narrow_last_use(profile, target, &operation->sources[source]);
    }
  }
  add_operand(profile, &vector->flags_in, 0, strstr(text, "cndmask") ? SCALAR_SOURCE : CARRY);
  add_result(profile, &vector->flags_out);
  if (vector->writes_exec)
    add_use(profile, EXEC, 2, SGPR_RESULT);
}

static void profile_memory(Profile *profile, const MemoryInstruction *memory) {
  add_result(profile, &memory->result);
  add_source(profile, &memory->address);
  add_source(profile, &memory->base);
  add_source(profile, &memory->offset);
  // A buffer store with its offset in a register has time to read its data.
  bool is_wide =
      memory->data[0].count + memory->data[1].count > 2 && memory->offset.kind != OPERAND_SCALAR;
  for (size_t i = 0; i < LENGTH(memory->data); ++i)
    add_operand(profile, &memory->data[i], VECTOR_SOURCE | (is_wide ? WIDE_DATA : 0), 0);
  if ((profile->kinds & VMEM) && memory->atomic && is_float(memory->atomic->type))
    profile->kinds |= FLOAT_ATOMIC;
}

static Timing timing_of(const Target *target, const MatrixInstruction *matrix) {
  bool is_cdna3 = target->chip & (GFX942 | GFX950);
  bool is_large = matrix->side == 32;
  if (matrix->factor == FACTOR_DOUBLE)
    return matrix->side == 4 ? DOUBLE_4X4 : DOUBLE_16X16;
  bool is_float_unit = is_cdna3 && matrix->factor == FACTOR_FLOAT;
  if (matrix->side == 4)
    return is_float_unit ? FLOAT_2 : NARROW_2;
  if (is_float_unit)
    return is_large ? FLOAT_16 : FLOAT_8;
  if (is_cdna3 && matrix->blocks == 1)
    return is_large ? NARROW_8 : NARROW_4;
  return is_large ? NARROW_16 : NARROW_8;
}

static void profile_matrix(Profile *profile, const Target *target,
                           const MatrixInstruction *matrix) {
  if (target->generation == GFX9) {
    profile->timing = timing_of(target, matrix);
    profile->kinds |= profile->timing <= NARROW_16 ? NARROW_MFMA : WIDE_MFMA;
  }
  add_result(profile, &matrix->result);
  add_source(profile, &matrix->sources[MATRIX_A]);
  add_source(profile, &matrix->sources[MATRIX_B]);
  add_operand(profile, &matrix->sources[MATRIX_C], MATRIX_ADDEND, 0);
}

static void profile_simple(Profile *profile, const SimpleInstruction *simple, const char *text) {
  add_result(profile, &simple->result);
  for (unsigned i = 0; i < MAX_SOURCES; ++i)
    add_source(profile, &simple->sources[i]);
  if (profile->kinds & (READ_LANE | WRITE_LANE))
    add_operand(profile, &simple->sources[1], 0, LANE_SELECT);
  if (profile->kinds & (SETREG | GETREG))
    add_use(profile, FIRST_HARDWARE_REGISTER + simple->immediates[0], 1, HARDWARE_REGISTER);
  if (after_prefix(text, "v_swap")) {
    add_source(profile, &simple->result);
    add_result(profile, &simple->sources[0]);
  }
  if (after_prefix(text, "s_movrel"))
    add_use(profile, M0, 1, MOVE_INDEX);
  if (after_prefix(text, "s_nop"))
    profile->wait_states += bit_field(simple->immediates[0], 0, NOP_BITS);
  if (after_prefix(text, "s_waitcnt_depctr ") || after_prefix(text, "s_wait_alu "))
    profile->kinds |= awaited_counters(strchr(text, ' ') + 1);
}

Profile profile_of(const Target *target, const Instruction *instruction) {
  const char *text = instruction->location.text;
  Profile profile = {.kinds = ANY_INSTRUCTION | kinds_of_mnemonic(target, text), .wait_states = 1};
  Run run = instruction->run;
  if (run == run_vector || run == run_vector_as_scalar)
    profile_vector(&profile, target, instruction);
  else if (run == run_load || run == run_store || run == run_atomic || run == run_scalar_load)
    profile_memory(&profile, &instruction->memory);
  else if (run == run_matrix)
    profile_matrix(&profile, target, &instruction->matrix);
  else
    profile_simple(&profile, &instruction->simple, text);
  return profile;
}
