// CDNA's rules are from the MI200 and MI300 instruction set manuals: "Manually Inserted Wait
// States" (4.5) and, for dot products and MFMA, "Dependency Resolution". The others are those that
// LLVM keeps, in GCNHazardRecognizer and AMDGPUWaitSGPRHazards. Where LLVM pads less than a manual
// asks, the rule is LLVM's.

#include "hazards/rules.h"

#include "hazards/profile.h"
#include "machine/target.h"

enum {
  SINCE_GFX942 = GFX942 | GFX950,
  SINCE_GFX90A = GFX90A | SINCE_GFX942,
  CDNA = GFX908 | SINCE_GFX90A,
  SINCE_GFX1100 = GFX1100 | GFX1151 | GFX1201,
  MEMORY = VMEM | LDS,
};

// clang-format off
#define CURE(words, ...) {.text = (words), .gaps = {__VA_ARGS__}}
#define WAIT_STATES(count) CURE(#count " wait states", {count, ANY_INSTRUCTION})
#define ONE_WAIT_STATE CURE("1 wait state", {1, ANY_INSTRUCTION})

// The rules whose wait states depend on the timing of the MFMA that comes first.
#define AFTER_MFMA(name, chips, first_roles, kinds, roles, condition, ...) \
  {name, chips, {MFMA, first_roles}, {kinds, roles}, {.wait_states = {__VA_ARGS__}}, condition}
#define READ_BACK(chips, ...) AFTER_MFMA("MFMA, then v_accvgpr_read of its result", chips, \
  VECTOR_RESULT, ACCVGPR_READ, VECTOR_SOURCE, ALWAYS, __VA_ARGS__)
#define READ(chips, ...) AFTER_MFMA("MFMA, then an ALU reads its result", chips, VECTOR_RESULT, \
  VALU | MFMA, VECTOR_SOURCE | ADDEND, ALWAYS, __VA_ARGS__)
#define STORE(chips, ...) AFTER_MFMA("MFMA, then a memory instruction reads its result", chips, \
  VECTOR_RESULT, MEMORY, VECTOR_SOURCE, ALWAYS, __VA_ARGS__)
#define OVERWRITE(chips, ...) AFTER_MFMA("MFMA, then its result is overwritten", chips, \
  VECTOR_RESULT, VALU | MEMORY | ACCVGPR_WRITE, VECTOR_RESULT, ALWAYS, __VA_ARGS__)
#define REUSE(chips, ...) AFTER_MFMA("MFMA, then VALU overwrites its addend", chips, \
  MATRIX_ADDEND, VALU | ACCVGPR_WRITE, VECTOR_RESULT, ALWAYS, __VA_ARGS__)
#define ADD(chips, ...) AFTER_MFMA("MFMA, then MFMA adds to its result", chips, \
  VECTOR_RESULT, MFMA, MATRIX_ADDEND, IF_SAME_REGISTERS, __VA_ARGS__)
#define OVERLAP(chips, kinds, ...) AFTER_MFMA("MFMA, then MFMA adds to a part of its result", \
  chips, VECTOR_RESULT, kinds, MATRIX_ADDEND, IF_REGISTERS_DIFFER, __VA_ARGS__)
#define NARROW_OVERLAP(chips, ...) OVERLAP(chips, NARROW_MFMA, __VA_ARGS__)
#define WIDE_OVERLAP(chips, ...) OVERLAP(chips, WIDE_MFMA, __VA_ARGS__)
#define FMA(chips, ...) AFTER_MFMA("MFMA of doubles, then v_fma_f64", chips, \
  0, DOUBLE_FMA, 0, ALWAYS, __VA_ARGS__)

