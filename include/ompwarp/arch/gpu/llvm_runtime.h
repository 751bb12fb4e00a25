// Reads the team from the state of LLVM's own device runtime.
//
// The omp_get_* functions cannot serve: OpenMPOpt hoists them out of the test for a bare kernel,
// where they follow uninitialised pointers, and then deletes that kernel's whole body. Without LTO
// they would also stay calls.
#ifndef OMPWARP_ARCH_GPU_LLVM_RUNTIME_H
#define OMPWARP_ARCH_GPU_LLVM_RUNTIME_H

typedef struct __attribute__((may_alias)) ompw_llvm_state {
  unsigned requested_threads, level, other_control_variables[5];
  // The rest is only in the team's state.
  unsigned team_size; // 0 for all that the block has
  unsigned has_thread_states;
  const void *region_body; // unused, but nvlink compares sizes
} ompw_llvm_state;
typedef const ompw_llvm_state *__attribute__((may_alias)) ompw_llvm_thread_state;

#pragma omp begin declare target
OMPW_EXTERN OMPW_GPU_SHARED int ompw_llvm_is_spmd __asm__("IsSPMDMode");
OMPW_EXTERN OMPW_GPU_SHARED ompw_llvm_state ompw_llvm_team __asm__("_ZN4ompx5state9TeamStateE");
OMPW_EXTERN ompw_llvm_thread_state *OMPW_GPU_SHARED
    __attribute__((may_alias)) ompw_llvm_threads __asm__("_ZN4ompx5state12ThreadStatesE");
#pragma omp end declare target
OMPW_EXTERN void __kmpc_barrier(void *location, int thread);

OMPW_INLINE unsigned ompw_runtime_partial_team(void) {
  unsigned level = ompw_llvm_team.level;
  if (ompw_llvm_team.has_thread_states) {
    ompw_llvm_thread_state own = ompw_llvm_threads[ompw_gpu_thread_index().x];
    if (own && own->level > level)
      return 1;
  }
  if (level == 0) {
    // This keeps OpenMPOpt from running the caller on every thread. So an SPMD kernel gets here
    // only when thread 0 has left the region early, and the others are still one block.
    __asm__ volatile("");
    return !ompw_llvm_is_spmd;
  }
  unsigned size = ompw_llvm_team.team_size, block = ompw_gpu_block_size().x;
  if (ompw_llvm_is_spmd)
    return size == block ? 0 : size;
  return size ? size : block - ompw_gpu_warp_size();
}

// Returns false if the team has no barrier of its own: in SPMD mode LLVM's runtime waits for the
// whole block, however narrow the team.
OMPW_INLINE bool ompw_runtime_partial_barrier(unsigned threads) {
  if (ompw_gpu_barrier_of_first(threads))
    return true;
  if (ompw_llvm_is_spmd)
    return false;
  __kmpc_barrier(NULL, (int)ompw_gpu_thread_index().x);
  return true;
}

#endif
