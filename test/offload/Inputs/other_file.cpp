// Device code that cuda_source.cpp uses from another file.
#include <ompwarp/cuda.h>

#ifdef __clang_analyzer__ // clang-tidy loads no plugin
#define __noinline__
#endif

__device__ int calls;

__device__ __noinline__ unsigned row_of_thread() {
  atomicAdd(&calls, 1);
  return threadIdx.y;
}
