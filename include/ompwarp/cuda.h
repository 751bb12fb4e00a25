// CUDA's spellings. A warp has 32 lanes on every target, and masks have 32 bits.
#ifndef OMPWARP_CUDA_H
#define OMPWARP_CUDA_H

#ifdef OMPWARP_HIP_H
#error "<ompwarp/cuda.h> and <ompwarp/hip.h> give one name different warps: include only one"
#endif

#include "spellings/common.h"

// Not a macro, so that a variable or a member may have the name.
#ifdef __cplusplus
constexpr int warpSize = 32;
#else
enum { warpSize = 32 };
#endif

#define __shfl_sync ompw_warp32_shfl_sync
#define __shfl_up_sync ompw_warp32_shfl_up_sync
#define __shfl_down_sync ompw_warp32_shfl_down_sync
#define __shfl_xor_sync ompw_warp32_shfl_xor_sync
#define __shfl ompw_warp32_shfl
#define __shfl_up ompw_warp32_shfl_up
#define __shfl_down ompw_warp32_shfl_down
#define __shfl_xor ompw_warp32_shfl_xor
#define __syncwarp ompw_warp32_syncwarp
#define __activemask ompw_warp32_activemask
#define __ballot_sync ompw_warp32_ballot_sync
#define __all_sync ompw_warp32_all_sync
#define __any_sync ompw_warp32_any_sync
#define __uni_sync ompw_warp32_uni_sync
#define __ballot ompw_warp32_ballot
#define __all ompw_warp32_all
#define __any ompw_warp32_any
#define __match_any_sync ompw_warp32_match_any_sync
#define __match_all_sync ompw_warp32_match_all_sync
#define __reduce_add_sync ompw_warp32_reduce_add_sync
#define __reduce_min_sync ompw_warp32_reduce_min_sync
#define __reduce_max_sync ompw_warp32_reduce_max_sync
#define __reduce_and_sync ompw_warp32_reduce_and_sync
#define __reduce_or_sync ompw_warp32_reduce_or_sync
#define __reduce_xor_sync ompw_warp32_reduce_xor_sync
#define __lane_id ompw_warp32_lane_id
#define __lanemask_eq ompw_warp32_lanemask_eq
#define __lanemask_lt ompw_warp32_lanemask_lt
#define __lanemask_le ompw_warp32_lanemask_le
#define __lanemask_gt ompw_warp32_lanemask_gt
#define __lanemask_ge ompw_warp32_lanemask_ge

#endif
