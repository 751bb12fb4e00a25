// The way of every target region: past the checks, and then to a queue or to libomptarget.
#include "../queue/engine.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int __tgt_target_kernel(const ompw_ident *location, int64_t device, int32_t teams, int32_t threads,
                        const void *region, ompw_offload_arguments *arguments);

static int call_libomptarget(int64_t device, const ompw_launch *launch) {
  ompw_offload_arguments arguments = launch->arguments;
  return OMPW_ORIGINAL(__tgt_target_kernel)(launch->location, device, launch->teams,
                                            launch->threads, launch->region, &arguments);
}

static int launch_by_libomptarget(ompw_device *device, ompw_launch launch) {
  const ompw_plugin *plugin = device->plugin;
  if (plugin->before_launch)
    plugin->before_launch(device, &launch);
  launch.arguments.dynamic_shared = launch.dynamic_shared;
  void *spread = ompw_spread_values(&launch);
  bool pads = OMPW_BROKEN_SMALL_COPIES && device->properties.target == OMPW_TARGET_AMD;
  void *padded = pads ? ompw_pad_small_copies(&launch.arguments) : NULL;
  int status = call_libomptarget(device->number, &launch);
  free(padded);
  free(spread);
  if (plugin->after_launch)
    plugin->after_launch(device, &launch);
  return status;
}

int ompw_execute(ompw_device *device, ompw_launch *launch) {
  // A grid barrier has one counter for all launches, and two grids might not fit side by side.
  static pthread_mutex_t cooperative_lock = PTHREAD_MUTEX_INITIALIZER;
  ompw_host_thread *self = ompw_this_thread();
  ompw_claim claim;
  ompw_claim_maps(&claim, device, &launch->arguments, false);
  if (claim.count) // a task then waits, so that its claim can end here
    launch->arguments.flags &= ~(uint64_t)OMPW_OFFLOAD_FLAG_NOWAIT;
  if (launch->arguments.mappers || ompw_check_links(device, &launch->arguments) != OMPW_LINKED)
    ompw_forget_links();
  ompw_launch *copy = ompw_map_described(device, launch);

  if (launch->cooperative)
    pthread_mutex_lock(&cooperative_lock);
  self->in_region = true;
  device->regions_begun++;
  int status = launch_by_libomptarget(device, *(copy ?: launch));
  device->regions_ended++;
  self->in_region = false;
  if (launch->cooperative)
    pthread_mutex_unlock(&cooperative_lock);

  if (copy)
    ompw_unmap_described(device, launch, copy);
  ompw_end_claim(&claim);
  return status;
}

static void describe(ompw_launch *launch, const ompw_kernel *kernel,
                     const ompw_launch_options *options) {
  const ompw_offload_arguments *arguments = &launch->arguments;
  launch->kernel = kernel;
  launch->name = options->name ?: kernel->name;
  launch->site = options->site;
  launch->dynamic_shared = arguments->dynamic_shared & ~(unsigned)OMPW_REQUEST_RESHAPED;
  launch->reshaped = arguments->dynamic_shared & OMPW_REQUEST_RESHAPED;
  launch->cooperative =
      options->flags & OMPW_OPTION_COOPERATIVE || options->resident_blocks || options->footprint;
  memcpy(launch->grid, arguments->teams, sizeof launch->grid);
  memcpy(launch->block, arguments->threads, sizeof launch->block);
  // A target region without teams says -1.
  if (launch->grid[0] == UINT32_MAX)
    launch->grid[0] = 1;
}

// The next two leave `is_done` false if the region is still to be run, by libomptarget.

static int try_queue(ompw_device *device, const ompw_launch *launch, ompw_queue queue,
                     unsigned flags, bool *is_done) {
  bool is_plain = !(flags & OMPW_OPTION_QUEUE);
  ompw_stream *stream;
  int status = flags & OMPW_OPTION_CUDA ? ompw_adopt_stream(queue, &stream)
               : queue                  ? ompw_find_stream(queue, &stream)
                                        : OMPW_INVALID_HANDLE;
  if (status)
    return ompw_refuse(status, "%s is for a queue that has been destroyed, or was never made.%s",
                       ompw_name_kernel(launch->name, launch->site),
                       is_plain ? " Call ompw_use_queue(NULL) first." : "");
  if (stream->device != device)
    return ompw_refuse(OMPW_INVALID_HANDLE,
                       "%s is for device %d, and its queue is one of device %d. Use that device's "
                       "own queue, or change the device with omp_set_default_device.",
                       ompw_name_kernel(launch->name, launch->site), device->number,
                       stream->device->number);
  const char *obstacle = NULL;
  status = ompw_enqueue(stream, launch, is_plain, &obstacle);
  *is_done = !obstacle;
  if (status || *is_done)
    return status;
  if (!stream->recording)
    return ompw_await_stream(stream, true);
  char *what;
  if (asprintf(&what, "%s, which %s", ompw_name_kernel(launch->name, launch->site), obstacle) < 0)
    ompw_fail("out of host memory.");
  status = ompw_cannot_record(stream, what,
                              "Run it outside the graph, or map its data before ompw_graph_begin.");
  free(what);
  return status;
}

