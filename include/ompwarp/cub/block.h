// cub::BlockReduce and cub::BlockScan. The choice of algorithm makes no difference.
#ifndef OMPWARP_CUB_BLOCK_H
#define OMPWARP_CUB_BLOCK_H

#include "operations.h"

namespace cub {

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS,
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

namespace detail {

template <typename T, int THREADS> struct warp_totals {
  slots<T, (THREADS + 31) / 32> totals;
  slots<T, 1> prefix;
};

// Each warp of 32 scans its values, and leaves their total in shared memory.
template <typename T, int THREADS> class block_base : public with_storage<warp_totals<T, THREADS>> {
public:
  using block_base::with_storage::with_storage;

protected:
  using block_base::with_storage::storage;
  static constexpr unsigned LANES = 32, WARPS = (THREADS + LANES - 1) / LANES;

  // Returns the inclusive scan within the caller's warp, of the block's first `count` threads.
  template <typename Operation>
  OMPW_METHOD T scan_warps(T value, Operation operation, unsigned count, ompw_site site) {
    unsigned rank = ompw_thread_rank(), first = rank / LANES * LANES;
    auto tile = own_tile<LANES>(site);
    if (__builtin_constant_p(count) && count % LANES == 0 && count == THREADS)
      value = scan_lanes(tile, value, operation, site);
    else
      value = scan_first(tile, value, operation, count > first ? count - first : 0, site);
    if (rank < count && (rank % LANES == LANES - 1 || rank == count - 1))
      storage.totals[rank / LANES] = value;
    ompw_syncthreads(site);
    return value;
  }

  // The operation over the totals of the first `warps`, which are at least one.
  template <typename Operation> OMPW_METHOD T fold_warps(Operation operation, unsigned warps) {
    T total = storage.totals[0];
#pragma unroll
    for (unsigned warp = 1; warp < WARPS; warp++)
      if (warp < warps)
        total = operation(total, storage.totals[warp]);
    return total;
  }
};

} // namespace detail

template <typename T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1,
          int Z = 1, int = 0>
class BlockReduce : public detail::block_base<T, X * Y * Z> {
  using base = detail::block_base<T, X * Y * Z>;

public:
  using base::base;

  template <typename Operation>
  OMPW_METHOD T Reduce(T value, Operation operation, int count, OMPW_SITE) {
    unsigned used = count < 1 ? 1 : count < X * Y * Z ? count : X * Y * Z;
    this->scan_warps(value, operation, used, site);
    return this->fold_warps(operation, (used + base::LANES - 1) / base::LANES);
  }

  template <typename Operation> OMPW_METHOD T Reduce(T value, Operation operation, OMPW_SITE) {
    if constexpr (detail::is_tuned<T, Operation> && X * Y * Z % base::LANES == 0) {
      value = detail::groups::reduce(detail::own_tile<base::LANES>(site), value,
                                     detail::for_groups<T>(operation), site);
      if (ompw_thread_rank() % base::LANES == 0)
        this->storage.totals[ompw_thread_rank() / base::LANES] = value;
      ompw_syncthreads(site);
      // As in CUB, only thread 0 gets the block's result.
      return ompw_thread_rank() == 0 ? this->fold_warps(operation, base::WARPS) : value;
    } else {
      return Reduce(value, operation, X * Y * Z, site);
    }
  }

  template <int COUNT, typename Operation>
  OMPW_METHOD T Reduce(T (&items)[COUNT], Operation operation, OMPW_SITE) {
    return Reduce(detail::fold_items(items, operation), operation, site);
  }

  OMPW_METHOD T Sum(T value, OMPW_SITE) { return Reduce(value, cub::Sum(), site); }
  OMPW_METHOD T Sum(T value, int count, OMPW_SITE) {
    return Reduce(value, cub::Sum(), count, site);
  }
  template <int COUNT> OMPW_METHOD T Sum(T (&items)[COUNT], OMPW_SITE) {
    return Reduce(items, cub::Sum(), site);
  }
};

template <typename T, int X, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1, int = 0>
class BlockScan : public detail::block_base<T, X * Y * Z> {
  using base = detail::block_base<T, X * Y * Z>;

  // What may stand before the first thread's items: nothing, a value, or what the first warp's call
  // of a function makes of the block's total.
  struct no_prefix {};
  template <typename Prefix> static constexpr bool is_callback = std::is_invocable_v<Prefix &, T>;
  template <typename Operation>
  using if_operation = std::enable_if_t<std::is_invocable_v<Operation, T, T>>;

