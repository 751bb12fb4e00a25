// What the hazard rules know of an instruction: its kinds, and the role of each of its registers.

#ifndef AMDSIM_HAZARDS_PROFILE_H
#define AMDSIM_HAZARDS_PROFILE_H

#include "isa/instruction.h"
#include "machine/target.h"

#include <stdint.h>

/// Kinds. An instruction has several.
enum {
  ANY_INSTRUCTION = 1 << 0,

  PLAIN_VALU = 1 << 1,
  TRANSCENDENTAL = 1 << 2,
  VALU = PLAIN_VALU | TRANSCENDENTAL,
  V_NOP = 1 << 3,
  DOT_PRODUCT = 1 << 4,
  DPP = 1 << 5,
  PARTIAL_WRITE = 1 << 6, ///< By SDWA, or by op_sel to the high half.
  VALU_EXEC_WRITE = 1 << 7,
  READ_LANE = 1 << 8,
  WRITE_LANE = 1 << 9,
  PERMLANE = 1 << 10,
  DIV_FMAS = 1 << 11,

  SALU = 1 << 12,
  SALU_SGPR_READ = 1 << 13,
  SETREG = 1 << 14,
  GETREG = 1 << 15,
  DENORM_MODE = 1 << 16,

  VMEM = 1 << 17,
  LDS = 1 << 18,
  SMEM = 1 << 19,
  FLOAT_ATOMIC = 1 << 20,

  WAITCNT = 1 << 21,
  /// s_waitcnt_depctr or s_wait_alu, with this counter at zero.
  VA_VDST = 1 << 22,
  VA_SDST = 1 << 23,
  VA_VCC = 1 << 24,
  SA_SDST = 1 << 25,

  /// The manuals' XDL, and their SGEMM and DGEMM. Neither is VALU to the rules, but WMMA is.
  NARROW_MFMA = 1 << 26,
  WIDE_MFMA = 1 << 27,
  MFMA = NARROW_MFMA | WIDE_MFMA,
  WMMA = NARROW_MFMA, ///< No GPU has both.
  DOUBLE_FMA = 1 << 28,
  /// Only on gfx908, where the write is not VALU to the rules either.
  ACCVGPR_READ = 1 << 29,
  ACCVGPR_WRITE = 1 << 30,
};

/// Roles.
enum {
  VECTOR_SOURCE = 1 << 0,
  ADDEND = 1 << 1, ///< What a dot product accumulates into.
  MATRIX_ADDEND = 1 << 2,
  VECTOR_READ = VECTOR_SOURCE | ADDEND | MATRIX_ADDEND,
  WIDE_DATA = 1 << 3, ///< More than 8 bytes a lane, on their way to memory.

  SCALAR_SOURCE = 1 << 4,
  CARRY = 1 << 5, ///< Also the VCC that v_div_fmas reads.
  SCALAR_READ = SCALAR_SOURCE | CARRY,
  LANE_SELECT = 1 << 6,
  MOVE_INDEX = 1 << 7, ///< The M0 of s_movrel.

  VECTOR_RESULT = 1 << 8,
  SGPR_RESULT = 1 << 9,
  VCC_RESULT = 1 << 10,
  SCALAR_RESULT = SGPR_RESULT | VCC_RESULT,

  HARDWARE_REGISTER = 1 << 11,
};

/// How long an MFMA takes: its unit, and its passes of four cycles. Before gfx942, floats go
/// through the narrow unit.
typedef enum Timing {
  NARROW_2,
  NARROW_4,
  NARROW_8,
  NARROW_16,
  FLOAT_2,
  FLOAT_8,
  FLOAT_16,
  DOUBLE_4X4,
  DOUBLE_16X16,
  TIMINGS,
} Timing;

/// Registers in one numbering: the scalar file, the vector file, then those of s_getreg.
typedef struct RegisterUse {
  uint16_t first;
  uint16_t count;
  uint16_t roles;
  uint8_t halves;
} RegisterUse;

typedef struct Profile {
  unsigned kinds;
  unsigned wait_states; ///< How many it is worth: 1, or N + 1 for s_nop N.
  Timing timing;        ///< Of an MFMA.
  unsigned use_count;
  RegisterUse uses[MAX_REGISTER_USES];
  /// A bit for each aligned pair of scalar registers.
  uint64_t pairs_read_by_valu;
  uint64_t pairs_written;
} Profile;

/// The instruction must have its location.
Profile profile_of(const Target *target, const Instruction *instruction);

#endif
