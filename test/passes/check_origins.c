// RUN: %cc --offload=cpu --offload-host-only -gline-tables-only -S -emit-llvm -Xclang -disable-llvm-passes %s -o %t.ll
// RUN: %opt -passes=ompwarp-check-origins %t.ll | FileCheck %s --implicit-check-not='call void @__ompw_check'
#include <omp.h>

// CHECK: @ompw_check_text = {{.*}}"omp_target_alloc at {{.*}}check_origins.c:[[#@LINE+4]]\00"
// CHECK: call void @__ompw_check_origin(ptr @ompw_check_text)
// CHECK-NEXT: call ptr @omp_target_alloc(
// CHECK-NEXT: call void @__ompw_check_origin(ptr null)
void *allocate(void) { return omp_target_alloc(4, omp_get_default_device()); }

// CHECK: call i32 @__kmpc_omp_taskwait(
// CHECK-NEXT: call void @__ompw_check_waited()
void await(void) {
#pragma omp taskwait
}
