// The CUDA and HIP names of the scalar intrinsics.
#ifndef OMPWARP_SPELLINGS_SCALAR_H
#define OMPWARP_SPELLINGS_SCALAR_H

#include "../math/scalar.h"
#include "toolkit.h"
#include "../memory/atomic.h"

// CUDA code expects <math.h>. It must come before the aliases, because glibc and clang declare some
// of the same names in it.
#include <math.h>

#include "integer.h"
#include "real.h"
#include "norm.h"
#include "half.h"
#include "half_raw.h"
#include "minmax.h"

#endif
