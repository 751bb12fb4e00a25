// ompwarp: the device intrinsics of CUDA and HIP for OpenMP target regions, under ompw_ names.
// <ompwarp/cuda.h> and <ompwarp/hip.h> add the vendors' spellings. docs/reference/ lists them all.
#ifndef OMPWARP_H
#define OMPWARP_H

#include "ompwarp/index.h"
#include "ompwarp/sync.h"
#include "ompwarp/clock.h"
#include "ompwarp/shared.h"
#include "ompwarp/memory.h"
#include "ompwarp/atomic.h"
#include "ompwarp/shuffle.h"
#include "ompwarp/vote.h"
#include "ompwarp/reduce.h"
#include "ompwarp/block.h"
#include "ompwarp/aggregate.h"
#include "ompwarp/warp32.h"
#include "ompwarp/group.h"
#include "ompwarp/group_collectives.h"
#include "ompwarp/scalar.h"
#include "ompwarp/launch.h"
#include "ompwarp/host.h"

#ifndef __cplusplus
#include "ompwarp/c_calls.h"
#endif

#endif
