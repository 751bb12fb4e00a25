// wmma, cuda::barrier, cuda::pipeline and cuda::memcpy_async, as CUDA programs write them.
// RUN: %cxx %s -o %t && %run %t
#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <mma.h>

#include "test.h"

namespace cg = cooperative_groups;
using namespace nvcuda;

constexpr int THREADS = 128, BATCHES = 5, COUNT = THREADS * BATCHES;

__global__ void fill(int *numbers) {
  numbers[blockIdx.x * THREADS + threadIdx.x] = 3 * (blockIdx.x * THREADS + threadIdx.x);
}

__device__ void check_batch(const int *tile, int batch) {
  CHECK_EQ(tile[threadIdx.x ^ 37], 3 * (batch * THREADS + (threadIdx.x ^ 37)));
}

__global__ void barriers(const int *numbers) {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ __align__(16) int tile[THREADS];
  auto block = cg::this_thread_block();
  if (block.thread_rank() == 0)
    init(&barrier, block.size());
  block.sync();
  for (int batch = 0; batch < BATCHES; batch++, numbers += THREADS) {
    const cuda::aligned_size_t<16> whole(sizeof tile);
    if (batch == 0)
      cuda::memcpy_async(block, tile, numbers, sizeof tile, barrier);
    else if (batch == 1)
      cuda::memcpy_async(block, tile, numbers, whole, barrier);
    else if (batch == 2)
      cuda::memcpy_async(tile + threadIdx.x, numbers + threadIdx.x, sizeof(int), barrier);
    else if (batch == 3)
      cuda::memcpy_async(block, (char *)tile, (const char *)numbers, sizeof tile - 1, barrier);
    else if (threadIdx.x == 0)
      cuda::device::memcpy_async_tx(tile, numbers, whole, barrier);
    barrier.wait(cuda::device::barrier_arrive_tx(barrier, 1,
                                                 batch == 4 && threadIdx.x == 0 ? sizeof tile : 0));
    check_batch(tile, batch);
    barrier.arrive_and_wait();
  }
}

__device__ cuda::barrier<cuda::thread_scope_device> across;
__device__ int letters[2];

__global__ void prepare() { init(&across, 2); }

__global__ void two_blocks() {
  letters[blockIdx.x] = 7 + blockIdx.x;
  across.arrive_and_wait();
  CHECK_EQ(letters[1 - blockIdx.x], 8 - blockIdx.x);
}

__global__ void own_pipeline(const int *numbers) {
  __shared__ int tiles[BATCHES][THREADS];
  auto pipeline = cuda::make_pipeline();
  for (int batch = 0; batch < BATCHES; batch++) {
    pipeline.producer_acquire();
    cuda::memcpy_async(&tiles[batch][threadIdx.x], &numbers[batch * THREADS + threadIdx.x],
                       sizeof(int), pipeline);
    pipeline.producer_commit();
  }
  for (int batch = 0; batch < BATCHES; batch++) {
    if (batch == BATCHES - 2)
      cuda::pipeline_consumer_wait_prior<1>(pipeline);
    else
      pipeline.consumer_wait();
    __syncthreads();
    check_batch(tiles[batch], batch);
    if (batch != BATCHES - 2)
      pipeline.consumer_release();
  }
}

__global__ void shared_pipeline(const int *numbers) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  __shared__ int tiles[2][THREADS];
  auto block = cg::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  for (int batch = 0, fetched = 0; batch < BATCHES; batch++) {
    for (; fetched < BATCHES && fetched < batch + 2; fetched++) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, tiles[fetched % 2], numbers + fetched * THREADS, sizeof *tiles,
                         pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    check_batch(tiles[batch % 2], batch);
    pipeline.consumer_release();
  }
}

__global__ void split_pipeline(const int *numbers) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  __shared__ int tiles[2][THREADS];
  bool produces = threadIdx.x >= THREADS;
  auto pipeline =
      cuda::make_pipeline(cg::this_thread_block(), &state,
                          produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  for (int batch = 0; batch < BATCHES; batch++)
    if (produces) {
      int at = 2 * (threadIdx.x - THREADS);
      pipeline.producer_acquire();
      cuda::memcpy_async(&tiles[batch % 2][at], &numbers[batch * THREADS + at], 2 * sizeof(int),
                         pipeline);
      pipeline.producer_commit();
    } else {
      pipeline.consumer_wait();
      check_batch(tiles[batch % 2], batch);
      pipeline.consumer_release();
    }
}

template <typename T, typename C, typename D, int K, typename Value>
__device__ D product(Value a_value, Value b_value, C c_value, bool saturates = false) {
  wmma::fragment<wmma::matrix_a, 16, 16, K, T, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, K, T, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, K, C> c;
  wmma::fragment<wmma::accumulator, 16, 16, K, D> d;
  wmma::fill_fragment(a, a_value), wmma::fill_fragment(b, b_value), wmma::fill_fragment(c, c_value);
  wmma::mma_sync(d, a, b, c, saturates);
  return d.x[d.num_elements - 1];
}

// The two warps share a wave on CDNA, and one's infinity must stay out of the other's tile.
__global__ void matrices() {
  const bool is_first = threadIdx.x < 32;
  CHECK_EQ((product<half, half, float, 16>(half(is_first ? INFINITY : 3), half(2), half(0.5))),
           is_first ? INFINITY : 96.5);
  CHECK_EQ((product<half, float, half, 16>(half(3), half(2), 4.0f)), 100);
  CHECK_EQ((product<signed char, int, int, 16>(100, 100, INT_MAX - 5, true)), INT_MAX);
  CHECK_EQ((product<signed char, int, int, 16>(-100, 100, INT_MAX - 5, true)), INT_MAX - 160005);
  CHECK_EQ((product<signed char, int, int, 16>(1, 1, INT_MAX)), INT_MIN + 15);
  CHECK_EQ(
      (product<__nv_fp8_e4m3, float, float, 32>(__nv_fp8_e4m3(448), __nv_fp8_e4m3(0x1p-9), 0.0f)),
      28);
  // A product cuts a float short, and the conversion rounds its ties away from zero.
  const float tie = 1 + 0x1p-11f;
  CHECK_EQ((product<wmma::precision::tf32, float, float, 8>(tie, 1.0f, 0.0f)), 8);
  CHECK_EQ(wmma::__float_to_tf32(-tie), -1 - 0x1p-10f);
  CHECK(isnan(wmma::__float_to_tf32(__uint_as_float(0x7f800001))));
}

int main() {
  int *numbers;
  cudaMalloc(&numbers, COUNT * sizeof(int));
  fill<<<BATCHES, THREADS>>>(numbers);
  barriers<<<2, THREADS>>>(numbers);
  prepare<<<1, 1>>>();
  two_blocks<<<2, 1>>>();
  own_pipeline<<<1, THREADS>>>(numbers);
  shared_pipeline<<<1, THREADS>>>(numbers);
  split_pipeline<<<1, THREADS + THREADS / 2>>>(numbers);
  matrices<<<1, 64>>>();
  CHECK_EQ(cudaDeviceSynchronize(), cudaSuccess);
  return test_finish();
}
