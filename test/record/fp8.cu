// nvcc -O2 -arch=native test/record/fp8.cu -o fp8 && ./fp8 > test/record/fp8_results.inc
#include "fp8_cases.h"

#include <stdio.h>

int main() {
  unsigned digests[FP8_DIGESTS];
  cudaDeviceProp gpu;
  if (digest_fp8(digests) != cudaSuccess || cudaGetDeviceProperties(&gpu, 0) != cudaSuccess)
    return 1;
  printf("// Recorded by fp8.cu on an %s, with CUDA %d.%d.\n", gpu.name, __CUDACC_VER_MAJOR__,
         __CUDACC_VER_MINOR__);
  for (unsigned i = 0; i < FP8_DIGESTS; i++)
    printf("0x%08x,%c", digests[i], i % 4 == 3 ? '\n' : ' ');
}
