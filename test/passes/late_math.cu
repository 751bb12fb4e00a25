// libdevice's functions merge and fold as whole calls.
// RUN: %cxx --offload=sm_90 --offload-device-only -c -emit-llvm %s -o %t && llvm-dis %t -o - | FileCheck %s

// 2^-23, and the double nearest to pi.
// CHECK-LABEL: define {{.*}}@__omp_offloading{{.*}}constants
// CHECK-DAG: store double 0x3E80000000000000
// CHECK-DAG: store double 0x400921FB54442D18
__global__ void constants(double *out) { out[0] = pow(0.5, 23.0), out[3] = acos(-1.0); }

// CHECK-LABEL: define {{.*}}@__omp_offloading{{.*}}twice
// CHECK: call {{.*}}__internal_accurate_pow
// CHECK-NOT: __internal_accurate_pow
// CHECK: store double [[POWER:%[0-9]+]],
// CHECK-NOT: __internal_accurate_pow
// CHECK: store double [[POWER]],
__global__ void twice(double *out, double x, double y) { out[0] = pow(x, y), out[3] = pow(x, y); }
