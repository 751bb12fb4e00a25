// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %cxx --offload=sm_90 %s -shared -fPIC -o program -Wl,--save-temps
// RUN: cat program*.s > all.ptx
// RUN: FileCheck %s --input-file=all.ptx --check-prefix=READ
// RUN: FileCheck %s --input-file=all.ptx --check-prefix=WRITTEN
// RUN: FileCheck %s --input-file=all.ptx --check-prefix=REGION
// RUN: FileCheck %s --input-file=all.ptx --check-prefix=TABLES
#include <ompwarp/cuda.h>

// READ: .entry {{.*}}only_reads
// READ-NOT: .entry
// READ: ld.global.nc.{{[bf]32}}
static __global__ void only_reads(const float *__restrict__ in, float *out) {
  out[threadIdx.x] = in[threadIdx.x];
}

// WRITTEN: .entry {{.*}}also_writes
// WRITTEN-NOT: ld.global.nc
// WRITTEN: ret;
static __global__ void also_writes(float *__restrict__ both) {
  both[threadIdx.x] += both[threadIdx.x + 32];
}

// TABLES-DAG: .const {{.*}}same_for_all[
// TABLES-DAG: .global {{.*}}one_for_each[
__constant__ float same_for_all[16], one_for_each[16];
__constant__ const float fixed[] = {1, 2};
static __global__ void look_up(float *out, int index) {
  out[threadIdx.x] = same_for_all[index] * fixed[index] + one_for_each[threadIdx.x];
}

void launch(float *in, float *out, int index) {
  OMPW_LAUNCH(only_reads, 1, 32, 0, in, out);
  OMPW_LAUNCH(also_writes, 1, 32, 0, out);
  OMPW_LAUNCH(look_up, 1, 16, 0, out, index);
}

// REGION: .entry {{.*}}plain_copy
// REGION-NOT: .entry
// REGION: ld.global.nc.{{[bf]32}}
void plain_copy(const float *__restrict__ in, float *out, int n) {
#pragma omp target teams distribute parallel for is_device_ptr(in, out)
  for (int i = 0; i < n; i++)
    out[i] = in[i];
}
