// Approximations on AMD GPUs.
#ifndef OMPWARP_ARCH_AMDGCN_APPROX_H
#define OMPWARP_ARCH_AMDGCN_APPROX_H

// v_sin_f32 and v_cos_f32 take whole turns, and only a few hundred of them.
OMPW_INLINE float ompw_amd_turns(float radians) {
  const float turns_per_radian = 0x1.45f306p-3F;
  float whole = __builtin_elementwise_roundeven(radians * turns_per_radian);
  return __builtin_elementwise_fma(radians, turns_per_radian, -whole);
}

#pragma omp begin declare variant match(device = {arch(amdgcn)})

// v_exp_f32 and v_log_f32, with the scaling that subnormals need.
OMPW_INLINE float ompw_arch_exp2(float x) { return __builtin_elementwise_exp2(x); }
OMPW_INLINE float ompw_arch_log2(float x) { return __builtin_elementwise_log2(x); }

OMPW_INLINE float ompw_arch_sin(float x) { return __builtin_amdgcn_sinf(ompw_amd_turns(x)); }
OMPW_INLINE float ompw_arch_cos(float x) { return __builtin_amdgcn_cosf(ompw_amd_turns(x)); }
OMPW_INLINE float ompw_arch_divide(float a, float b) { return a * __builtin_amdgcn_rcpf(b); }

OMPW_INLINE float ompw_arch_rsqrtf(float x) {
  bool subnormal = x < 0x1p-126F; // which v_rsq_f32 takes for zero
  return __builtin_amdgcn_rsqf(subnormal ? x * 0x1p24F : x) * (subnormal ? 0x1p12F : 1);
}

// With the estimate y and e = 1 - x y^2, the result is y / sqrt(1 - e) = y (1 + e/2 + 3e^2/8 ...).
OMPW_INLINE double ompw_arch_rsqrt(double x) {
  double y = __builtin_amdgcn_rsq(x);
  double e = __builtin_fma(-x * y, y, 1);
  double refined = __builtin_fma(y * e, __builtin_fma(e, 0.375, 0.5), y);
  return ompw_bits_nan(OMPW_F64, ompw_bits_of(e)) ? y : refined; // x is 0, infinite or negative
}

#pragma omp end declare variant

#endif
