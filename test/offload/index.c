// Indices, lanes, lane masks, timers and device properties, in every kind of region.
// RUN: %cc %s -o %t && %run %t
#include <ompwarp.h>

#include "test.h"

enum { BLOCKS = 3, THREADS = 96 };

static void check_place(unsigned block, unsigned thread, unsigned threads, unsigned lanes) {
  CHECK_EQ(ompw_block_idx().x, block);
  CHECK_EQ(ompw_thread_idx().x, thread);
  CHECK_EQ(ompw_thread_idx().y + ompw_thread_idx().z + ompw_block_idx().y + ompw_block_idx().z, 0);
  CHECK_EQ(ompw_block_dim().x, threads);
  CHECK_EQ(ompw_grid_dim().x, BLOCKS);
  CHECK_EQ(ompw_block_dim().y * ompw_block_dim().z * ompw_grid_dim().y * ompw_grid_dim().z, 1);
  CHECK_EQ(ompw_thread_rank(), thread);
  CHECK_EQ(ompw_block_rank(), block);
  CHECK_EQ(ompw_warp_size(), lanes);
  CHECK_EQ(ompw_lane_id(), thread % lanes);
  CHECK_EQ(ompw_warp_id(), thread / lanes);

  ompw_mask below = 0, above = 0, own = 1ULL << thread % lanes;
  for (unsigned lane = 0; lane < lanes; lane++) {
    below |= (ompw_mask)(lane < thread % lanes) << lane;
    above |= (ompw_mask)(lane > thread % lanes) << lane;
  }
  CHECK_EQ(ompw_lanemask_eq(), own);
  CHECK_EQ(ompw_lanemask_lt(), below);
  CHECK_EQ(ompw_lanemask_le(), below | own);
  CHECK_EQ(ompw_lanemask_gt(), above);
  CHECK_EQ(ompw_lanemask_ge(), above | own);
}

static void check_properties(const ompw_device_properties *device) {
  ompw_target target = TEST_TARGET == TEST_CPU      ? OMPW_TARGET_CPU
                       : TEST_TARGET == TEST_NVIDIA ? OMPW_TARGET_NVIDIA
                                                    : OMPW_TARGET_AMD;
  CHECK_EQ(device->target, target);
  const char *architecture = getenv("OMPWARP_TEST_TARGET");
  CHECK(architecture && strcmp(device->architecture, architecture) == 0);
  CHECK(device->multiprocessors > 0 && device->name[0] != 0);
  CHECK_EQ(device->max_threads_per_block, 1024);
  CHECK(device->shared_memory_per_block >= 48 * 1024);
  CHECK(device->wall_clock_rate >= 1000000);
  CHECK_EQ(ompw_wall_clock_rate(omp_get_default_device()), device->wall_clock_rate);
#pragma omp target
  CHECK_EQ(ompw_current_target(), target);

  ompw_device_properties host;
  CHECK(ompw_get_device_properties(omp_get_initial_device(), &host));
  CHECK(host.target == OMPW_TARGET_HOST && host.warp_size == 1);
  CHECK_EQ(ompw_current_target(), OMPW_TARGET_HOST);
  CHECK(!ompw_get_device_properties(omp_get_num_devices() + 1, &host));
  CHECK_EQ(ompw_wall_clock_rate(-7), 0);
}

static void check_clocks_advance(void) {
  long long cycles = ompw_clock64(), wall = ompw_wall_clock64();
  long short_cycles = ompw_clock();
  for (int tries = 0; tries < 100000 && ompw_wall_clock64() <= wall; tries++)
    ompw_nanosleep(1000);
  CHECK(ompw_wall_clock64() > wall);
  CHECK(ompw_clock64() > cycles);
  CHECK(ompw_clock() > short_cycles);
}

int main(void) {
  ompw_device_properties device;
  if (!ompw_get_device_properties(omp_get_default_device(), &device))
    return 1;
  check_properties(&device);
  unsigned lanes = device.warp_size;

#pragma omp target teams num_teams(BLOCKS) thread_limit(THREADS)
#pragma omp parallel
  check_place(omp_get_team_num(), omp_get_thread_num(), THREADS, lanes);

  // These schedules give neighbouring lanes neighbouring iterations on every target.
#pragma omp target teams distribute parallel for num_teams(BLOCKS) thread_limit(THREADS) \
    dist_schedule(static, THREADS) schedule(static, 1)
  for (unsigned i = 0; i < 4 * BLOCKS * THREADS; i++)
    check_place(i / THREADS % BLOCKS, i % THREADS, THREADS, lanes);

  int seen[BLOCKS * THREADS] = {0};
#pragma omp target teams ompx_bare num_teams(BLOCKS) thread_limit(THREADS) map(seen)
  {
    check_place(ompw_block_idx().x, ompw_thread_idx().x, THREADS, lanes);
    seen[ompw_block_idx().x * THREADS + ompw_thread_idx().x]++;
  }
  for (int i = 0; i < BLOCKS * THREADS; i++)
    CHECK_EQ(seen[i], 1);

#pragma omp target
  check_clocks_advance();
  check_clocks_advance();
  return test_finish();
}