// libomptarget takes about 3 us to pass a launch to NVIDIA's driver, and then waits for it.
static int try_directly(ompw_device *device, const ompw_launch *launch, bool *is_done) {
  const ompw_engine *engine = device->plugin->engine;
  bool in_chain = ompw_this_thread()->in_chain;
  if (!engine->takes || launch->arguments.flags & OMPW_OFFLOAD_FLAG_NOWAIT ||
      !engine->takes(device, launch, !in_chain))
    return 0;
  ompw_stream *stream;
  const char *obstacle = NULL;
  int status = ompw_settle_before_private(device)
                   ?: ompw_own_stream(device, OMPW_PRIVATE, &stream)
                   ?: ompw_enqueue(stream, launch, false, &obstacle);
  *is_done = !obstacle;
  return status ?: *is_done && !in_chain ? ompw_await_stream(stream, true) : 0;
}

static int route(ompw_device *device, ompw_launch *launch, const ompw_launch_options *options,
                 int *outcome) {
  const ompw_host_thread *self = ompw_this_thread();
  bool is_exact = options->flags & OMPW_OPTION_QUEUE, is_done = false;
  if (self->queue || self->in_chain)
    launch->arguments.flags &= ~(uint64_t)OMPW_OFFLOAD_FLAG_NOWAIT;
  int status = is_exact || self->queue
                   ? try_queue(device, launch, is_exact ? options->queue : self->queue,
                               options->flags, &is_done)
                   : try_directly(device, launch, &is_done);
  if (status || is_done)
    return status;
  status = ompw_settle(device, "a region that waits");
  if (!status)
    *outcome = ompw_execute(device, launch);
  return status;
}

int ompw_run_region(int64_t device_number, const ompw_launch *region) {
  ompw_host_thread *self = ompw_this_thread();
  ompw_launch_options options = self->next_region;
  self->next_region = (ompw_launch_options){0};
  if (options.flags & OMPW_OPTION_HELD) { // these two pass over a task
    self->next_region.flags = options.flags & OMPW_OPTION_COOPERATIVE;
    self->next_region.resident_blocks = options.resident_blocks;
    options.flags &= ~OMPW_OPTION_COOPERATIVE;
    options.resident_blocks = NULL;
  }
  bool is_query = options.resident_blocks || options.footprint;

  ompw_device *device =
      ompw_find_device(device_number == -1 ? omp_get_default_device() : (int)device_number);
  const ompw_kernel *kernel = device ? ompw_find_kernel(region->region, device) : NULL;
  if (!kernel)
    return is_query ? 0 : call_libomptarget(device_number, region);

  ompw_launch launch = *region;
  describe(&launch, kernel, &options);
  if (options.flags & OMPW_OPTION_HELD) {
    launch.arguments.mappers = NULL; // it is on the caller's stack
    self->held = ompw_copy_launch(&launch);
    return 0;
  }
  if (device->properties.target != OMPW_TARGET_CPU)
    ompw_add_marks(&launch);
  if (is_query) {
    ompw_footprint needs = ompw_require_footprint(device, &launch);
    if (options.footprint)
      *options.footprint = needs;
    if (options.resident_blocks)
      *options.resident_blocks = needs.resident_blocks;
    return 0;
  }

  int outcome = 0, status = ompw_check_resources(device, &launch);
  if (!status) {
    ompw_check_width(device, &launch);
    ompw_choose_grid(device, &launch);
    status = route(device, &launch, &options, &outcome);
  }
  if (status && !(options.flags & OMPW_OPTION_CUDA))
    ompw_fail("%s", self->problem);
  if (status)
    ompw_note_cuda_error(status);
  return outcome;
}
