#include <stdio.h>

__device__ int twice(int value);

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

__global__ void show(int value) {
#if __CUDA_ARCH__ >= 700
  printf("%d at line %d\n", twice(value) + TERM, __LINE__);
#endif
}

int main() {
  LAUNCH(show, 19);
  return cudaDeviceSynchronize();
}