const Rule rules[] = {
  {"s_setreg, then s_setreg or s_getreg of that register", CDNA,
   {SETREG, HARDWARE_REGISTER}, {SETREG | GETREG, HARDWARE_REGISTER}, WAIT_STATES(2), ALWAYS},
  {"SALU writes M0, then s_movrel", CDNA,
   {SALU, SCALAR_RESULT}, {SALU, MOVE_INDEX}, ONE_WAIT_STATE, ALWAYS},
  {"VALU writes an SGPR, then it selects a lane", CDNA,
   {VALU, SCALAR_RESULT}, {VALU, LANE_SELECT}, WAIT_STATES(4), ALWAYS},
  {"VALU writes VCC, then v_div_fmas", CDNA,
   {VALU, VCC_RESULT}, {DIV_FMAS, CARRY}, WAIT_STATES(4), ALWAYS},
  {"VALU writes an SGPR, then VMEM reads it", CDNA,
   {VALU, SCALAR_RESULT}, {VMEM, SCALAR_SOURCE}, WAIT_STATES(5), ALWAYS},
  {"VALU writes a VGPR, then DPP reads it", CDNA,
   {VALU, VECTOR_RESULT}, {DPP, VECTOR_READ}, WAIT_STATES(2), ALWAYS},
  {"VALU writes EXEC, then DPP", CDNA,
   {VALU_EXEC_WRITE, 0}, {DPP, 0}, WAIT_STATES(5), ALWAYS},
  {"a dot product, then a read of its result", SINCE_GFX90A,
   {DOT_PRODUCT, VECTOR_RESULT}, {VALU | MEMORY, VECTOR_SOURCE}, WAIT_STATES(3), ALWAYS},
  {"a dot product, then another opcode adds to or overwrites its result", SINCE_GFX90A,
   {DOT_PRODUCT, VECTOR_RESULT}, {VALU | MEMORY, ADDEND | VECTOR_RESULT}, WAIT_STATES(3),
   IF_OPCODES_DIFFER},

  {"a wide store, then VALU overwrites its data", GFX908 | GFX90A,
   {VMEM, WIDE_DATA}, {VALU | MFMA, VECTOR_RESULT}, ONE_WAIT_STATE, ALWAYS},

  {"a wide store, then VALU overwrites its data", SINCE_GFX942,
   {VMEM, WIDE_DATA}, {VALU | MFMA, VECTOR_RESULT}, WAIT_STATES(2), ALWAYS},
  {"VALU writes an SGPR, then VALU reads it", SINCE_GFX942,
   {VALU, SCALAR_RESULT}, {VALU, SCALAR_SOURCE}, WAIT_STATES(2), ALWAYS},
  {"VALU writes EXEC, then a lane is read or written", SINCE_GFX942,
   {VALU_EXEC_WRITE, 0}, {READ_LANE | WRITE_LANE, 0}, WAIT_STATES(4), ALWAYS},
  {"VALU writes a VGPR, then a lane of it is read", SINCE_GFX942,
   {VALU, VECTOR_RESULT}, {READ_LANE, VECTOR_SOURCE}, ONE_WAIT_STATE, ALWAYS},
  {"VALU writes a part of a VGPR, then VALU reads it", SINCE_GFX942,
   {PARTIAL_WRITE, VECTOR_RESULT}, {VALU, VECTOR_READ}, ONE_WAIT_STATE, ALWAYS},
  {"a transcendental, then another kind of VALU reads its result", SINCE_GFX942,
   {TRANSCENDENTAL, VECTOR_RESULT}, {PLAIN_VALU, VECTOR_READ}, ONE_WAIT_STATE, ALWAYS},

  {"a float atomic, then s_denorm_mode", GFX1030,
   {FLOAT_ATOMIC, 0}, {DENORM_MODE, 0},
   CURE("3 wait states", {3, ANY_INSTRUCTION}, {1, VALU | V_NOP | WAITCNT}), ALWAYS},

  {"a transcendental, then VALU reads its result", GFX1100,
   {TRANSCENDENTAL, VECTOR_RESULT}, {VALU, VECTOR_READ},
   CURE("s_waitcnt_depctr depctr_va_vdst(0)",
        {1, VA_VDST | MEMORY}, {6, VALU | V_NOP}, {2, TRANSCENDENTAL}), ALWAYS},

  {"VALU writes EXEC, then v_permlane", SINCE_GFX1100,
   {VALU_EXEC_WRITE, 0}, {PERMLANE, 0},
   CURE("a VALU instruction other than v_nop", {1, VALU}), ALWAYS},

  {"SALU writes an SGPR that VALU has read, then an ALU reads it", GFX1201,
   {SALU, SCALAR_RESULT}, {SALU | VALU, SCALAR_READ},
   CURE("s_wait_alu depctr_sa_sdst(0)", {1, SA_SDST | SMEM | VMEM}), IF_VALU_HAS_READ},
  {"VALU writes an SGPR that VALU has read, then VALU reads it", GFX1201,
   {VALU, SGPR_RESULT}, {VALU, SCALAR_READ},
   CURE("s_wait_alu depctr_va_sdst(0)", {1, VA_SDST | SMEM | VMEM | SALU_SGPR_READ}),
   IF_VALU_HAS_READ},
  {"VALU writes VCC after VALU has read it, then VALU reads it", GFX1201,
   {VALU, VCC_RESULT}, {VALU, SCALAR_READ},
   CURE("s_wait_alu depctr_va_vcc(0)", {1, VA_VCC | SMEM | VMEM | SALU_SGPR_READ}),
   IF_VALU_HAS_READ},

  {"VALU writes EXEC, then MFMA", CDNA,
   {VALU_EXEC_WRITE, 0}, {MFMA, 0}, WAIT_STATES(4), ALWAYS},
  {"VALU writes EXEC, then v_accvgpr_write", GFX908,
   {VALU_EXEC_WRITE, 0}, {ACCVGPR_WRITE, 0}, WAIT_STATES(4), ALWAYS},
  {"VALU writes a VGPR, then MFMA or v_accvgpr_write reads it", GFX908,
   {VALU, VECTOR_RESULT}, {MFMA | ACCVGPR_WRITE, VECTOR_READ}, WAIT_STATES(2), ALWAYS},
  {"VALU writes a VGPR, then MFMA reads it", SINCE_GFX90A,
   {VALU, VECTOR_RESULT}, {MFMA, VECTOR_READ}, WAIT_STATES(2), UNLESS_AFTER_DOT},

  {"v_accvgpr_write, then MFMA adds to it", GFX908,
   {ACCVGPR_WRITE, VECTOR_RESULT}, {MFMA, MATRIX_ADDEND}, ONE_WAIT_STATE, ALWAYS},
  {"v_accvgpr_write, then another read of it", GFX908,
   {ACCVGPR_WRITE, VECTOR_RESULT}, {MFMA | ACCVGPR_READ, VECTOR_SOURCE}, WAIT_STATES(3), ALWAYS},
  {"v_accvgpr_read, then a memory instruction reads it", GFX908,
   {ACCVGPR_READ, VECTOR_RESULT}, {MEMORY, VECTOR_SOURCE}, WAIT_STATES(2), ALWAYS},
  {"MFMA, then MFMA multiplies its result", GFX908,
   {MFMA, VECTOR_RESULT}, {MFMA, VECTOR_SOURCE}, WAIT_STATES(4), ALWAYS},
  {"MFMA, then MFMA adds to a part of its result", GFX908,
   {MFMA, VECTOR_RESULT}, {MFMA, MATRIX_ADDEND}, WAIT_STATES(2), IF_REGISTERS_DIFFER},
  {"WMMA, then WMMA multiplies its result", SINCE_GFX1100,
   {WMMA, VECTOR_RESULT}, {WMMA, VECTOR_SOURCE},
   CURE("a VALU instruction or v_nop", {1, VALU | V_NOP}), ALWAYS},

  // Wait states by timing: narrow             float         double
  //                       2   4   8  16     2   8  16   4x4 16x16
  READ_BACK(GFX908,        4,  0, 10, 18),
  READ(GFX90A,             5,  0, 11, 19,    0,  0,  0,    6, 11),
  READ(GFX942,             5,  7, 11, 19,    4, 10, 18,    6, 11),
  READ(GFX950,             5,  8, 12, 20,    4, 10, 18,    6, 19),
  STORE(GFX90A,            5,  0, 11, 19,    0,  0,  0,    9, 18),
  STORE(GFX942,            5,  7, 11, 19,    4, 10, 18,    9, 18),
  STORE(GFX950,            5,  8, 12, 20,    4, 10, 18,    9, 18),
  OVERWRITE(GFX908,        1,  0,  7, 15),
  OVERWRITE(GFX90A,        5,  0, 11, 19,    0,  0,  0,    6, 11),
  OVERWRITE(GFX942,        5,  7, 11, 19,    4, 10, 18,    6, 11),
  OVERWRITE(GFX950,        5,  8, 12, 20,    4, 10, 18,    6, 11),
  REUSE(GFX908,            0,  0,  5, 13),
  REUSE(SINCE_GFX90A,      1,  3,  7, 15),
  ADD(GFX90A,              0,  0,  0,  0,    0,  0,  0,    4,  0),
  ADD(SINCE_GFX942,        2,  0,  0,  0,    2,  0,  0,    4,  0),
  NARROW_OVERLAP(GFX90A,   2,  0,  8, 16),
  NARROW_OVERLAP(GFX942,   3,  5,  9, 17),
  NARROW_OVERLAP(GFX950,   4,  6, 10, 18),
  WIDE_OVERLAP(GFX90A,     3,  0,  9, 17,    0,  0,  0,    4,  9),
  WIDE_OVERLAP(GFX942,     3,  5,  9, 17,    2,  8, 16,    4,  9),
  WIDE_OVERLAP(GFX950,     3,  6, 10, 18,    2,  8, 16,    4, 17),
  FMA(SINCE_GFX90A,        0,  0,  0,  0,    0,  0,  0,    2,  2),
};
// clang-format on

const size_t rule_count = LENGTH(rules);
