// CUDA's warp matrices, with its own 8-bit floating-point types as elements too.
#ifndef OMPWARP_CUDART_MMA_H
#define OMPWARP_CUDART_MMA_H

#include "../mma.h"
#include "cuda_fp8.h"

namespace nvcuda::wmma::detail {
template <> struct element<__nv_fp8_e4m3> : known<__nv_fp8_e4m3, OMPW_MMA_e4m3> {};
template <> struct element<__nv_fp8_e5m2> : known<__nv_fp8_e5m2, OMPW_MMA_e5m2> {};
} // namespace nvcuda::wmma::detail

#endif
