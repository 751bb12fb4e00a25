// Decodes the vector ALU in all its encodings, and gfx12's scalar floats.

#include "isa/decoder.h"
#include "isa/instruction.h"
#include "isa/statement.h"
#include "isa/types.h"
#include "isa/vector.h"
#include "isa/vector_form.h"
#include "machine/bits.h"

#include <string.h>

static unsigned count_sources(const VectorOpcode *opcode) {
  unsigned count = 0;
  while (count < MAX_SOURCES && opcode->sources[count] != TYPE_none)
    ++count;
  return count;
}

/// The number of sources that are written out.
static unsigned written_sources(const VectorForm *form) {
  return count_sources(form->opcode) - form->accumulates;
}

static void select_high_half(Operand *operand) { operand->shift = operand->width = 16; }

static Operation *add_operation(Decoder *decoder, const VectorForm *form) {
  VectorInstruction *vector = &decoder->instruction->vector;
  Operation *operation = &vector->operations[vector->operation_count++];
  *operation = (Operation){.kernel = form->opcode->kernel,
                           .variant = form->variant,
                           .result.type = form->opcode->result,
                           .source_count = count_sources(form->opcode)};
  if (is_float(form->opcode->result))
    operation->clamp = take_flag(decoder, "clamp");
  return operation;
}

static void take_result(Decoder *decoder, const VectorForm *form, Operation *operation) {
  Type type = form->opcode->result;
  if (type == TYPE_none)
    return;
  Operand *result = &operation->result;
  *result = take_source(decoder, type);
  if (result->kind != (form->is_scalar ? OPERAND_SCALAR : OPERAND_VECTOR))
    refuse(decoder, "unknown operand for the result");
  if (type_bits(type) == 16) {
    result->width = 16;
    operation->rest = form->zeroes_high_half ? REST_ZERO : REST_PRESERVE;
  }
  if (form->writes_high_half)
    select_high_half(result);
}

static Operand take_lane_mask(Decoder *decoder) {
  return take_scalar_source(decoder, decoder->lanes == MAX_LANES ? TYPE_u64 : TYPE_u32);
}

/// The instruction reads its flags from its last operand, or else from VCC.
static void take_flags_in(Decoder *decoder) {
  decoder->instruction->vector.flags_in =
      peek_token(decoder)->kind != TOKEN_OFF
          ? take_lane_mask(decoder)
          : (Operand){.kind = OPERAND_SCALAR, .index = VCC, .count = decoder->lanes / BATCH};
}

/// op_sel has a bit for each source and one for the result. From gfx11 on, the
/// names of vector registers repeat it (RDNA 3 ISA, 7.4).
static void take_half_selection(Decoder *decoder, const VectorForm *form, Operation *operation) {
  unsigned selection = take_bit_list(decoder, "op_sel", 0);
  for (unsigned i = 0; i <= operation->source_count; ++i) {
    Operand *operand = i == operation->source_count ? &operation->result : &operation->sources[i];
    if (!bit(selection, i))
      continue;
    if (operand->type == TYPE_none || type_bits(operand->type) != 16)
      refuse(decoder, "unknown modifier op_sel on a whole register");
    select_high_half(operand);
  }
  if (operation->result.shift)
    operation->rest = REST_PRESERVE;
  if (form->accumulates)
    operation->sources[MAX_SOURCES - 1].shift = operation->result.shift;
}

static void take_sdwa_field(Decoder *decoder, const char *name, Operand *operand) {
  static const struct {
    const char *name;
    uint8_t shift;
    uint8_t width;
  } fields[] = {{"BYTE_0", 0, 8},  {"BYTE_1", 8, 8},   {"BYTE_2", 16, 8}, {"BYTE_3", 24, 8},
                {"WORD_0", 0, 16}, {"WORD_1", 16, 16}, {"DWORD", 0, 0}};
  const char *value = take_modifier(decoder, name);
  if (!value)
    return;
  for (size_t i = 0; i < LENGTH(fields); ++i) {
    if (strcmp(value, fields[i].name) == 0) {
      operand->shift = fields[i].shift;
      operand->width = fields[i].width;
      return;
    }
  }
  refuse(decoder, "unknown modifier %s:%s", name, value);
}

