// The functions of CUDA's runtime, over OpenMP's devices and ompwarp's queues (plugins/cudart).
#ifndef OMPWARP_CUDART_API_H
#define OMPWARP_CUDART_API_H

#include "driver_types.h"

// The release whose interface this follows.
#define CUDART_VERSION 12080

// Their symbols differ from libcudart's, so one program can have both.
#define OMPW_AS(name) __asm__("ompw_" #name)
#ifdef __cplusplus
#define OMPW_OR(value) = value
#else
#define OMPW_OR(value)
#endif

// Errors. A call that fails also prints its cause on stderr.
OMPW_EXTERN cudaError_t cudaGetLastError(void) OMPW_AS(cudaGetLastError);
OMPW_EXTERN cudaError_t cudaPeekAtLastError(void) OMPW_AS(cudaPeekAtLastError);
OMPW_EXTERN const char *cudaGetErrorName(cudaError_t error) OMPW_AS(cudaGetErrorName);
OMPW_EXTERN const char *cudaGetErrorString(cudaError_t error) OMPW_AS(cudaGetErrorString);

// Devices, which are OpenMP's. The current one is its default device.
OMPW_EXTERN cudaError_t cudaGetDeviceCount(int *count) OMPW_AS(cudaGetDeviceCount);
OMPW_EXTERN cudaError_t cudaGetDevice(int *device) OMPW_AS(cudaGetDevice);
OMPW_EXTERN cudaError_t cudaSetDevice(int device) OMPW_AS(cudaSetDevice);
OMPW_EXTERN cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device)
    OMPW_AS(cudaGetDeviceProperties);
OMPW_EXTERN cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device)
    OMPW_AS(cudaDeviceGetAttribute);
OMPW_EXTERN cudaError_t cudaDeviceSynchronize(void) OMPW_AS(cudaDeviceSynchronize);
OMPW_EXTERN cudaError_t cudaDeviceReset(void) OMPW_AS(cudaDeviceReset);
OMPW_EXTERN cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit)
    OMPW_AS(cudaDeviceGetLimit);
OMPW_EXTERN cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value)
    OMPW_AS(cudaDeviceSetLimit);
OMPW_EXTERN cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference)
    OMPW_AS(cudaDeviceSetCacheConfig);
OMPW_EXTERN cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
    OMPW_AS(cudaDeviceGetStreamPriorityRange);
OMPW_EXTERN cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer)
    OMPW_AS(cudaDeviceCanAccessPeer);
OMPW_EXTERN cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags)
    OMPW_AS(cudaDeviceEnablePeerAccess);
OMPW_EXTERN cudaError_t cudaDeviceDisablePeerAccess(int peer) OMPW_AS(cudaDeviceDisablePeerAccess);
OMPW_EXTERN cudaError_t cudaRuntimeGetVersion(int *version) OMPW_AS(cudaRuntimeGetVersion);
OMPW_EXTERN cudaError_t cudaDriverGetVersion(int *version) OMPW_AS(cudaDriverGetVersion);
OMPW_EXTERN cudaError_t cudaProfilerStart(void) OMPW_AS(cudaProfilerStart);
OMPW_EXTERN cudaError_t cudaProfilerStop(void) OMPW_AS(cudaProfilerStop);

// Allocations.
OMPW_EXTERN cudaError_t cudaMalloc(void **memory, size_t size) OMPW_AS(cudaMalloc);
OMPW_EXTERN cudaError_t cudaMallocPitch(void **memory, size_t *pitch, size_t width, size_t height)
    OMPW_AS(cudaMallocPitch);
OMPW_EXTERN cudaError_t cudaMalloc3D(cudaPitchedPtr *memory, cudaExtent extent)
    OMPW_AS(cudaMalloc3D);
OMPW_EXTERN cudaError_t cudaMallocManaged(void **memory, size_t size,
                                          unsigned flags OMPW_OR(cudaMemAttachGlobal))
    OMPW_AS(cudaMallocManaged);
OMPW_EXTERN cudaError_t cudaMallocAsync(void **memory, size_t size, cudaStream_t stream)
    OMPW_AS(cudaMallocAsync);
OMPW_EXTERN cudaError_t cudaHostAlloc(void **memory, size_t size, unsigned flags)
    OMPW_AS(cudaHostAlloc);
OMPW_EXTERN cudaError_t cudaMallocHost(void **memory, size_t size) OMPW_AS(cudaMallocHost);
OMPW_EXTERN cudaError_t cudaFree(void *memory) OMPW_AS(cudaFree);
OMPW_EXTERN cudaError_t cudaFreeAsync(void *memory, cudaStream_t stream) OMPW_AS(cudaFreeAsync);
OMPW_EXTERN cudaError_t cudaFreeHost(void *memory) OMPW_AS(cudaFreeHost);
OMPW_EXTERN cudaError_t cudaHostRegister(void *memory, size_t size, unsigned flags)
    OMPW_AS(cudaHostRegister);
