// HIP's spellings. A warp has the hardware's width, and masks have 64 bits.
#ifndef OMPWARP_HIP_H
#define OMPWARP_HIP_H

#ifdef OMPWARP_CUDA_H
#error "<ompwarp/cuda.h> and <ompwarp/hip.h> give one name different warps: include only one"
#endif

#include "spellings/common.h"

// In a .hip file the name is also a member of hipDeviceProp_t, so there it cannot be a macro.
#ifdef __HIPCC__
struct ompw_warp_size_variable {
  __attribute__((always_inline)) operator int() const { return (int)ompw_warp_size(); }
};
#pragma omp begin declare target
extern const __attribute__((weak, visibility("hidden"))) ompw_warp_size_variable warpSize;
#pragma omp end declare target
#else
#define warpSize (ompw_warp_size())
#endif

#define __shfl_sync ompw_shfl_sync
#define __shfl_up_sync ompw_shfl_up_sync
#define __shfl_down_sync ompw_shfl_down_sync
#define __shfl_xor_sync ompw_shfl_xor_sync
#define __shfl ompw_shfl
#define __shfl_up ompw_shfl_up
#define __shfl_down ompw_shfl_down
#define __shfl_xor ompw_shfl_xor
#define __syncwarp ompw_syncwarp
#define __activemask ompw_activemask
#define __ballot_sync ompw_ballot_sync
#define __all_sync ompw_all_sync
#define __any_sync ompw_any_sync
#define __uni_sync ompw_uni_sync
#define __ballot ompw_ballot
#define __all ompw_all
#define __any ompw_any
#define __match_any_sync ompw_match_any_sync
#define __match_all_sync ompw_match_all_sync
#define __reduce_add_sync ompw_reduce_add_sync
#define __reduce_min_sync ompw_reduce_min_sync
#define __reduce_max_sync ompw_reduce_max_sync
#define __reduce_and_sync ompw_reduce_and_sync
#define __reduce_or_sync ompw_reduce_or_sync
#define __reduce_xor_sync ompw_reduce_xor_sync
#define __lane_id ompw_lane_id
#define __lanemask_eq ompw_lanemask_eq
#define __lanemask_lt ompw_lanemask_lt
#define __lanemask_le ompw_lanemask_le
#define __lanemask_gt ompw_lanemask_gt
#define __lanemask_ge ompw_lanemask_ge
#define __match_any ompw_match_any
#define __match_all ompw_match_all
#define __ballot64 ompw_ballot

#define hipThreadIdx_x (ompw_thread_idx().x)
#define hipThreadIdx_y (ompw_thread_idx().y)
#define hipThreadIdx_z (ompw_thread_idx().z)
#define hipBlockIdx_x (ompw_block_idx().x)
#define hipBlockIdx_y (ompw_block_idx().y)
#define hipBlockIdx_z (ompw_block_idx().z)
#define hipBlockDim_x (ompw_block_dim().x)
#define hipBlockDim_y (ompw_block_dim().y)
#define hipBlockDim_z (ompw_block_dim().z)
#define hipGridDim_x (ompw_grid_dim().x)
#define hipGridDim_y (ompw_grid_dim().y)
#define hipGridDim_z (ompw_grid_dim().z)

#endif
