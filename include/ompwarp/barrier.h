// Split barriers, bulk copies and ldmatrix. In C++ also cuda::barrier, cuda::pipeline and
// cuda::memcpy_async.
#ifndef OMPWARP_BARRIER_H
#define OMPWARP_BARRIER_H

#include "matrix/blocks.h"
#include "memory/bulk.h"
#ifdef __cplusplus
#include "spellings/pipeline.h"
#endif

#endif