OMPW_EXTERN cudaError_t cudaHostUnregister(void *memory) OMPW_AS(cudaHostUnregister);
OMPW_EXTERN cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned flags)
    OMPW_AS(cudaHostGetDevicePointer);
OMPW_EXTERN cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes,
                                                 const void *pointer)
    OMPW_AS(cudaPointerGetAttributes);
OMPW_EXTERN cudaError_t cudaMemGetInfo(size_t *available, size_t *total) OMPW_AS(cudaMemGetInfo);
OMPW_EXTERN cudaError_t cudaMemPrefetchAsync(const void *memory, size_t size, int device,
                                             cudaStream_t stream OMPW_OR(0))
    OMPW_AS(cudaMemPrefetchAsync);
OMPW_EXTERN cudaError_t cudaMemAdvise(const void *memory, size_t size, cudaMemoryAdvise advice,
                                      int device) OMPW_AS(cudaMemAdvise);

// Copies and fills.
OMPW_EXTERN cudaError_t cudaMemcpy(void *to, const void *from, size_t size, cudaMemcpyKind kind)
    OMPW_AS(cudaMemcpy);
OMPW_EXTERN cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size,
                                        cudaMemcpyKind kind, cudaStream_t stream OMPW_OR(0))
    OMPW_AS(cudaMemcpyAsync);
OMPW_EXTERN cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                                     size_t width, size_t height, cudaMemcpyKind kind)
    OMPW_AS(cudaMemcpy2D);
OMPW_EXTERN cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from,
                                          size_t from_pitch, size_t width, size_t height,
                                          cudaMemcpyKind kind, cudaStream_t stream OMPW_OR(0))
    OMPW_AS(cudaMemcpy2DAsync);
OMPW_EXTERN cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *copy) OMPW_AS(cudaMemcpy3D);
OMPW_EXTERN cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy,
                                          cudaStream_t stream OMPW_OR(0))
    OMPW_AS(cudaMemcpy3DAsync);
OMPW_EXTERN cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device,
                                       size_t size) OMPW_AS(cudaMemcpyPeer);
OMPW_EXTERN cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from,
                                            int from_device, size_t size,
                                            cudaStream_t stream OMPW_OR(0))
    OMPW_AS(cudaMemcpyPeerAsync);
OMPW_EXTERN cudaError_t cudaMemset(void *to, int byte, size_t size) OMPW_AS(cudaMemset);
OMPW_EXTERN cudaError_t cudaMemsetAsync(void *to, int byte, size_t size,
                                        cudaStream_t stream OMPW_OR(0)) OMPW_AS(cudaMemsetAsync);
OMPW_EXTERN cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height)
    OMPW_AS(cudaMemset2D);
OMPW_EXTERN cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width,
                                          size_t height, cudaStream_t stream OMPW_OR(0))
    OMPW_AS(cudaMemset2DAsync);
OMPW_EXTERN cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent)
    OMPW_AS(cudaMemset3D);

// Symbols: the host's addresses of __device__ and __constant__ variables.
OMPW_EXTERN cudaError_t cudaGetSymbolAddress(void **address, const void *symbol)
    OMPW_AS(cudaGetSymbolAddress);
OMPW_EXTERN cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size,
                                           size_t offset OMPW_OR(0),
                                           cudaMemcpyKind kind OMPW_OR(cudaMemcpyHostToDevice))
    OMPW_AS(cudaMemcpyToSymbol);
OMPW_EXTERN cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size,
                                             size_t offset OMPW_OR(0),
                                             cudaMemcpyKind kind OMPW_OR(cudaMemcpyDeviceToHost))
    OMPW_AS(cudaMemcpyFromSymbol);
OMPW_EXTERN cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                                size_t offset, cudaMemcpyKind kind,
                                                cudaStream_t stream OMPW_OR(0))
    OMPW_AS(cudaMemcpyToSymbolAsync);
OMPW_EXTERN cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size,
                                                  size_t offset, cudaMemcpyKind kind,
                                                  cudaStream_t stream OMPW_OR(0))
    OMPW_AS(cudaMemcpyFromSymbolAsync);

// Streams, which are ompwarp's queues.
OMPW_EXTERN cudaError_t cudaStreamCreate(cudaStream_t *stream) OMPW_AS(cudaStreamCreate);
OMPW_EXTERN cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
    OMPW_AS(cudaStreamCreateWithFlags);
