// Its private names are also those of launches.cu.
#include "other.cuh"

static __constant__ int factor;

void set_other_factor(int value) {
  cudaMemcpyToSymbol(factor, &value, sizeof value);
  in_header<int><<<1, 1>>>(0);
}

__global__ void in_other_file(int value) { seen = value * factor; }
