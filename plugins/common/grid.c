// Chooses the teams and threads that a region leaves open, on an NVIDIA GPU. For a `distribute`
// loop libomptarget takes 3200 teams whatever the GPU. That is one and a half times what an H100
// holds, so half of it idles at the end.
#include "internal.h"

#include <pthread.h>
#include <stdlib.h>

enum {
  DEFAULT_THREADS = 128, // clang's, for which it also cuts a combined loop into chunks
  WAVES = 4,             // of resident teams; with more, little is left to gain at the end
  REDUCING_STEPS = 64,   // that each thread must have to pay for a team's part in a reduction
};

static uint64_t resident_teams(const ompw_device *device, unsigned threads) {
  const ompw_device_properties *gpu = &device->properties;
  return (uint64_t)gpu->multiprocessors * (gpu->max_threads_per_multiprocessor / threads);
}

// The narrowest teams of whole warps that can fill a multiprocessor: 64 threads, or 96 on sm_86.
static unsigned narrow_threads(const ompw_device *device) {
  const ompw_device_properties *gpu = &device->properties;
  unsigned warps = gpu->max_threads_per_multiprocessor / gpu->warp_size;
  unsigned teams = device->max_blocks_per_multiprocessor;
  return (warps + teams - 1) / teams * gpu->warp_size;
}

// Every warp of a team repeats the sequential part, and waits at the barriers around each region
// and reduction. With enough teams to fill the GPU, narrow ones do less of that.
static unsigned threads_for(const ompw_device *device, const ompw_kernel *kernel, uint64_t teams) {
  unsigned narrow = narrow_threads(device);
  bool is_narrow = kernel->has_sequential_part && !kernel->is_generic && kernel->takes_any_width &&
                   teams >= resident_teams(device, narrow);
  return is_narrow ? narrow : DEFAULT_THREADS;
}

// Returns 0 to leave the choice to libomptarget.
static unsigned teams_for(const ompw_device *device, const ompw_launch *launch, unsigned threads) {
  const ompw_kernel *kernel = launch->kernel;
  uint64_t resident = resident_teams(device, threads), teams = launch->arguments.trip_count;
  if (!kernel->has_sequential_part)
    teams = (teams + threads - 1) / threads;
  // libomptarget spreads a short loop over narrow teams. That suits flang's, which has no chunks.
  if (teams <= resident)
    return kernel->takes_any_width ? (unsigned)teams : 0;
  teams /= kernel->reduces_across_teams ? REDUCING_STEPS : 1;
  return (unsigned)(teams < resident           ? resident
                    : teams < WAVES * resident ? teams
                                               : WAVES * resident);
}

void ompw_choose_grid(const ompw_device *device, ompw_launch *launch) {
  const ompw_kernel *kernel = launch->kernel;
  // With LLVM 19, plain OpenMP runs as LLVM alone would run it.
  if (!OMPW_LLVM_IS_TUNED || device->properties.target != OMPW_TARGET_NVIDIA ||
      !kernel->has_openmp_state || kernel->names_threads || launch->block[0])
    return;

  // Where the program names the teams, a known number of threads still allows a direct launch.
  unsigned teams = launch->grid[0];
  if (teams && kernel->is_generic)
    return;
  uint64_t busy_teams =
      teams && teams < launch->arguments.trip_count ? teams : launch->arguments.trip_count;
  unsigned threads = threads_for(device, kernel, busy_teams);
  if (!teams)
    teams = teams_for(device, launch, threads);
  if (!teams)
    return;
  launch->grid[0] = launch->arguments.teams[0] = teams;
  launch->block[0] = launch->arguments.threads[0] = threads;
}

// OMP_NUM_TEAMS and OMP_TEAMS_THREAD_LIMIT.
static unsigned most_teams, most_threads;

static unsigned read_limit(const char *name) {
  const char *text = getenv(name);
  return (text ? (unsigned)strtoul(text, NULL, 10) : 0) ?: INT32_MAX;
}

static void read_limits(void) {
  most_teams = read_limit("OMP_NUM_TEAMS");
  most_threads = read_limit("OMP_TEAMS_THREAD_LIMIT");
}

static unsigned least(uint64_t a, uint64_t b) { return (unsigned)(a < b ? a : b); }

static unsigned final_threads(const ompw_device *device, const ompw_launch *launch) {
  const ompw_kernel_environment *known = &launch->kernel->environment;
  unsigned asked = launch->block[0] <= INT32_MAX ? launch->block[0] : 0;
  unsigned threads = asked ? asked + launch->kernel->is_generic * device->properties.warp_size
                     : known->min_threads > DEFAULT_THREADS ? (unsigned)known->min_threads
                                                            : DEFAULT_THREADS;
  return least(least(threads, most_threads), known->max_threads > 0 ? known->max_threads : threads);
}

void ompw_final_sizes(const ompw_device *device, const ompw_launch *launch, unsigned largest,
                      unsigned grid[3], unsigned block[3]) {
  for (int axis = 0; axis < 3; axis++) {
    grid[axis] = launch->grid[axis] ?: 1;
    block[axis] = launch->block[axis] ?: 1;
  }
  const ompw_kernel *kernel = launch->kernel;
  if (!kernel->has_openmp_state)
    return;
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, read_limits);
  block[0] = least(final_threads(device, launch), largest);
  uint64_t teams = launch->grid[0], trips = launch->arguments.trip_count;
  if (!teams && trips && !kernel->has_sequential_part)
    trips = (trips + block[0] - 1) / block[0];
  uint64_t resident =
      resident_teams(device, block[0] < DEFAULT_THREADS ? DEFAULT_THREADS : block[0]);
  grid[0] = least(teams ?: trips ? least(trips, WAVES * resident) : resident, most_teams);
}
