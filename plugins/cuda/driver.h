// The part of the CUDA driver's interface that the plugin uses.
#ifndef OMPWARP_PLUGINS_CUDA_DRIVER_H
#define OMPWARP_PLUGINS_CUDA_DRIVER_H

#include "../common/internal.h"

// Values of the driver API's enumerations.
enum {
  CONTEXT_SCHEDULE_SPIN = 1,
  CONTEXT_SCHEDULE_MASK = 7,
  ERROR_FIRST_FAULT = 700, // of those with which a kernel ends
  ERROR_ALREADY_LOCKED = 712,
  ERROR_NOT_LOCKED = 713,
  ERROR_LAST_FAULT = 719,
  LIMIT_STACK_SIZE = 0,
  POINTER_DEVICE_ORDINAL = 9,
  DEVICE_MAX_THREADS_PER_BLOCK = 1,
  DEVICE_MAX_BLOCK_X = 2,
  DEVICE_MAX_GRID_X = 5,
  DEVICE_WARP_SIZE = 10,
  DEVICE_MULTIPROCESSORS = 16,
  DEVICE_THREADS_PER_MULTIPROCESSOR = 39,
  DEVICE_CAPABILITY_MAJOR = 75,
  DEVICE_CAPABILITY_MINOR = 76,
  DEVICE_SHARED_PER_MULTIPROCESSOR = 81,
  DEVICE_REACHES_PAGEABLE = 88,
  DEVICE_SHARED_PER_BLOCK_ON_REQUEST = 97,
  DEVICE_BLOCKS_PER_MULTIPROCESSOR = 106,
  FUNCTION_MAX_THREADS = 0,
  FUNCTION_STATIC_SHARED = 1,
  FUNCTION_LOCAL_BYTES = 3,
  FUNCTION_REGISTERS = 4,
  FUNCTION_MAX_DYNAMIC_SHARED = 8,
  STREAM_NON_BLOCKING = 1,
  CAPTURE_RELAXED = 2,
  EVENT_WITHOUT_TIME = 2,
  MEMORY_UNIFIED = 4,
  HOST_PORTABLE = 1,
  HOST_MAPPED = 2,
  LAUNCH_STARTS_EARLY = 6, // programmatic stream serialisation
};

typedef struct cuda_copy_side {
  size_t x, y;
  int memory_type;
  const void *host, *device, *array;
  size_t pitch;
} cuda_copy_side;

typedef struct cuda_copy_2d {
  cuda_copy_side from, to;
  size_t width, height;
} cuda_copy_2d;

typedef struct cuda_launch_attribute {
  int which;
  _Alignas(8) int value[16];
} cuda_launch_attribute;

typedef struct cuda_launch {
  unsigned grid[3], block[3], dynamic_shared;
  void *stream;
  const cuda_launch_attribute *attributes;
  unsigned attribute_count;
} cuda_launch;

// The driver's functions, which return 0 for success. They are never linked, only looked up.
int cuPointerGetAttribute(void *result, int attribute, const void *pointer);
int cuDeviceGet(int *device, int ordinal);
int cuDeviceGetName(char *name, int size, int device);
int cuDeviceGetAttribute(int *result, int attribute, int device);
int cuDevicePrimaryCtxGetState(int device, unsigned *flags, int *active);
int cuDevicePrimaryCtxSetFlags_v2(int device, unsigned flags);
int cuDevicePrimaryCtxRetain(void **context, int device);
int cuDevicePrimaryCtxRelease_v2(int device);
int cuCtxPushCurrent_v2(void *context);
int cuCtxPopCurrent_v2(void **context);
int cuCtxGetLimit(size_t *value, int limit);
int cuCtxSetLimit(int limit, size_t value);
int cuModuleLoadData(void **module, const void *image);
int cuModuleLoadDataEx(void **module, const void *image, unsigned count, int *options,
                       void **values);
int cuModuleGetFunction(void **function, void *module, const char *name);
int cuFuncGetAttribute(int *result, int attribute, void *function);
int cuFuncSetAttribute(void *function, int attribute, int value);
int cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, void *function, int threads,
                                                size_t dynamic_shared);
int cuCtxGetCurrent(void **context);
int cuCtxSetCurrent(void *context);
int cuLaunchKernel(void *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                   unsigned block_x, unsigned block_y, unsigned block_z, unsigned dynamic_shared,
                   void *stream, void **parameters, void **options);
