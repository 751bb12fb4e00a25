// The functions of the CPU device's runtime (devicertl/cpu) that its variants call.
#ifndef OMPWARP_ARCH_CPU_RUNTIME_H
#define OMPWARP_ARCH_CPU_RUNTIME_H

#include "../../types.h"

#define OMPW_CPU_CALL OMPW_EXTERN __attribute__((visibility("hidden"), nothrow))
#define OMPW_CPU_QUERY OMPW_CPU_CALL __attribute__((pure))
// As on a GPU, the optimiser must neither split nor join the threads that make such a call.
#define OMPW_CPU_COLLECTIVE OMPW_CPU_CALL __attribute__((convergent, nomerge))

OMPW_CPU_CALL __attribute__((noreturn)) void ompw_cpu_stop(const char *message, ompw_site site);
OMPW_CPU_QUERY bool ompw_cpu_checks(void);

OMPW_CPU_QUERY ompw_uint3 ompw_cpu_thread_index(void);
OMPW_CPU_QUERY ompw_uint3 ompw_cpu_block_index(void);
OMPW_CPU_QUERY ompw_uint3 ompw_cpu_block_size(void);
OMPW_CPU_QUERY ompw_uint3 ompw_cpu_grid_size(void);
OMPW_CPU_QUERY unsigned ompw_cpu_thread_rank(void);
OMPW_CPU_QUERY unsigned ompw_cpu_block_threads(void);
OMPW_CPU_QUERY unsigned ompw_cpu_lane(void);
OMPW_CPU_QUERY unsigned ompw_cpu_warp_size(void);
OMPW_CPU_CALL void ompw_cpu_enter_launch(ompw_uint3 grid, ompw_uint3 block);
OMPW_CPU_QUERY bool ompw_cpu_grid_is_resident(void);

OMPW_CPU_QUERY void *ompw_cpu_dynamic_shared(void);
OMPW_CPU_QUERY bool ompw_cpu_is_shared(const volatile void *address);
OMPW_CPU_CALL long long ompw_cpu_nanoseconds(void);

OMPW_CPU_CALL void ompw_cpu_before_access(const volatile void *address, unsigned size,
                                          ompw_site site);
OMPW_CPU_CALL void ompw_cpu_yield(void);
OMPW_CPU_CALL void ompw_cpu_fence(ompw_order order, ompw_scope scope);
OMPW_CPU_CALL void ompw_cpu_copy_async(void *shared, const void *global, unsigned size,
                                       unsigned zeros);
OMPW_CPU_CALL void ompw_cpu_copy_commit(void);
OMPW_CPU_CALL void ompw_cpu_copy_wait(unsigned pending);

OMPW_CPU_QUERY unsigned ompw_cpu_cluster_rank(void);
OMPW_CPU_QUERY ompw_uint3 ompw_cpu_cluster_size(void);
OMPW_CPU_CALL void *ompw_cpu_cluster_map(const void *address, unsigned rank, ompw_site site);
OMPW_CPU_CALL void ompw_cpu_cluster_arrive(ompw_site site);
OMPW_CPU_CALL void ompw_cpu_cluster_wait(ompw_site site);
OMPW_CPU_CALL void ompw_cpu_cluster_sync(ompw_site site);

OMPW_CPU_COLLECTIVE unsigned ompw_cpu_barrier(bool predicate, ompw_site site);
OMPW_CPU_COLLECTIVE ompw_mask ompw_cpu_active_lanes(ompw_site site);
OMPW_CPU_COLLECTIVE void ompw_cpu_sync_lanes(ompw_mask mask, ompw_site site);
OMPW_CPU_COLLECTIVE ompw_mask ompw_cpu_ballot(ompw_mask mask, bool predicate, ompw_site site);
OMPW_CPU_COLLECTIVE unsigned ompw_cpu_read_lane(ompw_mask mask,
                                                __attribute__((maybe_undef)) unsigned value,
                                                unsigned lane, ompw_site site);
OMPW_CPU_COLLECTIVE ompw_mask ompw_cpu_match(ompw_mask mask, unsigned long long value,
                                             ompw_site site);
// Returns false, and does nothing, if some lanes of the mask are missing.
OMPW_CPU_COLLECTIVE bool ompw_cpu_mma(ompw_mask mask, unsigned kind, void *sum, const void *x,
                                      const void *y, ompw_site site);

#endif
