// Lets the headers of NVIDIA's libraries, such as <cublas_v2.h>, share a file with ours. They bring
// the toolkit's own vector types, 16-bit types and keywords with them.
#ifndef OMPWARP_SPELLINGS_TOOLKIT_H
#define OMPWARP_SPELLINGS_TOOLKIT_H

#ifdef __VECTOR_TYPES_H__
#include "renamed.h"
#else
// The toolkit's guards keep its versions out, and these are what its other headers then miss.
#define __VECTOR_TYPES_H__
#define __VECTOR_FUNCTIONS_H__
#define __HOST_DEFINES_H__
#define __CUDA_FP16_H__
#define __CUDA_BF16_H__
#define CUDARTAPI
#define CUDARTAPI_CDECL
#define CUDART_CB
#define __cudart_builtin__
#define __device_builtin__
#define __device_builtin_texture_type__
#define __device_builtin_surface_type__
#define __builtin_align__(bytes) __attribute__((aligned(bytes)))
#endif

#endif