int cuLaunchKernelEx(const cuda_launch *launch, void *function, void **parameters, void **options);
int cuStreamSynchronize(void *stream);
int cuStreamQuery(void *stream);
int cuStreamCreateWithPriority(void **stream, unsigned flags, int priority);
int cuStreamGetFlags(void *stream, unsigned *flags);
int cuStreamDestroy_v2(void *stream);
int cuStreamWaitEvent(void *stream, void *event, unsigned flags);
int cuStreamWriteValue32_v2(void *stream, volatile void *address, uint32_t value, unsigned flags);
int cuLaunchHostFunc(void *stream, void (*function)(void *), void *argument);
int cuMemcpy(void *to, const void *from, size_t size);
int cuMemcpyAsync(void *to, const void *from, size_t size, void *stream);
int cuMemcpy2DUnaligned_v2(const cuda_copy_2d *copy);
int cuMemcpy2DAsync_v2(const cuda_copy_2d *copy, void *stream);
int cuMemsetD8Async(void *to, unsigned char byte, size_t size, void *stream);
int cuMemsetD2D8Async(void *to, size_t pitch, unsigned char byte, size_t width, size_t height,
                      void *stream);
int cuMemHostAlloc(void **memory, size_t size, unsigned flags);
int cuMemFreeHost(void *memory);
int cuMemHostRegister_v2(void *memory, size_t size, unsigned flags);
int cuMemHostUnregister(void *memory);
int cuEventCreate(void **event, unsigned flags);
int cuEventRecord(void *event, void *stream);
int cuEventQuery(void *event);
int cuEventSynchronize(void *event);
int cuEventElapsedTime(float *milliseconds, void *from, void *to);
int cuEventDestroy_v2(void *event);
int cuStreamBeginCapture_v2(void *stream, int mode);
int cuStreamEndCapture(void *stream, void **graph);
int cuGraphInstantiateWithFlags(void **program, void *graph, unsigned long long flags);
int cuGraphLaunch(void *program, void *stream);
int cuGraphExecDestroy(void *program);
int cuGraphDestroy(void *graph);
int cuCtxSynchronize(void);
int cuCtxSetCacheConfig(int preference);
int cuCtxGetStreamPriorityRange(int *least, int *greatest);
int cuCtxEnablePeerAccess(void *peer, unsigned flags);
int cuCtxDisablePeerAccess(void *peer);
int cuDeviceCanAccessPeer(int *can, int device, int peer);
int cuDeviceTotalMem_v2(size_t *total, int device);
int cuDriverGetVersion(int *version);
int cuFuncSetCacheConfig(void *function, int preference);
int cuMemGetInfo_v2(size_t *available, size_t *total);
int cuMemHostGetDevicePointer_v2(void **device, void *host, unsigned flags);
int cuMemPrefetchAsync(const void *memory, size_t size, int device, void *stream);
int cuMemAdvise(const void *memory, size_t size, int advice, int device);
int cuTensorMapEncodeTiled(void *map, int type, unsigned rank, const void *base,
                           const size_t *sizes, const size_t *pitches, const unsigned *box,
                           const unsigned *steps, int interleave, int swizzle, int promotion,
                           int fill);
int cuProfilerStart(void);
int cuProfilerStop(void);
int cuGetErrorString(int status, const char **text);

// The options of a launch are pairs of a key and a value, up to a null key.
#define OPTION_PARAMETERS ((void *)1)
#define OPTION_PARAMETER_BYTES ((void *)2)
// Each host thread has its own stream by this name.
#define STREAM_PER_THREAD ((void *)2)

// The library, or null unless libomptarget has loaded it.
static inline void *cuda_driver(void) { return dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD); }

#define CALL(function, ...) OMPW_FUNCTION_IN(cuda_driver(), function)(__VA_ARGS__)

static inline const char *error_text(int status) {
  const char *text;
  return CALL(cuGetErrorString, status, &text) == 0 ? text : "unknown error";
}

static inline void require(int status, const char *function) {
  if (status != 0)
    ompw_fail("the CUDA driver's %s failed with error %d: %s.", function, status,
              error_text(status));
}
#define REQUIRE(function, ...) require(CALL(function, __VA_ARGS__), #function)

// Whether a kernel has failed. Its error is then the answer to every later call in that context.
static inline bool is_fault(int status) {
  return status >= ERROR_FIRST_FAULT && status <= ERROR_LAST_FAULT &&
         status != OMPW_OUT_OF_RESOURCES && status != ERROR_ALREADY_LOCKED &&
         status != ERROR_NOT_LOCKED;
}

// plugin.c. Makes the device's context the thread's, as libomptarget and CUDA's runtime do.
void ompw_cuda_enter(const ompw_device *device);

// tensors.c
void ompw_cuda_encode_tensor(const ompw_device *device, ompw_tensor_map *map);

// A kernel in libomptarget's own module, where the program's device variables are.
typedef struct ompw_cuda_function {
  void *handle;
  unsigned max_threads;
  bool needs_libomptarget; // for the calls that it makes to the host
  bool starts_early;       // it waits for the kernel before it by itself
} ompw_cuda_function;
// Its handle is null if that module was not seen.
const ompw_cuda_function *ompw_cuda_function_of(const ompw_device *device,
                                                const ompw_kernel *kernel);

#endif
