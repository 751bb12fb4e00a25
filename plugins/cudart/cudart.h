// CUDA's runtime: a thin layer over OpenMP's devices and memory, and the library's queues.
#ifndef OMPWARP_PLUGINS_CUDART_H
#define OMPWARP_PLUGINS_CUDART_H

#include "../common/runtime.h"
#include "../cuda/driver.h"

#include <omp.h>
#include <ompwarp/cudart/cuda_runtime_api.h>

// errors.c. Each makes a failure the thread's last error, and returns it.

// For a status of the serving copy's, which has left its reason.
cudaError_t ompw_cuda_result(int status);
__attribute__((format(printf, 2, 3))) cudaError_t ompw_cuda_error(cudaError_t error,
                                                                  const char *format, ...);
// For a status of NVIDIA's driver.
cudaError_t ompw_cuda_driver_result(int status, const char *call);

#define SERVED(function, ...) ompw_cuda_result(OMPW_THE(function)(__VA_ARGS__))
#define DRIVER(function, ...) ompw_cuda_driver_result(CALL(function, __VA_ARGS__), __func__)

// Returns from the calling function unless this gives cudaSuccess.
#define TRY(...)                         \
  do {                                   \
    cudaError_t failure = (__VA_ARGS__); \
    if (failure)                         \
      return failure;                    \
  } while (0)
#define REQUIRE_POINTER(pointer) \
  TRY((pointer) ? cudaSuccess    \
                : ompw_cuda_error(cudaErrorInvalidValue, "%s: `%s` is null.", __func__, #pointer))

// devices.c. On NVIDIA both also give the thread the device's context.
cudaError_t ompw_cuda_device(int number, ompw_device **device);
cudaError_t ompw_cuda_current_device(ompw_device **device);

static inline bool is_nvidia(const ompw_device *device) {
  return device->properties.target == OMPW_TARGET_NVIDIA;
}

// streams.c. The stream may be one that other code has made.
cudaError_t ompw_cuda_describe(cudaStream_t stream, ompw_queue_facts *facts);

// managed.c: gives a device the addresses of this library's __managed__ variables.
void ompw_cuda_share_managed(int device);

#endif
