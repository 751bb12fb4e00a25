// A cast of a shared array's element to a vector gives one access. That of a variable with less
// alignment than the vector's does not.
// RUN: %cxx --offload=sm_90 --offload-device-only -S -emit-llvm %s -o - | FileCheck %s
#define FLOAT4(element) (reinterpret_cast<float4 *>(&(element))[0])

// CHECK-LABEL: define {{.*}}fixed
// CHECK: call void @llvm.memcpy{{.*}}align 16 {{.*}}align 16
__device__ void fixed(const float4 *from, int row, int column) {
  __shared__ float tile[16][20];
  FLOAT4(tile[row][column]) = *from;
}

// CHECK-LABEL: define {{.*}}dynamic
// CHECK: call void @llvm.memcpy{{.*}}align 16 {{.*}}align 16
template <typename T> __device__ __noinline__ void dynamic(const float4 *from, int at) {
  extern __shared__ T buffer[];
  *(float4 *)(buffer + at) = *from;
}
template __device__ void dynamic<float>(const float4 *, int);

__device__ float table[64];

// CHECK-LABEL: define {{.*}}loose
// CHECK: call void @llvm.memcpy{{.*}}align 4 {{.*}}align 16
__device__ void loose(const float4 *from, int at) { FLOAT4(table[at]) = *from; }
