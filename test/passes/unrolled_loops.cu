// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %cxx --offload=sm_90 %s -shared -fPIC -o program -Wl,--save-temps 2> messages && test ! -s messages
// RUN: cat program*.s > all.ptx
// RUN: FileCheck %s --input-file=all.ptx --check-prefix=FOUR
// RUN: FileCheck %s --input-file=all.ptx --check-prefix=ONCE
// RUN: FileCheck %s --input-file=all.ptx --check-prefix=ARRAY

__device__ float slow(float x) { return __sinf(x) / sqrtf(expf(x) + logf(x)); }

// Four in the loop, and three for the last trips.
// FOUR: .entry {{.*}}four_times
// FOUR-COUNT-7: sin.approx
// FOUR-NOT: sin.approx
// FOUR: ret;
__global__ void four_times(float *x, int n) {
  for (int i = 0; i < n; i++)
    x[i] = slow(x[i]);
}

// ONCE: .entry {{.*}}as_asked
// ONCE: sin.approx
// ONCE-NOT: sin.approx
// ONCE: ret;
__global__ void as_asked(float *x, int n) {
#pragma unroll 1
  for (int i = 0; i < n; i++)
    x[i] = slow(x[i]);
}

// ARRAY: .entry {{.*}}in_registers
// ARRAY-NOT: .local
// ARRAY: ret;
__global__ void in_registers(float *x) {
  float own[16];
  for (int i = 0; i < 16; i++)
    own[i] = slow(x[i]);
  for (int i = 0; i < 16; i++)
    x[i] = slow(own[15 - i]);
}
