// Reductions, scans and broadcasts over a block of any size. Every thread of the block makes the
// call, and every one gets a result. Calls may follow each other without a barrier between them.
#ifndef OMPWARP_BLOCK_H
#define OMPWARP_BLOCK_H

#include "../thread/index.h"
#include "rake.h"
#include "../memory/shared.h"

enum { OMPW_MAX_WARPS = 32 };

// A barrier that no thread may have left: one that had would leave its slot stale.
OMPW_INLINE void ompw_whole_block_barrier(ompw_site site) {
  if (!ompw_arch_checks())
    ompw_arch_barrier(site);
  else if (ompw_arch_barrier_count(true, site) != ompw_arch_block_threads())
    ompw_arch_stop("some threads of the block have ended before this block collective. Let them "
                   "take part, with a value that changes nothing.",
                   site);
}

// On the host, a block collective works only in a block of one thread.
OMPW_INLINE bool ompw_block_is_host_thread(ompw_site site) {
  if (ompw_arch_target() == OMPW_TARGET_HOST && ompw_arch_block_threads() > 1)
    ompw_arch_stop("a block collective needs other lanes. " OMPW_HOST_CURE, site);
  return ompw_arch_target() == OMPW_TARGET_HOST;
}

// Each width has its own rake, as their slots lie differently.
OMPW_INLINE void *ompw_block_rake(ompw_fold fold) {
  OMPW_SHARED_STORAGE(ompw_piece32, narrow, [OMPW_RAKE_PIECES(sizeof(ompw_u32))])
  OMPW_SHARED_STORAGE(ompw_piece64, wide, [OMPW_RAKE_PIECES(sizeof(ompw_u64))])
  return ompw_fold_is_wide(fold) ? (void *)wide : (void *)narrow;
}

// In a block with more threads than the rake has slots, two or four neighbours share one. This is
// an inclusive scan among them, in which the last one's sum of floats is pairwise.
OMPW_INLINE ompw_u64 ompw_scan_sharers(ompw_fold fold, ompw_u64 bits, unsigned sharers,
                                       ompw_mask mask, ompw_site site) {
  bits = ompw_arch_scan_step(fold, mask, 2, 1, bits, site);
  if (sharers == 2)
    return bits;
  ompw_u64 pair = ompw_fold_shuffle(fold, OMPW_SHUFFLE_INDEX, mask, bits, 1, 4, site);
  return ompw_arch_lane() & 2 ? ompw_combine(fold, pair, bits) : bits;
}

// A shorter chain than the rake's, with more shuffles: each warp scans its own values, and folds
// the totals of the warps before it. Those lie in the slots of their last lanes.
OMPW_INLINE ompw_u64 ompw_scan_by_warps(bool exclusive, ompw_fold fold, ompw_u64 bits,
                                        unsigned shift, ompw_site site) {
  unsigned rank = ompw_arch_thread_rank(), lane = ompw_arch_lane(), warp = rank / 32;
  void *rake = ompw_block_rake(fold);
  ompw_u64 through = ompw_scan_for_latency(fold, bits, site);
  if (lane == 31)
    ompw_rake_store(fold, rake, ompw_rake_slot(fold, rank >> shift), through);
  ompw_whole_block_barrier(site);
  ompw_u64 before = ompw_fold_identity(fold);
  if (lane < warp)
    before = ompw_rake_load(fold, rake, ompw_rake_slot(fold, (32 * lane + 31) >> shift));
  if (exclusive && ompw_fold_can_undo(fold)) {
    through = ompw_fold_undo(fold, through, bits);
  } else if (exclusive) {
    through = ompw_fold_shuffle(fold, OMPW_SHUFFLE_UP, OMPW_FULL_MASK, through, 1, 32, site);
    through = lane == 0 ? ompw_fold_identity(fold) : through;
  }
  before = ompw_arch_reduce(fold, OMPW_FULL_MASK, 32, before, site);
  ompw_arch_barrier(site);
  return ompw_fold_start(fold, ompw_combine(fold, before, through), exclusive && rank == 0);
}

