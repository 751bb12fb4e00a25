// The 8-bit conversions of sm_89 and later.
#ifndef OMPWARP_ARCH_NVPTX_FP8_H
#define OMPWARP_ARCH_NVPTX_FP8_H

OMPW_INLINE unsigned short ompw_arch_to_fp8x2(float low, float high, int is_e5m2) {
  unsigned short pair;
  if (is_e5m2)
    __asm__("cvt.rn.satfinite.e5m2x2.f32 %0, %1, %2;" : "=h"(pair) : "f"(high), "f"(low));
  else
    __asm__("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;" : "=h"(pair) : "f"(high), "f"(low));
  return pair;
}

OMPW_INLINE unsigned ompw_arch_from_fp8x2(unsigned short pair, int is_e5m2) {
  unsigned halves;
  if (is_e5m2)
    __asm__("cvt.rn.f16x2.e5m2x2 %0, %1;" : "=r"(halves) : "h"(pair));
  else
    __asm__("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(halves) : "h"(pair));
  return halves;
}

#endif
