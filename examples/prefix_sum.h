// An inclusive prefix sum in a single pass, in CUDA's spelling. Each block sums one tile, publishes
// that, and looks back over the tiles before it until it finds one that knows its whole prefix.
#ifndef PREFIX_SUM_H
#define PREFIX_SUM_H

#include <ompwarp/cooperative_groups.h>

namespace prefix_sum {
namespace cg = cooperative_groups;

// A warp takes ROWS consecutive rows of 32 vectors.
constexpr unsigned THREADS = 128, WARPS = THREADS / 32, ROWS = 16, TILE = THREADS * ROWS * 4;

// A tile's state: a sum in the low half and its meaning in the high one, so one access moves both.
// The state after the last tile's counts the tiles that have been given out.
using State = unsigned long long;
constexpr State OWN_SUM = 1ULL << 32, WHOLE_PREFIX = 2ULL << 32;

constexpr unsigned tiles_for(unsigned count) { return (count + TILE - 1) / TILE; }

// Publishes a tile's sum, and returns the sum of the tiles before it. Each lane watches one.
__device__ __forceinline__ unsigned look_back(cg::thread_block_tile<32> warp,
                                              volatile State *states, int tile, unsigned sum) {
  int lane = warp.thread_rank();
  if (lane == 0)
    states[tile] = OWN_SUM | sum;
  unsigned before = 0, complete = 0;
  for (int watched = tile - 1 - lane; complete == 0; watched -= 32) {
    State state;
    do
      state = watched < 0 ? WHOLE_PREFIX : State{states[watched]};
    while (warp.any(state < OWN_SUM));
    complete = warp.ballot(state >= WHOLE_PREFIX);
    bool counts = complete == 0 || lane < __ffs(complete);
    before += cg::reduce(warp, counts ? (unsigned)state : 0, cg::plus<unsigned>());
  }
  if (lane == 0)
    states[tile] = WHOLE_PREFIX | (before + sum);
  return before;
}

__global__ void prefix_sum_kernel(const uint4 *input, unsigned vectors, uint4 *output,
                                  State *states) {
  __shared__ unsigned tile, offsets[WARPS];
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(cg::this_thread_block());
  unsigned lane = threadIdx.x % 32, warp_index = threadIdx.x / 32;
  // Tiles go to blocks in the order in which those start, so a block waits only for running ones.
  if (threadIdx.x == 0)
    tile = atomicAdd(states + gridDim.x, 1ULL);
  __syncthreads();

  unsigned first = (tile * WARPS + warp_index) * ROWS * 32 + lane, sum = 0;
  uint4 items[ROWS];
#pragma unroll
  for (unsigned row = 0; row < ROWS; row++) {
    unsigned at = first + row * 32;
    items[row] = at < vectors ? __ldcs(input + at) : make_uint4(0, 0, 0, 0);
  }
#pragma unroll
  for (unsigned row = 0; row < ROWS; row++)
    sum += items[row].x + items[row].y + items[row].z + items[row].w;
  sum = cg::reduce(warp, sum, cg::plus<unsigned>());
  if (lane == 0)
    offsets[warp_index] = sum;
  __syncthreads();

  if (warp_index == 0) {
    unsigned own = lane < WARPS ? offsets[lane] : 0, through = cg::inclusive_scan(warp, own);
    unsigned before = look_back(warp, states, tile, warp.shfl(through, 31));
    if (lane < WARPS)
      offsets[lane] = before + through - own;
  }
  __syncthreads();

  unsigned offset = offsets[warp_index];
#pragma unroll
  for (unsigned row = 0; row < ROWS; row++) {
    uint4 x = items[row];
    unsigned last = offset + cg::inclusive_scan(warp, x.x + x.y + x.z + x.w);
    if (first + row * 32 < vectors)
      __stcs(output + (first + row * 32),
             make_uint4(last - x.w - x.z - x.y, last - x.w - x.z, last - x.w, last));
    offset = warp.shfl(last, 31);
  }
}

__global__ void clear_states(State *states, unsigned count) {
  unsigned at = blockIdx.x * blockDim.x + threadIdx.x;
  if (at < count)
    states[at] = 0;
}

// `count` is a multiple of 4, and `states` has room for tiles_for(count) + 1.
static void launch_prefix_sum(const unsigned *input, unsigned count, unsigned *output,
                              State *states) {
  unsigned tiles = tiles_for(count);
  OMPW_LAUNCH(clear_states, tiles / THREADS + 1, THREADS, 0, states, tiles + 1);
  OMPW_LAUNCH(prefix_sum_kernel, tiles, THREADS, 0, (const uint4 *)input, count / 4,
              (uint4 *)output, states);
}

} // namespace prefix_sum

#endif
