// Reductions and scans by shuffles: constant patterns for a whole tile, and pointer jumping for any
// other set of lanes.
#ifndef OMPWARP_ARCH_GENERIC_REDUCE_H
#define OMPWARP_ARCH_GENERIC_REDUCE_H

OMPW_INLINE ompw_u64 ompw_fold_shuffle(ompw_fold fold, ompw_shuffle kind, ompw_mask mask,
                                       ompw_u64 bits, unsigned operand, unsigned width,
                                       ompw_site site) {
  unsigned low = ompw_arch_shuffle(kind, mask, (unsigned)bits, operand, width, site);
  if (!ompw_fold_is_wide(fold))
    return low;
  unsigned high = ompw_arch_shuffle(kind, mask, (unsigned)(bits >> 32), operand, width, site);
  return (ompw_u64)high << 32 | low;
}

OMPW_INLINE ompw_u64 ompw_fold_read(ompw_fold fold, ompw_mask mask, ompw_u64 bits, unsigned lane,
                                    ompw_site site) {
  return ompw_fold_shuffle(fold, OMPW_SHUFFLE_INDEX, mask, bits, lane, ompw_arch_warp_size(), site);
}

OMPW_INLINE ompw_u64 ompw_arch_reduce_tile(ompw_fold fold, ompw_mask mask, unsigned width,
                                           ompw_u64 bits, ompw_site site) {
  for (unsigned step = 1; step < width; step *= 2)
    bits = ompw_combine(fold, bits,
                        ompw_fold_shuffle(fold, OMPW_SHUFFLE_XOR, mask, bits, step, width, site));
  return bits;
}

OMPW_INLINE ompw_u64 ompw_arch_combine_if(ompw_fold fold, bool applies, ompw_u64 below,
                                          ompw_u64 bits) {
  return applies ? ompw_combine(fold, below, bits) : bits;
}

OMPW_INLINE ompw_u64 ompw_generic_scan_step(ompw_fold fold, ompw_mask mask, unsigned width,
                                            unsigned step, ompw_u64 bits, ompw_site site) {
  // A lane with nobody that far below gets its own value back.
  ompw_u64 below = ompw_fold_shuffle(fold, OMPW_SHUFFLE_UP, mask, bits, step, width, site);
  bool applies = ompw_fold_is_idempotent(fold) || (ompw_arch_lane() & (width - 1)) >= step;
  return ompw_arch_combine_if(fold, applies, below, bits);
}

OMPW_INLINE ompw_u64 ompw_arch_scan_step(ompw_fold fold, ompw_mask mask, unsigned width,
                                         unsigned step, ompw_u64 bits, ompw_site site) {
  return ompw_generic_scan_step(fold, mask, width, step, bits, site);
}

OMPW_INLINE ompw_u64 ompw_generic_scan_tile(ompw_fold fold, ompw_mask mask, unsigned width,
                                            ompw_u64 bits, ompw_site site) {
  unsigned row =
      ompw_fold_rounds(fold) && width > OMPW_ROW_LANES ? (unsigned)OMPW_ROW_LANES : width;
  for (unsigned step = 1; step < row; step *= 2)
    bits = ompw_arch_scan_step(fold, mask, row, step, bits, site);
  for (unsigned half = row; half < width; half *= 2) {
    ompw_u64 total =
        ompw_fold_shuffle(fold, OMPW_SHUFFLE_INDEX, mask, bits, half - 1, 2 * half, site);
    if (ompw_arch_lane() & half)
      bits = ompw_combine(fold, total, bits);
  }
  return bits;
}

OMPW_INLINE ompw_u64 ompw_arch_scan_tile(ompw_fold fold, ompw_mask mask, unsigned width,
                                         ompw_u64 bits, ompw_site site) {
  return ompw_generic_scan_tile(fold, mask, width, bits, site);
}

OMPW_INLINE bool ompw_arch_scans_alone(void) { return false; }

// The inclusive scan of a whole warp of 32 by the shortest chain, for a fold that does not round.
OMPW_INLINE ompw_u64 ompw_scan_for_latency(ompw_fold fold, ompw_u64 bits, ompw_site site) {
  if (ompw_fold_is_real(fold))
    return ompw_arch_scan_tile(fold, OMPW_FULL_MASK, 32, bits, site);
  for (unsigned step = 1; step < 32; step *= 2)
    bits = ompw_fold_is_idempotent(fold)
               ? ompw_generic_scan_step(fold, OMPW_FULL_MASK, 32, step, bits, site)
               : ompw_arch_scan_step(fold, OMPW_FULL_MASK, 32, step, bits, site);
  return bits;
}

