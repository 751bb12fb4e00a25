// Stands in for <ompwarp.h> under nvcc, so that one kernel source serves both compilers. It has the
// ompw_ names that the benchmarks use, as CUDA's own intrinsics and CUB's block collectives.
#ifndef BENCH_NVCC_OMPWARP_H
#define BENCH_NVCC_OMPWARP_H

#include <cstdio>
#include <cstdlib>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

inline void require_success(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
  std::exit(EXIT_FAILURE);
}

inline void wait_for_kernels() {
  require_success(cudaGetLastError());
  require_success(cudaStreamSynchronize(nullptr));
}

template <typename... Parameters, typename... Arguments>
void launch_cooperative(void (*kernel)(Parameters...), dim3 grid, dim3 block, size_t shared_bytes,
                        Arguments... arguments) {
  [&](Parameters... converted) {
    void *addresses[] = {&converted..., nullptr};
    require_success(cudaLaunchCooperativeKernel(kernel, grid, block, addresses, shared_bytes));
  }(arguments...);
  wait_for_kernels();
}

template <typename Kernel> unsigned resident_blocks(Kernel kernel, dim3 block, size_t bytes) {
  int each, count;
  require_success(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      &each, kernel, block.x * block.y * block.z, bytes));
  require_success(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0));
  return each * count;
}

#define OMPW_LAUNCH(kernel, grid, block, bytes, ...) \
  (kernel<<<grid, block, bytes>>>(__VA_ARGS__), wait_for_kernels())
#define OMPW_LAUNCH_COOPERATIVE launch_cooperative
#define OMPW_RESIDENT_BLOCKS(kernel, block, bytes, ...) resident_blocks(kernel, block, bytes)

using ompw_mask = unsigned;
using ompw_int4 = int4;
using ompw_float4 = float4;
#define OMPW_FULL_MASK 0xffffffffU
#define OMPW_OP_ADD cuda::std::plus<>()

#define ompw_thread_idx() threadIdx
#define ompw_block_idx() blockIdx
#define ompw_block_dim() blockDim
#define ompw_lanemask_lt cuda::ptx::get_sreg_lanemask_lt
#define ompw_make_int4 make_int4
#define ompw_make_float4 make_float4
#define ompw_popc __popc
#define ompw_popcll __popc
#define ompw_rsqrtf rsqrtf
#define ompw_ldg __ldg
#define ompw_ldcs __ldcs
#define ompw_stcs __stcs
#define ompw_ballot_sync __ballot_sync
#define ompw_warp_broadcast(value, lane) __shfl_sync(OMPW_FULL_MASK, value, lane)

// CUB needs the block's size at compile time. Every kernel that calls these has this one.
constexpr int CUB_BLOCK_THREADS = 256;

template <typename T, typename Op> __device__ T ompw_block_reduce(T value, Op op) {
  using Reduce = cub::BlockReduce<T, CUB_BLOCK_THREADS>;
  __shared__ typename Reduce::TempStorage storage;
  __shared__ T result;
  value = Reduce(storage).Reduce(value, op);
  if (threadIdx.x == 0)
    result = value;
  __syncthreads();
  return result;
}

template <typename T> __device__ T ompw_block_atomic(T *address, T value, cuda::std::plus<>) {
  using Scan = cub::BlockScan<T, CUB_BLOCK_THREADS, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Scan::TempStorage storage;
  auto reserve = [&](T total) { return threadIdx.x == 0 ? atomicAdd(address, total) : T(); };
  Scan(storage).ExclusiveSum(value, value, reserve);
  return value;
}

#endif
