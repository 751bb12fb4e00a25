// Runs the scalar functions as nvcc compiles them. README.md in this folder says how to use it.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

using ompw_b1 = bool;
using ompw_i8 = signed char;
using ompw_u8 = unsigned char;
using ompw_i16 = short;
using ompw_u16 = unsigned short;
using ompw_i32 = int;
using ompw_u32 = unsigned;
using ompw_i64 = long long;
using ompw_u64 = unsigned long long;
using ompw_f16 = half;
using ompw_bf16 = nv_bfloat16;
using ompw_f32 = float;
using ompw_f64 = double;
using ompw_f16x2 = half2;
using ompw_bf16x2 = nv_bfloat162;
using ompw_f32x2 = float2;

template <typename To, typename From> __device__ To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

#define BIT_CAST(type, ...) bit_cast<type>(__VA_ARGS__)
#define EVALUATOR static __device__
#include "report.h"

#define EVALUATE_IF_CHOSEN(name, prefix) \
  if (chosen == FAMILY_##name)           \
    out[i] = evaluate_##name(number, in[i].of[0], in[i].of[1], in[i].of[2], in[i].of[3]);

__global__ void evaluate(family chosen, int number, const arguments *in, uint64_t *out) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  FAMILIES(EVALUATE_IF_CHOSEN)
}

static void check(cudaError_t status) {
  if (status != cudaSuccess) {
    fprintf(stderr, "record: %s\n", cudaGetErrorString(status));
    exit(1);
  }
}

static arguments *device_inputs;
static uint64_t *device_results;

static void run(int number, int count) {
  const int block = 256;
  check(cudaMemcpy(device_inputs, inputs, count * sizeof *inputs, cudaMemcpyHostToDevice));
  evaluate<<<count / block, block>>>(family_of(number), number, device_inputs, device_results);
  check(cudaGetLastError());
  check(cudaMemcpy(results, device_results, count * sizeof *results, cudaMemcpyDeviceToHost));
}

int main(int argc, char **argv) {
  check(cudaMalloc(&device_inputs, sizeof inputs));
  check(cudaMalloc(&device_results, sizeof results));
  if (argc == 1) {
    cudaDeviceProp device;
    check(cudaGetDeviceProperties(&device, 0));
    printf("// Written by record.cu on an %s with nvcc %d.%d.\n", device.name, __CUDACC_VER_MAJOR__,
           __CUDACC_VER_MINOR__);
    puts("// RECORDED(function, digest of the quick run, digest of the deep run)");
    print_digests(run);
  }
  int status = 0;
  for (int i = 1; i < argc; ++i)
    status |= print_calls(run, argv[i]);
  return status;
}