OMPW_INLINE ompw_fold ompw_arch_cheaper_fold(ompw_fold fold) { return fold; }
OMPW_INLINE bool ompw_arch_fold_suits(ompw_fold cheaper, ompw_u64 bits) {
  (void)cheaper, (void)bits;
  return true;
}

// The nearest of the lanes above or below the caller, or the caller itself if there is none.
OMPW_INLINE unsigned ompw_neighbour(ompw_mask lanes, bool above) {
  unsigned lane = ompw_arch_lane();
  ompw_mask side = above ? lanes & (~1ULL << lane) : lanes & ~(~0ULL << lane);
  return side == 0 ? lane : above ? __builtin_ctzll(side) : 63 - __builtin_clzll(side);
}

// An inclusive scan over exactly these lanes, from the lowest up or from the highest down. Each
// round doubles how far a lane's link reaches; a link to itself has run off the end.
OMPW_INLINE ompw_u64 ompw_scan_scattered(ompw_fold fold, ompw_mask lanes, bool downwards,
                                         ompw_u64 bits, ompw_site site) {
  unsigned lane = ompw_arch_lane(), link = ompw_neighbour(lanes, downwards);
#pragma nounroll
  for (int reach = 1; reach < __builtin_popcountll(lanes); reach *= 2) {
    ompw_u64 other = ompw_fold_read(fold, lanes, bits, link, site);
    unsigned further = ompw_arch_read_lane(lanes, link, link, site);
    if (link != lane)
      bits = ompw_combine(fold, other, bits);
    link = further == link ? lane : further;
  }
  return bits;
}

OMPW_INLINE ompw_u64 ompw_arch_scan_scattered(ompw_fold fold, ompw_mask lanes, ompw_u64 bits,
                                              ompw_site site) {
  return ompw_scan_scattered(fold, lanes, false, bits, site);
}

OMPW_INLINE ompw_u64 ompw_arch_read_previous(ompw_fold fold, ompw_mask lanes, ompw_u64 bits,
                                             ompw_site site) {
  return ompw_fold_read(fold, lanes, bits, ompw_neighbour(lanes, false), site);
}

OMPW_INLINE bool ompw_fills_tile(ompw_mask lanes, unsigned width) {
  // Counting bits is slow on NVIDIA.
  if (width == ompw_arch_warp_size())
    return lanes == OMPW_FULL_MASK >> (64 - width);
  return (unsigned)__builtin_popcountll(lanes) == width;
}

// NVIDIA's shuffles may name lanes that have ended. There the usual case, a whole tile, starts
// before the ballot has shown that it holds, which hides the ballot's latency.
OMPW_INLINE bool ompw_tries_tile_first(void) { return ompw_arch_target() == OMPW_TARGET_NVIDIA; }

OMPW_INLINE ompw_u64 ompw_generic_reduce(ompw_fold fold, ompw_mask mask, unsigned width,
                                         ompw_u64 bits, ompw_site site) {
  ompw_mask lanes = ompw_arch_ballot(mask, true, site);
  bool whole = __builtin_expect(ompw_fills_tile(lanes, width), 1);
  ompw_u64 result = 0;
  if (whole || ompw_tries_tile_first())
    result = ompw_arch_reduce_tile(fold, mask, width, bits, site);
  if (whole)
    return result;
  bits = ompw_scan_scattered(fold, lanes, true, bits, site);
  return ompw_fold_read(fold, lanes, bits, __builtin_ctzll(lanes), site);
}

OMPW_INLINE ompw_u64 ompw_arch_reduce(ompw_fold fold, ompw_mask mask, unsigned width, ompw_u64 bits,
                                      ompw_site site) {
  return ompw_generic_reduce(fold, mask, width, bits, site);
}

// Both scans at once. The exclusive one has a meaning only where it was asked for.
typedef struct ompw_scans {
  ompw_u64 inclusive, exclusive;
} ompw_scans;

// The scans of a tile that lacks no lanes, or only its highest. The first lane's exclusive result
// is `first`, which for a fold that can undo must be the identity.
OMPW_INLINE ompw_scans ompw_scan_gapless(ompw_fold fold, ompw_mask mask, unsigned width,
                                         ompw_u64 bits, bool exclusive, ompw_u64 first,
                                         ompw_site site) {
  ompw_scans scans = {ompw_arch_scan_tile(fold, mask, width, bits, site), first};
  if (ompw_fold_can_undo(fold)) {
    scans.exclusive = ompw_fold_undo(fold, scans.inclusive, bits);
  } else if (exclusive && width > 1) {
    bits = ompw_fold_shuffle(fold, OMPW_SHUFFLE_UP, mask, scans.inclusive, 1, width, site);
    scans.exclusive = (ompw_arch_lane() & (width - 1)) == 0 ? first : bits;
  }
  return scans;
}

