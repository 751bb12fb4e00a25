// A decoded instruction: everything that can be worked out before it runs.

#ifndef AMDSIM_ISA_INSTRUCTION_H
#define AMDSIM_ISA_INSTRUCTION_H

#include "isa/types.h"
#include "machine/loads.h"
#include "machine/wave.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAX_SOURCES = 3, MAX_REGISTER_USES = 12 };

typedef enum OperandKind {
  OPERAND_ABSENT,
  OPERAND_CONSTANT,
  OPERAND_SCALAR,
  OPERAND_VECTOR,
} OperandKind;

typedef struct Operand {
  OperandKind kind;
  Type type;
  uint16_t index;
  uint8_t count;
  /// The part of the register that counts; all of it if the width is 0.
  uint8_t shift;
  uint8_t width;
  bool sign_extend;
  /// For a pair of halves: each element comes from the other's place.
  bool low_from_high;
  bool high_from_low;
  /// Sign modifiers, as masks for the most significant word.
  uint32_t clear;
  uint32_t flip;
  uint64_t constant;
} Operand;

/// The value of an operand that is the same for all lanes; 0 if it is absent.
static inline uint64_t read_scalar(const Wave *wave, const Operand *operand) {
  if (operand->kind != OPERAND_SCALAR)
    return operand->constant;
  return operand->count == 2 ? scalar_pair(wave, operand->index) : wave->scalars[operand->index];
}

static inline void write_scalar(Wave *wave, const Operand *operand, uint64_t value) {
  if (operand->count == 2)
    set_scalar_pair(wave, operand->index, value);
  else if (operand->count == 1)
    wave->scalars[operand->index] = (uint32_t)value;
}

/// The vector ALU works on 32 lanes at a time, as RDNA does.
enum { BATCH = 32 };

typedef struct Inputs {
  const uint32_t *low[MAX_SOURCES];
  const uint32_t *high[MAX_SOURCES];
  uint32_t flags; ///< A bit a lane: carry or selection.
  unsigned first_lane;
  unsigned variant;
} Inputs;

typedef struct Results {
  uint32_t low[BATCH];
  uint32_t high[BATCH];
  uint32_t flags; ///< A bit a lane: carry or outcome of a comparison.
} Results;

typedef void (*Kernel)(const Inputs *restrict in, Results *restrict out);

/// What becomes of the rest of a register when a result fills a part of it.
typedef enum Rest { REST_ZERO, REST_PRESERVE, REST_SIGN_EXTEND } Rest;

typedef struct Operation {
  Kernel kernel;
  unsigned variant; ///< The kernel gives it a meaning.
  Operand result;
  Rest rest;
  bool clamp;
  unsigned source_count;
  Operand sources[MAX_SOURCES];
} Operation;

enum { NO_LANE = -1 };

/// A pattern by which each lane reads from another.
typedef struct Shuffle {
  int8_t source_lanes[MAX_LANES];
  uint64_t disabled_lanes; ///< They write nothing, but others may read them.
  bool fetches_inactive;
  /// A lane without a source reads zero; otherwise it writes nothing.
  bool reads_zero;
} Shuffle;

/// The operands that are relative to M0, as s_set_gpr_idx_on numbers them.
enum { INDEXED_SOURCE = 1, INDEXED_RESULT = 1 << MAX_SOURCES };

/// How much of M0 is the index for s_set_gpr_idx_on.
enum { GPR_INDEX_BITS = 8 };

/// A packed or dual-issue instruction is two operations that read together.
typedef struct VectorInstruction {
  Operation operations[2];
  unsigned operation_count;
  Operand flags_in;
  Operand flags_out;
  bool writes_exec;
  unsigned indexed_operands;
} VectorInstruction;

/// Takes the two sources and the old value of the result.
typedef uint64_t (*ScalarFunction)(uint64_t a, uint64_t b, uint64_t old, uint32_t *scc);

/// Scalar, control and cross-lane instructions.
typedef struct SimpleInstruction {
  ScalarFunction function;
  Operand result;
  Operand sources[MAX_SOURCES];
  int immediates[3];
} SimpleInstruction;

typedef enum Space {
  SPACE_GLOBAL,
  SPACE_FLAT,
  SPACE_SCRATCH,
  SPACE_BUFFER,
  SPACE_LDS,
} Space;

typedef struct Atomic Atomic;

typedef struct MemoryInstruction {
  Space space;
  Operand address;    ///< A lane's part of the address.
  Operand base;       ///< The wave's part.
  Operand offset;     ///< A further scalar part.
  unsigned parts;     ///< LDS can access two addresses at once.
  int32_t offsets[2]; ///< For each part.
  Operand data[2];    ///< For each part; or an atomic's value and comparand.
  Operand result;
  RegisterRange filled;
  unsigned bytes; ///< For each lane and part.
  bool is_signed;
  unsigned half; ///< LOW_HALF or HIGH_HALF for a d16 form, else 0.
  bool writes;
  bool may_poll;
  const Atomic *atomic;
} MemoryInstruction;

/// What the elements of the matrices A and B are.
typedef enum Factor {
  FACTOR_INTEGER,
  FACTOR_HALF,
  FACTOR_BFLOAT,
  FACTOR_FLOAT,
  FACTOR_DOUBLE
} Factor;

/// D = A * B + C in each of several blocks, with C and D square.
typedef struct MatrixInstruction {
  Operand result;
  Operand sources[MAX_SOURCES];
  unsigned blocks;
  unsigned side;
  unsigned depth; ///< The columns of A, and the rows of B.
  Factor factor;
  unsigned factor_bits;
  unsigned factors_per_lane;
  unsigned signed_factors; ///< A bit for A and one for B.
  bool clamp;
} MatrixInstruction;

typedef struct Hazards Hazards;
typedef struct Instruction Instruction;
typedef void (*Run)(Wave *wave, const Instruction *instruction);

struct Instruction {
  Run run;
  unsigned size;
  unsigned vector_count;       ///< One more than the highest VGPR that it names.
  unsigned accumulation_count; ///< The same for AGPRs.
  Hazards *hazards;
  bool has_dpp;
  unsigned use_count;
  RegisterRange uses[MAX_REGISTER_USES];
  Location location;
  union {
    VectorInstruction vector;
    SimpleInstruction simple;
    MemoryInstruction memory;
    MatrixInstruction matrix;
  };
  Shuffle shuffle;
};

#endif
