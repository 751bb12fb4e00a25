// Devices and their properties.
#include "cudart.h"

#include <stdio.h>
#include <sys/sysinfo.h>

cudaError_t ompw_cuda_device(int number, ompw_device **device) {
  *device = OMPW_THE(ompw_find_device)(number);
  if (!*device)
    return ompw_device_count()
               ? ompw_cuda_error(cudaErrorInvalidDevice, "there is no device %d.", number)
               : ompw_cuda_error(cudaErrorNoDevice,
                                 "there is no device that this program was built "
                                 "for. Without a GPU, build with --offload=cpu.");
  if (is_nvidia(*device))
    ompw_cuda_enter(*device);
  return cudaSuccess;
}

cudaError_t ompw_cuda_current_device(ompw_device **device) {
  return ompw_cuda_device(omp_get_default_device(), device);
}

cudaError_t cudaGetDeviceCount(int *count) {
  REQUIRE_POINTER(count);
  ompw_device *none;
  return (*count = ompw_device_count()) ? cudaSuccess : ompw_cuda_device(0, &none);
}

cudaError_t cudaGetDevice(int *device) {
  REQUIRE_POINTER(device);
  int count;
  *device = omp_get_default_device();
  return cudaGetDeviceCount(&count);
}

cudaError_t cudaSetDevice(int number) {
  ompw_device *device;
  TRY(ompw_cuda_device(number, &device));
  omp_set_default_device(number);
  ompw_cuda_share_managed(number);
  return cudaSuccess;
}

// Asking about a device does not make it the thread's.
static cudaError_t look_at(int number, ompw_device **device) {
  return (*device = OMPW_THE(ompw_find_device)(number)) ? cudaSuccess
                                                        : ompw_cuda_device(number, device);
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int number) {
  REQUIRE_POINTER(value);
  ompw_device *device;
  TRY(look_at(number, &device));
  if (is_nvidia(device))
    return DRIVER(cuDeviceGetAttribute, value, (int)attribute, (int)device->handle);
  ompw_device_properties limits = device->properties;
  switch (attribute) {
#define ANSWER(name, code, member, answer) \
  case name:                               \
    return *value = (int)(answer), cudaSuccess;
    OMPW_CUDA_ATTRIBUTES(ANSWER)
  }
  return ompw_cuda_error(cudaErrorInvalidValue, "there is no attribute %d.", attribute);
}

static cudaError_t memory_of(const ompw_device *device, size_t *available, size_t *total) {
  if (is_nvidia(device))
    return available ? DRIVER(cuMemGetInfo_v2, available, total)
                     : DRIVER(cuDeviceTotalMem_v2, total, (int)device->handle);
  struct sysinfo host;
  sysinfo(&host);
  *total = device->memory_bytes ?: (size_t)host.totalram * host.mem_unit;
  if (available)
    *available = *total - OMPW_THE(ompw_allocated_bytes)(device->number) % *total;
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
  size_t unwanted;
  ompw_device *device;
  return ompw_cuda_current_device(&device)
             ?: memory_of(device, available ?: &unwanted, total ?: &unwanted);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int number) {
  REQUIRE_POINTER(properties);
  ompw_device *device;
  TRY(look_at(number, &device));
  int value;
#define COPY(name, code, member, answer)             \
  TRY(cudaDeviceGetAttribute(&value, name, number)); \
  properties->member = value;
  OMPW_CUDA_ATTRIBUTES(COPY)
  snprintf(properties->name, sizeof properties->name, "%s", device->properties.name);
  snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%s",
           device->properties.architecture);
  return memory_of(device, NULL, &properties->totalGlobalMem);
}

cudaError_t ompw_hip_get_attribute(int *value, cudaDeviceAttr attribute, int number) {
  TRY(cudaDeviceGetAttribute(value, attribute, number));
  if (attribute == cudaDevAttrWarpSize)
    *value = (int)OMPW_THE(ompw_find_device)(number)->properties.warp_size;
  return cudaSuccess;
}

cudaError_t ompw_hip_get_properties(cudaDeviceProp *properties, int number) {
  return cudaGetDeviceProperties(properties, number)
             ?: ompw_hip_get_attribute(&properties->warpSize, cudaDevAttrWarpSize, number);
}

