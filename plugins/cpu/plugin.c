// The plugin of the CPU device: its properties, and the hand-over of each region to its image.
#include "../queue/engine.h"
#include "cpu.h"

#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

// An image has one copy of its shared variables and of its runtime, so regions take turns. They do
// so in order of arrival: one that waits for another must not take the device straight back.
static struct {
  pthread_mutex_t lock;
  pthread_cond_t changed;
  unsigned long next_ticket, serving;
} turns = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

// For how long every region on the device has been stuck.
static double stuck_seconds;

static _Thread_local ompw_cpu_launch own_launch;
static _Thread_local double last_pause;

static void take_device(void) {
  pthread_mutex_lock(&turns.lock);
  for (unsigned long ticket = turns.next_ticket++; turns.serving != ticket;)
    pthread_cond_wait(&turns.changed, &turns.lock);
  pthread_mutex_unlock(&turns.lock);
}

static void leave_device(void) {
  pthread_mutex_lock(&turns.lock);
  ++turns.serving;
  pthread_cond_broadcast(&turns.changed);
  pthread_mutex_unlock(&turns.lock);
}

// A long gap is a debugger or a busy machine, and does not count in full.
static void count_stuck_time(bool stuck) {
  const double longest_gap = 0.1;
  double now = omp_get_wtime(), gap = now - last_pause;
  last_pause = now;
  stuck_seconds = stuck ? stuck_seconds + (gap < longest_gap ? gap : longest_gap) : 0;
}

static bool pause_launch(bool stuck) {
  static const struct timespec nap = {.tv_nsec = 100000};
  count_stuck_time(stuck);
  unsigned limit = own_launch.settings.deadlock_seconds;
  if (limit && stuck_seconds > limit)
    return false;
  leave_device();
  if (stuck)
    nanosleep(&nap, NULL);
  take_device();
  return true;
}

// The map that arch/cpu/bare.h adds to the clause.
static bool is_bare(const ompw_launch *launch) {
  for (unsigned i = 0; i < launch->arguments.count; i++)
    if ((launch->arguments.types[i] & ~OMPW_OFFLOAD_TYPE_IMPLICIT) == OMPW_OFFLOAD_TYPE_BARE_MARKER)
      return true;
  return false;
}

static void before_launch(ompw_device *device, ompw_launch *launch) {
  static _Thread_local char queued[512], source[512];
  if (launch->is_queued)
    snprintf(queued, sizeof queued, OMPW_QUEUED_FAILURE, ompw_name_kernel(launch->name, launch->site));
  // The region of an exact launch may be in one of the library's headers.
  if (launch->site.line)
    snprintf(source, sizeof source, ";%s;;%u;0;;", launch->site.file, launch->site.line);
  own_launch = (ompw_cpu_launch){
      .settings = *ompw_cpu_get_settings(),
      .name = launch->kernel->name,
      .source = launch->site.line ? source : launch->location ? launch->location->source : NULL,
      .queued = launch->is_queued ? queued : NULL,
      .grid = {launch->grid[0], launch->grid[1], launch->grid[2]},
      .block = {launch->block[0], launch->block[1], launch->block[2]},
      .trip_count = launch->arguments.trip_count,
      .dynamic_shared = launch->dynamic_shared,
      .bare = is_bare(launch),
      .cooperative = launch->cooperative,
      .device = device->number,
      .devices = ompw_device_count(),
      .stack_top = __builtin_frame_address(0),
      .pause = pause_launch,
  };
  launch->dynamic_shared = 0; // libomptarget has none to give
  take_device();
  stuck_seconds = 0;
  ompw_cpu_announce(&own_launch);
  ompw_cpu_watch_faults(&own_launch);
}

static void after_launch(ompw_device *device, const ompw_launch *launch) {
  (void)device, (void)launch;
  if (own_launch.finish)
    own_launch.finish();
  ompw_cpu_watch_faults(NULL);
  ompw_cpu_announce(NULL);
  stuck_seconds = 0;
  leave_device();
}

static bool claim(ompw_device *device, const void *memory) {
  (void)memory;
  enum { MAX_BLOCK_DEPTH = 64, MAX_GRID_HEIGHT = 65535 }; // as on NVIDIA GPUs
  const ompw_cpu_settings *settings = ompw_cpu_get_settings();
  device->properties = (ompw_device_properties){
      .target = OMPW_TARGET_CPU,
      .name = "ompwarp CPU device",
      .architecture = "cpu",
      .warp_size = settings->warp_size,
      .multiprocessors = settings->multiprocessors,
      .max_threads_per_multiprocessor = OMPW_CPU_THREADS_PER_MULTIPROCESSOR,
      .max_threads_per_block = OMPW_CPU_MAX_THREADS,
      .max_block = {OMPW_CPU_MAX_THREADS, OMPW_CPU_MAX_THREADS, MAX_BLOCK_DEPTH},
      .max_grid = {INT32_MAX, MAX_GRID_HEIGHT, MAX_GRID_HEIGHT},
      .shared_memory_per_block = OMPW_CPU_MAX_SHARED,
      .shared_memory_per_multiprocessor =
          (size_t)OMPW_CPU_MAX_SHARED * OMPW_CPU_TEAMS_PER_MULTIPROCESSOR,
      .wall_clock_rate = 1000000000,
  };
  return true;
}

static void prepare(ompw_device *device, const ompw_image *images, unsigned count) {
  (void)device, (void)images, (void)count;
  ompw_cpu_find_images();
}

static bool footprint(const ompw_device *device, const ompw_launch *launch,
                      ompw_footprint *result) {
  (void)device;
  *result = (ompw_footprint){
      .max_block_threads = OMPW_CPU_MAX_THREADS,
      .resident_blocks = ompw_cpu_resident_teams(ompw_cpu_get_settings(), launch->block),
  };
  return true;
}

static void transfer(const ompw_device *device, const ompw_transfer *row) {
  (void)device;
  if (row->from)
    memmove(row->to, row->from, row->width);
  else
    memset(row->to, row->byte, row->width);
}

const ompw_plugin ompw_cpu_plugin = {
    .claim = claim,
    .prepare = prepare,
    .footprint = footprint,
    .engine = &ompw_deferred_engine,
    .transfer = transfer,
    .before_launch = before_launch,
    .after_launch = after_launch,
};
