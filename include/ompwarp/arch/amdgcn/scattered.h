// AMD: reductions and scans over any sets of lanes, without the LDS hardware. The active lanes
// broadcast in turn, and each lane picks what it needs, so all the sets of a wave work at once.
#ifndef OMPWARP_ARCH_AMDGCN_SCATTERED_H
#define OMPWARP_ARCH_AMDGCN_SCATTERED_H

// The loops here carry two words, because the compiler would keep the unused half of a wide one.
OMPW_INLINE ompw_u64 ompw_amd_join(ompw_fold fold, unsigned low, unsigned high) {
  return ompw_fold_is_wide(fold) ? (ompw_u64)high << 32 | low : low;
}

OMPW_INLINE ompw_u64 ompw_amd_fold_broadcast(ompw_fold fold, ompw_u64 bits, unsigned lane) {
  unsigned high = ompw_fold_is_wide(fold) ? ompw_amd_broadcast((unsigned)(bits >> 32), lane) : 0;
  return ompw_amd_join(fold, ompw_amd_broadcast((unsigned)bits, lane), high);
}

// How many of the lanes are below the caller.
OMPW_INLINE unsigned ompw_amd_rank(ompw_mask lanes) {
  unsigned low = __builtin_amdgcn_mbcnt_lo((unsigned)lanes, 0);
  return OMPW_AMD_WAVE == 32 ? low : __builtin_amdgcn_mbcnt_hi((unsigned)(lanes >> 32), low);
}

// Combines the values of the `wanted` lanes, lowest first. That order suits all but floats.
OMPW_INLINE ompw_u64 ompw_amd_gather(ompw_fold fold, ompw_mask wanted, ompw_u64 bits) {
  ompw_u64 none = ompw_fold_identity(fold);
  unsigned low = (unsigned)none, high = (unsigned)(none >> 32);
#pragma nounroll
  for (ompw_mask left = ompw_amd_ballot(true); left != 0; left &= left - 1) {
    unsigned lane = (unsigned)__builtin_ctzll(left);
    ompw_u64 combined = ompw_combine(fold, ompw_amd_join(fold, low, high),
                                     ompw_amd_fold_broadcast(fold, bits, lane));
    if (wanted >> lane & 1)
      low = (unsigned)combined, high = (unsigned)(combined >> 32);
  }
  return ompw_amd_join(fold, low, high);
}

// The value of the sender with the given rank among the senders in `lanes`; the identity if there
// is none, as for a rank that has wrapped below 0.
OMPW_INLINE ompw_u64 ompw_amd_pick(ompw_fold fold, ompw_mask lanes, bool sends, unsigned rank,
                                   ompw_u64 bits) {
  ompw_u64 none = ompw_fold_identity(fold);
  unsigned low = (unsigned)none, high = (unsigned)(none >> 32);
  unsigned passed = 0;
#pragma nounroll
  for (ompw_mask left = ompw_amd_ballot(sends); left != 0; left &= left - 1) {
    unsigned lane = (unsigned)__builtin_ctzll(left), is_member = lanes >> lane & 1;
    ompw_u64 sent = ompw_amd_fold_broadcast(fold, bits, lane);
    if (is_member && passed == rank)
      low = (unsigned)sent, high = (unsigned)(sent >> 32);
    passed += is_member;
  }
  return ompw_amd_join(fold, low, high);
}

OMPW_INLINE ompw_u64 ompw_amd_reduce_scattered(ompw_fold fold, ompw_mask lanes, ompw_u64 bits) {
  if (!ompw_fold_is_real(fold))
    return ompw_amd_gather(fold, lanes, bits);
  // Each run of `step` ranks has its sum, and adds that of its neighbour.
  unsigned rank = ompw_amd_rank(lanes), size = (unsigned)__builtin_popcountll(lanes);
#pragma nounroll
  for (unsigned level = 0, step = 1; ompw_amd_ballot(step < size) != 0; level++, step *= 2) {
    bool leads = (rank & (step - 1)) == 0;
    bits = ompw_combine(fold, bits, ompw_amd_pick(fold, lanes, leads, (rank >> level) ^ 1, bits));
  }
  return bits;
}

#pragma omp begin declare variant match(device = {arch(amdgcn)})

OMPW_INLINE ompw_u64 ompw_arch_scan_scattered(ompw_fold fold, ompw_mask lanes, ompw_u64 bits,
                                              ompw_site site) {
  (void)site;
  if (!ompw_fold_is_real(fold))
    return ompw_amd_gather(fold, lanes & ~(~1ULL << ompw_gpu_lane()), bits);
  unsigned rank = ompw_amd_rank(lanes), size = (unsigned)__builtin_popcountll(lanes);
#pragma nounroll
  for (unsigned step = 1; ompw_amd_ballot(step < size) != 0; step *= 2)
    bits =
        ompw_combine(fold, ompw_amd_pick(fold, lanes, rank + step < size, rank - step, bits), bits);
  return bits;
}

OMPW_INLINE ompw_u64 ompw_arch_read_previous(ompw_fold fold, ompw_mask lanes, ompw_u64 bits,
                                             ompw_site site) {
  (void)site;
  unsigned rank = ompw_amd_rank(lanes), size = (unsigned)__builtin_popcountll(lanes);
  return ompw_amd_pick(fold, lanes, rank + 1 < size, rank - 1, bits);
}

#pragma omp end declare variant

#endif