OMPW_EXTERN cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags,
                                                     int priority)
    OMPW_AS(cudaStreamCreateWithPriority);
OMPW_EXTERN cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags)
    OMPW_AS(cudaStreamGetFlags);
OMPW_EXTERN cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
    OMPW_AS(cudaStreamGetPriority);
OMPW_EXTERN cudaError_t cudaStreamDestroy(cudaStream_t stream) OMPW_AS(cudaStreamDestroy);
OMPW_EXTERN cudaError_t cudaStreamSynchronize(cudaStream_t stream) OMPW_AS(cudaStreamSynchronize);
OMPW_EXTERN cudaError_t cudaStreamQuery(cudaStream_t stream) OMPW_AS(cudaStreamQuery);
OMPW_EXTERN cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                            unsigned flags OMPW_OR(0)) OMPW_AS(cudaStreamWaitEvent);
OMPW_EXTERN cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                              void *data, unsigned flags)
    OMPW_AS(cudaStreamAddCallback);
OMPW_EXTERN cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
    OMPW_AS(cudaLaunchHostFunc);

// Events.
OMPW_EXTERN cudaError_t cudaEventCreate(cudaEvent_t *event) OMPW_AS(cudaEventCreate);
OMPW_EXTERN cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
    OMPW_AS(cudaEventCreateWithFlags);
OMPW_EXTERN cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream OMPW_OR(0))
    OMPW_AS(cudaEventRecord);
OMPW_EXTERN cudaError_t cudaEventQuery(cudaEvent_t event) OMPW_AS(cudaEventQuery);
OMPW_EXTERN cudaError_t cudaEventSynchronize(cudaEvent_t event) OMPW_AS(cudaEventSynchronize);
OMPW_EXTERN cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start,
                                             cudaEvent_t end) OMPW_AS(cudaEventElapsedTime);
OMPW_EXTERN cudaError_t cudaEventDestroy(cudaEvent_t event) OMPW_AS(cudaEventDestroy);

// Graphs, by stream capture.
OMPW_EXTERN cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode)
    OMPW_AS(cudaStreamBeginCapture);
OMPW_EXTERN cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
    OMPW_AS(cudaStreamEndCapture);
OMPW_EXTERN cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status)
    OMPW_AS(cudaStreamIsCapturing);
OMPW_EXTERN cudaError_t cudaGraphInstantiate(cudaGraphExec_t *program, cudaGraph_t graph,
                                             unsigned long long flags OMPW_OR(0))
    OMPW_AS(cudaGraphInstantiate);
OMPW_EXTERN cudaError_t cudaGraphLaunch(cudaGraphExec_t program, cudaStream_t stream)
    OMPW_AS(cudaGraphLaunch);
OMPW_EXTERN cudaError_t cudaGraphDestroy(cudaGraph_t graph) OMPW_AS(cudaGraphDestroy);
OMPW_EXTERN cudaError_t cudaGraphExecDestroy(cudaGraphExec_t program) OMPW_AS(cudaGraphExecDestroy);

// Kernels: the host's addresses of the __global__ functions of .cu files.
OMPW_EXTERN cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block,
                                         void **arguments, size_t shared_bytes OMPW_OR(0),
                                         cudaStream_t stream OMPW_OR(0)) OMPW_AS(cudaLaunchKernel);
OMPW_EXTERN cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block,
                                                    void **arguments,
                                                    size_t shared_bytes OMPW_OR(0),
                                                    cudaStream_t stream OMPW_OR(0))
    OMPW_AS(cudaLaunchCooperativeKernel);
OMPW_EXTERN cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel)
    OMPW_AS(cudaFuncGetAttributes);
OMPW_EXTERN cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute,
                                             int value) OMPW_AS(cudaFuncSetAttribute);
OMPW_EXTERN cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache preference)
    OMPW_AS(cudaFuncSetCacheConfig);
OMPW_EXTERN cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks,
                                                                      const void *kernel,
                                                                      int threads,
                                                                      size_t shared_bytes)
    OMPW_AS(cudaOccupancyMaxActiveBlocksPerMultiprocessor);

#undef OMPW_AS
#undef OMPW_OR

#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset
#define cudaGraphInstantiateWithFlags cudaGraphInstantiate

// Hints that change nothing here. Waits spin unless OMP_WAIT_POLICY is passive.
OMPW_INLINE cudaError_t cudaSetDeviceFlags(unsigned flags) { return (void)flags, cudaSuccess; }
OMPW_INLINE cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig banks) {
  return (void)banks, cudaSuccess;
}

#endif
