// NVIDIA's instructions that sm_70 lacks, each with the PTX version that brought it. CUDA 12.0, the
// oldest toolkit that ompwarp takes, has PTX 8.0.
#ifndef OMPWARP_ARCH_NVPTX_FEATURES_H
#define OMPWARP_ARCH_NVPTX_FEATURES_H

#if __CUDA_ARCH__ < 700
#error "ompwarp needs sm_70 or later: name the GPU with --offload=sm_90 or --offload-arch=sm_90"
#endif

#define OMPW_PTX_HAS_TANH (__CUDA_ARCH__ >= 750) // 7.0: tanh.approx
#define OMPW_PTX_HAS_MMA (__CUDA_ARCH__ >= 750)  // 7.8: mma on half and bytes, ldmatrix, movmatrix

#define OMPW_PTX_HAS_ASYNC_COPY (__CUDA_ARCH__ >= 800)  // 7.0: cp.async
#define OMPW_PTX_HAS_REDUX (__CUDA_ARCH__ >= 800)       // 7.0: redux.sync
#define OMPW_PTX_HAS_BF16_FMA (__CUDA_ARCH__ >= 800)    // 7.0: also min, max and relu on both types
#define OMPW_PTX_HAS_BF16_NARROW (__CUDA_ARCH__ >= 800) // 7.0: cvt.rn from float, also to pairs
#define OMPW_PTX_HAS_WIDE_MMA (__CUDA_ARCH__ >= 800)    // 7.0: m16n8k16, bfloat16, tf32 and double

#define OMPW_PTX_HAS_BF16_ARITHMETIC (__CUDA_ARCH__ >= 900) // 7.8: add, sub, mul and set
#define OMPW_PTX_HAS_BF16_CONVERT (__CUDA_ARCH__ >= 900)    // 7.8: cvt from any type in any mode
#define OMPW_PTX_HAS_BF16_ATOMIC (__CUDA_ARCH__ >= 900)     // 7.8: atom.add.noftz
#define OMPW_PTX_HAS_ADD_16X2 (__CUDA_ARCH__ >= 900)        // 8.0: add.s16x2
#define OMPW_PTX_HAS_FP8 (__CUDA_ARCH__ >= 900)           // 7.8: cvt to and from e4m3x2 and e5m2x2
#define OMPW_PTX_HAS_LARGE_F64_MMA (__CUDA_ARCH__ >= 900) // 7.8: m16n8k8 on double
#define OMPW_PTX_HAS_STMATRIX (__CUDA_ARCH__ >= 900)      // 7.8
#define OMPW_PTX_HAS_CLUSTERS (__CUDA_ARCH__ >= 900)      // 7.8: barrier.cluster and mapa
#define OMPW_PTX_HAS_BULK_COPY (__CUDA_ARCH__ >= 900)     // 8.0: also mbarrier's count of bytes

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#define OMPW_PTX_HAS_WGMMA 1 // 8.0, and only sm_90a
#else
#define OMPW_PTX_HAS_WGMMA 0
#endif

#endif
