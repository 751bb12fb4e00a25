// The functions of devicertl/cpu/async/ that the CPU device's variants call.
#ifndef OMPWARP_ARCH_CPU_ASYNC_H
#define OMPWARP_ARCH_CPU_ASYNC_H

#include "../../abi/bulk.h"
#include "runtime.h"

OMPW_CPU_CALL void ompw_cpu_barrier_init(void *barrier, unsigned count, ompw_site site);
OMPW_CPU_CALL bool ompw_cpu_barrier_arrive(void *barrier, unsigned arrivals, unsigned bytes,
                                           bool drops, ompw_site site);
OMPW_CPU_CALL void ompw_cpu_barrier_arrive_in(void *barrier, unsigned rank, ompw_site site);
OMPW_CPU_CALL bool ompw_cpu_barrier_test(void *barrier, unsigned long long parity, ompw_site site);
OMPW_CPU_CALL void ompw_cpu_barrier_track(void *barrier, ompw_site site);

OMPW_CPU_CALL void ompw_cpu_bulk_load(ompw_bulk copy, void *barrier, unsigned ranks,
                                      ompw_site site);
OMPW_CPU_CALL void ompw_cpu_bulk_store(ompw_bulk copy, ompw_site site);
OMPW_CPU_CALL void ompw_cpu_bulk_commit(void);
OMPW_CPU_CALL void ompw_cpu_bulk_wait(unsigned pending, bool only_reads);
OMPW_CPU_CALL void ompw_cpu_bulk_fence(void);

OMPW_CPU_CALL void ompw_cpu_warpgroup_begin(void);
OMPW_CPU_CALL void ompw_cpu_warpgroup_mma(const ompw_warpgroup_step *step, ompw_site site);
OMPW_CPU_CALL void ompw_cpu_warpgroup_commit(void);
OMPW_CPU_CALL void ompw_cpu_warpgroup_wait(void *sums, unsigned pending);

#endif
