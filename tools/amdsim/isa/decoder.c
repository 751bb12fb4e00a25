#include "isa/decoder.h"

#include "machine/bits.h"
#include "machine/loads.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void refuse(Decoder *decoder, const char *format, ...) {
  if (decoder->refusal[0] != '\0')
    return;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(decoder->refusal, TEXT_SIZE, format, arguments);
  va_end(arguments);
}

const Token *peek_token(const Decoder *decoder) {
  static const Token missing = {.text = "(missing)", .kind = TOKEN_OFF};
  const Statement *statement = &decoder->statement;
  return decoder->next_operand < statement->operand_count
             ? &statement->operands[decoder->next_operand]
             : &missing;
}

static const Token *take_token(Decoder *decoder) {
  const Token *token = peek_token(decoder);
  ++decoder->next_operand;
  return token;
}

static void require(Decoder *decoder, const Token *token, bool fits) {
  if (!fits)
    refuse(decoder, "unknown operand %s", token->text);
}

static bool is_plain(const Token *token) {
  return !token->half && !token->negate && !token->absolute && !token->sign_extend;
}

/// Makes an operand of a register, and notes it for the checks before a run.
static Operand use_registers(Decoder *decoder, const Token *token) {
  Instruction *instruction = decoder->instruction;
  bool is_vector = token->kind == TOKEN_VECTOR;
  instruction->uses[instruction->use_count++] =
      (RegisterRange){.first = token->index + (is_vector ? SCALAR_REGISTERS : 0),
                      .count = token->count,
                      .halves = token->half ? token->half : BOTH_HALVES};
  if (is_vector && token->index < GENERAL_VECTORS)
    instruction->vector_count = MAX(instruction->vector_count, token->index + token->count);
  else if (is_vector)
    instruction->accumulation_count =
        MAX(instruction->accumulation_count, token->index + token->count - GENERAL_VECTORS);
  return (Operand){.kind = is_vector ? OPERAND_VECTOR : OPERAND_SCALAR,
                   .index = token->index,
                   .count = token->count};
}

static uint64_t constant_bits(const Token *token, Type type) {
  bool is_wide = type_bits(type) == 64;
  if (token->kind == TOKEN_FLOAT) {
    if (type == TYPE_f16x2)
      return bits_f16(token->real);
    if (type == TYPE_bf16 || type == TYPE_bf16x2)
      return bits_bf16((float)token->real);
    // A 16-bit integer operand sees the low half of the 32-bit constant.
    return float_bits(has_sign_bit(type) || is_wide ? type : TYPE_f32, token->real);
  }
  if (token->kind != TOKEN_LITERAL)
    return is_wide ? (uint64_t)token->integer : (uint32_t)token->integer;
  // How a literal widens depends on the type (RDNA 3 ISA, 7.2.2.2).
  uint32_t word = (uint32_t)token->integer;
  if (is_wide && has_sign_bit(type))
    return join_words(word, 0);
  return type == TYPE_i64 ? (uint64_t)sign_extend(word, 32) : word;
}

Operand take_source(Decoder *decoder, Type type) {
  const Token *token = take_token(decoder);
  unsigned count = type_bits(type) == 64 ? 2 : 1;
  Operand operand = {.kind = OPERAND_CONSTANT, .count = count};
  if (token->kind == TOKEN_SCALAR || token->kind == TOKEN_VECTOR)
    operand = use_registers(decoder, token);
  else if (token->kind != TOKEN_NULL)
    operand.constant = constant_bits(token, type);
  require(decoder, token, token->kind != TOKEN_OFF && operand.count == count);
  require(decoder, token, !token->half || type_bits(type) == 16);
  require(decoder, token, has_sign_bit(type) || !(token->negate || token->absolute));

  operand.type = type;
  operand.sign_extend = token->sign_extend;
  if (token->half == HIGH_HALF)
    operand.shift = operand.width = 16;
  uint32_t sign = UINT32_C(1) << ((type_bits(type) - 1) % 32);
  operand.clear = token->absolute ? sign : 0;
  operand.flip = token->negate ? sign : 0;
  return operand;
}

Operand take_scalar_source(Decoder *decoder, Type type) {
  const Token *token = peek_token(decoder);
  require(decoder, token, token->kind != TOKEN_VECTOR && is_plain(token));
  return take_source(decoder, type);
}

Operand take_registers(Decoder *decoder, OperandKind kind, unsigned count) {
  const Token *token = take_token(decoder);
  if (token->kind == TOKEN_NULL && kind == OPERAND_SCALAR && count <= 2)
    return (Operand){.kind = kind, .index = DISCARD, .count = count};
  TokenKind wanted = kind == OPERAND_VECTOR ? TOKEN_VECTOR : TOKEN_SCALAR;
  bool fits = token->kind == wanted && token->count == count && is_plain(token);
  require(decoder, token, fits);
  return fits ? use_registers(decoder, token) : (Operand){0};
}

Operand take_optional(Decoder *decoder, OperandKind kind, unsigned count) {
  TokenKind next = peek_token(decoder)->kind;
  if (next != TOKEN_OFF && next != TOKEN_NULL)
    return take_registers(decoder, kind, count);
  take_token(decoder);
  return (Operand){0};
}

int64_t take_immediate(Decoder *decoder) {
  const Token *token = take_token(decoder);
  require(decoder, token,
          (token->kind == TOKEN_INTEGER || token->kind == TOKEN_LITERAL) && is_plain(token));
  return token->integer;
}

const char *take_modifier(Decoder *decoder, const char *name) {
  Statement *statement = &decoder->statement;
  for (unsigned i = 0; i < statement->modifier_count; ++i) {
    if (strcmp(statement->modifiers[i].name, name) == 0) {
      statement->modifiers[i].taken = true;
      return statement->modifiers[i].value;
    }
  }
  return NULL;
}

int64_t take_number(Decoder *decoder, const char *name, int64_t otherwise) {
  const char *text = take_modifier(decoder, name);
  int64_t value = otherwise;
  if (text && !parse_integer(text, &value))
    refuse(decoder, "unknown modifier %s:%s", name, text);
  return value;
}

unsigned parse_list(Decoder *decoder, const char *text, int values[MAX_LIST]) {
  unsigned count = 0;
  for (const char *at = text + strspn(text, "[, "); *at && !strchr("])", *at);
       at += strspn(at, ", ")) {
    char *end = NULL;
    long value = strtol(at, &end, 0);
    if (end == at || count == MAX_LIST) {
      refuse(decoder, "unknown modifier value %s", text);
      break;
    }
    values[count++] = (int)value;
    at = end;
  }
  return count;
}

unsigned take_bit_list(Decoder *decoder, const char *name, unsigned otherwise) {
  const char *text = take_modifier(decoder, name);
  if (!text)
    return otherwise;
  int values[MAX_LIST];
  unsigned count = parse_list(decoder, text, values);
  unsigned mask = 0;
  for (unsigned i = 0; i < count; ++i)
    mask |= (unsigned)(values[i] != 0) << i;
  return mask;
}

void take_all(Decoder *decoder) {
  Statement *statement = &decoder->statement;
  decoder->next_operand = statement->operand_count;
  for (unsigned i = 0; i < statement->modifier_count; ++i)
    statement->modifiers[i].taken = true;
}
