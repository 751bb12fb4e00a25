// Atomics that a warp or a block combines into one. Each thread gets the old value that its own
// atomic would have returned, had the threads gone in the order of their ranks.
#ifndef OMPWARP_AGGREGATE_H
#define OMPWARP_AGGREGATE_H

#include "block.h"
#include "vote.h"

// One relaxed atomic at device scope, on encoded values.
OMPW_INLINE ompw_u64 ompw_fold_atomic(ompw_fold fold, volatile void *address, ompw_u64 bits,
                                      ompw_site site) {
#define OMPW_ON(name, type, word)                                      \
  ((ompw_u64) __builtin_bit_cast(                                      \
      ompw_##word, ompw_atomic_##name((volatile ompw_##type *)address, \
                                      __builtin_bit_cast(ompw_##type, (ompw_##word)bits), site)))
#define OMPW_SIZED(name, letter) \
  (ompw_fold_is_wide(fold) ? OMPW_ON(name, letter##64, u64) : OMPW_ON(name, letter##32, u32))
#define OMPW_ORDERED(name)                                                   \
  (fold.keyed                  ? ompw_fold_encode(fold, OMPW_SIZED(name, f)) \
   : ompw_fold_is_signed(fold) ? OMPW_SIZED(name, i)                         \
                               : OMPW_SIZED(name, u))
  bits = ompw_fold_decode(fold, bits);
  switch (fold.op) {
  case OMPW_OP_ADD:
    return ompw_fold_is_real(fold) ? OMPW_SIZED(add, f) : OMPW_SIZED(add, u);
  case OMPW_OP_MIN:
    return OMPW_ORDERED(min);
  case OMPW_OP_MAX:
    return OMPW_ORDERED(max);
  case OMPW_OP_AND:
    return OMPW_SIZED(and, u);
  case OMPW_OP_OR:
    return OMPW_SIZED(or, u);
  default:
    return OMPW_SIZED(xor, u);
  }
#undef OMPW_ORDERED
#undef OMPW_SIZED
#undef OMPW_ON
}

// The active lanes, which may pass different addresses; there is one atomic for each address.
OMPW_INLINE ompw_u64 ompw_aggregate_warp(ompw_fold fold, volatile void *address, ompw_u64 bits,
                                         ompw_site site) {
  ompw_mask peers = ompw_match_any((ompw_u64)(uintptr_t)address, site);
  unsigned last = 63 - __builtin_clzll(peers);
  ompw_scans scans = ompw_scan_lanes(fold, peers, ompw_arch_warp_size(), bits, true, false, site);
  ompw_u64 old = 0;
  if (ompw_arch_lane() == last)
    old = ompw_fold_atomic(fold, address, scans.inclusive, site);
  return ompw_combine(fold, ompw_fold_read(fold, peers, old, last, site), scans.exclusive);
}

// Every thread of the block, with the same address.
OMPW_INLINE ompw_u64 ompw_aggregate_block(ompw_fold fold, volatile void *address, ompw_u64 bits,
                                          ompw_site site) {
  unsigned rank = ompw_arch_thread_rank(), last = ompw_arch_block_threads() - 1;
  if (ompw_arch_checks() && ompw_broadcast_bits((uintptr_t)address, 0, site) != (uintptr_t)address)
    ompw_arch_stop("the threads of a block atomic pass different addresses. Use ompw_warp_atomic.",
                   site);
  ompw_u64 before = ompw_fold_block(OMPW_EXCLUSIVE_SCAN, fold, bits, site), old = 0;
  before = rank == 0 ? ompw_fold_identity(fold) : before;
  if (rank == last)
    old = ompw_fold_atomic(fold, address, ompw_combine(fold, before, bits), site);
  return ompw_combine(fold, ompw_broadcast_bits(old, last, site), before);
}

#define OMPW_DEFINE_AGGREGATE(scope, T, type, word)                                     \
  OMPW_API T ompw_##scope##_atomic(volatile T *address, T value, ompw_op op, OMPW_SITE) \
      OMPW_TYPED_FOLD(T, type, word, ompw_aggregate_##scope(fold, address, bits, site))
OMPW_NUMBER_TYPES(OMPW_DEFINE_AGGREGATE, warp)
OMPW_NUMBER_TYPES(OMPW_DEFINE_AGGREGATE, block)

#endif
