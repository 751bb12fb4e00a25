// Special functions on NVIDIA GPUs, from libdevice.
#ifndef OMPWARP_ARCH_NVPTX_SPECIAL_H
#define OMPWARP_ARCH_NVPTX_SPECIAL_H

#define OMPW_LIBDEVICE_DECLARE(name, arity, amd)                 \
  OMPW_EXTERN float __nv_##name##f(OMPW_SPECIAL_##arity(float)); \
  OMPW_EXTERN double __nv_##name(OMPW_SPECIAL_##arity(double));
#define OMPW_LIBDEVICE_DEFINE(name, arity, amd) \
  OMPW_FORWARD_SPECIAL(name, arity, __nv_##name##f, __nv_##name)

OMPW_SPECIAL_FUNCTIONS(OMPW_LIBDEVICE_DECLARE)
#pragma omp begin declare variant match(device = {arch(nvptx64)})
OMPW_SPECIAL_FUNCTIONS(OMPW_LIBDEVICE_DEFINE)
#pragma omp end declare variant

#endif
