// Stands in for <ompwarp/cuda.h> under nvcc, which has CUDA's spellings already.
#include "../ompwarp.h"
