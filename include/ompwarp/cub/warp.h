// cub::WarpReduce and cub::WarpScan, for a number of lanes that is a power of two.
#ifndef OMPWARP_CUB_WARP_H
#define OMPWARP_CUB_WARP_H

#include "operations.h"

namespace cub {

template <typename T, int LANES = 32, int = 0> class WarpReduce {
public:
  struct TempStorage {};
  OMPW_METHOD explicit WarpReduce(TempStorage &) {}

  template <typename Operation> OMPW_METHOD T Reduce(T value, Operation operation, OMPW_SITE) {
    if constexpr (detail::is_tuned<T, Operation>)
      return detail::groups::reduce(detail::own_tile<LANES>(site), value,
                                    detail::for_groups<T>(operation), site);
    else
      return Reduce(value, operation, LANES, site);
  }

  template <typename Operation>
  OMPW_METHOD T Reduce(T value, Operation operation, int count, OMPW_SITE) {
    auto tile = detail::own_tile<LANES>(site);
    unsigned used = count < 1 ? 1 : count < LANES ? count : LANES;
    return detail::from_lane(tile, detail::scan_first(tile, value, operation, used, site), used - 1,
                             site);
  }

  OMPW_METHOD T Sum(T value, OMPW_SITE) { return Reduce(value, cub::Sum(), site); }
  OMPW_METHOD T Sum(T value, int count, OMPW_SITE) {
    return Reduce(value, cub::Sum(), count, site);
  }
  OMPW_METHOD T Min(T value, OMPW_SITE) { return Reduce(value, cub::Min(), site); }
  OMPW_METHOD T Max(T value, OMPW_SITE) { return Reduce(value, cub::Max(), site); }
};

template <typename T, int LANES = 32, int = 0> class WarpScan {
  template <typename Operation>
  using if_operation = std::enable_if_t<std::is_invocable_v<Operation, T, T>>;

public:
  struct TempStorage {};
  OMPW_METHOD explicit WarpScan(TempStorage &) {}

  OMPW_METHOD T Broadcast(T value, unsigned lane, OMPW_SITE) {
    return detail::from_lane(detail::own_tile<LANES>(site), value, lane, site);
  }

  // The first lane's exclusive result is unspecified.
  template <typename Operation>
  OMPW_METHOD void Scan(T value, T &inclusive, T &exclusive, Operation operation, OMPW_SITE) {
    auto tile = detail::own_tile<LANES>(site);
    inclusive = detail::scan_lanes(tile, value, operation, site);
    exclusive = detail::from_below(tile, inclusive, 1, site);
  }

  template <typename Operation>
  OMPW_METHOD void Scan(T value, T &inclusive, T &exclusive, T first, Operation operation,
                        OMPW_SITE) {
    bool is_first = detail::own_tile<LANES>(site).thread_rank() == 0;
    Scan(is_first ? operation(first, value) : value, inclusive, exclusive, operation, site);
    exclusive = is_first ? first : exclusive;
  }

  template <typename Operation>
  OMPW_METHOD void InclusiveScan(T value, T &result, Operation operation, OMPW_SITE) {
    result = detail::scan_lanes(detail::own_tile<LANES>(site), value, operation, site);
  }

  template <typename Operation>
  OMPW_METHOD void InclusiveScan(T value, T &result, Operation operation, T &total, OMPW_SITE) {
    InclusiveScan(value, result, operation, site);
    total = Broadcast(result, LANES - 1, site);
  }

  template <typename Operation>
  OMPW_METHOD void ExclusiveScan(T value, T &result, Operation operation, OMPW_SITE) {
    Scan(value, value, result, operation, site);
  }

  template <typename Operation, typename = if_operation<Operation>>
  OMPW_METHOD void ExclusiveScan(T value, T &result, Operation operation, T &total, OMPW_SITE) {
    Scan(value, value, result, operation, site);
    total = Broadcast(value, LANES - 1, site);
  }

  template <typename Operation, typename = if_operation<Operation>>
  OMPW_METHOD void ExclusiveScan(T value, T &result, T first, Operation operation, OMPW_SITE) {
    Scan(value, value, result, first, operation, site);
  }

  template <typename Operation>
  OMPW_METHOD void ExclusiveScan(T value, T &result, T first, Operation operation, T &total,
                                 OMPW_SITE) {
    ExclusiveScan(value, result, operation, total, site);
    result = detail::own_tile<LANES>(site).thread_rank() == 0 ? first : operation(first, result);
  }

  OMPW_METHOD void InclusiveSum(T value, T &result, OMPW_SITE) {
    InclusiveScan(value, result, Sum(), site);
  }
  OMPW_METHOD void InclusiveSum(T value, T &result, T &total, OMPW_SITE) {
    InclusiveScan(value, result, Sum(), total, site);
  }
  OMPW_METHOD void ExclusiveSum(T value, T &result, OMPW_SITE) {
    ExclusiveScan(value, result, T{}, Sum(), site);
  }
  OMPW_METHOD void ExclusiveSum(T value, T &result, T &total, OMPW_SITE) {
    ExclusiveScan(value, result, T{}, Sum(), total, site);
  }
};

} // namespace cub

#endif
