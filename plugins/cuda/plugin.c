// NVIDIA GPUs, through the driver that libomptarget has already loaded.
#include "../internal.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

// Values of the driver API's enumerations.
enum {
  CONTEXT_SCHEDULE_SPIN = 1,
  CONTEXT_SCHEDULE_MASK = 7,
  POINTER_DEVICE_ORDINAL = 9,
  DEVICE_MAX_THREADS_PER_BLOCK = 1,
  DEVICE_MAX_BLOCK_X = 2,
  DEVICE_MAX_GRID_X = 5,
  DEVICE_SHARED_PER_BLOCK = 8,
  DEVICE_WARP_SIZE = 10,
  DEVICE_MULTIPROCESSORS = 16,
  DEVICE_THREADS_PER_MULTIPROCESSOR = 39,
  DEVICE_CAPABILITY_MAJOR = 75,
  DEVICE_CAPABILITY_MINOR = 76,
  DEVICE_SHARED_PER_MULTIPROCESSOR = 81,
  FUNCTION_MAX_THREADS = 0,
  FUNCTION_STATIC_SHARED = 1,
};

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
int cuModuleLoadData(void **module, const void *image);
int cuModuleGetFunction(void **function, void *module, const char *name);
int cuFuncGetAttribute(int *result, int attribute, void *function);
int cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, void *function, int threads,
                                                size_t dynamic_shared);

static void *driver;

#define CALL(function, ...) ((typeof(&function))ompw_require_symbol(driver, #function))(__VA_ARGS__)
#define REQUIRE(function, ...) require(CALL(function, __VA_ARGS__), #function)

static void require(int status, const char *function) {
  if (status != 0)
    ompw_fail("the CUDA driver's %s failed with error %d.", function, status);
}

static unsigned attribute(int gpu, int which) {
  int value;
  REQUIRE(cuDeviceGetAttribute, &value, which, gpu);
  return (unsigned)value;
}

// libomptarget asks for blocking waits, which add up to 150 us to each kernel. CUDA programs spin.
static void spin_while_waiting(int gpu) {
  const char *policy = getenv("OMP_WAIT_POLICY");
  if (policy && strcasecmp(policy, "passive") == 0)
    return;
  unsigned flags;
  int active;
  REQUIRE(cuDevicePrimaryCtxGetState, gpu, &flags, &active);
  REQUIRE(cuDevicePrimaryCtxSetFlags_v2, gpu,
          (flags & ~(unsigned)CONTEXT_SCHEDULE_MASK) | CONTEXT_SCHEDULE_SPIN);
}

static bool claim(ompw_device *device, const void *memory) {
  if (!driver)
    driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
  int ordinal, gpu;
  if (!driver || CALL(cuPointerGetAttribute, &ordinal, POINTER_DEVICE_ORDINAL, memory) != 0)
    return false;
  REQUIRE(cuDeviceGet, &gpu, ordinal);
  device->handle = (uint64_t)gpu;

  ompw_device_properties *properties = &device->properties;
  *properties = (ompw_device_properties){
      .target = OMPW_TARGET_NVIDIA,
      .warp_size = attribute(gpu, DEVICE_WARP_SIZE),
      .multiprocessors = attribute(gpu, DEVICE_MULTIPROCESSORS),
      .max_threads_per_multiprocessor = attribute(gpu, DEVICE_THREADS_PER_MULTIPROCESSOR),
      .max_threads_per_block = attribute(gpu, DEVICE_MAX_THREADS_PER_BLOCK),
      .shared_memory_per_block = attribute(gpu, DEVICE_SHARED_PER_BLOCK),
      .shared_memory_per_multiprocessor = attribute(gpu, DEVICE_SHARED_PER_MULTIPROCESSOR),
      .wall_clock_rate = 1000000000, // %globaltimer counts nanoseconds
  };
  for (int axis = 0; axis < 3; axis++) {
    properties->max_block[axis] = attribute(gpu, DEVICE_MAX_BLOCK_X + axis);
    properties->max_grid[axis] = attribute(gpu, DEVICE_MAX_GRID_X + axis);
  }
  REQUIRE(cuDeviceGetName, properties->name, sizeof properties->name, gpu);
  snprintf(properties->architecture, sizeof properties->architecture, "sm_%u%u",
           attribute(gpu, DEVICE_CAPABILITY_MAJOR), attribute(gpu, DEVICE_CAPABILITY_MINOR));
  spin_while_waiting(gpu);
  return true;
}

// libomptarget does not give out its module, so queries go to a second copy, loaded once.
static void *query_module(const ompw_device *device, const ompw_kernel *kernel) {
  static void *modules[OMPW_MAX_DEVICES];
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  void **module = &modules[device->number];
  for (unsigned i = 0; i < kernel->image_count && !*module; i++)
    if (ompw_elf_header(kernel->images[i], EM_CUDA) &&
        CALL(cuModuleLoadData, module, kernel->images[i].bytes) != 0)
      *module = NULL;
  pthread_mutex_unlock(&lock);
  return *module;
}

static bool footprint(const ompw_device *device, const ompw_launch *launch,
                      ompw_footprint *result) {
  int gpu = (int)device->handle;
  void *context, *function;
  REQUIRE(cuDevicePrimaryCtxRetain, &context, gpu);
  REQUIRE(cuCtxPushCurrent_v2, context);
  void *module = query_module(device, launch->kernel);
  if (module) {
    int shared, max_threads, blocks = 0;
    int threads = (int)ompw_hardware_threads(device, launch);
    REQUIRE(cuModuleGetFunction, &function, module, launch->kernel->name);
    REQUIRE(cuFuncGetAttribute, &shared, FUNCTION_STATIC_SHARED, function);
    REQUIRE(cuFuncGetAttribute, &max_threads, FUNCTION_MAX_THREADS, function);
    if (CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor, &blocks, function,
             threads < max_threads || !launch->kernel->has_openmp_state ? threads : max_threads,
             launch->dynamic_shared) != 0)
      blocks = 0;
    *result = (ompw_footprint){(size_t)shared, (unsigned)max_threads,
                               (unsigned)blocks * device->properties.multiprocessors};
  }
  REQUIRE(cuCtxPopCurrent_v2, &context);
  REQUIRE(cuDevicePrimaryCtxRelease_v2, gpu);
  return module != NULL;
}

const ompw_plugin ompw_cuda_plugin = {.claim = claim, .footprint = footprint};