  // An exclusive scan without a prefix leaves the first result unspecified.
  template <bool INCLUSIVE, int COUNT, typename Operation, typename Prefix>
  OMPW_METHOD void scan(T (&items)[COUNT], T (&results)[COUNT], Operation operation,
                        Prefix &&prefix, T *total, ompw_site site) {
    unsigned rank = ompw_thread_rank(), warp = rank / base::LANES;
    T before = this->scan_warps(detail::fold_items(items, operation), operation, X * Y * Z, site);
    before = detail::from_below(detail::own_tile<base::LANES>(site), before, 1, site);
    if (warp > 0) {
      T warps = this->fold_warps(operation, warp);
      before = rank % base::LANES ? operation(warps, before) : warps;
    }
    if (total)
      *total = this->fold_warps(operation, base::WARPS);

    constexpr bool has_prefix = !std::is_same_v<Prefix, no_prefix>;
    if constexpr (is_callback<Prefix>) {
      if (warp == 0)
        if (T first = prefix(this->fold_warps(operation, base::WARPS)); rank == 0)
          this->storage.prefix[0] = first;
      ompw_syncthreads(site);
      before = rank ? operation(this->storage.prefix[0], before) : this->storage.prefix[0];
    } else if constexpr (has_prefix) {
      before = rank ? operation(prefix, before) : prefix;
    }
    for (int i = 0; i < COUNT; i++) {
      T with = has_prefix || rank || i ? operation(before, items[i]) : items[i];
      results[i] = INCLUSIVE ? with : before;
      before = with;
    }
  }

  template <bool INCLUSIVE, typename Operation, typename Prefix>
  OMPW_METHOD void scan(T value, T &result, Operation operation, Prefix &&prefix, T *total,
                        ompw_site site) {
    T items[] = {value};
    scan<INCLUSIVE>(items, items, operation, static_cast<Prefix &&>(prefix), total, site);
    result = items[0];
  }

  // `last` is the place for the block's total, or a callback.
  template <bool INCLUSIVE, typename In, typename Out, typename Operation, typename Prefix,
            typename Last>
  OMPW_METHOD void scan_with(In &in, Out &out, Operation operation, Prefix prefix, Last &last,
                             ompw_site site) {
    if constexpr (is_callback<Last>)
      scan<INCLUSIVE>(in, out, operation, last, nullptr, site);
    else
      scan<INCLUSIVE>(in, out, operation, static_cast<Prefix &&>(prefix), &last, site);
  }

public:
  using base::base;

  // `in` and `out` are single values, or arrays of each thread's consecutive items.
#define OMPW_SCAN_METHOD(...) template <typename In, typename Out, ##__VA_ARGS__> OMPW_METHOD void
  OMPW_SCAN_METHOD() InclusiveSum(In &&in, Out &out, OMPW_SITE) {
    scan<true>(in, out, Sum(), no_prefix(), nullptr, site);
  }
  OMPW_SCAN_METHOD(typename Last) InclusiveSum(In &&in, Out &out, Last &last, OMPW_SITE) {
    scan_with<true>(in, out, Sum(), no_prefix(), last, site);
  }
  OMPW_SCAN_METHOD() ExclusiveSum(In &&in, Out &out, OMPW_SITE) {
    scan<false>(in, out, Sum(), T{}, nullptr, site);
  }
  OMPW_SCAN_METHOD(typename Last) ExclusiveSum(In &&in, Out &out, Last &last, OMPW_SITE) {
    scan_with<false>(in, out, Sum(), T{}, last, site);
  }
  OMPW_SCAN_METHOD(typename Operation)
  InclusiveScan(In &&in, Out &out, Operation operation, OMPW_SITE) {
    scan<true>(in, out, operation, no_prefix(), nullptr, site);
  }
  OMPW_SCAN_METHOD(typename Operation, typename Last)
  InclusiveScan(In &&in, Out &out, Operation operation, Last &last, OMPW_SITE) {
    scan_with<true>(in, out, operation, no_prefix(), last, site);
  }
  OMPW_SCAN_METHOD(typename Operation, typename = if_operation<Operation>)
  ExclusiveScan(In &&in, Out &out, T first, Operation operation, OMPW_SITE) {
    scan<false>(in, out, operation, first, nullptr, site);
  }
  OMPW_SCAN_METHOD(typename Operation)
  ExclusiveScan(In &&in, Out &out, T first, Operation operation, T &total, OMPW_SITE) {
    scan<false>(in, out, operation, first, &total, site);
  }
  OMPW_SCAN_METHOD(typename Operation, typename Last, typename = if_operation<Operation>)
  ExclusiveScan(In &&in, Out &out, Operation operation, Last &last, OMPW_SITE) {
    scan_with<false>(in, out, operation, no_prefix(), last, site);
  }
#undef OMPW_SCAN_METHOD
};

} // namespace cub

#endif
