// Barriers in shared memory, at which arriving and waiting are two steps. A phase ends when `count`
// arrivals have come, and all the bytes of bulk copies that it expects. The next one then begins.
#ifndef OMPWARP_SPLIT_BARRIER_H
#define OMPWARP_SPLIT_BARRIER_H

#include "../arch/barrier.h"
#include "../collective/cluster.h"

typedef struct ompw_barrier {
  ompw_u64 word;
} ompw_barrier;

// Stands for the phase in which a thread arrived, until the next one has ended.
typedef ompw_u64 ompw_barrier_token;

// One thread calls this, and a barrier of the block or the cluster must follow.
OMPW_API void ompw_barrier_init(ompw_barrier *barrier, unsigned count, OMPW_SITE) {
  ompw_arch_barrier_init(&barrier->word, count, site);
}

// Arrives once, or `count` times. Whoever waits for the phase sees the caller's accesses so far.
OMPW_API ompw_barrier_token ompw_barrier_arrive(ompw_barrier *barrier, OMPW_SITE) {
  return ompw_arch_barrier_arrive(&barrier->word, 1, 0, false, site);
}
OMPW_API ompw_barrier_token ompw_barrier_arrive(ompw_barrier *barrier, unsigned count, OMPW_SITE) {
  if (ompw_arch_checks() && count == 0)
    ompw_arch_stop("a thread must arrive at least once.", site);
  return ompw_arch_barrier_arrive(&barrier->word, count, 0, false, site);
}

// Makes the phase wait for that many more bytes. Its last arrival must not yet have come.
OMPW_API void ompw_barrier_expect(ompw_barrier *barrier, unsigned bytes, OMPW_SITE) {
  ompw_arch_barrier_arrive(&barrier->word, 0, bytes, false, site);
}

// Does that, and arrives.
OMPW_API ompw_barrier_token ompw_barrier_arrive_expect(ompw_barrier *barrier, unsigned bytes,
                                                       OMPW_SITE) {
  return ompw_arch_barrier_arrive(&barrier->word, 1, bytes, false, site);
}

// Arrives, and lowers the count of all later phases by one.
OMPW_API void ompw_barrier_drop(ompw_barrier *barrier, OMPW_SITE) {
  ompw_arch_barrier_arrive(&barrier->word, 1, 0, true, site);
}

// Arrives at the same barrier in another block of the cluster, to say that the caller has finished
// with its own block's shared memory. It publishes no data.
OMPW_CLUSTER_API void ompw_barrier_arrive_in(ompw_barrier *barrier, unsigned rank, OMPW_SITE) {
  ompw_arch_barrier_arrive_in(&barrier->word, rank, site);
}

// Makes the phase wait for the caller's calls so far of ompw_pipeline_memcpy_async. The caller
// arrives afterwards.
OMPW_API void ompw_barrier_track_copies(ompw_barrier *barrier, OMPW_SITE) {
  ompw_arch_barrier_track(&barrier->word, site);
}

// Waits for the end of the token's phase.
OMPW_API void ompw_barrier_wait(ompw_barrier *barrier, ompw_barrier_token token, OMPW_SITE) {
  ompw_arch_barrier_wait(&barrier->word, token, false, site);
}
// Whether it has ended. If so, this counts as the wait.
OMPW_API bool ompw_barrier_test(ompw_barrier *barrier, ompw_barrier_token token, OMPW_SITE) {
  return ompw_arch_barrier_test(&barrier->word, token, false, site);
}

// Waits for the end of the phase with this number, which must be the present one or the last. Only
// its lowest bit counts. The first phase is 0, and the one before it counts as ended.
OMPW_API void ompw_barrier_wait_phase(ompw_barrier *barrier, unsigned phase, OMPW_SITE) {
  ompw_arch_barrier_wait(&barrier->word, phase % 2, true, site);
}
// Whether it has ended.
OMPW_API bool ompw_barrier_test_phase(ompw_barrier *barrier, unsigned phase, OMPW_SITE) {
  return ompw_arch_barrier_test(&barrier->word, phase % 2, true, site);
}

#ifndef __cplusplus
#define ompw_barrier_init(...) ompw_barrier_init(__VA_ARGS__, OMPW_HERE)
#define ompw_barrier_arrive(...) ompw_barrier_arrive(__VA_ARGS__, OMPW_HERE)
#define ompw_barrier_expect(...) ompw_barrier_expect(__VA_ARGS__, OMPW_HERE)
#define ompw_barrier_arrive_expect(...) ompw_barrier_arrive_expect(__VA_ARGS__, OMPW_HERE)
#define ompw_barrier_drop(...) ompw_barrier_drop(__VA_ARGS__, OMPW_HERE)
#define ompw_barrier_arrive_in(...) ompw_barrier_arrive_in(__VA_ARGS__, OMPW_HERE)
#define ompw_barrier_track_copies(...) ompw_barrier_track_copies(__VA_ARGS__, OMPW_HERE)
#define ompw_barrier_wait(...) ompw_barrier_wait(__VA_ARGS__, OMPW_HERE)
#define ompw_barrier_test(...) ompw_barrier_test(__VA_ARGS__, OMPW_HERE)
#define ompw_barrier_wait_phase(...) ompw_barrier_wait_phase(__VA_ARGS__, OMPW_HERE)
#define ompw_barrier_test_phase(...) ompw_barrier_test_phase(__VA_ARGS__, OMPW_HERE)
#endif

#endif
