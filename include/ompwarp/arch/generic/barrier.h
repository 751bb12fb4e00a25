// Split barriers from atomics, and bulk copies that the calling thread makes at once.
#ifndef OMPWARP_ARCH_GENERIC_BARRIER_H
#define OMPWARP_ARCH_GENERIC_BARRIER_H

// A barrier's word, from the top: the phase's parity, the count, the arrivals to come and the bytes
// to come. Bytes may come before they are expected, and then borrow from the arrivals.
enum { OMPW_PHASE_SHIFT = 63, OMPW_COUNT_SHIFT = 42, OMPW_PENDING_SHIFT = 22 };
enum { OMPW_BARRIER_LIMIT = 1 << 20 }; // of a count, and of a phase's bytes

OMPW_INLINE ompw_u64 ompw_generic_barrier_word(unsigned count) {
  return (ompw_u64)count << OMPW_COUNT_SHIFT | (ompw_u64)count << OMPW_PENDING_SHIFT;
}

// Whoever leaves nothing to come starts the next phase.
OMPW_INLINE ompw_u64 ompw_generic_barrier_update(ompw_u64 *barrier, unsigned arrivals, int bytes,
                                                 bool drops, ompw_scope scope) {
  ompw_u64 change = (ompw_u64)bytes - ((ompw_u64)arrivals << OMPW_PENDING_SHIFT) -
                    ((ompw_u64)drops << OMPW_COUNT_SHIFT);
  ompw_u64 old = ompw_arch_atomic_add_u64(barrier, change, OMPW_ACQ_REL, scope), now = old + change;
  if (now << (64 - OMPW_COUNT_SHIFT) == 0) {
    ompw_u64 count = (now >> OMPW_COUNT_SHIFT) % OMPW_BARRIER_LIMIT;
    ompw_arch_atomic_add_u64(barrier, 1ULL << OMPW_PHASE_SHIFT | count << OMPW_PENDING_SHIFT,
                             OMPW_RELEASE, scope);
  }
  return old;
}

// The sleep also keeps the lanes of a wave that arrive ahead of those that wait.
OMPW_INLINE bool ompw_generic_barrier_test(const ompw_u64 *barrier, ompw_u64 phase, bool is_parity,
                                           ompw_scope scope) {
  ompw_arch_sleep(0);
  return ompw_arch_atomic_load_u64(barrier, OMPW_ACQUIRE, scope) >> OMPW_PHASE_SHIFT !=
         (is_parity ? phase : phase >> OMPW_PHASE_SHIFT);
}

OMPW_INLINE void ompw_arch_barrier_init(ompw_u64 *barrier, unsigned count, ompw_site site) {
  (void)site;
  *barrier = ompw_generic_barrier_word(count);
}

OMPW_INLINE ompw_u64 ompw_arch_barrier_arrive(ompw_u64 *barrier, unsigned arrivals, unsigned bytes,
                                              bool drops, ompw_site site) {
  (void)site;
  return ompw_generic_barrier_update(barrier, arrivals, (int)bytes, drops, OMPW_SCOPE_BLOCK);
}

OMPW_INLINE bool ompw_arch_barrier_test(ompw_u64 *barrier, ompw_u64 phase, bool is_parity,
                                        ompw_site site) {
  (void)site;
  return ompw_generic_barrier_test(barrier, phase, is_parity, OMPW_SCOPE_BLOCK);
}

OMPW_INLINE void ompw_arch_barrier_wait(ompw_u64 *barrier, ompw_u64 phase, bool is_parity,
                                        ompw_site site) {
  while (!ompw_arch_barrier_test(barrier, phase, is_parity, site))
    ;
}

OMPW_INLINE void ompw_arch_barrier_track(ompw_u64 *barrier, ompw_site site) {
  (void)barrier, (void)site;
  ompw_arch_copy_commit();
  ompw_arch_copy_wait(0);
}

// Returns the bytes of the box.
OMPW_INLINE unsigned ompw_generic_bulk_copy(ompw_bulk copy, bool loads) {
  typedef ompw_bytes16 __attribute__((may_alias)) whole;
  unsigned bytes = ompw_bulk_bytes(copy);
  for (unsigned offset = 0; offset < bytes; offset += OMPW_BULK_PIECE) {
    ompw_bulk_piece piece = ompw_bulk_piece_at(copy, offset);
    char *to = loads ? piece.shared : piece.global, *from = loads ? piece.global : piece.shared;
    if (piece.inside == OMPW_BULK_PIECE || (piece.inside && !loads)) {
      *(whole *)to = *(const whole *)from;
      continue;
    }
    if (loads)
      *(whole *)to = 0;
    for (unsigned i = 0; i < piece.inside; i++)
      to[i] = from[i];
  }
  return bytes;
}

OMPW_INLINE void ompw_arch_bulk_load(ompw_bulk copy, ompw_u64 *barrier, ompw_site site) {
  (void)site;
  int bytes = (int)ompw_generic_bulk_copy(copy, true);
  if (bytes)
    ompw_generic_barrier_update(barrier, 0, -bytes, false, OMPW_SCOPE_BLOCK);
}

OMPW_INLINE void ompw_arch_bulk_store(ompw_bulk copy, ompw_site site) {
  (void)site;
  ompw_generic_bulk_copy(copy, false);
}

OMPW_INLINE void ompw_arch_bulk_commit(void) {}
OMPW_INLINE void ompw_arch_bulk_wait(unsigned pending, bool only_reads) {
  (void)pending, (void)only_reads;
}
OMPW_INLINE void ompw_arch_prefetch_map(const ompw_tensor_map *map) { (void)map; }
OMPW_INLINE void ompw_arch_bulk_fence(bool only_shared) { (void)only_shared; }

OMPW_INLINE void ompw_arch_barrier_arrive_in(ompw_u64 *barrier, unsigned rank, ompw_site site) {
  (void)barrier, (void)rank;
  ompw_arch_stop(OMPW_HOST_CLUSTER_CURE, site);
}

OMPW_INLINE void ompw_arch_bulk_multicast(ompw_bulk copy, ompw_u64 *barrier, unsigned ranks,
                                          ompw_site site) {
  (void)copy, (void)barrier, (void)ranks;
  ompw_arch_stop(OMPW_HOST_CLUSTER_CURE, site);
}

#endif
