// Reductions, scans and broadcasts over a block of any size. Every thread of the block makes the
// call, and every one gets a result. Calls may follow each other without a barrier between them.
#ifndef OMPWARP_BLOCK_H
#define OMPWARP_BLOCK_H

#include "index.h"
#include "reduce.h"
#include "shared.h"

enum { OMPW_MAX_WARPS = 32 };

// A barrier that no thread may have left: a warp that had would leave its slot stale.
OMPW_INLINE void ompw_whole_block_barrier(ompw_site site) {
  if (!ompw_arch_checks())
    ompw_arch_barrier(site);
  else if (ompw_arch_barrier_count(true, site) != ompw_arch_block_threads())
    ompw_arch_stop("some threads of the block have ended before this block collective. Let them "
                   "take part, with a value that changes nothing.",
                   site);
}

OMPW_INLINE unsigned ompw_block_warps(ompw_site site) {
  unsigned warps = (ompw_arch_block_threads() + ompw_arch_warp_size() - 1) / ompw_arch_warp_size();
  if (ompw_arch_target() == OMPW_TARGET_HOST && warps > 1)
    ompw_arch_stop("a block collective needs other lanes. " OMPW_HOST_CURE, site);
  return warps;
}

// Slots of the fold's width.
OMPW_INLINE void ompw_slot_store(ompw_fold fold, void *slots, unsigned index, ompw_u64 bits) {
  if (ompw_fold_is_wide(fold))
    ((ompw_any8 *)slots)[index] = bits;
  else
    ((ompw_any4 *)slots)[index] = (unsigned)bits;
}
OMPW_INLINE ompw_u64 ompw_slot_load(ompw_fold fold, const void *slots, unsigned index) {
  return ompw_fold_is_wide(fold) ? ((const ompw_any8 *)slots)[index]
                                 : ((const ompw_any4 *)slots)[index];
}

// Each warp leaves its total in `totals`, and the first warp turns those into `results`. Each array
// is written between the barriers that the other is read between, so calls need none of their own.
OMPW_INLINE ompw_u64 ompw_fold_block(ompw_collective what, ompw_fold fold, ompw_u64 bits,
                                     ompw_site site) {
  OMPW_SHARED_STORAGE(ompw_u64, totals, [OMPW_MAX_WARPS])
  OMPW_SHARED_STORAGE(ompw_u64, results, [OMPW_MAX_WARPS])
  unsigned rank = ompw_arch_thread_rank(), lane = ompw_arch_lane(), warp = ompw_warp_id();
  unsigned width = ompw_arch_warp_size(), warps = ompw_block_warps(site);
  if (ompw_arch_target() == OMPW_TARGET_HOST)
    return ompw_fold_warp(what, fold, bits, site);

  ompw_mask mask = ompw_arch_team_lanes(OMPW_FULL_MASK, site);
  bool exclusive = what == OMPW_EXCLUSIVE_SCAN;
  if (what == OMPW_REDUCE) {
    bits = ompw_arch_reduce(fold, mask, width, bits, site);
    if (lane == 0)
      ompw_slot_store(fold, totals, warp, bits);
  } else {
    ompw_scans scans = ompw_scan_lanes(fold, mask, width, bits, exclusive, false, site);
    if (lane == width - 1)
      ompw_slot_store(fold, totals, warp, scans.inclusive);
    bits = exclusive ? scans.exclusive : scans.inclusive;
  }
  ompw_whole_block_barrier(site);

  if (warp == 0) {
    // A scan does not need the total of the last warp, whose last lane may not exist.
    unsigned shift = what != OMPW_REDUCE;
    ompw_u64 total = lane >= shift && lane < warps ? ompw_slot_load(fold, totals, lane - shift)
                                                   : ompw_fold_identity(fold);
    total = what == OMPW_REDUCE
                ? ompw_arch_reduce(fold, mask, width, total, site)
                : ompw_scan_lanes(fold, mask, width, total, false, false, site).inclusive;
    if (lane < warps)
      ompw_slot_store(fold, results, lane, total);
  }
  ompw_arch_barrier(site);

  ompw_u64 result = ompw_slot_load(fold, results, warp);
  if (what == OMPW_REDUCE)
    return result;
  return ompw_fold_start(fold, ompw_combine(fold, result, bits), exclusive && rank == 0);
}

OMPW_NUMBER_TYPES(OMPW_DEFINE_COLLECTIVES, block)

// The bits of the thread with the given rank.
OMPW_INLINE ompw_u64 ompw_broadcast_bits(ompw_u64 bits, unsigned rank, ompw_site site) {
  OMPW_SHARED(ompw_u64, slot);
  if (ompw_arch_checks() && rank >= ompw_arch_block_threads())
    ompw_arch_stop("a broadcast from a thread that the block does not have.", site);
  if (ompw_arch_thread_rank() == rank)
    slot = bits;
  ompw_whole_block_barrier(site);
  bits = slot;
  ompw_arch_barrier(site);
  return bits;
}

#define OMPW_DEFINE_BLOCK_BROADCAST(unused, T, type, word)                                        \
  OMPW_API T ompw_block_broadcast(T value, unsigned rank, OMPW_SITE) {                            \
    return __builtin_bit_cast(                                                                    \
        T, (ompw_##word)ompw_broadcast_bits(__builtin_bit_cast(ompw_##word, value), rank, site)); \
  }
OMPW_NUMBER_TYPES(OMPW_DEFINE_BLOCK_BROADCAST, )

#endif
