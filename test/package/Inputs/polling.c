// Needs the clang plugin for __shared__, and on the CPU device the coverage hook for the loop.
#include <ompwarp/cuda.h>

static __global__ void poll(void) {
  __shared__ volatile int flag;
  flag = 0;
  __syncthreads();
  if (threadIdx.x == 32)
    flag = 7;
  while (flag == 0) {
  }
  if (threadIdx.x == 0)
    printf("saw %d\n", flag);
}

int main(void) { OMPW_LAUNCH(poll, 1, 64, 0); }
