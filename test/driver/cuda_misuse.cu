// What a CUDA file cannot do is one error, at the user's own line.
// RUN: not %cxx --offload=cpu -DMISSING -c %s -o %t 2>&1 | FileCheck %s --check-prefix=MISSING \
// RUN:   --implicit-check-not=error:
// RUN: not %cxx --offload=cpu -DARGUMENT -c %s -o %t 2>&1 | FileCheck %s --check-prefix=ARGUMENT
// RUN: not %cxx --offload=cpu -DPTX %s -o %t 2>&1 | FileCheck %s --check-prefix=PTX
// RUN: not %cxx --offload=gfx90a -DPTX %s -o %t 2>&1 | FileCheck %s --check-prefix=PTX
// RUN: %cxx --offload=sm_90 -DPTX %s -o %t

// As C++, only NVIDIA has an architecture to compare.
// RUN: %cxx --offload=cpu -x c++ -Wno-error -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=ARCH
#include <ompwarp/cuda.h>

__global__ void kernel([[maybe_unused]] int *cell) {
// ARCH: :[[@LINE+1]]:{{.*}}warning: this device has no __CUDA_ARCH__
#if __CUDA_ARCH__ >= 700
  *cell = 1;
#endif
#ifdef PTX
  // PTX: cuda_misuse.cu:[[@LINE+1]]: the PTX 'mov.u32 %0, %%smid' runs only on NVIDIA
  asm("mov.u32 %0, %%smid;" : "=r"(*cell));
#endif
}

int main() {
#ifdef MISSING
  // MISSING: :[[@LINE+1]]:{{.*}}error: 'cudaArray_t' is not declared{{.*}}docs/reference/cuda.md
  cudaArray_t array;
  cudaFreeArray(array);
#endif
#ifdef ARGUMENT
  // ARGUMENT: :[[@LINE+1]]:{{.*}}error: {{cannot initialize|no matching function}}
  kernel<<<1, 1>>>(1.5);
#endif
#ifdef PTX
  kernel<<<1, 1>>>(nullptr);
#endif
}