// The threads fill the rake, and the first lanes fold it. If `atomic`, the block's total then goes
// to `address`, and the scan starts from the value that was there.
//
// After the second barrier a thread reads only its own slot and the rake's results. The next call
// writes the first in that same warp, and the second after its own first barrier.
OMPW_INLINE ompw_u64 ompw_rake_block(ompw_collective what, ompw_fold fold, ompw_u64 bits,
                                     bool atomic, volatile void *address, ompw_site site) {
  unsigned rank = ompw_arch_thread_rank(), threads = ompw_arch_block_threads();
  unsigned shift = threads > 2 * OMPW_RAKE_SLOTS ? 2 : threads > OMPW_RAKE_SLOTS;
  unsigned slot = rank >> shift, used = ((threads - 1) >> shift) + 1;
  ompw_mask mask = ompw_arch_team_lanes(OMPW_FULL_MASK, site);
  void *rake = ompw_block_rake(fold);

  // A sum of floats keeps the rake's order. The usual block passes both cases with one branch.
  bool by_warps = what != OMPW_REDUCE && !atomic && !ompw_fold_rounds(fold) &&
                  ompw_arch_scans_alone() && threads % 32 == 0;
  if (shift + 4 * by_warps > 0) {
    if (by_warps)
      return ompw_scan_by_warps(what == OMPW_EXCLUSIVE_SCAN, fold, bits, shift, site);
    bits = ompw_scan_sharers(fold, bits, 1U << shift, mask, site);
  }
  if ((rank + 1) >> shift != slot || rank + 1 == threads)
    ompw_rake_store(fold, rake, ompw_rake_slot(fold, slot), bits);
  ompw_whole_block_barrier(site);

  if (rank < OMPW_RAKE_LANES) {
    ompw_mask rakers = mask & ompw_first_lanes(OMPW_RAKE_LANES);
    if (what == OMPW_REDUCE)
      ompw_rake_reduce(fold, rake, used, rakers, site);
    else
      ompw_rake_scan(fold, rake, used, atomic, address, rakers, site);
  }
  ompw_arch_barrier(site);

  if (what == OMPW_REDUCE)
    return ompw_rake_load(fold, rake, ompw_rake_result(fold, slot));
  ompw_u64 before = ompw_rake_prefix(fold, rake, slot);
  if (what == OMPW_INCLUSIVE_SCAN)
    return ompw_combine(fold, before, bits);
  if (shift > 0) {
    bits = ompw_fold_shuffle(fold, OMPW_SHUFFLE_UP, mask, bits, 1, 4, site);
    before = rank == slot << shift ? before : ompw_combine(fold, before, bits);
  }
  return ompw_fold_start(fold, before, !atomic && rank == 0);
}

OMPW_INLINE ompw_u64 ompw_fold_block(ompw_collective what, ompw_fold fold, ompw_u64 bits,
                                     ompw_site site) {
  if (ompw_block_is_host_thread(site))
    return ompw_fold_warp(what, fold, bits, site);
  return ompw_rake_block(what, fold, bits, false, NULL, site);
}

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

#define OMPW_DEFINE_BLOCK_COLLECTIVES(T, tag, word)                                               \
  /* The operation over the block's threads. */                                                   \
  OMPW_API T ompw_block_reduce(T value, ompw_op op, OMPW_SITE) {                                  \
    OMPW_RETURN_FOLD(T, tag, word, ompw_fold_block(OMPW_REDUCE, fold, bits, site));               \
  }                                                                                               \
  /* The operation over the block's threads up to the caller. */                                  \
  OMPW_API T ompw_block_inclusive_scan(T value, ompw_op op, OMPW_SITE) {                          \
    OMPW_RETURN_FOLD(T, tag, word, ompw_fold_block(OMPW_INCLUSIVE_SCAN, fold, bits, site));       \
  }                                                                                               \
  /* The operation over the block's threads before the caller; the first gets the identity. */    \
  OMPW_API T ompw_block_exclusive_scan(T value, ompw_op op, OMPW_SITE) {                          \
    OMPW_RETURN_FOLD(T, tag, word, ompw_fold_block(OMPW_EXCLUSIVE_SCAN, fold, bits, site));       \
  }                                                                                               \
  /* The value of the thread with the given rank. */                                              \
  OMPW_API T ompw_block_broadcast(T value, unsigned rank, OMPW_SITE) {                            \
    return __builtin_bit_cast(                                                                    \
        T, (ompw_##word)ompw_broadcast_bits(__builtin_bit_cast(ompw_##word, value), rank, site)); \
  }
OMPW_NUMBER_TYPES(OMPW_DEFINE_BLOCK_COLLECTIVES)
OMPW_REFUSE_OTHER_NUMBERS(ompw_block_reduce, OMPW_TAKES_VALUE, ompw_other_number, ompw_op);
OMPW_REFUSE_OTHER_NUMBERS(ompw_block_inclusive_scan, OMPW_TAKES_VALUE, ompw_other_number, ompw_op);
OMPW_REFUSE_OTHER_NUMBERS(ompw_block_exclusive_scan, OMPW_TAKES_VALUE, ompw_other_number, ompw_op);
OMPW_REFUSE_OTHER_NUMBERS(ompw_block_broadcast, OMPW_TAKES_VALUE, ompw_other_number, unsigned);

#ifndef __cplusplus
#define ompw_block_reduce(...) ompw_block_reduce(__VA_ARGS__, OMPW_HERE)
#define ompw_block_inclusive_scan(...) ompw_block_inclusive_scan(__VA_ARGS__, OMPW_HERE)
#define ompw_block_exclusive_scan(...) ompw_block_exclusive_scan(__VA_ARGS__, OMPW_HERE)
#define ompw_block_broadcast(...) ompw_block_broadcast(__VA_ARGS__, OMPW_HERE)
#endif

#endif
