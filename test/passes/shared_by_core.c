// RUN: %cc --offload=cpu --offload-device-only -S -emit-llvm -Xclang -disable-llvm-passes %s -o %t.ll
// RUN: %opt -passes=ompwarp-shared-by-core %t.ll > %t.out
// RUN: FileCheck %s < %t.out
// RUN: grep -c 'call void @ompw_cpu_allow_cores' %t.out | grep -x 1
#include <stdio.h>

// Only the first kernel is known through and through, and prints nothing.
// CHECK: define {{.*}} @__omp_offloading_{{.*}}_whole_l
// CHECK: call void @ompw_cpu_allow_cores(i32 0)
// CHECK: define internal {{.*}}_whole_l{{.*}}omp_outlined
// CHECK: %[[OFFSET:.*]] = call i64 @ompw_cpu_shared_offset()
// CHECK: %[[SUM:.*]] = add i64 ptrtoint (ptr @{{.*}}tile{{.*}} to i64), %[[OFFSET]]
// CHECK: inttoptr i64 %[[SUM]]
void whole(int *out) {
#pragma omp target teams is_device_ptr(out)
  {
    static int tile[4] __attribute__((used, section(".ompw_shared")));
    *out = tile[1];
  }
}

void elsewhere(void);

void incomplete(void) {
#pragma omp target teams
  elsewhere();
}

void printing(void) {
#pragma omp target teams
  puts("");
}
