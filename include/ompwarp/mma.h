// Matrix products of a warp and of a warpgroup. In C++ also CUDA's nvcuda::wmma.
#ifndef OMPWARP_MMA_H
#define OMPWARP_MMA_H

#include "matrix/fragments.h"
#include "matrix/warpgroup.h"
#ifdef __cplusplus
#include "spellings/wmma.h"
#endif

#endif
