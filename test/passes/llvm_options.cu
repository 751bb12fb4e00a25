// A computation stays where it is written. unrolled_loops.cu checks the last trips of a loop.
// RUN: %cxx --offload=sm_90 --offload-device-only -c -emit-llvm %s -o %t && llvm-dis %t -o - | FileCheck %s

// CHECK-LABEL: define {{.*}}@__omp_offloading{{.*}}sum_first
// CHECK: fadd
// CHECK-NEXT: fmul
// CHECK: br i1
// CHECK: store
__global__ void sum_first(float *out, const float *in, int count) {
  float sum = in[0] + in[3];
  if (in[0] * in[3] < count)
    *out = sum;
}
