// Each hazard rule accepts the least padding that it asks for, and refuses a little less. An
// argument N leaves the Nth sequence for that GPU short.
// RUN: %amd-cc --offload=%gpu-list,gfx908,gfx950 %s -o %t
// RUN: %on-each-gpu %t
// RUN: amdsim --arch=gfx908 %t && amdsim --arch=gfx950 %t
// DEFINE: %{each} = not xargs -n 1 amdsim
// DEFINE: %{says} = %t 2>&1 | FileCheck %s --check-prefixes
// RUN: seq 26 | %{each} --arch=gfx908 %{says} CDNA,CDNA12,MFMA,GFX908
// RUN: seq 44 | %{each} --arch=gfx90a %{says} CDNA,DOT,CDNA12,MFMA,GFX90A
// RUN: seq 70 | %{each} --arch=gfx942 %{says} CDNA,DOT,CDNA34,MFMA,TIMINGS
// RUN: seq 70 | %{each} --arch=gfx950 %{says} CDNA,DOT,CDNA34,MFMA,TIMINGS
// RUN: seq 1 | %{each} --arch=gfx1030 %{says} GFX1030
// RUN: seq 5 | %{each} --arch=gfx1100 %{says} GFX1100,PERMLANE,WMMA
// RUN: seq 5 | %{each} --arch=gfx1201 %{says} GFX1201,PERMLANE,WMMA

#include "Inputs/kernel.h"

#include <stdlib.h>

// clang-format off
#ifdef __GFX9__
#define MATRIX_REGISTERS "a0", "a79"
#else
#define MATRIX_REGISTERS "v48", "v71"
#endif

// The jumps keep the compiler's own instructions out of it. %0 is an address.
#define RUN_ALONE(text)                                                                     \
  __asm__ volatile("s_branch 1\n s_nop 0\n" text "\n s_branch 1\n s_nop 0" : : "v"(memory)  \
                   : "v40", "v41", "v42", "v43", "v44", "v45", "s80", "s81", "s82",         \
                     "s84", "s85", "vcc", "memory", MATRIX_REGISTERS)
#define HAZARD(first, too_little, enough, second)    \
  if (--countdown == 0)                              \
    RUN_ALONE(first "\n" too_little "\n" second);    \
  else                                               \
    RUN_ALONE(first "\n" enough "\n" second)

#define SETREG "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 0"
#define DOT "v_dot4_u32_u8 v40, v41, v42, v43"
#define DPP "v_mov_b32_dpp v41, v40 row_shr:1"
#define STORE "global_store_dwordx4 %0, v[40:43], off"
#define MOVE "v_mov_b32 v45, 0\n"

