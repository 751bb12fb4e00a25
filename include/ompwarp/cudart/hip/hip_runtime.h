// HIP's runtime, as other names for CUDA's. The build writes calls.h and attributes.h, which have
// those that differ only in their beginning.
#ifndef OMPWARP_CUDART_HIP_RUNTIME_H
#define OMPWARP_CUDART_HIP_RUNTIME_H

#include "../cuda_runtime.h"

#include <hip/attributes.h>
#include <hip/calls.h>

#define hipDeviceProp_t cudaDeviceProp
#define hipDeviceAttribute_t cudaDeviceAttr
#define hipDeviceAttributeMultiprocessorCount cudaDevAttrMultiProcessorCount
#define hipDeviceAttributeMemoryBusWidth cudaDevAttrGlobalMemoryBusWidth
#define hipPointerAttribute_t cudaPointerAttributes
#define hipFuncCache_t cudaFuncCache
#define hipLimit_t cudaLimit
#define hipErrorOutOfMemory cudaErrorMemoryAllocation
#define hipErrorInvalidHandle cudaErrorInvalidResourceHandle
#define hipHostMalloc cudaHostAlloc
#define hipHostFree cudaFreeHost
#define hipHostMallocDefault cudaHostAllocDefault
#define hipHostMallocPortable cudaHostAllocPortable
#define hipHostMallocMapped cudaHostAllocMapped
#define hipHostMallocWriteCombined cudaHostAllocWriteCombined

// HIP's warps have the hardware's width, and CUDA's always 32 lanes.
OMPW_EXTERN cudaError_t ompw_hip_get_properties(cudaDeviceProp *properties, int device);
OMPW_EXTERN cudaError_t ompw_hip_get_attribute(int *value, cudaDeviceAttr attribute, int device);
#undef hipGetDeviceProperties
#undef hipDeviceGetAttribute
#define hipGetDeviceProperties ompw_hip_get_properties
#define hipDeviceGetAttribute ompw_hip_get_attribute

#define HIP_SYMBOL(variable) variable
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
// clang-format off
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...) \
  kernel<<<grid, block, shared_bytes, stream>>>(__VA_ARGS__)
// clang-format on

#endif
