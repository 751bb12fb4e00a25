// Cooperative groups: tiles of every size, coalesced threads and partitions, through the C++
// interface and so through the C functions under it.
// OpenMPOpt takes minutes over this many collectives before the link; it still runs in the link.
// RUN: %cxx -Xclang -mllvm -Xclang -openmp-opt-disable %s -o %t && %run %t
#include <initializer_list>
#include <ompwarp/cooperative_groups.h>

#include "test.h"

namespace cg = cooperative_groups;

// An operation that is associative and not commutative: it composes x -> a * x + b.
struct affine {
  unsigned a, b;
};
struct compose {
  affine operator()(affine f, affine g) const { return {g.a * f.a, g.a * f.b + g.b}; }
};

static unsigned long long first_bits(unsigned count) { return ~0ULL >> (64 - count); }

// The group's members have the block ranks first, first + stride, and so on.
template <typename Group>
__device__ void check_group(const Group &group, unsigned size, unsigned first, unsigned stride) {
  unsigned own = cg::this_thread_block().thread_rank(), rank = (own - first) / stride;
  CHECK_EQ(group.size(), size);
  CHECK_EQ(group.thread_rank(), rank);
  group.sync();

  CHECK_SAME(group.shfl(own + 0.5, size - 1), first + (size - 1) * stride + 0.5);
  CHECK_EQ(group.shfl_up(own, 2), rank >= 2 ? own - 2 * stride : own);
  CHECK_EQ(group.shfl_down(own, 3), rank + 3 < size ? own + 3 * stride : own);
  CHECK_EQ(group.shfl_xor(own, 1), (rank ^ 1) < size ? first + (rank ^ 1) * stride : own);

  CHECK_EQ(group.ballot(rank % 2 == 0), 0x5555555555555555 & first_bits(size));
  CHECK_EQ(group.any(rank == size - 1), 1);
  CHECK_EQ(group.all(rank != size - 1), 0);
  CHECK_EQ(group.match_any(rank % 4), 0x1111111111111111ULL << rank % 4 & first_bits(size));
  int same;
  CHECK_EQ(group.match_all(7.0, same), first_bits(size));
  CHECK_EQ(same, 1);

  CHECK_SAME(cg::reduce(group, float(rank), cg::plus<float>()), size * (size - 1) / 2);
  CHECK_EQ(cg::reduce(group, -(long long)own, cg::greater<long long>()), -(long long)first);
  CHECK_EQ(cg::inclusive_scan(group, rank), rank * (rank + 1) / 2);
  CHECK_EQ(cg::exclusive_scan(group, own, cg::less<unsigned>()), rank ? first : 0);

  affine through = {1, 0}, whole = {1, 0};
  for (unsigned i = 0; i < size; i++) {
    whole = compose()(whole, {3, i});
    through = i == rank ? whole : through;
  }
  CHECK_EQ(cg::inclusive_scan(group, affine{3, rank}, compose()).b, through.b);
  CHECK_EQ(cg::reduce(group, affine{3, rank}, compose()).b, whole.b);
}

template <unsigned Size> __device__ void check_tile(const cg::thread_block &block) {
  cg::thread_block_tile<Size> tile = cg::tiled_partition<Size>(block);
  CHECK_EQ(tile.meta_group_rank(), block.thread_rank() / Size);
  CHECK_EQ(tile.meta_group_size(), block.size() / Size);
  check_group(tile, Size, block.thread_rank() / Size * Size, 1);
}

// Takes any group, as CUDA's samples do.
__device__ unsigned tree_sum(cg::thread_group group, unsigned *cells, unsigned value) {
  unsigned rank = group.thread_rank();
  for (unsigned half = group.size() / 2; half > 0; half /= 2) {
    cells[rank] = value;
    group.sync();
    value += rank < half ? cells[rank + half] : 0;
    cg::sync(group);
  }
  return value;
}

__global__ void tiles() {
  cg::thread_block block = cg::this_thread_block();
  unsigned own = block.thread_rank();
  CHECK_EQ(own, threadIdx.y * 16 + threadIdx.x);
  CHECK(block.thread_index().y == threadIdx.y && block.group_index().x == blockIdx.x);
  CHECK_EQ(cg::this_grid().thread_rank(), blockIdx.x * 128 + own);
  CHECK(cg::this_grid().size() == 256 && !cg::this_grid().is_valid());
  dim3 index = cg::this_grid().thread_index(), threads = cg::this_grid().dim_threads();
  CHECK(index.x == blockIdx.x * 16 + threadIdx.x && index.y == threadIdx.y);
  CHECK(threads.x == 32 && threads.y == 8 && threads.z == 1);
  int calls = 0;
  cg::invoke_one(block, [&](int step) { calls += step; }, 1);
  CHECK_EQ(__syncthreads_count(calls), 1);
  check_tile<1>(block);
  check_tile<4>(block);
  check_tile<32>(block);
  check_tile<64>(block);

  auto inner = cg::tiled_partition<8>(cg::tiled_partition<32>(block));
  CHECK_EQ(inner.meta_group_rank(), own % 32 / 8);
  CHECK_EQ(cg::reduce(block, own, cg::bit_or<unsigned>()), 127);

  __shared__ unsigned cells[128];
  unsigned sum = tree_sum(block, cells, 1);
  CHECK(own != 0 || sum == 128);
  for (unsigned size = 2; size <= 64; size *= 2) {
    block.sync();
    sum = tree_sum(cg::tiled_partition(block, size), cells + own / size * size, 1);
    CHECK(own % size != 0 || sum == size);
  }
}

__device__ __attribute__((noinline)) void check_lanes(cg::coalesced_group group, unsigned size,
                                                      unsigned first, unsigned stride) {
  check_group(group, size, first, stride);
}

__global__ void partitions() {
  unsigned own = threadIdx.x, lane = own % 32, base = own - lane;
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  // This comes first: after a partition, nothing promises that lanes run together again.
  if (lane % 2 == 1) {
    cg::coalesced_group active = cg::coalesced_threads();
    check_lanes(active, 16, base + 1, 2);
    check_lanes(cg::tiled_partition(active, 4), 4, own / 8 * 8 + 1, 2);
  }
  check_lanes(cg::labeled_partition(warp, lane % 3), (34 - lane % 3) / 3, base + lane % 3, 3);
  check_lanes(cg::binary_partition(warp, lane < 5), lane < 5 ? 5 : 27, lane < 5 ? base : base + 5,
              1);
}

__device__ unsigned char source[1000];

__global__ void copy(unsigned offset, unsigned bytes) {
  __shared__ __align__(16) unsigned char target[1000];
  cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, target, source + offset, bytes);
  cg::wait(block);
  for (unsigned i = threadIdx.x; i < bytes; i += blockDim.x)
    CHECK_EQ(target[bytes - 1 - i], (unsigned char)test_random(offset + bytes - 1 - i));

  block.sync();
  cg::memcpy_async(block, (short *)target, 500, (const short *)source + 100, 8);
  cg::wait(block);
  CHECK(target[15] == source[215] && target[16] == source[offset + 16]);
}

int main() {
  OMPW_LAUNCH(tiles, 2, dim3(16, 8), 0);
  OMPW_LAUNCH(partitions, 1, 96, 0);
  for (unsigned i = 0; i < sizeof source; i++)
    source[i] = (unsigned char)test_random(i);
#pragma omp target update to(source)
  for (unsigned offset : {0, 4, 1})
    OMPW_LAUNCH(copy, 1, 32, 0, offset, 960);
  return test_finish();
}
