// Stands in for <ompwarp/cooperative_groups.h> under nvcc.
#include "../ompwarp.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
