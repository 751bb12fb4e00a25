// Stream compaction in C: keeps the positive numbers, in no particular order. A block reserves its
// part of the output with one atomic, and ballots put the stores of a warp side by side.
#ifndef COMPACT_H
#define COMPACT_H

#include <ompwarp.h>

enum { COMPACT_THREADS = 256, COMPACT_ITEMS = 16, COMPACT_TILE = COMPACT_THREADS * COMPACT_ITEMS };

static inline void compact_kernel(const int *input, unsigned count, int *output, unsigned *kept) {
  unsigned first = ompw_block_idx().x * COMPACT_TILE + ompw_thread_idx().x, wanted = 0;
  int items[COMPACT_ITEMS];
#pragma unroll
  for (int i = 0; i < COMPACT_ITEMS; i++) {
    unsigned at = first + i * COMPACT_THREADS;
    items[i] = at < count ? ompw_ldcs(input + at) : 0;
  }
#pragma unroll
  for (int i = 0; i < COMPACT_ITEMS; i++)
    wanted |= (unsigned)(items[i] > 0) << i;

  // Places are given out in the order of ranks, so a warp's begin with those of its first lane.
  unsigned place = ompw_block_atomic(kept, (unsigned)ompw_popc(wanted), OMPW_OP_ADD);
  place = ompw_warp_broadcast(place, 0);
#pragma unroll
  for (int i = 0; i < COMPACT_ITEMS; i++) {
    ompw_mask keeping = ompw_ballot_sync(OMPW_FULL_MASK, wanted & 1 << i);
    if (wanted & 1 << i)
      output[place + ompw_popcll(keeping & ompw_lanemask_lt())] = items[i];
    place += ompw_popcll(keeping);
  }
}

static inline void compact_clear(unsigned *kept) { *kept = 0; }

// Leaves the length of the output in *kept.
static void launch_compact(const int *input, unsigned count, int *output, unsigned *kept) {
  OMPW_LAUNCH(compact_clear, 1, 1, 0, kept);
  OMPW_LAUNCH(compact_kernel, (count + COMPACT_TILE - 1) / COMPACT_TILE, COMPACT_THREADS, 0, input,
              count, output, kept);
}

#endif
