// NVIDIA GPUs, through the driver that libomptarget has already loaded.
#include "modules.h"
#include "streams.h"
#include "watchdog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
  int ordinal, gpu;
  if (!cuda_driver() || CALL(cuPointerGetAttribute, &ordinal, POINTER_DEVICE_ORDINAL, memory) != 0)
    return false;
  REQUIRE(cuDeviceGet, &gpu, ordinal);
  device->handle = (uint64_t)gpu;
  // Kept for good, since events and closed streams outlive libomptarget's hold.
  if (!device->context)
    REQUIRE(cuDevicePrimaryCtxRetain, &device->context, gpu);

  ompw_cuda_read_environment();

  ompw_device_properties *properties = &device->properties;
  *properties = (ompw_device_properties){
      .target = OMPW_TARGET_NVIDIA,
      .warp_size = attribute(gpu, DEVICE_WARP_SIZE),
      .multiprocessors = attribute(gpu, DEVICE_MULTIPROCESSORS),
      .max_threads_per_multiprocessor = attribute(gpu, DEVICE_THREADS_PER_MULTIPROCESSOR),
      .max_threads_per_block = attribute(gpu, DEVICE_MAX_THREADS_PER_BLOCK),
      .shared_memory_per_block = attribute(gpu, DEVICE_SHARED_PER_BLOCK_ON_REQUEST),
      .shared_memory_per_multiprocessor = attribute(gpu, DEVICE_SHARED_PER_MULTIPROCESSOR),
      .wall_clock_rate = 1000000000, // %globaltimer counts nanoseconds
  };
  for (int axis = 0; axis < 3; axis++) {
    properties->max_block[axis] = attribute(gpu, DEVICE_MAX_BLOCK_X + axis);
    properties->max_grid[axis] = attribute(gpu, DEVICE_MAX_GRID_X + axis);
  }
  device->max_blocks_per_multiprocessor = attribute(gpu, DEVICE_BLOCKS_PER_MULTIPROCESSOR);
  device->reaches_only_pinned = !attribute(gpu, DEVICE_REACHES_PAGEABLE);
  REQUIRE(cuDeviceGetName, properties->name, sizeof properties->name, gpu);
  snprintf(properties->architecture, sizeof properties->architecture, "sm_%u%u",
           attribute(gpu, DEVICE_CAPABILITY_MAJOR), attribute(gpu, DEVICE_CAPABILITY_MINOR));
  spin_while_waiting(gpu);
  ompw_cuda_start_watchdog(device);
  return true;
}

void ompw_cuda_enter(const ompw_device *device) {
  void *current;
  if (CALL(cuCtxGetCurrent, &current) || current != device->context)
    CALL(cuCtxSetCurrent, device->context);
}

// Whether the linker could not work out some kernel's stack, as happens with recursion. It then
// leaves all ones in the kernel's record of its least stack size.
static bool has_unbounded_stack(ompw_image image) {
  enum { FORMAT_SIZED = 4, ATTRIBUTE_MIN_STACK = 0x12, HEADER = 4, SYMBOL = 4 };
  ompw_image info = ompw_elf_section(image, ".nv.info");
  for (size_t at = 0; at + HEADER <= info.size;) {
    const unsigned char *record = info.bytes + at;
    if (record[0] == FORMAT_SIZED && record[1] == ATTRIBUTE_MIN_STACK &&
        memcmp(record + HEADER + SYMBOL, "\xff\xff\xff\xff", 4) == 0)
      return true;
    at += HEADER + (record[0] == FORMAT_SIZED ? record[2] | record[3] << 8 : 0);
  }
  return false;
}

// Such kernels get the driver's default of 1 KiB, which unoptimised code overflows. A larger stack
// takes memory for every thread that the GPU can hold, so other programs keep the default.
static void provide_stack(ompw_device *device, const ompw_image *images, unsigned count) {
  enum { UNBOUNDED_STACK_BYTES = 8192 };
  for (unsigned i = 0; i < count; i++) {
    ompw_image image = images[i];
    if (getenv("LIBOMPTARGET_STACK_SIZE") || !ompw_elf_header(image, EM_CUDA) ||
        !has_unbounded_stack(image))
      continue;
    size_t bytes;
    ompw_cuda_enter(device);
    REQUIRE(cuCtxGetLimit, &bytes, LIMIT_STACK_SIZE);
    if (bytes < UNBOUNDED_STACK_BYTES)
      REQUIRE(cuCtxSetLimit, LIMIT_STACK_SIZE, UNBOUNDED_STACK_BYTES);
  }
}

