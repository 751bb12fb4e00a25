// Runs the teams of one kernel on several cores.
//
// Each core is a host thread with a kernel state, stacks and shared memory of its own, and takes
// the numbers of its teams from the launching thread's count. Helpers are called only once a kernel
// has run for a while, and only if the compiler has found that all its code allows them
// (compiler/passes/shared_by_core.cpp).
#ifndef OMPWARP_CPU_SCHED_CREW_H
#define OMPWARP_CPU_SCHED_CREW_H

#include "../base/state.h"

// The launching thread calls these around its own teams. Each helper runs `work`. The second waits
// for the helpers, and returns whether some teams are left.
void ompw_cpu_open_crew(void (*work)(void));
bool ompw_cpu_close_crew(void);

// A team of this core has got somewhere.
void ompw_cpu_tell_crew(void);
// As the launch's `pause`, but a kernel is stuck only if all its cores are.
bool ompw_cpu_pause_crew(bool stuck);

#endif
