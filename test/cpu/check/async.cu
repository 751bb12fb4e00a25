// --check on split barriers, bulk copies, clusters and matrices, each with a fault and without it.
// UNSUPPORTED: llvm19
// RUN: %cxx --check %s -o %t
// RUN: %run %t sound
// RUN: %run OMPWARP_SEED=3 %t sound
// RUN: %judge %t broken
// clang-format off: the comments are tied to their lines
#include <initializer_list>
#include <mma.h>
#include <ompwarp/barrier.h>

enum { THREADS = 128, BYTES = THREADS * sizeof(int) };
#define KERNEL(name) __global__ void name([[maybe_unused]] int *data, [[maybe_unused]] int *out, bool sound)

__device__ void start(ompw_barrier *barrier, unsigned count) {
  if (threadIdx.x == 0)
    ompw_barrier_init(barrier, count);
  __syncthreads();
}

KERNEL(unsynced_start) {
  __shared__ ompw_barrier barrier;
  if (threadIdx.x == 0)
    ompw_barrier_init(&barrier, THREADS); // at: init
  if (sound)
    __syncthreads();
  ompw_barrier_arrive(&barrier); // finds: race: this read .* 'barrier' .* the write at @init
}

KERNEL(write_after_arrival) {
  __shared__ ompw_barrier barrier;
  __shared__ int tile[THREADS];
  start(&barrier, THREADS);
  tile[threadIdx.x] = 1;
  ompw_barrier_token token = ompw_barrier_arrive(&barrier);
  if (!sound)
    tile[threadIdx.x] = 2; // either: race .* @early
  ompw_barrier_wait(&barrier, token);
  out[threadIdx.x] = tile[threadIdx.x ^ 64]; // at: early
}

// Only the first warp waits, and it has done so before the others run.
KERNEL(unawaited_load) {
  __shared__ ompw_barrier barrier;
  __shared__ int tile[THREADS];
  start(&barrier, 1);
  if (threadIdx.x == 0) {
    ompw_barrier_arrive_expect(&barrier, BYTES);
    ompw_bulk_load(tile, data, BYTES, &barrier); // at: load
  }
  if (sound || threadIdx.x < 32)
    ompw_barrier_wait_phase(&barrier, 0);
  // finds: race: this read .* the asynchronous write at @load by block \(0,0,0\). Wait for that one first: on its barrier
  out[threadIdx.x] = tile[threadIdx.x];
}

KERNEL(early_load) {
  __shared__ ompw_barrier barrier;
  __shared__ int tile[THREADS];
  tile[threadIdx.x] = 1;
  start(&barrier, 1);
  out[threadIdx.x] = tile[threadIdx.x]; // at: reading
  if (sound)
    __syncthreads();
  if (threadIdx.x == THREADS - 1) {
    ompw_barrier_arrive_expect(&barrier, BYTES);
    // finds: race: this asynchronous write .* the read at @reading .* Start this one only after a barrier
    ompw_bulk_load(tile, data, BYTES, &barrier);
    ompw_barrier_wait_phase(&barrier, 0);
  }
}

KERNEL(stores) {
  __shared__ int tile[THREADS];
  tile[threadIdx.x] = 1; // at: unfenced
  if (sound)
    ompw_bulk_fence();
  __syncthreads();
  if (threadIdx.x > 0)
    return;
  // finds: missing proxy fence: .* may not see the write at @unfenced. Call ompw_bulk_fence
  ompw_bulk_store(out, tile, BYTES); // at: store
  ompw_bulk_commit();
  sound ? ompw_bulk_wait(0) : ompw_bulk_wait_read(0);
  data[0] = out[5]; // finds: race: this read .* the asynchronous write at @store
}

KERNEL(store_outside) {
  __shared__ int tile[THREADS];
  tile[threadIdx.x] = 1;
  ompw_bulk_fence();
  __syncthreads();
  if (threadIdx.x == 0)
    ompw_bulk_store(out + (sound ? 0 : THREADS + 4), tile, BYTES); // finds: out of bounds: this asynchronous write of 16 bytes at byte 1024
  ompw_bulk_commit();
  ompw_bulk_wait(0);
}

