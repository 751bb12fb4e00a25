// What stops a matrix instruction. The kernel is right as it stands; an argument picks one fault.
// RUN: %amd-cc --offload=gfx90a,gfx1100,gfx1201 %s -o %t
// RUN: amdsim --arch=gfx90a %t && amdsim --arch=gfx1100 %t && amdsim --arch=gfx1201 %t
// DEFINE: %{each} = not xargs -n 1 amdsim
// DEFINE: %{says} = %t 2>&1 | FileCheck %s --check-prefixes
// RUN: seq 5 | %{each} --arch=gfx90a %{says} MFMA
// RUN: seq 3 | %{each} --arch=gfx1100 %{says} WMMA,GFX1100
// RUN: seq 1 | %{each} --arch=gfx1201 %{says} WMMA

#include "Inputs/kernel.h"

#include <stdlib.h>

#define VECTOR(type, count) type __attribute__((ext_vector_type(count)))

static void multiply(int fault) {
#ifdef __GFX9__
  VECTOR(float, 4) c = 0;
  VECTOR(float, 4) d = __builtin_amdgcn_mfma_f32_4x4x1f32(0, 1, c, 0, 0, 0);
  // MFMA: unknown operand or modifier cbsz
  if (fault == 1)
    d = __builtin_amdgcn_mfma_f32_4x4x1f32(0, 1, c, 1, 0, 0);
  // MFMA: unknown operand or modifier abid
  if (fault == 2)
    d = __builtin_amdgcn_mfma_f32_4x4x1f32(0, 1, c, 0, 1, 0);
  // MFMA: unknown operand or modifier blgp
  if (fault == 3)
    d = __builtin_amdgcn_mfma_f32_4x4x1f32(0, 1, c, 0, 0, 1);
  // MFMA: the kernel has only {{[0-9]+}} accumulation registers
  if (fault == 4)
    __asm__ volatile("v_accvgpr_write_b32 a200, 0");
  // MFMA: a matrix instruction runs under s_set_gpr_idx_on
  if (fault == 5)
    __asm__ volatile("s_set_gpr_idx_on 0, gpr_idx(DST)\n s_nop 3\n"
                     "v_mfma_f32_4x4x1f32 a[0:3], v0, v0, 0" ::
                         : "a0", "a1", "a2", "a3");
#elif defined(__AMDGCN__)
  // WMMA: WMMA needs every lane to be active
  if (fault == 1 && item() == 7)
    return;
  // GFX1100: WMMA needs A in both halves of the wave, but v{{[0-9]+}} differs in lanes 15 and 31
  // GFX1100: WMMA needs B in both halves of the wave, but v{{[0-9]+}} differs in lanes 0 and 16
  VECTOR(int, 4) a = fault == 2 && item() == 31, b = fault == 3 && item() == 0;
  VECTOR(int, 8) c = 0;
#ifdef __GFX11__
  VECTOR(int, 8) d = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(0, a, 0, b, c, 0);
#else
  VECTOR(int, 8) d = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(0, a.lo, 0, b.lo, c, 0);
#endif
#endif
  (void)fault;
  CHECK_EQ(ON_GPU(d[0]), 0);
}

int main(int argc, char **argv) {
  int fault = argc > 1 ? atoi(argv[1]) : 0;
  KERNEL(1, 64) { multiply(fault); }
  return test_finish();
}
