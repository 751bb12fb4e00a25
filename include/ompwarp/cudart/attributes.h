// What CUDA's runtime tells about a device.
#ifndef OMPWARP_CUDART_ATTRIBUTES_H
#define OMPWARP_CUDART_ATTRIBUTES_H

#include <stddef.h>

// The __CUDA_ARCH__ of AMD GPUs and of the CPU device: they have the intrinsics of that generation.
#define OMPW_EMULATED_ARCH 800

// Each attribute, its number, its member of cudaDeviceProp, and its value on those devices, where
// `limits` is their ompw_device_properties. On NVIDIA the driver answers.
#define OMPW_CUDA_ATTRIBUTES(X)                                                             \
  X(cudaDevAttrMaxThreadsPerBlock, 1, maxThreadsPerBlock, limits.max_threads_per_block)     \
  X(cudaDevAttrMaxBlockDimX, 2, maxThreadsDim[0], limits.max_block[0])                      \
  X(cudaDevAttrMaxBlockDimY, 3, maxThreadsDim[1], limits.max_block[1])                      \
  X(cudaDevAttrMaxBlockDimZ, 4, maxThreadsDim[2], limits.max_block[2])                      \
  X(cudaDevAttrMaxGridDimX, 5, maxGridSize[0], limits.max_grid[0])                          \
  X(cudaDevAttrMaxGridDimY, 6, maxGridSize[1], limits.max_grid[1])                          \
  X(cudaDevAttrMaxGridDimZ, 7, maxGridSize[2], limits.max_grid[2])                          \
  X(cudaDevAttrMaxSharedMemoryPerBlock, 8, sharedMemPerBlock, 48 << 10)                     \
  X(cudaDevAttrTotalConstantMemory, 9, totalConstMem, 64 << 10)                             \
  X(cudaDevAttrWarpSize, 10, warpSize, 32)                                                  \
  X(cudaDevAttrMaxPitch, 11, memPitch, INT32_MAX)                                           \
  X(cudaDevAttrMaxRegistersPerBlock, 12, regsPerBlock, 65536)                               \
  X(cudaDevAttrClockRate, 13, clockRate, 1000000)                                           \
  X(cudaDevAttrTextureAlignment, 14, textureAlignment, 256)                                 \
  X(cudaDevAttrGpuOverlap, 15, deviceOverlap, 1)                                            \
  X(cudaDevAttrMultiProcessorCount, 16, multiProcessorCount, limits.multiprocessors)        \
  X(cudaDevAttrKernelExecTimeout, 17, kernelExecTimeoutEnabled, 0)                          \
  X(cudaDevAttrIntegrated, 18, integrated, 0)                                               \
  X(cudaDevAttrCanMapHostMemory, 19, canMapHostMemory, 1)                                   \
  X(cudaDevAttrComputeMode, 20, computeMode, 0)                                             \
  X(cudaDevAttrConcurrentKernels, 31, concurrentKernels, 1)                                 \
  X(cudaDevAttrEccEnabled, 32, ECCEnabled, 0)                                               \
  X(cudaDevAttrPciBusId, 33, pciBusID, 0)                                                   \
  X(cudaDevAttrPciDeviceId, 34, pciDeviceID, 0)                                             \
  X(cudaDevAttrTccDriver, 35, tccDriver, 0)                                                 \
  X(cudaDevAttrMemoryClockRate, 36, memoryClockRate, 1000000)                               \
  X(cudaDevAttrGlobalMemoryBusWidth, 37, memoryBusWidth, 64)                                \
  X(cudaDevAttrL2CacheSize, 38, l2CacheSize, 1 << 20)                                       \
  X(cudaDevAttrMaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor,                \
    limits.max_threads_per_multiprocessor)                                                  \
  X(cudaDevAttrAsyncEngineCount, 40, asyncEngineCount, 1)                                   \
  X(cudaDevAttrUnifiedAddressing, 41, unifiedAddressing, 1)                                 \
  X(cudaDevAttrPciDomainId, 50, pciDomainID, 0)                                             \
  X(cudaDevAttrTexturePitchAlignment, 51, texturePitchAlignment, 256)                       \
  X(cudaDevAttrComputeCapabilityMajor, 75, major, OMPW_EMULATED_ARCH / 100)                 \
  X(cudaDevAttrComputeCapabilityMinor, 76, minor, 0)                                        \
  X(cudaDevAttrStreamPrioritiesSupported, 78, streamPrioritiesSupported, 0)                 \
  X(cudaDevAttrGlobalL1CacheSupported, 79, globalL1CacheSupported, 1)                       \
  X(cudaDevAttrLocalL1CacheSupported, 80, localL1CacheSupported, 1)                         \
  X(cudaDevAttrMaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor,            \
    limits.shared_memory_per_multiprocessor)                                                \
  X(cudaDevAttrMaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor, 65536)             \
  X(cudaDevAttrManagedMemory, 83, managedMemory, 1)                                         \
  X(cudaDevAttrIsMultiGpuBoard, 84, isMultiGpuBoard, 0)                                     \
  X(cudaDevAttrHostNativeAtomicSupported, 86, hostNativeAtomicSupported, 0)                 \
  X(cudaDevAttrSingleToDoublePrecisionPerfRatio, 87, singleToDoublePrecisionPerfRatio, 2)   \
  X(cudaDevAttrPageableMemoryAccess, 88, pageableMemoryAccess, 0)                           \
  X(cudaDevAttrConcurrentManagedAccess, 89, concurrentManagedAccess, 1)                     \
  X(cudaDevAttrComputePreemptionSupported, 90, computePreemptionSupported, 0)               \
  X(cudaDevAttrCanUseHostPointerForRegisteredMem, 91, canUseHostPointerForRegisteredMem, 0) \
  X(cudaDevAttrCooperativeLaunch, 95, cooperativeLaunch, 1)                                 \
  X(cudaDevAttrMaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin,                    \
    limits.shared_memory_per_block)                                                         \
  X(cudaDevAttrHostRegisterSupported, 99, hostRegisterSupported, 1)                         \
  X(cudaDevAttrMaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor, 32)             \
  X(cudaDevAttrMaxPersistingL2CacheSize, 108, persistingL2CacheMaxSize, 0)                  \
  X(cudaDevAttrReservedSharedMemoryPerBlock, 111, reservedSharedMemPerBlock, 0)             \
  X(cudaDevAttrMemoryPoolsSupported, 115, memoryPoolsSupported, 1)