// Returns what is left of the countdown.
static int run_sequences(int countdown, float *memory) {
#ifdef __GFX9__
  // CDNA:      amdsim: hazard: s_setreg, then s_setreg or s_getreg of that register: needs 2 wait
  // CDNA-NEXT: after pc 0x{{[0-9a-f]+}}: s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 0
  // CDNA-NEXT: kernel
  // CDNA-NEXT: pc 0x{{[0-9a-f]+}} in {{.*}}: s_getreg_b32 s80
  HAZARD(SETREG, "s_nop 0", "s_nop 1", "s_getreg_b32 s80, hwreg(HW_REG_MODE)");
  // CDNA: hazard: s_setreg, then
  HAZARD(SETREG, MOVE, MOVE MOVE, SETREG);
  // CDNA: hazard: SALU writes M0, then s_movrel
  HAZARD("s_mov_b32 m0, 0", "", "s_nop 0", "s_movrels_b32 s80, s81");
  // CDNA: hazard: VALU writes an SGPR, then it selects a lane
  HAZARD("v_readfirstlane_b32 s80, v40", "s_nop 2", "s_nop 3", "v_readlane_b32 s81, v40, s80");
  // CDNA: hazard: VALU writes VCC, then v_div_fmas
  HAZARD("v_cmp_eq_u32 vcc, v40, v41", "s_nop 2", "s_nop 3", "v_div_fmas_f32 v40, v41, v42, v43");
  // CDNA: hazard: VALU writes an SGPR, then VMEM reads it
  HAZARD("v_mov_b32 v40, 0\n s_getpc_b64 s[80:81]\n v_mov_b32 v41, s80\n s_nop 0\n"
         "v_readfirstlane_b32 s80, v41",
         "s_nop 3", "s_nop 4", "global_load_dword v41, v40, s[80:81]\n s_waitcnt 0");
  // CDNA: hazard: VALU writes a VGPR, then DPP reads it
  HAZARD("v_mov_b32 v40, 1", "s_nop 0", "s_nop 1", DPP);
  // CDNA: hazard: VALU writes EXEC, then DPP
  HAZARD("v_cmpx_eq_u32 vcc, v40, v40", "s_nop 3", "s_nop 4", DPP);
#ifndef __gfx908__
  // DOT: hazard: a dot product, then a read of its result
  HAZARD(DOT, "s_nop 1", "s_nop 2", "v_add_u32 v41, v40, v40");
  // DOT: hazard: a dot product, then a read of its result
  HAZARD(DOT, "s_nop 1", "s_nop 2", "global_store_dword %0, v40, off");
  // DOT: hazard: a dot product, then a read of its result
  HAZARD(DOT, "s_nop 1", "s_nop 2", "v_dot4_u32_u8 v41, v40, v42, v43");
  // DOT: hazard: a dot product, then another opcode adds to or overwrites its result
  HAZARD(DOT, "s_nop 1", "s_nop 2", "v_dot4_i32_i8 v41, v42, v43, v40");
#endif

  // These need nothing: a running sum, a carry, other registers, and a store of 8 bytes.
  RUN_ALONE(DOT "\n v_dot4_u32_u8 v40, v41, v42, v40");
  RUN_ALONE("v_add_co_u32 v40, vcc, v40, v42\n v_addc_co_u32 v41, vcc, v41, v43, vcc");
  RUN_ALONE(MOVE DPP);
  RUN_ALONE("global_store_dwordx2 %0, v[40:41], off\n v_mov_b32 v40, 0");
#endif

#if defined(__gfx908__) || defined(__gfx90a__)
  // CDNA12: hazard: a wide store, then VALU overwrites its data: needs 1 wait state
  HAZARD(STORE, "", "s_nop 0", "v_mov_b32 v43, 0");
  RUN_ALONE("v_sin_f32 v40, v41\n v_add_f32 v41, v40, v40");
#endif

#if defined(__gfx942__) || defined(__gfx950__)
  // CDNA34: hazard: a wide store, then VALU overwrites its data: needs 2 wait states
  HAZARD(STORE, "s_nop 0", "s_nop 1", "v_mov_b32 v43, 0");
  // CDNA34: hazard: VALU writes an SGPR, then VALU reads it
  HAZARD("v_readfirstlane_b32 s80, v40", "s_nop 0", "s_nop 1", "v_mov_b32 v41, s80");
  // CDNA34: hazard: VALU writes EXEC, then a lane is read or written
  HAZARD("v_cmpx_eq_u32 vcc, v40, v40", "s_nop 2", "s_nop 3", "v_writelane_b32 v41, 0, 0");
  // CDNA34: hazard: VALU writes a VGPR, then a lane of it is read
  HAZARD("v_mov_b32 v40, 1", "", "s_nop 0", "v_readlane_b32 s80, v40, 0");
  // CDNA34: hazard: VALU writes a part of a VGPR
  HAZARD("v_mov_b32_sdwa v40, v41 dst_sel:BYTE_1", "", "s_nop 0", "v_mov_b32 v41, v40");
  // CDNA34: hazard: VALU writes a part of a VGPR
  HAZARD("v_fma_f16 v40, v41, v41, v41 op_sel:[0,0,0,1]", "", "s_nop 0", "v_mov_b32 v41, v40");
  // CDNA34: hazard: a transcendental, then another kind of VALU reads its result
  HAZARD("v_sin_f32 v40, v41", "", "s_nop 0", "v_add_f32 v41, v40, v40");
  RUN_ALONE("v_sin_f32 v40, v41\n v_cos_f32 v41, v40");
#endif

#ifdef __gfx1030__
  // GFX1030: hazard: a float atomic, then s_denorm_mode
  HAZARD("global_atomic_fmin %0, v40, off", "s_nop 1", "s_nop 2", "s_denorm_mode 15");
#endif

#ifdef __gfx1100__
  // GFX1100: hazard: a transcendental, then VALU reads its result: needs s_waitcnt_depctr
  HAZARD("v_sin_f32 v40, v41", "s_nop 7\n s_waitcnt_depctr 0x1fff", "s_waitcnt_depctr 0xfff",
         "v_add_f32 v41, v40, v40");
  // GFX1100: hazard: a transcendental
  HAZARD("v_sin_f32 v40, v41\n" MOVE MOVE MOVE MOVE MOVE, "", MOVE, "v_add_f32 v41, v40, v40");
  // GFX1100: hazard: a transcendental
  HAZARD("v_sin_f32 v40, v41\n v_sin_f32 v42, v41", "", "v_sin_f32 v43, v41", "v_cos_f32 v41, v40");
  // The other half needs nothing: v_sqrt_f16 v40.h, v41.l, then v_add_f16 v41.l, v40.l, v40.l.
  RUN_ALONE(".long 0x7f50ab29, 0x64525128");
#endif

#if defined(__gfx1100__) || defined(__gfx1201__)
  // PERMLANE: hazard: VALU writes EXEC, then v_permlane
  HAZARD("v_cmpx_eq_u32 v40, v40", "v_nop", MOVE, "v_permlane16_b32 v41, v40, 0, 0");
#endif

#ifdef __gfx1201__
  // The vector ALU has not read this pair yet.
  RUN_ALONE("s_mov_b32 s84, 0\n s_mov_b32 s85, s84");
  // GFX1201: hazard: SALU writes an SGPR that VALU has read, then an ALU reads it
  HAZARD("v_mov_b32 v40, s81\n s_mov_b32 s80, 0", "s_wait_alu 0xf1fd", "s_wait_alu 0xfffe",
         "s_mov_b32 s82, s80");
  // GFX1201: hazard: VALU writes an SGPR that VALU has read, then VALU reads it
  HAZARD("v_readfirstlane_b32 s80, v40", "s_wait_alu 0xfffc", "s_wait_alu 0xf1ff",
         "v_mov_b32 v40, s80");
  // GFX1201: hazard: VALU writes VCC after VALU has read it, then VALU reads it
  HAZARD("v_add_co_ci_u32 v40, vcc_lo, v40, v41, vcc_lo", "s_wait_alu 0xf1fe", "s_wait_alu 0xfffd",
         "v_cndmask_b32 v40, v40, v41, vcc_lo");
#endif
  (void)memory;
  return countdown;
}

