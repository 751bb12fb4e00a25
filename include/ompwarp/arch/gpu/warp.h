// Warps on both kinds of GPU, in teams that are not the whole block.
#ifndef OMPWARP_ARCH_GPU_WARP_H
#define OMPWARP_ARCH_GPU_WARP_H

#pragma omp begin declare variant match(device = {kind(gpu)})
// Lanes past the end of a narrow team wait in the runtime, and would never join the call.
OMPW_INLINE ompw_mask ompw_arch_team_lanes(ompw_mask mask, ompw_site site) {
  unsigned team = ompw_gpu_partial_team();
  if (team == 0)
    return mask;
  if (team == 1)
    ompw_arch_stop("a warp function outside a team's parallel region, or in a nested one. Call it "
                   "from the outermost parallel region, or use OMPW_LAUNCH.",
                   site);
  unsigned members = team - (ompw_gpu_thread_index().x - ompw_gpu_lane());
  return members >= ompw_gpu_warp_size() ? mask : mask & ((1ULL << members) - 1);
}
#pragma omp end declare variant

#endif
