// The contract for fast approximations. Each is within CUDA's bound for the function that it
// serves. generic/ gives all of it with the C library; a GPU has instructions.
#ifndef OMPWARP_ARCH_APPROX_H
#define OMPWARP_ARCH_APPROX_H

#include "arithmetic.h"

OMPW_INLINE float ompw_arch_exp2(float x);
OMPW_INLINE float ompw_arch_log2(float x);
OMPW_INLINE float ompw_arch_sin(float x);
OMPW_INLINE float ompw_arch_cos(float x);
// a * (1 / b), where that reciprocal is zero if it would be subnormal.
OMPW_INLINE float ompw_arch_divide(float a, float b);
OMPW_INLINE float ompw_arch_rsqrtf(float x);
OMPW_INLINE double ompw_arch_rsqrt(double x);

// Relative error below 2^-11, and below 2^-13 for the generic one, which is built on exp2.
OMPW_INLINE float ompw_arch_tanh(float x);
OMPW_INLINE float ompw_generic_tanh(float x);

#if defined(OMPW_ARCH_NVPTX)
#include "nvptx/approx.h"
#elif defined(OMPW_ARCH_AMDGCN)
#include "amdgcn/approx.h"
#endif
#include "generic/approx.h"

#endif
