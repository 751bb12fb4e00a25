// clang's version of this header for GPUs insists on _OPENMP, which a CUDA file may lack.
#pragma clang system_header

#pragma push_macro("_OPENMP")
#ifndef _OPENMP
#define _OPENMP 202011
#endif
#include_next <stdio.h>
#pragma pop_macro("_OPENMP")
