// What the wrapper includes before a .cu or .hip file.
#ifndef OMPWARP_CUDART_PRELUDE_H
#define OMPWARP_CUDART_PRELUDE_H

// As under nvcc, these need no #include.
#include <cmath>
#include <cstdlib>
#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <new>
#include <string.h>

#include "cuda_runtime.h"
#ifdef __HIPCC__
#include "../hip.h"
#include <hip/hip_runtime.h>
#else
#include "../cuda.h"
#include "nv_atomic.h"
#endif
#ifndef __NVPTX__
#include "ptx.h"
#endif

// What <<<grid, block, shared_bytes, stream>>> calls. The plugin gives it the kernel's name.
inline int __ompw_configure(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = 0,
                            const char *name = "", OMPW_SITE) {
  __ompw_request_launch(ompw_to_extent(grid), ompw_to_extent(block), (long long)shared_bytes, name,
                        site, OMPW_OPTION_QUEUE | OMPW_OPTION_CUDA, stream, nullptr);
  return 0;
}

// The host's body of a __device__ function.
OMPW_EXTERN __attribute__((noreturn)) void __ompw_called_on_host(const char *name);

// Target regions work all the same. A pass gives each of the host's parallel regions one thread,
// since the program may count on its directives being ignored.
#ifndef OMPW_WITH_OPENMP
static const char __ompw_without_openmp __asm__("__ompw_without_openmp") __attribute__((used)) = 0;
#undef _OPENMP
#endif

#endif
