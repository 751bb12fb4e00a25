// Runs the teams of a kernel, and the workers of a parallel region.
#ifndef OMPWARP_CPU_OMP_REGION_H
#define OMPWARP_CPU_OMP_REGION_H

#include "../base/team.h"

// Stops unless the host has announced the kernel. Call it before any thread is started.
void ompw_cpu_require_launch(void);
// Takes the number of teams and their shape from the launch.
void ompw_cpu_set_grid(void);
// Runs a parallel region of this many threads; the caller is their leader.
void ompw_cpu_run_region(unsigned size, ompw_job job);
// The same for one chunk of a loop. Unless it is the first, it `goes_on` from the last one, and the
// caller tells the checker of the barrier after all of them.
void ompw_cpu_run_chunk(unsigned size, ompw_job job, bool goes_on);

#endif
