// ompwarp: the device intrinsics of CUDA and HIP for OpenMP target regions, under ompw_ names.
// <ompwarp/cuda.h> and <ompwarp/hip.h> add the vendors' spellings. docs/reference/ lists them all.
#ifndef OMPWARP_H
#define OMPWARP_H

#include "ompwarp/thread/index.h"
#include "ompwarp/thread/sync.h"
#include "ompwarp/thread/clock.h"
#include "ompwarp/memory/shared.h"
#include "ompwarp/memory/access.h"
#include "ompwarp/memory/atomic.h"
#include "ompwarp/warp/shuffle.h"
#include "ompwarp/warp/vote.h"
#include "ompwarp/collective/reduce.h"
#include "ompwarp/collective/block.h"
#include "ompwarp/collective/aggregate.h"
#include "ompwarp/warp/warp32.h"
#include "ompwarp/collective/group.h"
#include "ompwarp/collective/group_collectives.h"
#include "ompwarp/collective/cluster.h"
#include "ompwarp/math/scalar.h"
#include "ompwarp/launch.h"
#include "ompwarp/queue.h"
#include "ompwarp/host.h"

#endif
