// Each job in ompwarp.
#ifndef BENCH_COLLECTIVES_OMPWARP_COLLECTIVES_H
#define BENCH_COLLECTIVES_OMPWARP_COLLECTIVES_H

#include "job.h"

namespace bench::collectives {

template <typename J, typename T = typename J::Type> struct Ompwarp {
  __forceinline__ T operator()(T value, T *counter) const {
    constexpr ompw_op op = (ompw_op)J::op;
    static_assert((ompw_op)XOR == OMPW_OP_XOR, "the operations are listed in ompwarp's order");
    constexpr bool warp = J::scope == WARP;
    if constexpr (J::kind == REDUCE)
      return warp ? ompw_warp_reduce(value, op) : ompw_block_reduce(value, op);
    else if constexpr (J::kind == INCLUSIVE)
      return warp ? ompw_warp_inclusive_scan(value, op) : ompw_block_inclusive_scan(value, op);
    else if constexpr (J::kind == EXCLUSIVE)
      return warp ? ompw_warp_exclusive_scan(value, op) : ompw_block_exclusive_scan(value, op);
    else if constexpr (J::kind == BROADCAST)
      return warp ? ompw_warp_broadcast(value, BROADCAST_RANK)
                  : ompw_block_broadcast(value, BROADCAST_RANK);
    else
      return warp ? ompw_warp_atomic(counter, value, op) : ompw_block_atomic(counter, value, op);
  }
};

template <typename J, typename Visit> void for_each_contestant(Visit visit) {
  visit(compiler, (Ompwarp<J> *)nullptr);
}

} // namespace bench::collectives

#endif
