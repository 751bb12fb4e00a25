// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %cc --offload=sm_90 %s -shared -fPIC -o program -Wl,--save-temps
// RUN: FileCheck %s --input-file=program.nvptx64.sm_90.s
// REQUIRES: llvm22
#include <ompwarp.h>

// CHECK-LABEL: .entry {{.*}}_one_loop_l
// CHECK-NOT: {{bar(rier)?}}.
void one_loop(float *x, int n) {
#pragma omp target teams distribute parallel for is_device_ptr(x)
  for (int i = 0; i < n; i++)
    x[i] += 1;
}

// CHECK-LABEL: .entry {{.*}}_own_barrier_l
// CHECK: {{bar(rier)?}}.
void own_barrier(float *x, int n) {
#pragma omp target teams distribute parallel for is_device_ptr(x)
  for (int i = 0; i < n; i++) {
    float neighbour = x[i ^ 1];
    ompw_syncthreads();
    x[i] = neighbour;
  }
}
