// The start, the pauses and the end of a kernel, as the image sees them.
#ifndef OMPWARP_CPU_SCHED_KERNEL_H
#define OMPWARP_CPU_SCHED_KERNEL_H

#include "../base/state.h"

// Starts the kernel that the host has announced, and returns its first thread.
ompw_thread *ompw_cpu_attach(void);
// Makes the calling host thread a helper of that kernel.
void ompw_cpu_join_kernel(const ompw_kernel_state *pattern, char *stack_top);
void ompw_cpu_finish_kernel(void);

// The running thread. A kernel starts with its first call of this.
static inline ompw_thread *ompw_cpu_self(void) {
  return __builtin_expect(ompw_cpu_current != NULL, true) ? ompw_cpu_current : ompw_cpu_attach();
}

// Lets the regions of other host threads run. Stops if the kernel has been stuck for too long.
void ompw_cpu_pause_kernel(const ompw_team *residents, bool stuck, unsigned unstarted_teams);

#endif