static void take_sdwa(Decoder *decoder, Operation *operation) {
  take_sdwa_field(decoder, "src0_sel", &operation->sources[0]);
  take_sdwa_field(decoder, "src1_sel", &operation->sources[1]);
  take_sdwa_field(decoder, "dst_sel", &operation->result);
  const char *rest = take_modifier(decoder, "dst_unused");
  if (!rest || strcmp(rest, "UNUSED_PAD") == 0)
    operation->rest = REST_ZERO;
  else if (strcmp(rest, "UNUSED_PRESERVE") == 0)
    operation->rest = REST_PRESERVE;
  else if (strcmp(rest, "UNUSED_SEXT") == 0)
    operation->rest = REST_SIGN_EXTEND;
  else
    refuse(decoder, "unknown modifier dst_unused:%s", rest);
}

/// In v_fma_mix, op_sel_hi makes a source a half and op_sel says which.
static void take_mixed_sources(Decoder *decoder, Operation *operation) {
  unsigned high = take_bit_list(decoder, "op_sel", 0);
  operation->variant = take_bit_list(decoder, "op_sel_hi", 0);
  for (unsigned i = 0; i < MAX_SOURCES; ++i) {
    bool is_half = bit(operation->variant, i);
    operation->sources[i] = take_source(decoder, is_half ? TYPE_f16 : TYPE_f32);
    if (is_half && bit(high, i))
      select_high_half(&operation->sources[i]);
  }
}

static void take_dot_modifiers(Decoder *decoder, const VectorForm *form, Operation *operation) {
  unsigned negate_low = take_bit_list(decoder, "neg_lo", 0);
  if (form->opcode->traits & HAS_SIGN_CHOICE) {
    operation->variant = negate_low;
    return;
  }
  unsigned negate_high = take_bit_list(decoder, "neg_hi", 0);
  unsigned low = take_bit_list(decoder, "op_sel", 0);
  unsigned high = take_bit_list(decoder, "op_sel_hi", ~0U);
  bool of_floats = is_float(form->opcode->result);
  if (bit(low, 2) || (!of_floats && (negate_low | negate_high)))
    refuse(decoder, "unknown modifier on a dot product");
  for (unsigned i = 0; i < 2; ++i) {
    Operand *source = &operation->sources[i];
    source->low_from_high = bit(low, i);
    source->high_from_low |= !bit(high, i);
    source->flip = join_halves(bit(negate_high, i) << 15, bit(negate_low, i) << 15);
  }
  if (bit(negate_low, 2))
    operation->sources[2].flip = sign_bit(TYPE_f32);
}

static void take_sources(Decoder *decoder, const VectorForm *form, Operation *operation) {
  for (unsigned i = 0; i < written_sources(form); ++i) {
    Type type = form->opcode->sources[i];
    TokenKind kind = peek_token(decoder)->kind;
    operation->sources[i] = take_source(decoder, type);
    // Where no op_sel_hi can do it, an inline constant fills both halves of a
    // pair by itself (RDNA 3 ISA, 7.5.1).
    bool has_choice = type == TYPE_f16x2 && !form->accumulates && (form->opcode->traits & IS_DOT);
    if ((type == TYPE_f16x2 || type == TYPE_bf16x2) && !has_choice)
      operation->sources[i].high_from_low = kind == TOKEN_FLOAT || kind == TOKEN_INTEGER;
  }
  if (form->accumulates)
    operation->sources[MAX_SOURCES - 1] = operation->result;
}