#define NOPS(count) ".rept " #count "\n s_nop 0\n .endr"
#define WAITS(first, count, second) HAZARD(first, NOPS(count - 1), NOPS(count), second)

// Each of these writes from a2 on and adds to the registers from a40 on.
#define MFMA(name, last, factor) \
  "v_mfma_" name " a[2:2+" #last "], " factor ", " factor ", a[40:40+" #last "]"
#define HALF_4X4 MFMA("f32_4x4x4f16", 3, "v[40:41]")
#define HALF_16X16 MFMA("f32_16x16x16f16", 3, "v[40:41]")
#define HALF_32X32 MFMA("f32_32x32x8f16", 15, "v[40:41]")
#define HALF_32X32_2B MFMA("f32_32x32x4f16", 31, "v[40:41]")
#define FLOAT_4X4 MFMA("f32_4x4x1f32", 3, "v40")
#define FLOAT_16X16 MFMA("f32_16x16x4f32", 3, "v40")
#define FLOAT_32X32 MFMA("f32_32x32x2f32", 15, "v40")
#define DOUBLE_4X4 MFMA("f64_4x4x4f64", 1, "v[40:41]")
#define DOUBLE_16X16 MFMA("f64_16x16x4f64", 7, "v[40:41]")

// A sequence for each timing.
#if defined(__gfx908__) || defined(__gfx90a__)
#define NARROW(second, a, b, c) \
  WAITS(HALF_4X4, a, second); WAITS(FLOAT_16X16, b, second); WAITS(HALF_32X32, c, second)
#else
#define NARROW(second, a, b, c, d)                              \
  WAITS(HALF_4X4, a, second); WAITS(HALF_16X16, b, second);     \
  WAITS(HALF_32X32, c, second); WAITS(HALF_32X32_2B, d, second)
#endif
#define FLOATS(second, a, b, c) \
  WAITS(FLOAT_4X4, a, second); WAITS(FLOAT_16X16, b, second); WAITS(FLOAT_32X32, c, second)
#define DOUBLES(second, a, b) WAITS(DOUBLE_4X4, a, second); WAITS(DOUBLE_16X16, b, second)

#define READ "v_accvgpr_read_b32 v44, a3"
#define MULTIPLY "v_mfma_f32_4x4x1f32 a[72:75], v40, a3, a[72:75]"
#define STORE_RESULT "global_store_dword %0, a3, off"
#define OVERWRITE "v_accvgpr_write_b32 a3, 0"
#define REUSE "v_accvgpr_write_b32 a41, 0"
#define ADD "v_mfma_f32_4x4x4f16 a[2:5], v[40:41], v[40:41], a[2:5]"
#define NARROW_OVERLAP "v_mfma_f32_4x4x4f16 a[72:75], v[40:41], v[40:41], a[0:3]"
#define WIDE_OVERLAP "v_mfma_f64_16x16x4f64 a[72:79], v[40:41], v[40:41], a[0:7]"
#define ADD_DOUBLE "v_mfma_f64_4x4x4f64 a[2:3], v[40:41], v[40:41], a[2:3]"
#define FMA "v_fma_f64 v[44:45], v[44:45], v[44:45], v[44:45]"

