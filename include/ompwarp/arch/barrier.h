// The contract for split barriers and bulk copies. generic/ gives all of it but what concerns
// clusters, with copies that end at once.
#ifndef OMPWARP_ARCH_BARRIER_H
#define OMPWARP_ARCH_BARRIER_H

#include "../abi/bulk.h"
#include "atomic.h"
#include "cluster.h"

// A phase ends when `count` arrivals have come, and all bytes that it expects.
OMPW_INLINE void ompw_arch_barrier_init(ompw_u64 *barrier, unsigned count, ompw_site site);
// Expects more bytes, and then arrives: 0 or more times, and only once with bytes or with `drops`,
// which lowers the count of later phases. Returns a token of the phase, if it arrives.
OMPW_INLINE ompw_u64 ompw_arch_barrier_arrive(ompw_u64 *barrier, unsigned arrivals, unsigned bytes,
                                              bool drops, ompw_site site);
// Whether the phase of that token or parity has ended. It may wait a while.
OMPW_INLINE bool ompw_arch_barrier_test(ompw_u64 *barrier, ompw_u64 phase, bool is_parity,
                                        ompw_site site);
OMPW_INLINE void ompw_arch_barrier_wait(ompw_u64 *barrier, ompw_u64 phase, bool is_parity,
                                        ompw_site site);
// The phase also waits for the caller's copies so far of ompw_arch_copy_async.
OMPW_INLINE void ompw_arch_barrier_track(ompw_u64 *barrier, ompw_site site);

OMPW_INLINE void ompw_arch_bulk_load(ompw_bulk copy, ompw_u64 *barrier, ompw_site site);
// Stores form batches, as the copies of memory.h do.
OMPW_INLINE void ompw_arch_bulk_store(ompw_bulk copy, ompw_site site);
OMPW_INLINE void ompw_arch_bulk_commit(void);
OMPW_INLINE void ompw_arch_bulk_wait(unsigned pending, bool only_reads);
OMPW_INLINE void ompw_arch_prefetch_map(const ompw_tensor_map *map);
// Lets bulk copies and warpgroup products see what threads have written.
OMPW_INLINE void ompw_arch_bulk_fence(bool only_shared);

// For the blocks of the cluster: an arrival in one, and a load into each of a set.
OMPW_INLINE void ompw_arch_barrier_arrive_in(ompw_u64 *barrier, unsigned rank, ompw_site site);
OMPW_INLINE void ompw_arch_bulk_multicast(ompw_bulk copy, ompw_u64 *barrier, unsigned ranks,
                                          ompw_site site);

// Whether copies go on while the thread does.
#if defined(OMPW_ARCH_NVPTX) && OMPW_PTX_HAS_BULK_COPY
#define OMPW_HAS_BULK_COPIES 1
#include "nvptx/barrier.h"
#elif defined(OMPW_ARCH_CPU)
#define OMPW_HAS_BULK_COPIES 1
#include "cpu/barrier.h"
#else
#define OMPW_HAS_BULK_COPIES 0
#endif
#include "generic/barrier.h"

#endif
