// The collectives of a warp.
#ifndef OMPWARP_CPU_SYNC_WARP_H
#define OMPWARP_CPU_SYNC_WARP_H

#include "../base/thread.h"

// A lane that has ended may be the last that others waited for.
void ompw_cpu_leave_warp(ompw_warp *warp);
// Notes the site of a warp call, and stops if the caller has no warp.
ompw_thread *ompw_cpu_enter_warp_call(ompw_site site);
// The lanes pass their operands, and the last to arrive calls the second function (matrix.c).
void ompw_cpu_meet_for_product(ompw_mask mask, void *operands, ompw_site site);
void ompw_cpu_multiply(ompw_warp *warp, ompw_mask group);

#endif