#define OMPW_ENUMERATOR(name, number, ...) name = number,
typedef enum cudaDeviceAttr { OMPW_CUDA_ATTRIBUTES(OMPW_ENUMERATOR) } cudaDeviceAttr;
#undef OMPW_ENUMERATOR

#pragma push_macro("warpSize") // HIP's is a macro
#undef warpSize
typedef struct cudaDeviceProp {
  char name[256], gcnArchName[256]; // the second is HIP's, and has the name that --offload takes
  size_t totalGlobalMem, sharedMemPerBlock, totalConstMem, memPitch, textureAlignment,
      texturePitchAlignment, sharedMemPerMultiprocessor, sharedMemPerBlockOptin,
      reservedSharedMemPerBlock;
  int maxThreadsDim[3], maxGridSize[3];
  int maxThreadsPerBlock, warpSize, regsPerBlock, clockRate, deviceOverlap, multiProcessorCount,
      kernelExecTimeoutEnabled, integrated, canMapHostMemory, computeMode, concurrentKernels,
      ECCEnabled, pciBusID, pciDeviceID, tccDriver, memoryClockRate, memoryBusWidth, l2CacheSize,
      maxThreadsPerMultiProcessor, asyncEngineCount, unifiedAddressing, pciDomainID, major, minor,
      streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported,
      regsPerMultiprocessor, managedMemory, isMultiGpuBoard, hostNativeAtomicSupported,
      singleToDoublePrecisionPerfRatio, pageableMemoryAccess, concurrentManagedAccess,
      computePreemptionSupported, canUseHostPointerForRegisteredMem, cooperativeLaunch,
      hostRegisterSupported, maxBlocksPerMultiProcessor, persistingL2CacheMaxSize,
      memoryPoolsSupported;
} cudaDeviceProp;
#pragma pop_macro("warpSize")

#endif
