// CUDA's cooperative_groups interface, over the groups of group.h. It brings CUDA's spellings with
// it, unless <ompwarp/hip.h> came first; that also sets the most lanes of a coalesced group.
#ifndef OMPWARP_COOPERATIVE_GROUPS_H
#define OMPWARP_COOPERATIVE_GROUPS_H

#ifndef __cplusplus
#error \
    "<ompwarp/cooperative_groups.h> is C++. In C, <ompwarp.h> has ompw_this_thread_block() and its kin"
#endif

#ifndef OMPWARP_HIP_H
#include "cuda.h"
#endif

#include "cooperative_groups/groups.h"
#include "cooperative_groups/algorithms.h"

#endif