cudaError_t cudaDeviceSynchronize(void) {
  ompw_device *device;
  return ompw_cuda_current_device(&device) ?: SERVED(ompw_await_device, device, true);
}

// OpenMP keeps the device and its memory.
cudaError_t cudaDeviceReset(void) {
  ompw_device *device;
  TRY(ompw_cuda_current_device(&device));
  return device->failure ? cudaSuccess : cudaDeviceSynchronize();
}

// On other devices the stacks and the heap are set by variables, and these are only remembered.
static size_t limits[] = {[cudaLimitStackSize] = 1 << 10,
                          [cudaLimitPrintfFifoSize] = 1 << 20,
                          [cudaLimitMallocHeapSize] = 8 << 20};

static cudaError_t check_limit(cudaLimit limit) {
  return (size_t)limit < sizeof limits / sizeof *limits
             ? cudaSuccess
             : ompw_cuda_error(cudaErrorUnsupportedLimit, "only NVIDIA GPUs have the limit %d.",
                               limit);
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
  REQUIRE_POINTER(value);
  ompw_device *device;
  TRY(ompw_cuda_current_device(&device));
  return is_nvidia(device) ? DRIVER(cuCtxGetLimit, value, (int)limit)
                           : check_limit(limit) ?: (*value = limits[limit], cudaSuccess);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  ompw_device *device;
  TRY(ompw_cuda_current_device(&device));
  return is_nvidia(device) ? DRIVER(cuCtxSetLimit, (int)limit, value)
                           : check_limit(limit) ?: (limits[limit] = value, cudaSuccess);
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  ompw_device *device;
  TRY(ompw_cuda_current_device(&device));
  return is_nvidia(device) ? DRIVER(cuCtxSetCacheConfig, (int)preference) : cudaSuccess;
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
  ompw_device *device;
  TRY(ompw_cuda_current_device(&device));
  if (is_nvidia(device))
    return DRIVER(cuCtxGetStreamPriorityRange, least, greatest);
  *(least ?: &(int){0}) = *(greatest ?: &(int){0}) = 0;
  return cudaSuccess;
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int number, int peer_number) {
  REQUIRE_POINTER(can);
  ompw_device *device, *peer;
  TRY(look_at(number, &device) ?: look_at(peer_number, &peer));
  *can = 0;
  return is_nvidia(device) && is_nvidia(peer) && device != peer
             ? DRIVER(cuDeviceCanAccessPeer, can, (int)device->handle, (int)peer->handle)
             : cudaSuccess;
}

static cudaError_t find_peer(int number, ompw_device **peer) {
  ompw_device *device;
  TRY(look_at(number, peer) ?: ompw_cuda_current_device(&device));
  return is_nvidia(device) && is_nvidia(*peer)
             ? cudaSuccess
             : ompw_cuda_error(cudaErrorPeerAccessUnsupported,
                               "only NVIDIA GPUs reach each other's memory. Use cudaMemcpyPeer.");
}

cudaError_t cudaDeviceEnablePeerAccess(int number, unsigned flags) {
  ompw_device *peer;
  return find_peer(number, &peer) ?: DRIVER(cuCtxEnablePeerAccess, peer->context, flags);
}

cudaError_t cudaDeviceDisablePeerAccess(int number) {
  ompw_device *peer;
  return find_peer(number, &peer) ?: DRIVER(cuCtxDisablePeerAccess, peer->context);
}

cudaError_t cudaRuntimeGetVersion(int *version) {
  REQUIRE_POINTER(version);
  *version = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version) {
  TRY(cudaRuntimeGetVersion(version));
  return cuda_driver() ? DRIVER(cuDriverGetVersion, version) : cudaSuccess;
}

cudaError_t cudaProfilerStart(void) {
  ompw_device *device;
  TRY(ompw_cuda_current_device(&device));
  return is_nvidia(device) ? DRIVER(cuProfilerStart) : cudaSuccess;
}

cudaError_t cudaProfilerStop(void) {
  ompw_device *device;
  TRY(ompw_cuda_current_device(&device));
  return is_nvidia(device) ? DRIVER(cuProfilerStop) : cudaSuccess;
}
