// CUDA's runtime, with the overloads that it has in C++.
#ifndef OMPWARP_CUDART_RUNTIME_H
#define OMPWARP_CUDART_RUNTIME_H

#include "cuda_runtime_api.h"

#ifdef __cplusplus
extern "C++" {

template <typename T> cudaError_t cudaMalloc(T **memory, size_t size) {
  return cudaMalloc((void **)memory, size);
}
template <typename T>
cudaError_t cudaMallocPitch(T **memory, size_t *pitch, size_t width, size_t height) {
  return cudaMallocPitch((void **)memory, pitch, width, height);
}
template <typename T>
cudaError_t cudaMallocManaged(T **memory, size_t size, unsigned flags = cudaMemAttachGlobal) {
  return cudaMallocManaged((void **)memory, size, flags);
}
template <typename T> cudaError_t cudaMallocAsync(T **memory, size_t size, cudaStream_t stream) {
  return cudaMallocAsync((void **)memory, size, stream);
}
template <typename T> cudaError_t cudaHostAlloc(T **memory, size_t size, unsigned flags = 0) {
  return cudaHostAlloc((void **)memory, size, flags);
}
template <typename T> cudaError_t cudaMallocHost(T **memory, size_t size, unsigned flags = 0) {
  return cudaHostAlloc((void **)memory, size, flags);
}
template <typename T> cudaError_t cudaHostGetDevicePointer(T **device, void *host, unsigned flags) {
  return cudaHostGetDevicePointer((void **)device, host, flags);
}

inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *program, cudaGraph_t graph,
                                        cudaGraphNode_t *, char *, size_t) {
  return cudaGraphInstantiate(program, graph);
}

OMPW_INLINE int ompw_device_at(cudaMemLocation place) {
  return place.type == cudaMemLocationTypeDevice ? place.id : cudaCpuDeviceId;
}
inline cudaError_t cudaMemPrefetchAsync(const void *memory, size_t size, cudaMemLocation place,
                                        unsigned, cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(memory, size, ompw_device_at(place), stream);
}
inline cudaError_t cudaMemAdvise(const void *memory, size_t size, cudaMemoryAdvise advice,
                                 cudaMemLocation place) {
  return cudaMemAdvise(memory, size, advice, ompw_device_at(place));
}

// A symbol is the variable itself.
#define OMPW_SYMBOL ((const void *)__builtin_addressof(symbol))
template <typename T> cudaError_t cudaGetSymbolAddress(void **address, const T &symbol) {
  return cudaGetSymbolAddress(address, OMPW_SYMBOL);
}
template <typename T> cudaError_t cudaGetSymbolSize(size_t *size, const T &symbol) {
  void *address;
  return *size = sizeof symbol, cudaGetSymbolAddress(&address, OMPW_SYMBOL);
}
template <typename T>
cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t size, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol(OMPW_SYMBOL, from, size, offset, kind);
}
template <typename T>
cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t size, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, OMPW_SYMBOL, size, offset, kind);
}
template <typename T>
cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t size,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = 0) {
  return cudaMemcpyToSymbolAsync(OMPW_SYMBOL, from, size, offset, kind, stream);
}
template <typename T>
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t size, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = 0) {
  return cudaMemcpyFromSymbolAsync(to, OMPW_SYMBOL, size, offset, kind, stream);
}
#undef OMPW_SYMBOL

// A kernel is a function.
template <typename F>
cudaError_t cudaLaunchKernel(F *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = 0) {
  return cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared_bytes, stream);
}
template <typename F>
cudaError_t cudaLaunchCooperativeKernel(F *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes = 0, cudaStream_t stream = 0) {
  return cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared_bytes,
                                     stream);
}
template <typename F> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, F *kernel) {
  return cudaFuncGetAttributes(attributes, (const void *)kernel);
}
template <typename F>
cudaError_t cudaFuncSetAttribute(F *kernel, cudaFuncAttribute attribute, int value) {
  return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}
template <typename F> cudaError_t cudaFuncSetCacheConfig(F *kernel, cudaFuncCache preference) {
  return cudaFuncSetCacheConfig((const void *)kernel, preference);
}
template <typename F>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, F *kernel, int threads,
                                                          size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads,
                                                       shared_bytes);
}

// The largest block with which the most threads are resident, and the grid that fills the device.
template <typename F, typename Bytes>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *grid, int *block, F *kernel,
                                                           Bytes shared_bytes, int limit = 0) {
  enum { WARP = 32 };
  cudaFuncAttributes needs;
  int device = 0, multiprocessors = 0, most = 0;
  cudaError_t error = cudaFuncGetAttributes(&needs, kernel);
  if (!error && !(error = cudaGetDevice(&device)))
    error = cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device);
  int threads = error                                       ? 0
                : limit && limit < needs.maxThreadsPerBlock ? limit
                                                            : needs.maxThreadsPerBlock;
  for (*grid = *block = 0; threads > 0 && !error; threads = (threads - 1) / WARP * WARP) {
    int blocks = 0;
    error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads,
                                                          shared_bytes(threads));
    if (blocks * threads > most)
      most = blocks * threads, *grid = blocks * multiprocessors, *block = threads;
  }
  return error;
}
template <typename F>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *grid, int *block, F *kernel,
                                               size_t shared_bytes = 0, int limit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      grid, block, kernel, [=](int) { return shared_bytes; }, limit);
}
}
#endif

#endif
