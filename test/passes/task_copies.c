// The task's lists of bases and of addresses get the address of its own copy.
// RUN: %cc --offload=cpu --offload-host-only -O0 -S -emit-llvm %s -o - | FileCheck %s

// CHECK: call ptr @__kmpc_omp_target_task_alloc
// CHECK: call void @llvm.memcpy{{.*}}(ptr {{[^%]*}}[[COPY:%[0-9a-z_.]+]], ptr {{.*}}, i64 24,
// CHECK: [[BASE:%[0-9]+]] = getelementptr i8, ptr [[COPY]], i64 0
// CHECK: store ptr [[BASE]]
// CHECK: [[ADDRESS:%[0-9]+]] = getelementptr i8, ptr [[COPY]], i64 0
// CHECK: store ptr [[ADDRESS]]
// CHECK: call i32 @__kmpc_omp_task(
void later(long *result) {
  struct {
    long values[3];
  } own = {{0}};
#pragma omp target nowait firstprivate(own) is_device_ptr(result)
  *result = own.values[1];
}
