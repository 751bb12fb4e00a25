// A kernel for a shared library.
#include <ompwarp/cuda.h>

int count_odd_threads(int threads);

static __global__ void count(int *result) {
  __shared__ int odd;
  odd = __syncthreads_count(threadIdx.x % 2);
  if (ompw_current_target() != OMPW_TARGET_HOST)
    *result = odd;
}

int count_odd_threads(int threads) {
  int result = -1, *address = &result;
#pragma omp target data map(address[ : 1]) use_device_ptr(address)
  OMPW_LAUNCH(count, 1, threads, 0, address);
  return result;
}
