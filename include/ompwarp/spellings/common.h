// The names that CUDA and HIP share, and that do not depend on the width of a warp.
#ifndef OMPWARP_SPELLINGS_COMMON_H
#define OMPWARP_SPELLINGS_COMMON_H

#include <assert.h>
#include <math.h>
#include <time.h>

#include "../../ompwarp.h"
#include "toolkit.h"
#include "indices.h"
#include "keywords.h"
#include "scalar.h"
#include "vectors.h"

// These are macros because on NVIDIA clang defines some of the names itself, and its version would
// win over a function.
#define __syncthreads ompw_syncthreads
#define __syncthreads_and ompw_syncthreads_and
#define __syncthreads_or ompw_syncthreads_or
#define __syncthreads_count ompw_syncthreads_count
#define __threadfence ompw_threadfence
#define __threadfence_block ompw_threadfence_block
#define __threadfence_system ompw_threadfence_system
#define __nanosleep ompw_nanosleep
#define __trap ompw_trap

#define __ldg ompw_ldg
#define __ldca ompw_ldca
#define __ldcg ompw_ldcg
#define __ldcs ompw_ldcs
#define __ldlu ompw_ldlu
#define __ldcv ompw_ldcv
#define __stwb ompw_stwb
#define __stcg ompw_stcg
#define __stcs ompw_stcs
#define __stwt ompw_stwt
#define __pipeline_memcpy_async ompw_pipeline_memcpy_async
#define __pipeline_commit ompw_pipeline_commit
#define __pipeline_wait_prior ompw_pipeline_wait_prior
#define __isShared ompw_is_shared

#define atomicAdd ompw_atomic_add
#define atomicAdd_block ompw_atomic_add_block
#define atomicAdd_system ompw_atomic_add_system
#define atomicSub ompw_atomic_sub
#define atomicSub_block ompw_atomic_sub_block
#define atomicSub_system ompw_atomic_sub_system
#define atomicExch ompw_atomic_exch
#define atomicExch_block ompw_atomic_exch_block
#define atomicExch_system ompw_atomic_exch_system
#define atomicMin ompw_atomic_min
#define atomicMin_block ompw_atomic_min_block
#define atomicMin_system ompw_atomic_min_system
#define atomicMax ompw_atomic_max
#define atomicMax_block ompw_atomic_max_block
#define atomicMax_system ompw_atomic_max_system
#define atomicAnd ompw_atomic_and
#define atomicAnd_block ompw_atomic_and_block
#define atomicAnd_system ompw_atomic_and_system
#define atomicOr ompw_atomic_or
#define atomicOr_block ompw_atomic_or_block
#define atomicOr_system ompw_atomic_or_system
#define atomicXor ompw_atomic_xor
#define atomicXor_block ompw_atomic_xor_block
#define atomicXor_system ompw_atomic_xor_system
#define atomicInc ompw_atomic_inc
#define atomicInc_block ompw_atomic_inc_block
#define atomicInc_system ompw_atomic_inc_system
#define atomicDec ompw_atomic_dec
#define atomicDec_block ompw_atomic_dec_block
#define atomicDec_system ompw_atomic_dec_system
#define atomicCAS ompw_atomic_cas
#define atomicCAS_block ompw_atomic_cas_block
#define atomicCAS_system ompw_atomic_cas_system
#define atomicLoad ompw_atomic_load
#define atomicLoad_block ompw_atomic_load_block
#define atomicLoad_system ompw_atomic_load_system
#define atomicStore ompw_atomic_store
#define atomicStore_block ompw_atomic_store_block
#define atomicStore_system ompw_atomic_store_system
#define unsafeAtomicAdd ompw_atomic_add_fast
#define safeAtomicAdd ompw_atomic_add

#define clock64 ompw_clock64
#define __clock64 ompw_clock64
#define __clock ompw_clock
#define wall_clock64 ompw_wall_clock64

// On the host, clock() stays the C library's.
#ifdef _OPENMP
#pragma omp begin declare variant match(device = {kind(nohost)})
OMPW_INLINE clock_t clock(void) { return ompw_clock(); }
#pragma omp end declare variant
#endif

#endif
