// LLVM's extensions: <ompx.h> and dynamic shared memory.
#include "team.h"

static inline int component(ompw_uint3 value, int dimension) {
  return (int)(dimension == 0 ? value.x : dimension == 1 ? value.y : value.z);
}

OMPW_ENTRY int ompx_thread_id(int dimension) {
  return component(ompw_gpu_thread_index(), dimension);
}
OMPW_ENTRY int ompx_block_id(int dimension) { return component(ompw_gpu_block_index(), dimension); }
OMPW_ENTRY int ompx_block_dim(int dimension) { return component(ompw_gpu_block_size(), dimension); }
OMPW_ENTRY int ompx_grid_dim(int dimension) { return component(ompw_gpu_grid_size(), dimension); }

// The barrier acquires and releases in the block, which is as much as any order asks there.
OMPW_ENTRY void ompx_sync_block(int order) { ompw_rt_barrier(NULL); }
OMPW_ENTRY void ompx_sync_block_acq_rel(void) { ompw_rt_barrier(NULL); }
OMPW_ENTRY void ompx_sync_block_divergent(int order) {
  if (ompw_rt_num_threads() > 1)
    narrow_barrier(region_width());
}

OMPW_ENTRY uint64_t ompx_ballot_sync(uint64_t mask, int predicate) {
  return ompw_arch_ballot(mask, predicate, OMPW_HERE);
}

#define SHUFFLE_DOWN(suffix, type)                                                                 \
  OMPW_ENTRY type ompx_shfl_down_sync_##suffix(uint64_t mask, type value, unsigned distance,       \
                                               int width) {                                        \
    unsigned words[sizeof(type) / sizeof(unsigned)];                                               \
    __builtin_memcpy(words, &value, sizeof value);                                                 \
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)                                      \
      words[i] = ompw_arch_shuffle(OMPW_SHUFFLE_DOWN, mask, words[i], distance, width, OMPW_HERE); \
    __builtin_memcpy(&value, words, sizeof value);                                                 \
    return value;                                                                                  \
  }
SHUFFLE_DOWN(i, int)
SHUFFLE_DOWN(f, float)
SHUFFLE_DOWN(l, long)
SHUFFLE_DOWN(d, double)

OMPW_ENTRY void *llvm_omp_target_dynamic_shared_alloc(void) { return ompw_arch_dynamic_shared(); }
OMPW_ENTRY void *llvm_omp_get_dynamic_shared(void) { return ompw_arch_dynamic_shared(); }
