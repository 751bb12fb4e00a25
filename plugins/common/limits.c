// Refuses a launch that the device cannot run exactly as asked, before anything runs.
#include "internal.h"

static unsigned long long product(const unsigned size[3]) {
  return (unsigned long long)size[0] * (size[1] ? size[1] : 1) * (size[2] ? size[2] : 1);
}

static int check_size(const char *what, const long long size[3], const unsigned limit[3],
                      ompw_site site) {
  for (int axis = 0; axis < 3; axis++)
    if (size[axis] < 1 || size[axis] > limit[axis])
      return ompw_refuse(OMPW_INVALID_VALUE,
                         "%s:%u: the %s's %c is %lld; on this device it must be from 1 to %u.",
                         site.file, site.line, what, "xyz"[axis], size[axis], limit[axis]);
  return 0;
}

// Clang 19 launches one dimension, and AMD counts each dimension's threads in 32 bits.
static int check_reach(const ompw_device *device, const long long grid[3], const long long block[3],
                       ompw_site site) {
  bool linear = !OMPW_LLVM_HAS_3D_LAUNCH;
  double blocks = (double)grid[0] * (double)grid[1] * (double)grid[2];
  if (linear && blocks > INT32_MAX)
    return ompw_refuse(OMPW_INVALID_VALUE,
                       "%s:%u: the grid has %.0f blocks; clang 19 can launch %d. Use LLVM 22.",
                       site.file, site.line, blocks, INT32_MAX);
  for (int axis = 0; axis < 3 && device->properties.target == OMPW_TARGET_AMD; axis++) {
    double across = linear ? blocks * (double)(block[0] * block[1] * block[2])
                           : (double)(grid[axis] * block[axis]);
    if (across > UINT32_MAX)
      return ompw_refuse(OMPW_INVALID_VALUE,
                         "%s:%u: the grid is %.0f threads across; an AMD GPU allows %u.", site.file,
                         site.line, across, UINT32_MAX);
  }
  return 0;
}

int ompw_check_shape(const ompw_device *device, const ompw_launch_request *request) {
  const long long *grid = request->grid.size, *block = request->block.size;
  ompw_site site = request->options.site;
  if (!device)
    return ompw_refuse(OMPW_NO_DEVICE,
                       "%s:%u: an exact launch needs a device, and this one would fall back to the "
                       "initial device. Without a GPU, build for the CPU device: ompwarp-cc "
                       "--offload=cpu.",
                       site.file, site.line);
  const ompw_device_properties *limits = &device->properties;
  int status = check_size("grid", grid, limits->max_grid, site)
                   ?: check_size("block", block, limits->max_block, site);
  if (status)
    return status;

  long long threads = block[0] * block[1] * block[2], bytes = request->shared_bytes;
  if (threads > limits->max_threads_per_block)
    return ompw_refuse(OMPW_INVALID_VALUE,
                       "%s:%u: the block has %lld threads; this device allows %u.", site.file,
                       site.line, threads, limits->max_threads_per_block);
  if (bytes < 0 || (size_t)bytes > limits->shared_memory_per_block)
    return ompw_refuse(OMPW_INVALID_VALUE,
                       "%s:%u: the launch asks for %lld bytes of shared memory; this device allows "
                       "%zu.",
                       site.file, site.line, bytes, limits->shared_memory_per_block);
  return check_reach(device, grid, block, site);
}

unsigned ompw_hardware_threads(const ompw_device *device, const ompw_launch *launch) {
  unsigned long long threads = product(launch->block);
  if (launch->kernel->is_generic)
    threads += device->properties.warp_size;
  unsigned limit = device->properties.max_threads_per_block;
  return threads < limit ? (unsigned)threads : limit;
}

ompw_footprint ompw_require_footprint(const ompw_device *device, const ompw_launch *launch) {
  if (launch->block[0] == 0)
    ompw_fail("%s: a cooperative region needs a thread_limit clause.", launch->name);
  ompw_footprint result;
  if (!device->plugin->footprint(device, launch, &result))
    ompw_fail("%s was not built for device %d. Build with --offload=%s.", launch->name,
              device->number, device->properties.architecture);
  return result;
}

// The threads that a block must get. libomptarget fits the teams of other kernels to the device.
static unsigned long long exact_threads(const ompw_device *device, const ompw_launch *launch) {
  bool is_exact = !launch->kernel->has_openmp_state && device->properties.target != OMPW_TARGET_CPU;
  return is_exact ? product(launch->block) : 0;
}

static int check_block(const ompw_device *device, const ompw_launch *launch, ompw_footprint needs) {
  const char *name = launch->name;
  size_t limit = device->properties.shared_memory_per_block;
  unsigned asked = launch->dynamic_shared - launch->mark_bytes;
  if (needs.static_shared + asked > limit)
    return ompw_refuse(
        OMPW_INVALID_VALUE,
        "%s needs %zu bytes of static and %u of dynamic shared memory; this device allows "
        "%zu in all.",
        name, needs.static_shared, asked, limit);
  if (needs.static_shared + launch->dynamic_shared > limit)
    return ompw_refuse(
        OMPW_INVALID_VALUE,
        "%s takes %zu of the device's %zu bytes of shared memory, and ompwarp needs %u more "
        "to tell it about its launch. Use less, or build with ompwarp-cc -O2 and LLVM 22.",
        name, needs.static_shared + asked, limit, launch->mark_bytes);
  if (exact_threads(device, launch) > needs.max_block_threads)
    return ompw_refuse(
        OMPW_OUT_OF_RESOURCES,
        "%s has a block of %llu threads, but its __launch_bounds__ or its registers allow at "
        "most %u. Make the block smaller, or raise the bound.",
        name, exact_threads(device, launch), needs.max_block_threads);
  return 0;
}

static int check_cooperative(const ompw_device *device, const ompw_launch *launch) {
  ompw_footprint needs = ompw_require_footprint(device, launch);
  int status = check_block(device, launch, needs);
  if (status)
    return status;
  unsigned long long blocks = product(launch->grid);
  if (blocks == 0)
    ompw_fail("%s: a cooperative region needs a num_teams clause.", launch->name);
  if (blocks > needs.resident_blocks)
    return ompw_refuse(
        OMPW_GRID_TOO_LARGE,
        "%s: a cooperative grid of %llu blocks cannot be resident; this device holds %u of "
        "them. Size the grid with OMPW_RESIDENT_BLOCKS.",
        launch->name, blocks, needs.resident_blocks);
  return 0;
}

int ompw_check_resources(const ompw_device *device, const ompw_launch *launch) {
  if (launch->cooperative)
    return check_cooperative(device, launch);
  // Reading a kernel's needs takes time, so it is left out for a launch within an earlier one.
  ompw_history *known = &launch->kernel->history[device->number];
  unsigned long long threads = exact_threads(device, launch);
  if (threads <= known->threads && launch->dynamic_shared <= known->dynamic_shared)
    return 0;
  ompw_footprint needs;
  int status =
      device->plugin->footprint(device, launch, &needs) ? check_block(device, launch, needs) : 0;
  if (status)
    return status;
  if (threads > known->threads)
    known->threads = (unsigned)threads;
  if (launch->dynamic_shared > known->dynamic_shared)
    known->dynamic_shared = launch->dynamic_shared;
  return 0;
}