// The counts are those of the wait states that LLVM puts between the two instructions.
static void run_matrix_sequences(int countdown, float *memory) {
#ifdef __GFX9__
  // MFMA: hazard: VALU writes EXEC, then MFMA
  WAITS("v_cmpx_eq_u32 vcc, v40, v40", 4, HALF_4X4);
  // MFMA: hazard: VALU writes a VGPR, then MFMA
  WAITS("v_mov_b32 v41, 0", 2, HALF_4X4);
  // An MFMA of another timing in between is taken for enough, and a running sum needs nothing.
  RUN_ALONE(HALF_32X32 "\n v_mfma_f32_4x4x1f32 a[72:75], v40, v40, a[72:75]\n" READ);
  RUN_ALONE(HALF_16X16 "\n v_mfma_f32_16x16x16f16 a[2:5], v[40:41], v[40:41], a[2:5]");
#endif

#ifdef __gfx908__
  // GFX908: hazard: VALU writes EXEC, then v_accvgpr_write
  WAITS("v_cmpx_eq_u32 vcc, v40, v40", 4, OVERWRITE);
  // GFX908: hazard: v_accvgpr_write, then MFMA adds to it
  WAITS(OVERWRITE, 1, ADD);
  // GFX908: hazard: v_accvgpr_write, then another read of it
  WAITS(OVERWRITE, 3, READ);
  // GFX908: hazard: v_accvgpr_read, then a memory instruction reads it
  WAITS(READ, 2, "global_store_dword %0, v44, off");
  // GFX908: hazard: MFMA, then MFMA multiplies its result
  WAITS(HALF_32X32, 4, MULTIPLY);
  // GFX908: hazard: MFMA, then MFMA adds to a part of its result
  WAITS(HALF_32X32, 2, NARROW_OVERLAP);
  // GFX908-COUNT-3: hazard: MFMA, then v_accvgpr_read of its result
  NARROW(READ, 4, 10, 18);
  // GFX908-COUNT-3: hazard: MFMA, then its result is overwritten
  NARROW(OVERWRITE, 1, 7, 15);
  // GFX908: hazard: MFMA, then VALU overwrites its addend: needs 5 wait states
  WAITS(HALF_16X16, 5, REUSE);
  // GFX908: hazard: MFMA, then VALU overwrites its addend: needs 13 wait states
  WAITS(HALF_32X32, 13, REUSE);
  // GFX908: hazard: VALU writes a VGPR, then MFMA or v_accvgpr_write reads it
  WAITS(DOT, 2, "v_accvgpr_write_b32 a3, v40");
  RUN_ALONE(HALF_4X4 "\n" REUSE);
  RUN_ALONE(DOT "\n v_add_u32 v41, v40, v40");
#elif defined(__GFX9__)
  RUN_ALONE(DOT "\n" HALF_4X4);
  RUN_ALONE(DOUBLE_16X16 "\n" NARROW_OVERLAP);
  RUN_ALONE(DOUBLE_16X16 "\n" REUSE);
  RUN_ALONE(HALF_32X32 "\n" FMA);
#endif

#ifdef __gfx90a__
  // GFX90A-COUNT-5: hazard: MFMA, then an ALU reads its result
  NARROW(READ, 5, 11, 19); DOUBLES(MULTIPLY, 6, 11);
  // GFX90A-COUNT-5: hazard: MFMA, then a memory instruction reads its result
  NARROW(STORE_RESULT, 5, 11, 19); DOUBLES(STORE_RESULT, 9, 18);
  // GFX90A-COUNT-5: hazard: MFMA, then its result is overwritten
  NARROW(OVERWRITE, 5, 11, 19); DOUBLES(OVERWRITE, 6, 11);
  // GFX90A-COUNT-3: hazard: MFMA, then VALU overwrites its addend
  NARROW(REUSE, 1, 7, 15);
  // GFX90A: hazard: MFMA, then MFMA adds to its result
  WAITS(DOUBLE_4X4, 4, ADD_DOUBLE);
  // GFX90A-COUNT-8: hazard: MFMA, then MFMA adds to a part of its result
  NARROW(NARROW_OVERLAP, 2, 8, 16);
  NARROW(WIDE_OVERLAP, 3, 9, 17); DOUBLES(WIDE_OVERLAP, 4, 9);
  // GFX90A-COUNT-2: hazard: MFMA of doubles, then v_fma_f64
  DOUBLES(FMA, 2, 2);
  RUN_ALONE(HALF_4X4 "\n" ADD);
#endif

  // TIMINGS-COUNT-9: hazard: MFMA, then an ALU reads its result
  // TIMINGS-COUNT-9: hazard: MFMA, then a memory instruction reads its result
  // TIMINGS-COUNT-9: hazard: MFMA, then its result is overwritten
  // TIMINGS-COUNT-13: hazard: MFMA, then MFMA adds to a part of its result
#ifdef __gfx942__
  NARROW(READ, 5, 7, 11, 19); FLOATS(READ, 4, 10, 18); DOUBLES(MULTIPLY, 6, 11);
  NARROW(STORE_RESULT, 5, 7, 11, 19); FLOATS(STORE_RESULT, 4, 10, 18); DOUBLES(STORE_RESULT, 9, 18);
  NARROW(OVERWRITE, 5, 7, 11, 19); FLOATS(OVERWRITE, 4, 10, 18); DOUBLES(OVERWRITE, 6, 11);
  NARROW(NARROW_OVERLAP, 3, 5, 9, 17);
  NARROW(WIDE_OVERLAP, 3, 5, 9, 17); FLOATS(WIDE_OVERLAP, 2, 8, 16); DOUBLES(WIDE_OVERLAP, 4, 9);
#endif
#ifdef __gfx950__
  NARROW(READ, 5, 8, 12, 20); FLOATS(READ, 4, 10, 18); DOUBLES(MULTIPLY, 6, 19);
  NARROW(STORE_RESULT, 5, 8, 12, 20); FLOATS(STORE_RESULT, 4, 10, 18); DOUBLES(STORE_RESULT, 9, 18);
  NARROW(OVERWRITE, 5, 8, 12, 20); FLOATS(OVERWRITE, 4, 10, 18); DOUBLES(OVERWRITE, 6, 11);
  NARROW(NARROW_OVERLAP, 4, 6, 10, 18);
  NARROW(WIDE_OVERLAP, 3, 6, 10, 18); FLOATS(WIDE_OVERLAP, 2, 8, 16); DOUBLES(WIDE_OVERLAP, 4, 17);
#endif

#if defined(__gfx942__) || defined(__gfx950__)
  // TIMINGS-COUNT-4: hazard: MFMA, then VALU overwrites its addend
  NARROW(REUSE, 1, 3, 7, 15);
  // TIMINGS-COUNT-3: hazard: MFMA, then MFMA adds to its result
  WAITS(HALF_4X4, 2, ADD); WAITS(FLOAT_4X4, 2, ADD); WAITS(DOUBLE_4X4, 4, ADD_DOUBLE);
  // TIMINGS-COUNT-2: hazard: MFMA of doubles, then v_fma_f64
  DOUBLES(FMA, 2, 2);
  RUN_ALONE(FLOAT_32X32 "\n" NARROW_OVERLAP);
  RUN_ALONE(FLOAT_32X32 "\n" REUSE);
#endif

#if defined(__gfx1100__) || defined(__gfx1201__)
#ifdef __gfx1100__
#define WMMA(d, a, c) "v_wmma_i32_16x16x16_iu4 v[" #d ":" #d "+7], v[" #a ":" #a "+1], v[40:41], " c
#else
#define WMMA(d, a, c) "v_wmma_i32_16x16x16_iu4 v[" #d ":" #d "+7], v" #a ", v40, " c
#endif
#define FIRST_WMMA "v_mov_b32 v40, 0\n v_mov_b32 v41, 0\n" WMMA(48, 40, "0")
  // WMMA: hazard: WMMA, then WMMA multiplies its result
  HAZARD(FIRST_WMMA, "s_nop 7", "v_nop", WMMA(64, 48, "0"));
  RUN_ALONE(FIRST_WMMA "\n" WMMA(48, 40, "v[48:55]") "\n v_mov_b32 v41, v48");
#endif
  (void)countdown, (void)memory;
}
// clang-format on

int main(int argc, char **argv) {
  int too_short = argc > 1 ? atoi(argv[1]) : 0;
  float memory[4] = {0};
  KERNEL(1, 32, map(memory)) { run_matrix_sequences(run_sequences(too_short, memory), memory); }
  return test_finish();
}
