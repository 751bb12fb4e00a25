// Stands in for <ompwarp/mma.h> under nvcc.
#include <cuda_pipeline.h>
#include <mma.h>
