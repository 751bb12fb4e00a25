// Launches and queries that name a kernel by its address.
#include "cudart.h"

#include <string.h>

bool __ompw_list_kernel(const void *kernel, ompw_launcher_function *launch, const char *signature) {
  const char *name = strstr(signature, ", K = ") + strlen(", K = &");
  OMPW_THE(ompw_add_launcher)((ompw_launcher){kernel, launch, strndup(name, strlen(name) - 1)});
  return true;
}

static cudaError_t run(const void *kernel, ompw_launch_request request, void **arguments,
                       const char *call) {
  ompw_launcher launcher = OMPW_THE(ompw_find_launcher)(kernel);
  if (!launcher.launch)
    return ompw_cuda_error(cudaErrorInvalidDeviceFunction,
                           "%s: %p is no __global__ function of a .cu or .hip file.", call, kernel);
  ompw_host_thread *self = OMPW_THE(ompw_this_thread)();
  int earlier = self->cuda_error;
  self->cuda_error = 0;
  request.options.flags |= OMPW_OPTION_CUDA;
  request.options.name = launcher.name;
  OMPW_THE(ompw_push_request)(&request);
  launcher.launch((const void *const *)arguments);
  cudaError_t error = (cudaError_t)self->cuda_error;
  self->cuda_error = self->cuda_error ?: earlier;
  return error;
}

static ompw_launch_request request_for(dim3 grid, dim3 block, size_t shared_bytes,
                                       ompw_launch_options options) {
  return (ompw_launch_request){
      {{grid.x, grid.y, grid.z}}, {{block.x, block.y, block.z}}, (long long)shared_bytes, options};
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  ompw_launch_options options = {OMPW_OPTION_QUEUE, stream, .site = {__func__, 0, 0}};
  return run(kernel, request_for(grid, block, shared_bytes, options), arguments, __func__);
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
  ompw_launch_options options = {OMPW_OPTION_QUEUE | OMPW_OPTION_COOPERATIVE, stream,
                                 .site = {__func__, 0, 0}};
  return run(kernel, request_for(grid, block, shared_bytes, options), arguments, __func__);
}

// Also sets the current device.
static cudaError_t ask(const void *kernel, unsigned threads, size_t shared_bytes,
                       ompw_device **device, ompw_footprint *needs, const char *call) {
  *needs = (ompw_footprint){0};
  TRY(ompw_cuda_current_device(device));
  const ompw_device_properties *limits = &(*device)->properties;
  if (threads > limits->max_threads_per_block || shared_bytes > limits->shared_memory_per_block)
    return cudaSuccess; // no block fits
  ompw_launch_options options = {.footprint = needs, .site = {call, 0, 0}};
  return run(kernel, request_for((dim3){1, 1, 1}, (dim3){threads, 1, 1}, shared_bytes, options),
             NULL, call);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t shared_bytes) {
  REQUIRE_POINTER(blocks);
  ompw_device *device;
  ompw_footprint needs;
  TRY(ask(kernel, (unsigned)threads, shared_bytes, &device, &needs, __func__));
  *blocks = (int)(needs.resident_blocks / device->properties.multiprocessors);
  return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel) {
  REQUIRE_POINTER(attributes);
  ompw_device *device;
  ompw_footprint needs;
  int major, minor;
  TRY(ask(kernel, 1, 0, &device, &needs, __func__)
          ?: cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device->number)
          ?: cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device->number));
  *attributes = (cudaFuncAttributes){
      .sharedSizeBytes = needs.static_shared,
      .localSizeBytes = needs.local_bytes,
      .maxThreadsPerBlock = (int)needs.max_block_threads,
      .numRegs = (int)needs.registers,
      .ptxVersion = 10 * major + minor,
      .binaryVersion = 10 * major + minor,
      .maxDynamicSharedSizeBytes =
          (int)(device->properties.shared_memory_per_block - needs.static_shared),
      .preferredShmemCarveout = cudaSharedmemCarveoutDefault,
  };
  return cudaSuccess;
}

// A launch gets all the shared memory that it asks for, so that attribute is only checked.
cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
  ompw_device *device;
  ompw_footprint needs;
  TRY(ask(kernel, 1, 0, &device, &needs, __func__));
  size_t left = device->properties.shared_memory_per_block - needs.static_shared;
  if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize)
    return needs.function ? DRIVER(cuFuncSetAttribute, needs.function, (int)attribute, value)
                          : cudaSuccess;
  return (size_t)value <= left
             ? cudaSuccess
             : ompw_cuda_error(cudaErrorInvalidValue,
                               "this kernel can have %zu bytes of dynamic shared memory, not %d.",
                               left, value);
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache preference) {
  ompw_device *device;
  ompw_footprint needs;
  TRY(ask(kernel, 1, 0, &device, &needs, __func__));
  return needs.function ? DRIVER(cuFuncSetCacheConfig, needs.function, (int)preference)
                        : cudaSuccess;
}
