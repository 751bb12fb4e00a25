// Block barriers on both kinds of GPU: the hardware's where the team is the whole block.
#ifndef OMPWARP_ARCH_GPU_SYNC_H
#define OMPWARP_ARCH_GPU_SYNC_H

#pragma omp begin declare variant match(device = {kind(gpu)})
OMPW_INLINE void ompw_arch_barrier(ompw_site site) {
  unsigned team = ompw_gpu_partial_team();
  if (team == 0)
    ompw_gpu_barrier();
  else if (team > 1 && !ompw_runtime_partial_barrier(team))
    ompw_arch_stop("a barrier in a parallel region that is narrower than its block. Give "
                   "thread_limit the value of num_threads, or use OMPW_LAUNCH.",
                   site);
}
#pragma omp end declare variant

// A counting barrier for any team. Any thread may have ended, so none clears the counter: the count
// is how far it moves between two barriers. It starts with any value, which the optimiser must not
// see.
OMPW_INLINE unsigned ompw_gpu_count_in_memory(bool predicate, ompw_site site) {
  static __attribute__((used, loader_uninitialized)) OMPW_GPU_SHARED volatile unsigned counter;
  if (ompw_gpu_partial_team() == 1)
    return predicate;
  unsigned before = counter;
  ompw_arch_barrier(site);
  if (predicate)
    __scoped_atomic_fetch_add(&counter, 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  ompw_arch_barrier(site);
  return counter - before;
}

#endif
