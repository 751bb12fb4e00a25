// CUB's collectives of a warp and of a block, over ours. Sums, minima and maxima of numbers go to
// the tuned ones; any other operation or type goes by shuffles, in the order of the threads.
#ifndef OMPWARP_CUB_H
#define OMPWARP_CUB_H

#include "cooperative_groups.h"

// Programs count on CUB to bring these.
#include <chrono>
#include <limits>

#include "cub/block.h"
#include "cub/movement.h"
#include "cub/warp.h"

namespace hipcub = cub;

#endif