// A warp overwrites B while the others may still read it.
KERNEL(busy_tile) {
  __shared__ __align__(256) half tiles[2][64][16];
  for (int i = threadIdx.x; i < 2 * 64 * 16; i += THREADS)
    (&tiles[0][0][0])[i] = 1;
  ompw_bulk_fence();
  __syncthreads();
  ompw_warpgroup_64x64_f32 sums;
  ompw_warpgroup_begin(&sums);
  ompw_warpgroup_mma(&sums, ompw_tile(tiles[0][0], OMPW_SWIZZLE_32), ompw_tile(tiles[1][0], OMPW_SWIZZLE_32), false); // at: product
  ompw_warpgroup_commit();
  ompw_warpgroup_wait(&sums, 0);
  if (sound)
    __syncthreads();
  if (threadIdx.x == 0)
    tiles[1][63][0] = 0; // either: race .* @product
  out[threadIdx.x] = (int)sums.x[0];
}

KERNEL(tile_outside) {
  nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, int> sums;
  load_matrix_sync(sums, data + (sound ? 0 : 4), 16, nvcuda::wmma::mem_row_major); // finds: out of bounds: this read
  out[threadIdx.x] = sums.x[0];
}

KERNEL(__cluster_dims__(2) remote_race) {
  __shared__ int tile[THREADS];
  tile[threadIdx.x] = 0;
  ompw_cluster_sync();
  ((int *)ompw_cluster_map(tile, 1 - blockIdx.x))[threadIdx.x] = 1; // at: remote
  if (sound)
    ompw_cluster_sync();
  else
    __syncthreads();
  out[blockIdx.x * THREADS + threadIdx.x] = tile[threadIdx.x]; // either: race .* @remote
  ompw_cluster_sync();
}

KERNEL(__cluster_dims__(2) remote_end) {
  __shared__ int value;
  if (threadIdx.x == 0)
    value = 1;
  ompw_cluster_sync();
  // finds: use after free: this read .* 'value' of another block .* after that block has ended. Sync the cluster
  out[blockIdx.x * THREADS + threadIdx.x] = *(int *)ompw_cluster_map(&value, 1 - blockIdx.x);
  if (sound)
    ompw_cluster_sync();
}

// A flag in one block's memory orders what both blocks do there.
KERNEL(__cluster_dims__(2) remote_flag) {
  __shared__ int value, flag;
  if (threadIdx.x == 0)
    flag = value = 0;
  ompw_cluster_sync();
  if (threadIdx.x == 0 && blockIdx.x == 1) {
    *(int *)ompw_cluster_map(&value, 0) = 5; // at: sent
    ompw_atomic_store((int *)ompw_cluster_map(&flag, 0), 1, sound ? OMPW_RELEASE : OMPW_RELAXED, OMPW_SCOPE_DEVICE);
  } else if (threadIdx.x == 0) {
    while (!ompw_atomic_load(&flag, OMPW_ACQUIRE, OMPW_SCOPE_DEVICE))
      ;
    out[0] = value; // finds: race: this read .* the write at @sent by block \(1,0,0\)
  }
  ompw_cluster_sync();
}

int main(int, char **argv) {
  const bool sound = strcmp(argv[1], "sound") == 0;
  int *data, *out;
  cudaMalloc(&data, 2 * BYTES);
  cudaMalloc(&out, 2 * BYTES);
  cudaMemset(data, 0, 2 * BYTES);
  for (auto kernel : {unsynced_start, write_after_arrival, unawaited_load, early_load, stores, store_outside, busy_tile, tile_outside})
    kernel<<<1, THREADS>>>(data, out, sound);
  for (auto kernel : {remote_race, remote_end, remote_flag})
    kernel<<<2, THREADS>>>(data, out, sound);
  return cudaDeviceSynchronize() != cudaSuccess ? 2 : 0;
}
