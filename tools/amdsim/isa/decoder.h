// The tools with which each family turns a statement into an instruction.
//
// A family takes the operands in order and the modifiers by name. Whatever is
// left over, or does not fit, refuses the instruction.

#ifndef AMDSIM_ISA_DECODER_H
#define AMDSIM_ISA_DECODER_H

#include "isa/instruction.h"
#include "isa/statement.h"
#include "isa/types.h"
#include "machine/target.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Decoder {
  const Target *target;
  unsigned lanes;
  Statement statement;
  unsigned next_operand;
  Instruction *instruction;
  char *refusal; ///< The first reason, of TEXT_SIZE; empty while all is well.
} Decoder;

void refuse(Decoder *decoder, const char *format, ...) __attribute__((format(printf, 2, 3)));

/// The next operand as it was written; `off` if there is none left.
const Token *peek_token(const Decoder *decoder);

/// A register or constant of a type, with any modifiers that the type allows.
Operand take_source(Decoder *decoder, Type type);

/// The same without modifiers, and never a vector register.
Operand take_scalar_source(Decoder *decoder, Type type);

/// `count` whole registers of one file. A scalar result may be `null`.
Operand take_registers(Decoder *decoder, OperandKind kind, unsigned count);

/// The same, or an absent operand for `off`.
Operand take_optional(Decoder *decoder, OperandKind kind, unsigned count);

int64_t take_immediate(Decoder *decoder);

/// The value of a modifier, which is empty for a flag; NULL if it is absent.
const char *take_modifier(Decoder *decoder, const char *name);

static inline bool take_flag(Decoder *decoder, const char *name) {
  return take_modifier(decoder, name) != NULL;
}

int64_t take_number(Decoder *decoder, const char *name, int64_t otherwise);

enum { MAX_LIST = 8 };

/// Parses integers between commas, and returns how many there are.
unsigned parse_list(Decoder *decoder, const char *text, int values[MAX_LIST]);

/// Takes a list such as `op_sel:[1,0,0]` as a mask, its first entry lowest.
unsigned take_bit_list(Decoder *decoder, const char *name, unsigned otherwise);

/// Takes everything, for an instruction that is only a hint.
void take_all(Decoder *decoder);

// The families. Each returns false, having taken nothing, for a mnemonic that
// is not one of its own.
bool decode_control(Decoder *decoder);
bool decode_cross_lane(Decoder *decoder);
bool decode_hardware_state(Decoder *decoder);
bool decode_matrix(Decoder *decoder);
bool decode_memory(Decoder *decoder);
bool decode_scalar(Decoder *decoder);
bool decode_vector(Decoder *decoder);

/// Takes the DPP modifiers of a vector instruction.
void decode_dpp(Decoder *decoder);

#endif