static unsigned function_attribute(void *function, int which) {
  int value = 0; // after a kernel's failure, which the launch reports
  CALL(cuFuncGetAttribute, &value, which, function);
  return (unsigned)value;
}

// The driver gives a kernel more than 48 KiB only if it is asked to.
static void allow_all_shared_memory(const ompw_device *device, void *function) {
  size_t left = device->properties.shared_memory_per_block -
                function_attribute(function, FUNCTION_STATIC_SHARED);
  CALL(cuFuncSetAttribute, function, FUNCTION_MAX_DYNAMIC_SHARED, (int)left);
}

static bool calls_host(const ompw_kernel *kernel) {
  for (unsigned i = 0; i < kernel->image_count; i++)
    if (ompw_elf_header(kernel->images[i], EM_CUDA) &&
        (ompw_elf_symbol(kernel->images[i], "__llvm", "_rpc_client") ||
         ompw_elf_symbol(kernel->images[i], "__llvm", "_libc_rpc_client")))
      return true;
  return false;
}

// A graph can hold them from CUDA 12.3 on.
static bool records_early_starts(void) {
  int version;
  return !CALL(cuDriverGetVersion, &version) && version >= 12030;
}

const ompw_cuda_function *ompw_cuda_function_of(const ompw_device *device,
                                                const ompw_kernel *kernel) {
  ompw_history *known = &kernel->history[device->number];
  if (known->handle)
    return known->handle;
  ompw_cuda_enter(device);
  ompw_cuda_function *function = ompw_allocate(1, sizeof *function);
  ompw_image home;
  function->handle = ompw_cuda_find_function(kernel, false, &home);
  if (function->handle) {
    function->max_threads = function_attribute(function->handle, FUNCTION_MAX_THREADS);
    function->needs_libomptarget = calls_host(kernel);
    function->starts_early =
        records_early_starts() && ompw_elf_symbol(home, kernel->name, OMPW_SUFFIX_EARLY);
  }
  return known->handle = function;
}

static bool footprint(const ompw_device *device, const ompw_launch *launch,
                      ompw_footprint *result) {
  enum { SHARED_BY_DEFAULT = 48 << 10 };
  ompw_cuda_enter(device);
  void *function = ompw_cuda_function_of(device, launch->kernel)->handle;
  if (!function && launch->cooperative)
    function = ompw_cuda_find_function(launch->kernel, true, &(ompw_image){0});
  if (!function || device->failure)
    return false;
  *result = (ompw_footprint){
      .static_shared = function_attribute(function, FUNCTION_STATIC_SHARED),
      .max_block_threads = function_attribute(function, FUNCTION_MAX_THREADS),
      .function = function,
      .registers = function_attribute(function, FUNCTION_REGISTERS),
      .local_bytes = function_attribute(function, FUNCTION_LOCAL_BYTES),
  };
  if (result->static_shared + launch->dynamic_shared > SHARED_BY_DEFAULT)
    allow_all_shared_memory(device, function);
  unsigned threads = ompw_hardware_threads(device, launch);
  if (launch->kernel->has_openmp_state && threads > result->max_block_threads)
    threads = result->max_block_threads;
  int blocks;
  if (CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor, &blocks, function, (int)threads,
           launch->dynamic_shared) == 0)
    result->resident_blocks = (unsigned)blocks * device->properties.multiprocessors;
  return result->max_block_threads != 0;
}

// Memory that cannot be locked still works, and copies from it wait.
static void lock(const ompw_device *device, void *memory, size_t size) {
  ompw_cuda_enter(device);
  if (size)
    CALL(cuMemHostRegister_v2, memory, size, HOST_PORTABLE | HOST_MAPPED);
  else
    CALL(cuMemHostUnregister, memory);
}

const ompw_plugin ompw_cuda_plugin = {
    .claim = claim,
    .prepare = provide_stack,
    .footprint = footprint,
    .engine = &ompw_cuda_engine,
    .lock = lock,
    .encode_tensor = ompw_cuda_encode_tensor,
};
