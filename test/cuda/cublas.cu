// cuBLAS takes our pointers and streams.
// REQUIRES: nvidia, cublas
// RUN: %cxx %s -lcublas -o %t && %run %t
#include <cuComplex.h>
#include <cublas_v2.h>
#include <cuda_fp16.h>

#include "test.h"

enum { N = 1000 };

__global__ void fill(cuComplex *x) {
  x[threadIdx.x] = make_cuComplex(__half2float(3), threadIdx.x);
}

int main() {
  cuComplex *x;
  cudaStream_t stream;
  cublasHandle_t handle;
  cudaMalloc(&x, N * sizeof *x);
  cudaStreamCreate(&stream);
  CHECK_EQ(cublasCreate(&handle), CUBLAS_STATUS_SUCCESS);
  cublasSetStream(handle, stream);
  const float two = 2;
  fill<<<1, N, 0, stream>>>(x);
  CHECK_EQ(cublasCsscal(handle, N, &two, x, 1), CUBLAS_STATUS_SUCCESS);
  float real = 0, imaginary = 0;
#pragma omp target teams distribute parallel for is_device_ptr(x) reduction(+ : real, imaginary)
  for (int i = 0; i < N; i++)
    real += cuCrealf(x[i]), imaginary += cuCimagf(x[i]);
  CHECK(real == 6 * N && imaginary == N * (N - 1));
  cublasDestroy(handle);
  return test_finish();
}
