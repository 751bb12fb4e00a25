// Regions, and the queries of <ompwarp/host.h>. The __tgt_ functions here, and OpenMP's in maps/
// and tasks/, stand in front of libomptarget's and libomp's; a plain -lompwarp is enough for that,
// as it comes before them on the command line.
#include "../tasks/tasks.h"

#include <omp.h>
#include <stdlib.h>

// The linker takes a member of an archive only for a symbol that no earlier library has given.
// These must come whatever the order of the libraries, and the wrappers ask for this one.
const void *const __ompw_check_launch[] = {omp_target_memcpy, __kmpc_omp_task};

void __tgt_register_lib(const ompw_offload_descriptor *descriptor) {
  OMPW_THE(ompw_add_library)(descriptor);
  // Asking first gives the name to the copy of libomp that is loaded. Sanitizers wrap dlopen.
  if (OMPW_BROKEN_LIBOMP_SEARCH)
    dlmopen(LM_ID_BASE, "libomp.so", RTLD_LAZY | RTLD_NOLOAD);
  OMPW_ORIGINAL(__tgt_register_lib)(descriptor);
  for (int32_t i = 0; i < descriptor->image_count; i++)
    ompw_amdgpu_check_image(ompw_unwrap(&descriptor->images[i]));
}

// libomptarget would abort on a device that a kernel's failure has left unusable.
void __tgt_unregister_lib(const ompw_offload_descriptor *descriptor) {
  if (OMPW_THE(ompw_remove_library)(descriptor))
    OMPW_ORIGINAL(__tgt_unregister_lib)(descriptor);
}

int __tgt_target_kernel(const ompw_ident *location, int64_t device, int32_t teams, int32_t threads,
                        const void *region, ompw_offload_arguments *arguments) {
  ompw_check_arguments(arguments);
  ompw_share_functions(device);
  ompw_launch launch = {.location = location,
                        .teams = teams,
                        .threads = threads,
                        .region = region,
                        .arguments = *arguments};
  int64_t *changed = ompw_spare_constants(arguments->count, arguments->pointers, arguments->types);
  if (changed)
    launch.arguments.types = changed;
  int status = OMPW_THE(ompw_run_region)(device, &launch);
  free(changed);
  return status;
}

void ompw_next_region_cooperative(void) {
  OMPW_THE(ompw_this_thread)()->next_region.flags |= OMPW_OPTION_COOPERATIVE;
}

void ompw_next_region_occupancy(unsigned *blocks) {
  *blocks = 0;
  OMPW_THE(ompw_this_thread)()->next_region.resident_blocks = blocks;
}

void __ompw_request_launch(ompw_extent grid, ompw_extent block, long long shared_bytes,
                           const char *name, ompw_site site, unsigned flags, ompw_queue queue,
                           unsigned *resident_blocks) {
  OMPW_THE(ompw_push_request)(&(ompw_launch_request){
      grid, block, shared_bytes, {flags, queue, resident_blocks, .name = name, .site = site}});
}

ompw_launch_plan __ompw_plan_launch(void) { return OMPW_THE(ompw_plan_request)(); }

static ompw_device_properties initial_device_properties(void) {
  unsigned threads = (unsigned)omp_get_max_threads();
  return (ompw_device_properties){
      .target = OMPW_TARGET_HOST,
      .name = "initial device",
      .architecture = "host",
      .warp_size = 1,
      .multiprocessors = (unsigned)omp_get_num_procs(),
      .max_threads_per_multiprocessor = 1,
      .max_threads_per_block = threads,
      .max_block = {threads, 1, 1},
      .max_grid = {1, 1, 1},
      .wall_clock_rate = 1000000000,
  };
}

bool ompw_get_device_properties(int number, ompw_device_properties *properties) {
  const ompw_device *device = OMPW_THE(ompw_find_device)(number);
  if (device)
    *properties = device->properties;
  else if (number == ompw_device_count())
    *properties = initial_device_properties();
  else
    return false;
  return true;
}

unsigned long long ompw_wall_clock_rate(int number) {
  ompw_device_properties properties;
  return ompw_get_device_properties(number, &properties) ? properties.wall_clock_rate : 0;
}
