// CUDA's keywords. OpenMP declares device and shared variables by directives, which no macro in a
// keyword's place can give; the wrappers load a clang plugin that has attributes for them.
#ifndef OMPWARP_SPELLINGS_KEYWORDS_H
#define OMPWARP_SPELLINGS_KEYWORDS_H

#include "../arch/cluster.h"
#include "../detail/region.h"

// clang's own headers for GPUs, and the toolkit's, leave some of these defined.
#undef __device__
#undef __constant__
#undef __shared__
#undef __host__
#undef __global__
#undef __managed__
#undef __grid_constant__
#undef __forceinline__
#undef __align__
#undef __launch_bounds__
#undef __cluster_dims__

#if __has_attribute(ompwarp_device)
#define __host__ __attribute__((ompwarp_host))
#define __device__ __attribute__((ompwarp_device))
#define OMPW_KERNEL __attribute__((ompwarp_global))
#define __managed__ __attribute__((ompwarp_managed))
#define __constant__ __attribute__((ompwarp_constant))
#define __shared__ __attribute__((ompwarp_shared))
#elif defined(__clang_analyzer__) // clang-tidy loads no plugin, and makes no code
#define __managed__
#define __constant__
#define __shared__
#else
// A function needs no mark where the file that launches it can see its body. A __device__ variable
// is an undefined symbol until it stands in `#pragma omp declare target`.
#define __managed__ \
  _Pragma("GCC error \"__managed__ needs ompwarp's clang plugin, which ompwarp-cc loads\"")
#define __constant__ \
  _Pragma(           \
      "GCC error \"__constant__ needs ompwarp's clang plugin, which ompwarp-cc loads. Without \
it, put the variable between '#pragma omp begin declare target' and '#pragma omp end declare target'\"")
#define __shared__ \
  _Pragma(         \
      "GCC error \"__shared__ needs ompwarp's clang plugin, which ompwarp-cc loads. Without it, \
write 'OMPW_SHARED(float, tile, [32][33]);' or 'OMPW_DYNAMIC_SHARED(float, buffer);'\"")
#endif

#ifndef __device__
#define __host__
#define __device__
#define OMPW_KERNEL
#endif

// Every parameter of a kernel is read from the launch until its address is taken.
#define __grid_constant__
// A kernel is inlined into each region that launches it, where that region's facts are known.
#define __global__ OMPW_KERNEL __attribute__((always_inline))
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
// For compiler/passes/cluster_sizes.cpp.
#if !__has_attribute(ompwarp_device) && !defined(__clang_analyzer__)
#define __cluster_dims__(...) \
  _Pragma("GCC error \"__cluster_dims__ needs ompwarp's plugins, which ompwarp-cc loads\"")
#elif OMPW_HAS_CLUSTERS
#define __cluster_dims__(...) __attribute__((annotate("ompw_cluster_dims", __VA_ARGS__)))
#else
#define __cluster_dims__(...) OMPW_EXPANDED_PRAGMA(GCC error OMPW_NO_CLUSTERS)
#endif
// For compiler/passes/launch_bounds.cpp. Unoptimised code calls functions that could not keep the
// limit.
#if __has_attribute(ompwarp_device) && (defined(__NVPTX__) || defined(__AMDGCN__)) && \
    defined(__OPTIMIZE__)
#ifdef OMPW_CUDA_SOURCE
#define __launch_bounds__(...) __attribute__((annotate("ompw_launch_bounds_as_nvcc", __VA_ARGS__)))
#else
#define __launch_bounds__(...) __attribute__((annotate("ompw_launch_bounds", __VA_ARGS__)))
#endif
#else
#define __launch_bounds__(...)
#endif

#endif
