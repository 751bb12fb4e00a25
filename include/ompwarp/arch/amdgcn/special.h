// Special functions on AMD GPUs, from ROCm's OCML.
#ifndef OMPWARP_ARCH_AMDGCN_SPECIAL_H
#define OMPWARP_ARCH_AMDGCN_SPECIAL_H

#define OMPW_OCML_DECLARE(name, arity, amd)                          \
  OMPW_EXTERN float __ocml_##amd##_f32(OMPW_SPECIAL_##arity(float)); \
  OMPW_EXTERN double __ocml_##amd##_f64(OMPW_SPECIAL_##arity(double));
#define OMPW_OCML_DEFINE(name, arity, amd) \
  OMPW_FORWARD_SPECIAL(name, arity, __ocml_##amd##_f32, __ocml_##amd##_f64)

OMPW_SPECIAL_FUNCTIONS(OMPW_OCML_DECLARE)
#pragma omp begin declare variant match(device = {arch(amdgcn)})
OMPW_SPECIAL_FUNCTIONS(OMPW_OCML_DEFINE)
#pragma omp end declare variant

#endif
