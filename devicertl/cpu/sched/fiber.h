// Stacks for the device's threads. A fiber serves one thread after another and never ends.
#ifndef OMPWARP_CPU_SCHED_FIBER_H
#define OMPWARP_CPU_SCHED_FIBER_H

#include "../base/thread.h"

enum { OMPW_CACHE_LINE = 64 };

// Returns a fiber that goes on where it last switched away, or at `entry` if it is new.
ompw_fiber *ompw_cpu_take_fiber(size_t stack_size, void (*entry)(void));
// The caller may still be running on it.
void ompw_cpu_release_fiber(ompw_fiber *fiber);
// If none is in use, gives back the memory of those that a single team does not need.
void ompw_cpu_trim_fibers(void);
// Likewise that of all.
void ompw_cpu_drop_fibers(void);

void ompw_cpu_switch_fiber(ompw_fiber *from, ompw_fiber *to);
// `entry` calls this first.
void ompw_cpu_enter_fiber(void);

// Whether an access to the address ran off the end of the fiber's stack.
bool ompw_cpu_is_guard(const ompw_fiber *fiber, const void *address);
bool ompw_cpu_is_stack(const void *address);

#endif
