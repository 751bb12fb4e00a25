// RUN: %cc --offload=cpu --offload-device-only -gline-tables-only -S -emit-llvm -Xclang -disable-llvm-passes %s -o %t.ll
// RUN: %opt -passes=ompwarp-check-accesses %t.ll | FileCheck %s --implicit-check-not='call void @__ompw_check'
#include <ompwarp.h>

#pragma omp begin declare target

// A site has the size, the bits that the address must not have, the flags, two orders, a tag and
// the line. The flags here are those of a read, a silenced write, and a volatile read that polls.
// CHECK-DAG: @ompw_check_site = {{.*}} i32 4, i32 3, i32 1, i8 0, i8 0, i8 0, i32 [[#@LINE+8]],
// CHECK-DAG: @ompw_check_site.{{.*}} i32 8, i32 7, i32 66, i8 0, i8 0, i8 0, i32 [[#@LINE+8]],
// CHECK-DAG: @ompw_check_site.{{.*}} i32 4, i32 3, i32 25, i8 0, i8 0, i8 0, i32 [[#@LINE+8]],
// CHECK-LABEL: define {{.*}} @plain(
// CHECK: call void @__ompw_check_read(
// CHECK: call void @__ompw_check_write(
// CHECK: call void @__ompw_check_strong(
void plain(const int *in, double *out, volatile int *flag, int index) {
  int own[4] = {*in};
  *out = own[index]; // ompwarp: unchecked
  while (!*flag)
    continue;
}

// CHECK-LABEL: define {{.*}} @ordered(
// CHECK: call void @__ompw_check_scope(i32 2)
// CHECK: call void @__ompw_check_strong(
// CHECK: call void @__kmpc_critical(
// CHECK-NEXT: call void @__ompw_check_lock(
// CHECK: call void @__ompw_check_fence(i32 5)
// CHECK: call void @__ompw_check_unlock(
// CHECK-NEXT: call void @__kmpc_end_critical(
void ordered(unsigned *count) {
  ompw_atomic_add_block(count, 1U);
#pragma omp critical
  {
#pragma omp flush
  }
}

#pragma omp end declare target
