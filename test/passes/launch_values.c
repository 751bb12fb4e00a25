// A firstprivate aggregate becomes a part of one more parameter, and a mapped one does not.
// RUN: %cc --offload=sm_90 --offload-device-only -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,NVIDIA
// RUN: %cc --offload=gfx90a --offload-device-only -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,AMD
typedef struct row {
  float values[9];
} row;

// Four parameters come before it, and the third is 36 bytes at offset 32.
// CHECK: _scale_l{{[0-9]+}}_values = {{.*}}[i32 1, i32 72, i32 3, i32 32, i32 36]
// CHECK-NOT: _values =
// NVIDIA: define {{.*}}_scale_l{{.*}}, ptr noalias readonly byval([5 x i64]) align 8
// AMD: define {{.*}}_scale_l{{.*}}, ptr addrspace(4) noalias readonly byref([5 x i64]) align 8
void scale(float *result, row mapped, row own) {
#pragma omp target is_device_ptr(result) map(mapped) firstprivate(own)
  *result = mapped.values[1] * own.values[2];
}

// It is too large for a launch.
void pick(float *result) {
  float table[2000] = {0};
#pragma omp target is_device_ptr(result) firstprivate(table)
  *result = table[1999];
}
