// The toolkit's headers share a C++ file with ours, in either order.
// REQUIRES: whole-toolkit
// RUN: %cxx --offload=sm_90 -isystem %cuda/include -DTOOLKIT_FIRST -c %s -o %t
// RUN: %cxx --offload=sm_90 -isystem %cuda/include -c %s -o %t
// RUN: %cxx --offload=sm_90 -I %cuda/include -x cu -c %s -o %t
#ifdef TOOLKIT_FIRST
#include <cuComplex.h>
#include <cuda_runtime.h>
#endif

#include <ompwarp/cuda.h>

#include <cuComplex.h>
#include <cuda_runtime.h>

__global__ void conjugate(cuComplex *x) {
  float2 own = make_float2(x[threadIdx.x].x, x[threadIdx.x].y);
  x[threadIdx.x].y = __shfl_xor_sync(~0u, -own.y, 1);
}

void step(ompw_queue queue, cuComplex *x) {
  OMPW_LAUNCH_ON(queue, conjugate, dim3(1), 32, 0, x);
  cudaStreamSynchronize((cudaStream_t)ompw_queue_native(queue));
}
