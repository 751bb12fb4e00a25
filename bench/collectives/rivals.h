// Each job in CUB and in cooperative groups. Every thread gets a result, and a call may follow the
// last at once, so CUB has the barrier that its manual asks for before storage is used again.
#ifndef BENCH_COLLECTIVES_RIVALS_H
#define BENCH_COLLECTIVES_RIVALS_H

#include "job.h"

#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include <cuda/atomic>

namespace bench::collectives {
namespace cg = cooperative_groups;

// The libraries choose redux.sync and other special cases by the type of the operator.
template <typename J, typename... Operators>
using Named = std::conditional_t<J::is_real && J::op != ADD, J,
                                 std::tuple_element_t<J::op, std::tuple<Operators...>>>;
template <typename J>
using CubOp = Named<J, cuda::std::plus<>, cuda::minimum<>, cuda::maximum<>, cuda::std::bit_and<>,
                    cuda::std::bit_or<>, cuda::std::bit_xor<>>;
template <typename J, typename T = typename J::Type>
using GroupOp = Named<J, cg::plus<T>, cg::less<T>, cg::greater<T>, cg::bit_and<T>, cg::bit_or<T>,
                      cg::bit_xor<T>>;

template <typename J, typename Scan, typename T> __device__ T cub_scan(Scan &&scan, T value) {
  if constexpr (J::kind == INCLUSIVE)
    scan.InclusiveScan(value, value, CubOp<J>());
  else if constexpr (J::op == ADD)
    scan.ExclusiveSum(value, value);
  else
    scan.ExclusiveScan(value, value, T(J::identity), CubOp<J>());
  return value;
}

template <typename J, typename T = typename J::Type> struct CubWarp {
  __device__ T operator()(T value, T *) const {
    __shared__ typename cub::WarpReduce<T>::TempStorage for_reduce[THREADS / 32];
    __shared__ typename cub::WarpScan<T>::TempStorage for_scan[THREADS / 32];
    cub::WarpScan<T> scan(for_scan[threadIdx.x / 32]);
    if constexpr (J::kind == REDUCE)
      return scan.Broadcast(
          cub::WarpReduce<T>(for_reduce[threadIdx.x / 32]).Reduce(value, CubOp<J>()), 0);
    else if constexpr (J::kind == BROADCAST)
      return scan.Broadcast(value, BROADCAST_RANK);
    else
      return cub_scan<J>(scan, value);
  }
};

template <typename J, cub::BlockReduceAlgorithm algorithm, typename T = typename J::Type>
struct CubBlockReduce {
  __device__ T operator()(T value, T *) const {
    using Reduce = cub::BlockReduce<T, THREADS, algorithm>;
    __shared__ typename Reduce::TempStorage storage;
    __shared__ T result;
    value = Reduce(storage).Reduce(value, CubOp<J>());
    if (threadIdx.x == 0)
      result = value;
    __syncthreads();
    return result;
  }
};

template <typename J, cub::BlockScanAlgorithm algorithm, typename T = typename J::Type>
struct CubBlockScan {
  __device__ T operator()(T value, T *counter) const {
    using Scan = cub::BlockScan<T, THREADS, algorithm>;
    __shared__ typename Scan::TempStorage storage;
    if constexpr (J::kind == ATOMIC) {
      cuda::atomic_ref<T, cuda::thread_scope_device> atomic(*counter);
      auto reserve = [&](T total) {
        return threadIdx.x == 0 ? atomic.fetch_add(total, cuda::memory_order_relaxed) : T();
      };
      Scan(storage).ExclusiveSum(value, value, reserve);
    } else {
      value = cub_scan<J>(Scan(storage), value);
    }
    __syncthreads();
    return value;
  }
};

// CUB has no block broadcast. This is what its users write.
template <typename J, typename T = typename J::Type> struct SharedBroadcast {
  __device__ T operator()(T value, T *) const {
    __shared__ T slot;
    if (threadIdx.x == BROADCAST_RANK)
      slot = value;
    __syncthreads();
    value = slot;
    __syncthreads();
    return value;
  }
};

template <typename J, typename T = typename J::Type> struct Groups {
  cg::thread_block_tile<J::size, cg::thread_block> tile;

  __device__ static cg::thread_block block() {
    __shared__ cg::block_tile_memory<THREADS> memory;
    return cg::this_thread_block(memory);
  }
  __device__ Groups() : tile(cg::tiled_partition<J::size>(block())) {}

  __device__ T operator()(T value, T *counter) const {
    if constexpr (J::kind == REDUCE) {
      return cg::reduce(tile, value, GroupOp<J>());
    } else if constexpr (J::kind == INCLUSIVE) {
      return cg::inclusive_scan(tile, value, GroupOp<J>());
    } else if constexpr (J::kind == EXCLUSIVE) {
      value = cg::exclusive_scan(tile, value, GroupOp<J>());
      return J::identity != 0 && tile.thread_rank() == 0 ? T(J::identity) : value;
    } else if constexpr (J::kind == BROADCAST) {
      return tile.shfl(value, BROADCAST_RANK);
    } else {
      cuda::atomic_ref<T, cuda::thread_scope_device> atomic(*counter);
      // Like ompw_warp_atomic, this takes any active lanes, with any addresses.
      if constexpr (J::scope == WARP)
        return cg::exclusive_scan_update(cg::labeled_partition(cg::coalesced_threads(), counter),
                                         atomic, value);
      else
        return cg::exclusive_scan_update(tile, atomic, value);
    }
  }
};

// Calls visit(variant, (Collective *)nullptr) for each way to do the job.
template <typename J, typename Visit> void for_each_contestant(Visit visit) {
  visit("groups", (Groups<J> *)nullptr);
  if constexpr (J::scope == WARP) {
    if constexpr (J::kind != ATOMIC)
      visit("cub", (CubWarp<J> *)nullptr);
  } else if constexpr (J::kind == BROADCAST) {
    visit("cub-by-hand", (SharedBroadcast<J> *)nullptr);
  } else if constexpr (J::kind == REDUCE) {
    visit("cub-warps", (CubBlockReduce<J, cub::BLOCK_REDUCE_WARP_REDUCTIONS> *)nullptr);
    visit("cub-raking", (CubBlockReduce<J, cub::BLOCK_REDUCE_RAKING> *)nullptr);
    visit("cub-commutative",
          (CubBlockReduce<J, cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY> *)nullptr);
  } else {
    visit("cub-warps", (CubBlockScan<J, cub::BLOCK_SCAN_WARP_SCANS> *)nullptr);
    visit("cub-raking", (CubBlockScan<J, cub::BLOCK_SCAN_RAKING> *)nullptr);
    visit("cub-memoize", (CubBlockScan<J, cub::BLOCK_SCAN_RAKING_MEMOIZE> *)nullptr);
  }
}

} // namespace bench::collectives

#endif
