// 1000 grid syncs, of one block on each multiprocessor and of eight.
#include "../harness.h"

namespace bench::grid_sync {

constexpr unsigned SYNCS = 1000, THREADS = 256;

// Before each sync a different block counts, without an atomic: only the syncs keep the count
// right.
__global__ void grid_sync_kernel(unsigned *count) {
  cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  for (unsigned sync = 0, turn = 0; sync < SYNCS; sync++) {
    if (blockIdx.x == turn && threadIdx.x == THREADS - 1)
      *count = sync == 0 ? 1 : *count + 1;
    turn = turn + 1 == gridDim.x ? 0 : turn + 1;
    grid.sync();
  }
}

static void launch_grid_sync(unsigned blocks, unsigned *count) {
  OMPW_LAUNCH_COOPERATIVE(grid_sync_kernel, blocks, THREADS, 0, count);
}

BENCHMARK(grid_sync) {
  Buffer<unsigned> count(1);
  for (unsigned blocks : {1, 8})
    measure(
        "grid_sync_" + std::to_string(blocks), compiler, {&count},
        [&] { launch_grid_sync(blocks * multiprocessors(), count.data()); },
        [&] { return *count.download() == SYNCS; });
}

} // namespace bench::grid_sync
