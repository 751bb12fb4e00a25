// Misused matrices, barriers, copies and clusters stop the CPU device at their line, and a missing
// wait finds nothing done.
// RUN: %cxx %s -o %t
// RUN: %run OMPWARP_CHECKS=2 %t late
// DEFINE: %{stops} = %run --stops OMPWARP_DEADLOCK_SECONDS=1 OMPWARP_CHECKS=2 --prints 'matrices.cu:[0-9]+: ' --prints
// RUN: %{stops} 'a tile is misaligned' %t misaligned
// RUN: %{stops} 'bad stride. It counts elements' %t stride
// RUN: %{stops} 'rows or columns would overlap' %t overlap
// RUN: %{stops} 'pass different addresses' %t addresses
// RUN: %{stops} 'pass different strides' %t strides
// RUN: %{stops} 'a row of ldmatrix or stmatrix must' %t row
// RUN: %{stops} 'must be in the block.s shared memory' %t global
// RUN: %{stops} 'has not been initialised' %t fresh
// RUN: %{stops} 'phase has had its 1 arrivals' %t arrivals
// RUN: %{stops} 'a bulk copy is misaligned' %t size
// RUN: %{stops} 'check the order of the arguments' %t direction
// RUN: %{stops} 'brings 64 bytes, and its barrier expects only 32' %t surplus
// RUN: %{stops} 'ends with no wait for this load' %t unexpected
// RUN: %{stops} 'deadlock: this thread has polled' OMPWARP_WARP_SIZE=32 %t shortfall
// RUN: %{stops} 'must start with ompw_warpgroup_begin' %t begin
// RUN: %{stops} 'warpgroup.s tile is misaligned' %t tile
// RUN: %{stops} 'has 2 blocks, and none of rank 2' %t rank
// RUN: %run --stops --prints 'written after that block had ended' %t ended
// RUN: %run --stops --prints 'grid of 3 x 1 x 1 blocks is no multiple of its clusters' %t grid
#include <mma.h>
#include <ompwarp/barrier.h>

#include "test.h"

using namespace nvcuda::wmma;

constexpr unsigned POISON = 0xfffadead;
__device__ __align__(16) unsigned numbers[64];
__device__ ompw_barrier in_global;
__constant__ char mode[16];

__device__ bool is(const char *name) { return strcmp(mode, name) == 0; }

__global__ void tiles() {
  __shared__ __align__(256) half memory[64 * 40];
  fragment<accumulator, 16, 16, 16, half> sums;
  fill_fragment(sums, 0);
  unsigned odd = threadIdx.x % 2, word;
  store_matrix_sync(memory + (is("misaligned")  ? 4
                              : is("addresses") ? 8 * odd
                                                : 0),
                    sums,
                    is("stride")    ? 20
                    : is("overlap") ? 8
                    : is("strides") ? 16 + 8 * odd
                                    : 16,
                    mem_row_major);
  ompw_ldmatrix(&word, 1, memory + (is("row") ? 4 : 8) * (threadIdx.x % 8), false);

  __syncthreads();
  for (int i = threadIdx.x; i < 64 * 40; i += blockDim.x)
    memory[i] = 1;
  __syncthreads();
  ompw_warpgroup_64x8_f32 group = {{5}};
  if (!is("begin"))
    ompw_warpgroup_begin(&group);
  ompw_shared_tile tile = ompw_tile(memory + (is("tile") ? 16 : 0), OMPW_SWIZZLE_32);
  ompw_warpgroup_mma(&group, tile, tile, true);
  ompw_warpgroup_commit();
  ompw_warpgroup_wait(&group, 1);
  CHECK_EQ(group.x[0], 5);
  ompw_warpgroup_wait(&group, 0);
  CHECK_EQ(group.x[0], 21);
}

__global__ void copies() {
  __shared__ ompw_barrier barrier;
  __shared__ unsigned tile[32];
  numbers[0] = 7;
  if (!is("fresh"))
    ompw_barrier_init(is("global") ? &in_global : &barrier, 1);
  ompw_bulk_load(is("direction") ? numbers : tile, numbers, is("size") ? 60 : 64, &barrier);
  ompw_barrier_arrive_expect(&barrier, is("surplus")      ? 32
                                       : is("unexpected") ? 0
                                       : is("shortfall")  ? 80
                                                          : 64);
  if (is("arrivals"))
    ompw_barrier_arrive(&barrier);
  CHECK_EQ(tile[0], POISON);
  ompw_barrier_wait_phase(&barrier, 0);
  CHECK_EQ(tile[0], 7);

  __pipeline_memcpy_async(tile + 16, numbers, 4);
  __pipeline_commit();
  __pipeline_wait_prior(1);
  CHECK_EQ(tile[16], POISON);
  __pipeline_wait_prior(0);
  CHECK_EQ(tile[16], 7);

  ompw_bulk_store(numbers + 32, tile, 16);
  ompw_bulk_commit();
  tile[0] = 8;
  ompw_bulk_wait_read(0);
  tile[0] = 9;
  CHECK_EQ(numbers[32], 0);
  ompw_bulk_wait(0);
  CHECK_EQ(numbers[32], 8);
}

__global__ void __cluster_dims__(2) pairs() {
  __shared__ int value;
  ompw_cluster_sync();
  *(int *)ompw_cluster_map(&value, is("rank") ? 2 : 1 - blockIdx.x) = 1;
  if (!is("ended"))
    ompw_cluster_sync();
}

int main(int argc, char **argv) {
  cudaMemcpyToSymbol(mode, argv[1], strlen(argv[1]) + 1);
  tiles<<<1, 128>>>();
  copies<<<1, 1>>>();
  pairs<<<test_mode(argc, argv, "grid") ? 3 : 2, 1>>>();
  CHECK_EQ(cudaDeviceSynchronize(), cudaSuccess);
  return test_finish();
}
