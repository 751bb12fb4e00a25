// Both sides load the variable's address, and the host allocates its 24 bytes at the start.
// RUN: %cxx --offload=sm_90 --offload-device-only -S -emit-llvm %s -o - | FileCheck %s
// RUN: %cxx --offload=sm_90 --offload-host-only -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,HOST
// RUN: not %cxx --offload=sm_90 -DEARLY -c %s -o %t 2>&1 | FileCheck %s --check-prefix=EARLY
#include <ompwarp/cuda.h>

__managed__ int counts[6];

// CHECK-LABEL: define {{.*}}first_count
// CHECK: [[ADDRESS:%.+]] = load ptr, ptr {{.*}}counts
// CHECK: load i32, ptr [[ADDRESS]]
__host__ __device__ int first_count() { return counts[0]; }
// HOST: call void @__ompw_manage({{.*}}counts{{.*}}, i64 24)

#ifdef EARLY
// EARLY: the address of the __managed__ variable counts is no constant
int *early = counts;
#endif
