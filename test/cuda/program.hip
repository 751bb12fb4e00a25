// A HIP file has HIP's runtime, and warps of the hardware's width.
// RUN: %cxx %s -o %t && %run %t
#include <hip/hip_runtime.h>

#include "test.h"

__constant__ int factor;

template <typename T, int TERM> __global__ void count(T *lanes) {
  HIP_DYNAMIC_SHARED(T, votes)
#ifdef __HIP_DEVICE_COMPILE__
  votes[hipThreadIdx_x] = __popcll(__ballot(1)) * factor + TERM;
#endif
  __syncthreads();
  CHECK_EQ(votes[0], warpSize * factor + TERM);
  *lanes = votes[127];
}

int main() {
  hipDeviceProp_t device;
  hipStream_t stream;
  int *lanes, *seen, value = 2;
  CHECK_EQ(hipGetDeviceProperties(&device, 0), hipSuccess);
  CHECK_EQ(hipStreamCreate(&stream), hipSuccess);
  CHECK_EQ(hipMalloc(&lanes, sizeof *lanes), hipSuccess);
  CHECK_EQ(hipHostMalloc(&seen, sizeof *seen), hipSuccess);
  CHECK_EQ(hipMemcpyToSymbol(HIP_SYMBOL(factor), &value, sizeof value), hipSuccess);
  count<int, 0><<<1, 128, 128 * sizeof(int), stream>>>(lanes);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(count<int, 1>), 1, 128, 128 * sizeof(int), stream, lanes);
  CHECK_EQ(hipMemcpyAsync(seen, lanes, sizeof *seen, hipMemcpyDeviceToHost, stream), hipSuccess);
  CHECK_EQ(hipStreamSynchronize(stream), hipSuccess);
  CHECK_EQ(*seen, 2 * device.warpSize + 1);
  CHECK_EQ(hipDeviceGetAttribute(&value, hipDeviceAttributeMultiprocessorCount, 0), hipSuccess);
  CHECK_EQ(value, device.multiProcessorCount);
  return test_finish();
}
