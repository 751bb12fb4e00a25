// CUB's collectives of a block and of a warp, against loops.
// RUN: %cxx %s -o %t && %run %t
#include <cub/cub.cuh>

#include "test.h"

// The map x -> scale * x + shift. Composing two does not commute.
struct line {
  unsigned scale, shift;
  __device__ bool operator==(line other) const {
    return scale == other.scale && shift == other.shift;
  }
};
struct then {
  __device__ line operator()(line a, line b) const {
    return {a.scale * b.scale, a.shift * b.scale + b.shift};
  }
};

__device__ int number(int i) { return (int)(test_random(i) % 2001) - 1000; }
__device__ line line_of(int i) { return {2 * (unsigned)number(i) + 1, (unsigned)i}; }

template <typename Item, typename Operation>
__device__ auto fold(Item item, int first, int end, Operation operation) {
  auto total = item(first);
  for (int i = first + 1; i < end; i++)
    total = operation(total, item(i));
  return total;
}
__device__ int sum(int first, int end) {
  return first < end ? fold(number, first, end, cub::Sum()) : 0;
}

template <int X, int Y> __global__ void blocks() {
  constexpr int THREADS = X * Y;
  using Reduce = cub::BlockReduce<int, X, cub::BLOCK_REDUCE_RAKING, Y>;
  using Scan = cub::BlockScan<int, X, cub::BLOCK_SCAN_RAKING, Y>;
  using Lines = cub::BlockScan<line, X, cub::BLOCK_SCAN_RAKING, Y>;
  using Pair = cub::KeyValuePair<int, float>;
  __shared__ union {
    typename Reduce::TempStorage reduce[3];
    typename Scan::TempStorage scan[3];
    typename Lines::TempStorage lines;
  } memory;
  int rank = threadIdx.y * X + threadIdx.x, items[] = {number(2 * rank), number(2 * rank + 1)};

  int all = Reduce(memory.reduce[0]).Sum(items),
      some = Reduce(memory.reduce[1]).Sum(number(rank), 37);
  int most = Reduce(memory.reduce[2]).Reduce(number(rank), cub::Max());
  Pair best = cub::BlockReduce<Pair, X, cub::BLOCK_REDUCE_RAKING, Y>().Reduce(
      Pair(rank, number(rank)), cub::ArgMax());
  if (rank == 0) {
    CHECK(all == sum(0, 2 * THREADS) && some == sum(0, 37));
    CHECK(most == fold(number, 0, THREADS, cub::Max()) && number(best.key) == most);
  }
  __syncthreads();

  int before, total, running = 7;
  Scan(memory.scan[0]).ExclusiveSum(number(rank), before, total);
  CHECK(before == sum(0, rank) && total == sum(0, THREADS));
  auto carry = [&](int block) { return (running += block) - block; };
  Scan(memory.scan[1]).InclusiveSum(items, items, carry);
  CHECK(items[0] == 7 + sum(0, 2 * rank + 1) && items[1] == 7 + sum(0, 2 * rank + 2));
  CHECK(rank > 0 || running == 7 + sum(0, 2 * THREADS));
  __syncthreads();

  line own = line_of(rank + 1), whole;
  Lines(memory.lines).ExclusiveScan(own, own, line_of(0), then(), whole);
  CHECK(own == fold(line_of, 0, rank + 1, then()) &&
        whole == fold(line_of, 1, THREADS + 1, then()));
}

template <int LANES> __global__ void warps() {
  __shared__ typename cub::WarpReduce<int, LANES>::TempStorage reduce;
  __shared__ typename cub::WarpScan<int, LANES>::TempStorage scan;
  __shared__ typename cub::WarpScan<line, LANES>::TempStorage lines;
  int rank = threadIdx.x, first = rank / LANES * LANES, before, total;
  int all = cub::WarpReduce<int, LANES>(reduce).Sum(number(rank));
  int some = cub::WarpReduce<int, LANES>(reduce).Sum(number(rank), 3);
  CHECK(rank > first || (all == sum(first, first + LANES) && some == sum(first, first + 3)));
  cub::WarpScan<int, LANES>(scan).ExclusiveSum(number(rank), before, total);
  CHECK(before == sum(first, rank) && total == sum(first, first + LANES));
  line upto;
  cub::WarpScan<line, LANES>(lines).InclusiveScan(line_of(rank), upto, then());
  CHECK(upto == fold(line_of, first, rank + 1, then()));
}

template <int THREADS, cub::BlockLoadAlgorithm LOAD, cub::BlockStoreAlgorithm STORE>
__global__ void moves() {
  constexpr int COUNT = 3, SIZE = THREADS * COUNT, VALID = SIZE - 5;
  using Load = cub::BlockLoad<int, THREADS, COUNT, LOAD>;
  using Difference = cub::BlockAdjacentDifference<int, THREADS>;
  __shared__ typename Load::TempStorage load;
  __shared__ typename Difference::TempStorage sides[2];
  __shared__ int in[SIZE], out[SIZE];
  int rank = threadIdx.x, items[COUNT], left[COUNT], right[COUNT], striped[COUNT];
  for (int i = rank; i < SIZE; i += THREADS)
    in[i] = number(i), out[i] = 5000;
  __syncthreads();

  auto loaded = [](int place) { return place < VALID ? number(place) : -7; };
  auto minus = [](int a, int b) { return a - b; };
  Load(load).Load(in, items, VALID, -7);
  Difference(sides[0]).SubtractLeft(items, left, minus);
  Difference(sides[1]).SubtractRight(items, right, minus, 9);
  cub::BlockExchange<int, THREADS, COUNT>().BlockedToStriped(items, striped);
  for (int i = 0, place = rank * COUNT; i < COUNT; i++, place++) {
    CHECK(items[i] == loaded(place) && striped[i] == loaded(rank + i * THREADS));
    CHECK(left[i] == loaded(place) - (place ? loaded(place - 1) : 0));
    CHECK(right[i] == loaded(place) - (place + 1 < SIZE ? loaded(place + 1) : 9));
  }
  __syncthreads();
  cub::BlockStore<int, THREADS, COUNT, STORE>().Store(out, items, VALID);
  __syncthreads();
  cub::LoadDirectStriped<THREADS>(rank, out, items);
  for (int i = 0, place = rank; i < COUNT; i++, place += THREADS)
    CHECK_EQ(items[i], place < VALID ? number(place) : 5000);
}

int main() {
  moves<64, cub::BLOCK_LOAD_WARP_TRANSPOSE, cub::BLOCK_STORE_DIRECT><<<1, 64>>>();
  moves<96, cub::BLOCK_LOAD_VECTORIZE, cub::BLOCK_STORE_WARP_TRANSPOSE><<<1, 96>>>();
  moves<45, cub::BLOCK_LOAD_TRANSPOSE, cub::BLOCK_STORE_TRANSPOSE><<<1, 45>>>();
  blocks<32, 3><<<1, dim3(32, 3)>>>();
  blocks<45, 1><<<1, 45>>>();
  warps<32><<<1, 64>>>();
  warps<8><<<1, 64>>>();
  CHECK_EQ(cudaDeviceSynchronize(), cudaSuccess);
  return test_finish();
}
