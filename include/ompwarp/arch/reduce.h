// The contract for reductions and scans over lanes. generic/ gives all of it; a target overrides
// what it can do better.
//
// The mask lies within one aligned tile of `width` lanes. A sum of floats adds neighbours first,
// then neighbouring pairs, and so on, so that it is the same on every target.
#ifndef OMPWARP_ARCH_REDUCE_H
#define OMPWARP_ARCH_REDUCE_H

#include "fold.h"
#include "warp.h"

// A shuffle of a value of the fold's width.
OMPW_INLINE ompw_u64 ompw_fold_shuffle(ompw_fold fold, ompw_shuffle kind, ompw_mask mask,
                                       ompw_u64 bits, unsigned operand, unsigned width,
                                       ompw_site site);

// Every lane that takes part gets the result.
OMPW_INLINE ompw_u64 ompw_arch_reduce(ompw_fold fold, ompw_mask mask, unsigned width, ompw_u64 bits,
                                      ompw_site site);
// Its portable body, for variants to fall back on.
OMPW_INLINE ompw_u64 ompw_generic_reduce(ompw_fold fold, ompw_mask mask, unsigned width,
                                         ompw_u64 bits, ompw_site site);

// A reduction and an inclusive scan where all lanes of the tile take part.
OMPW_INLINE ompw_u64 ompw_arch_reduce_tile(ompw_fold fold, ompw_mask mask, unsigned width,
                                           ompw_u64 bits, ompw_site site);
OMPW_INLINE ompw_u64 ompw_arch_scan_tile(ompw_fold fold, ompw_mask mask, unsigned width,
                                         ompw_u64 bits, ompw_site site);

// The scan may also lack its tile's highest lanes. Each of its steps combines a lane's value with
// the one `step` lanes below, if the tile has that. Both have portable bodies too.
OMPW_INLINE ompw_u64 ompw_arch_scan_step(ompw_fold fold, ompw_mask mask, unsigned width,
                                         unsigned step, ompw_u64 bits, ompw_site site);
OMPW_INLINE ompw_u64 ompw_generic_scan_step(ompw_fold fold, ompw_mask mask, unsigned width,
                                            unsigned step, ompw_u64 bits, ompw_site site);
OMPW_INLINE ompw_u64 ompw_generic_scan_tile(ompw_fold fold, ompw_mask mask, unsigned width,
                                            ompw_u64 bits, ompw_site site);

// The end of a step, once its shuffle is made.
OMPW_INLINE ompw_u64 ompw_arch_combine_if(ompw_fold fold, bool applies, ompw_u64 below,
                                          ompw_u64 bits);
// Whether to scan for latency and not throughput, as each block of the launch has a multiprocessor
// to itself. Only the time depends on it.
OMPW_INLINE bool ompw_arch_scans_alone(void);

// A fold that takes fewer instructions and gives the same results for the values that it suits.
OMPW_INLINE ompw_fold ompw_arch_cheaper_fold(ompw_fold fold);
OMPW_INLINE bool ompw_arch_fold_suits(ompw_fold cheaper, ompw_u64 bits);

// For any other set of lanes, all of which take part: an inclusive scan, and the value of the
// nearest lane below the caller, which is unspecified for the lowest.
OMPW_INLINE ompw_u64 ompw_arch_scan_scattered(ompw_fold fold, ompw_mask lanes, ompw_u64 bits,
                                              ompw_site site);
OMPW_INLINE ompw_u64 ompw_arch_read_previous(ompw_fold fold, ompw_mask lanes, ompw_u64 bits,
                                             ompw_site site);

// A tile's scan doubles its reach within rows of this many lanes, and then carries totals from row
// to row. AMD's hardware needs that order, and every target follows it so that floats round alike.
enum { OMPW_ROW_LANES = 16 };

#if defined(OMPW_ARCH_NVPTX)
#include "nvptx/reduce.h"
#include "nvptx/scan.h"
#elif defined(OMPW_ARCH_AMDGCN)
#include "amdgcn/reduce.h"
#endif
#include "generic/reduce.h"

#endif
