// Most programs include this for the runtime. The driver's own interface is the toolkit's.
#include "cuda_runtime.h"

#if __has_include_next(<cuda.h>)
#include_next <cuda.h>
#elif !defined(CUDA_VERSION)
#define CUDA_VERSION CUDART_VERSION
#endif
