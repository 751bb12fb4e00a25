// Turns the request of an exact launch into the clauses of its region (<ompwarp/abi/launch.h>).
#include "internal.h"

#include <omp.h>
#include <pthread.h>

void ompw_push_request(const ompw_launch_request *request) {
  ompw_host_thread *self = ompw_this_thread();
  self->requests[self->request_count++ % OMPW_NESTED_LAUNCHES] = *request;
}

static unsigned long long pack(ompw_extent extent) {
  return (unsigned long long)extent.size[0] | (unsigned long long)extent.size[1] << 32 |
         (unsigned long long)extent.size[2] << 48;
}

ompw_launch_plan ompw_plan_request(void) {
  ompw_host_thread *self = ompw_this_thread();
  if (!self->request_count)
    ompw_fail("the host has called a __global__ function through a pointer. Launch it, as in "
              "kernel<<<grid, block>>>(arguments).");
  const ompw_launch_request *request =
      &self->requests[--self->request_count % OMPW_NESTED_LAUNCHES];
  int status = ompw_check_shape(ompw_find_device(omp_get_default_device()), request);
  if (status && !(request->options.flags & OMPW_OPTION_CUDA))
    ompw_fail("%s", self->problem);
  if (status) {
    ompw_note_cuda_error(status);
    return (ompw_launch_plan){.is_refused = true};
  }

  // ompw_next_region_cooperative and ompw_next_region_occupancy serve launches too.
  ompw_launch_options options = request->options;
  options.flags |= self->next_region.flags & OMPW_OPTION_COOPERATIVE;
  options.resident_blocks = options.resident_blocks ?: self->next_region.resident_blocks;
  self->next_region = options;

  ompw_launch_plan plan = {pack(request->grid), pack(request->block),       {1, 1, 1},
                           {1, 1, 1},           (int)request->shared_bytes, false};
  bool linear = !OMPW_LLVM_HAS_3D_LAUNCH;
  for (int axis = 0; axis < 3; axis++) {
    plan.teams[linear ? 0 : axis] *= (int)request->grid.size[axis];
    plan.threads[linear ? 0 : axis] *= (int)request->block.size[axis];
  }
  if (plan.teams[0] != request->grid.size[0] || plan.threads[0] != request->block.size[0])
    plan.shared_bytes |= linear ? OMPW_REQUEST_RESHAPED : 0;
  return plan;
}

static ompw_launcher *launchers;
static size_t launcher_count;
static pthread_mutex_t launchers_lock = PTHREAD_MUTEX_INITIALIZER;

void ompw_add_launcher(ompw_launcher launcher) {
  pthread_mutex_lock(&launchers_lock);
  launchers = ompw_grow(launchers, launcher_count, sizeof *launchers);
  launchers[launcher_count++] = launcher;
  pthread_mutex_unlock(&launchers_lock);
}

// The newest, as a library may have taken the place of one that was unloaded.
ompw_launcher ompw_find_launcher(const void *kernel) {
  ompw_launcher found = {0};
  pthread_mutex_lock(&launchers_lock);
  for (size_t i = launcher_count; !found.launch && i-- > 0;)
    found = launchers[i].kernel == kernel ? launchers[i] : found;
  pthread_mutex_unlock(&launchers_lock);
  return found;
}
