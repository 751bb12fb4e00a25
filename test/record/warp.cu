// Records warp_cases.h on an NVIDIA GPU:
//   nvcc -arch=native warp.cu -o record-warp && ./record-warp > warp_recorded.h
#include <cstdio>

#include "warp_cases.h"

int main() {
  static word results[CASE_THREADS * (CASES + 1)];
  word *memory;
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  cudaMalloc(&memory, sizeof results);
  cudaMemset(memory, 0, sizeof results);
  run_cases<<<1, CASE_THREADS>>>(memory);
  cudaMemcpy(results, memory, sizeof results, cudaMemcpyDeviceToHost);
  if (cudaError_t error = cudaGetLastError()) {
    fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  printf("// Recorded by warp.cu on an %s with nvcc %d.%d.\n", device.name, __CUDACC_VER_MAJOR__,
         __CUDACC_VER_MINOR__);
#define PRINT(name) printf("RECORDED(" #name ", 0x%016llx)\n", digest_of(results, CASE_##name));
  WARP_CASES(PRINT)
  return 0;
}