static void decode_single(Decoder *decoder, const VectorForm *form) {
  VectorInstruction *vector = &decoder->instruction->vector;
  unsigned traits = form->opcode->traits;
  Operation *operation = add_operation(decoder, form);
  take_result(decoder, form, operation);

  // From gfx10 on, v_cmpx writes nothing but EXEC.
  bool only_exec = form->writes_exec && decoder->target->generation != GFX9;
  if ((traits & WRITES_FLAG) && !only_exec && !form->is_scalar)
    vector->flags_out = take_registers(decoder, OPERAND_SCALAR, decoder->lanes / BATCH);
  vector->writes_exec = form->writes_exec;
  vector->indexed_operands = form->indexed_operands;

  if (traits & MIXES_PRECISION) {
    take_mixed_sources(decoder, operation);
  } else {
    take_sources(decoder, form, operation);
    if (form->has_sdwa)
      take_sdwa(decoder, operation);
    else if (traits & IS_DOT)
      take_dot_modifiers(decoder, form, operation);
    else
      take_half_selection(decoder, form, operation);
  }
  if (traits & HAS_TRUTH_TABLE)
    operation->variant = take_number(decoder, "bitop3", 0);
  if (traits & READS_FLAG)
    take_flags_in(decoder);
}

/// The low or high element of a packed operand, as an operand of `type`.
static Operand element(Operand whole, Type type, bool high) {
  whole.type = type;
  whole.count = 1;
  if (type_bits(type) == 16) {
    whole.shift = high ? 16 : 0;
    whole.width = 16;
  } else if (whole.kind == OPERAND_CONSTANT) {
    whole.constant >>= high ? 32 : 0;
  } else {
    whole.index += high;
  }
  return whole;
}

static Operand take_packed(Decoder *decoder, Type type) {
  if (type_bits(type) == 16)
    return take_source(decoder, is_float(type) ? TYPE_f16x2 : TYPE_u32);
  // A constant fills the low element only.
  return take_source(decoder, peek_token(decoder)->count ? TYPE_u64 : TYPE_u32);
}

/// Packed math is the plain operation twice (RDNA 3 ISA, 7.5).
static void decode_packed(Decoder *decoder, const VectorForm *form) {
  const VectorOpcode *opcode = form->opcode;
  Operand result = take_registers(decoder, OPERAND_VECTOR, type_bits(opcode->result) == 16 ? 1 : 2);
  // v_pk_mov_b32 takes its low element from one source and its high element
  // from another, both chosen by op_sel.
  bool is_move = opcode->result == TYPE_raw32;
  Operand sources[MAX_SOURCES] = {[MAX_SOURCES - 1] = result};
  for (unsigned i = 0; i < (is_move ? 2 : written_sources(form)); ++i) {
    sources[i] = take_packed(decoder, opcode->sources[0]);
    if (form->accumulates && sources[i].kind == OPERAND_CONSTANT)
      refuse(decoder, "unknown operand: a constant without op_sel");
  }
  unsigned selections[2] = {take_bit_list(decoder, "op_sel", 0),
                            take_bit_list(decoder, "op_sel_hi", ~0U)};
  for (unsigned half = 0; half < 2; ++half) {
    unsigned negations =
        is_float(opcode->result) ? take_bit_list(decoder, half ? "neg_hi" : "neg_lo", 0) : 0;
    Operation *operation = add_operation(decoder, form);
    operation->result = element(result, opcode->result, half);
    operation->rest = REST_PRESERVE;
    for (unsigned i = 0; i < operation->source_count; ++i) {
      Type type = opcode->sources[i];
      operation->sources[i] = is_move ? element(sources[half], type, bit(selections[0], half))
                                      : element(sources[i], type, bit(selections[half], i));
      operation->sources[i].flip = bit(negations, i) ? sign_bit(type) : 0;
    }
  }
}

bool decode_vector(Decoder *decoder) {
  VectorForm form;
  if (!find_vector_form(decoder, &form))
    return false;
  Instruction *instruction = decoder->instruction;
  instruction->run = form.is_scalar ? run_vector_as_scalar : run_vector;
  if (form.is_packed)
    decode_packed(decoder, &form);
  else
    decode_single(decoder, &form);
  if (form.has_dpp && !form.is_packed)
    decode_dpp(decoder);
  return true;
}