// The same for any set of lanes, all of which take part.
OMPW_INLINE ompw_scans ompw_scan_with_gaps(ompw_fold fold, ompw_mask lanes, ompw_u64 bits,
                                           bool exclusive, ompw_u64 first, ompw_site site) {
  ompw_scans scans = {ompw_arch_scan_scattered(fold, lanes, bits, site), first};
  if (ompw_fold_can_undo(fold)) {
    scans.exclusive = ompw_fold_undo(fold, scans.inclusive, bits);
  } else if (exclusive) {
    bits = ompw_arch_read_previous(fold, lanes, scans.inclusive, site);
    scans.exclusive = (unsigned)__builtin_ctzll(lanes) == ompw_arch_lane() ? first : bits;
  }
  return scans;
}

// A whole tile's scans up to their last shuffle. NVIDIA takes the branch past the code for other
// sets of lanes while that shuffle is under way.
typedef struct ompw_open_scans {
  ompw_scans scans; // the first lane lacks its exclusive result
  ompw_u64 carry;   // what the second row lacks
} ompw_open_scans;

OMPW_INLINE ompw_open_scans ompw_open_scan(ompw_fold fold, ompw_mask mask, unsigned width,
                                           ompw_u64 own, bool shifts, bool carries,
                                           ompw_site site) {
  ompw_u64 bits = own, carry = ompw_fold_identity(fold);
  // For wide words of bits the target's own scan takes fewer shuffles, in a longer chain.
  bool has_own = ompw_fold_is_wide(fold) && (fold.op == OMPW_OP_AND || fold.op == OMPW_OP_OR);
  if (carries && (!has_own || ompw_arch_scans_alone())) {
    bool rounds = ompw_fold_rounds(fold);
    for (unsigned step = 1; step < OMPW_ROW_LANES; step *= 2)
      bits = ompw_arch_scan_step(fold, mask, rounds ? width / 2 : width, step, bits, site);
    carry = ompw_fold_shuffle(fold, rounds ? OMPW_SHUFFLE_INDEX : OMPW_SHUFFLE_UP, mask, bits,
                              OMPW_ROW_LANES - rounds, width, site);
  } else {
    bits = ompw_arch_scan_tile(fold, mask, width, bits, site);
  }
  // Not ompw_fold_undo, which the compiler would move behind the branch.
  ompw_u64 without_own = ompw_arch_combine_if(fold, true, ompw_fold_undo(fold, 0, own), bits);
  ompw_open_scans open = {{bits, without_own}, carry};
  if (shifts && width > 1)
    open.scans.exclusive = ompw_fold_shuffle(fold, OMPW_SHUFFLE_UP, mask, bits, 1, width, site);
  return open;
}

// An exclusive scan gives the first lane ompw_fold_start's value if `start` is set, or else the
// identity.
OMPW_INLINE ompw_scans ompw_scan_lanes(ompw_fold fold, ompw_mask mask, unsigned width,
                                       ompw_u64 bits, bool exclusive, bool start, ompw_site site) {
  ompw_u64 first = ompw_fold_start(fold, ompw_fold_identity(fold), start);
  // One ballot shows both that the tile is whole and that the cheaper fold suits all its values.
  ompw_fold quick = ompw_arch_cheaper_fold(fold);
  ompw_mask lanes = ompw_arch_ballot(mask, ompw_arch_fold_suits(quick, bits), site);
  bool whole = __builtin_expect(ompw_fills_tile(lanes, width), 1);
  bool undoes = ompw_fold_can_undo(fold), shifts = exclusive && !undoes;
  bool carries = ompw_tries_tile_first() && width == 2 * OMPW_ROW_LANES && !shifts &&
                 !(undoes && ompw_fold_is_wide(fold));
  ompw_open_scans open = {{0, 0}, 0};
  if (whole || ompw_tries_tile_first())
    open = ompw_open_scan(quick, mask, width, bits, shifts, carries, site);
  if (!whole) {
    if (quick.compares)
      lanes = ompw_arch_ballot(mask, true, site);
    open.scans = ompw_scan_with_gaps(fold, lanes, bits, exclusive, first, site);
    open.carry = ompw_fold_identity(fold);
  }

  ompw_scans scans = open.scans;
  unsigned lane = ompw_arch_lane() & (width - 1);
  if (carries) {
    bool applies = ompw_fold_is_idempotent(fold) || lane >= OMPW_ROW_LANES;
    scans.inclusive = ompw_arch_combine_if(quick, applies, open.carry, scans.inclusive);
    scans.exclusive = ompw_arch_combine_if(quick, applies, open.carry, scans.exclusive);
  }
  if (!undoes && lane == 0)
    scans.exclusive = first;
  return scans;
}

#endif
