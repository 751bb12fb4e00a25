// Locals of CUDA functions stay on the stack, even at -O0 and with their address taken. A function
// with a parallel region still shares its locals with that region's threads.
// RUN: %cxx -O0 --offload=sm_90 --offload-device-only -S -emit-llvm %s -o - | FileCheck %s
#include <ompwarp/cuda.h>

void use(int *);

template <typename T> __device__ void in_template(T parameter) { use(&parameter); }

// CHECK-LABEL: define {{.*}}cuda_function
// CHECK-NOT: __kmpc_alloc_shared
extern "C" __device__ void cuda_function() {
  int local[4];
  use(local);
  in_template(1);
}

// CHECK-LABEL: define {{.*}}in_template
// CHECK-NOT: __kmpc_alloc_shared
// CHECK-LABEL: define {{.*}}with_region
// CHECK: __kmpc_alloc_shared
__device__ void with_region() {
  int local[4];
#pragma omp parallel
  use(local);
}
