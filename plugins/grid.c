// Chooses the grid for a `distribute` loop on an NVIDIA GPU. libomptarget takes 3200 teams whatever
// the GPU. That is one and a half times what an H100 holds, so half of it idles at the end.
#include "internal.h"

enum {
  DEFAULT_THREADS = 128, // clang's, for which it also cuts a combined loop into chunks
  NARROW_THREADS = 64,   // the fewest with which a multiprocessor's teams can fill it
  WAVES = 4,             // of resident teams; with more, little is left to gain at the end
  REDUCING_STEPS = 64,   // that each thread must have to pay for a team's part in a reduction
};

static uint64_t resident_teams(const ompw_device *device, unsigned threads) {
  const ompw_device_properties *gpu = &device->properties;
  return (uint64_t)gpu->multiprocessors * (gpu->max_threads_per_multiprocessor / threads);
}

bool ompw_choose_grid(const ompw_device *device, ompw_launch *launch) {
  const ompw_kernel *kernel = launch->kernel;
  // With LLVM 19, plain OpenMP runs as LLVM alone would run it.
  if (__clang_major__ < 20 || device->properties.target != OMPW_TARGET_NVIDIA ||
      !kernel->has_openmp_state || launch->trip_count == 0 || launch->grid[0] || launch->block[0])
    return false;

  // Every warp of a team repeats the sequential part, and waits at the barriers around each region
  // and reduction. With enough iterations for all of them, narrow teams do less of that.
  unsigned threads = DEFAULT_THREADS;
  if (kernel->has_sequential_part && !kernel->is_generic && kernel->takes_any_width &&
      launch->trip_count >= resident_teams(device, NARROW_THREADS))
    threads = NARROW_THREADS;

  uint64_t resident = resident_teams(device, threads), teams = launch->trip_count;
  if (!kernel->has_sequential_part)
    teams = (teams - 1) / threads + 1;
  if (teams > resident) {
    teams /= kernel->reduces_across_teams ? REDUCING_STEPS : 1;
    teams = teams < resident ? resident : teams < WAVES * resident ? teams : WAVES * resident;
  } else if (!kernel->takes_any_width) {
    // libomptarget spreads a short loop over narrow teams. That suits flang's, which has no chunks.
    return false;
  }
  launch->grid[0] = (unsigned)teams;
  launch->block[0] = threads;
  return true;
}
