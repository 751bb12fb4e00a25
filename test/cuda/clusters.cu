// Clusters: their ranks, their barrier, each other's shared memory, and copies to several blocks.
// REQUIRES: cpu || sm_90
// UNSUPPORTED: llvm19
// RUN: %cxx -fopenmp %s -o %t && %run %t
#include <cooperative_groups.h>
#include <ompwarp/barrier.h>

#include "test.h"

namespace cg = cooperative_groups;

constexpr int THREADS = 96;

__device__ unsigned number_of(dim3 block) {
  return (block.z * gridDim.y + block.y) * gridDim.x + block.x;
}

__global__ void __cluster_dims__(2, 2, 2) neighbours() {
  __shared__ unsigned numbers[THREADS], visits;
  extern __shared__ unsigned gifts[];
  cg::cluster_group cluster = cg::this_cluster();
  const unsigned rank = cluster.block_rank();
  CHECK_EQ(rank, blockIdx.x % 2 + blockIdx.y % 2 * 2 + blockIdx.z % 2 * 4);
  CHECK(cluster.block_index().y == blockIdx.y % 2 && cluster.dim_blocks().z == 2);
  CHECK(cluster.num_blocks() == 8 && cluster.size() == 8 * THREADS);
  CHECK_EQ(cluster.thread_rank(), rank * THREADS + threadIdx.x);
  numbers[threadIdx.x] = number_of(blockIdx) * 1000 + threadIdx.x;
  if (threadIdx.x == 0)
    visits = 0;
  cluster.sync();
  CHECK_EQ(cluster.map_shared_rank(numbers, rank ^ 6)[threadIdx.x],
           number_of(dim3(blockIdx.x, blockIdx.y ^ 1, blockIdx.z ^ 1)) * 1000 + threadIdx.x);
  cluster.map_shared_rank(gifts, (rank + 1) % 8)[threadIdx.x] = rank + threadIdx.x;
  atomicAdd(cluster.map_shared_rank(&visits, threadIdx.x % 8), 1);
  auto token = cluster.barrier_arrive();
  cluster.barrier_wait(std::move(token));
  CHECK_EQ(gifts[threadIdx.x ^ 1], (rank + 7) % 8 + (threadIdx.x ^ 1));
  CHECK_EQ(visits, THREADS);
  // Threads that have ended do not count.
  if (threadIdx.x < 32)
    cluster.sync();
}

// Each block brings a quarter of a row to all four, twice into the same place.
template <int BLOCKS> __global__ void __cluster_dims__(BLOCKS) multicast(const int *numbers) {
  __shared__ ompw_barrier full, empty;
  __shared__ __align__(16) int row[THREADS];
  constexpr int PART = THREADS / BLOCKS;
  const unsigned start = ompw_cluster_block_rank() * PART;
  if (threadIdx.x == 0)
    ompw_barrier_init(&full, 1), ompw_barrier_init(&empty, BLOCKS);
  ompw_group_sync(ompw_this_cluster());
  for (int round = 0; round < 2; round++) {
    if (threadIdx.x == 0) {
      ompw_barrier_wait_phase(&empty, round - 1);
      ompw_barrier_arrive_expect(&full, sizeof row);
      ompw_bulk_multicast(row + start, numbers + round * THREADS + start, PART * sizeof(int), &full,
                          (1 << BLOCKS) - 1);
    }
    ompw_barrier_wait_phase(&full, round);
    CHECK_EQ(row[threadIdx.x], round * THREADS + threadIdx.x);
    __syncthreads();
    if (threadIdx.x < BLOCKS)
      ompw_barrier_arrive_in(&empty, threadIdx.x);
  }
  ompw_cluster_sync();
}

__global__ void alone(int *numbers) {
  CHECK(ompw_cluster_blocks() == 1 && ompw_cluster_block_rank() == 0);
  numbers[blockIdx.x * THREADS + threadIdx.x] = blockIdx.x * THREADS + threadIdx.x;
  ompw_cluster_sync();
  CHECK_EQ(numbers[blockIdx.x * THREADS], blockIdx.x * THREADS);
}

int main() {
  int *numbers;
  cudaMalloc(&numbers, 2 * THREADS * sizeof(int));
  alone<<<2, THREADS>>>(numbers);
  neighbours<<<dim3(4, 4, 2), THREADS, THREADS * sizeof(unsigned)>>>();
  multicast<4><<<8, THREADS>>>(numbers);
  CHECK_EQ(cudaDeviceSynchronize(), cudaSuccess);

#pragma omp target teams num_teams(6) thread_limit(64)
#pragma omp parallel
  {
    OMPW_CLUSTER_DIMS(3, 1, 1);
    __shared__ int team;
    if (omp_get_thread_num() == 0)
      team = omp_get_team_num();
    ompw_cluster_sync();
    CHECK_EQ(*(int *)ompw_cluster_map(&team, 2), omp_get_team_num() / 3 * 3 + 2);
    ompw_cluster_sync();
  }
  return test_finish();
}
