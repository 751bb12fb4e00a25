// threadIdx, blockIdx, blockDim and gridDim.
#ifndef OMPWARP_SPELLINGS_INDICES_H
#define OMPWARP_SPELLINGS_INDICES_H

// With -fdeclspec, which the wrappers pass, C++ has objects whose members are calls. Host code can
// then still declare its own `dim3 blockDim`. The objects hold nothing, and are never defined.
#if defined(__cplusplus) && !__is_identifier(__declspec)
template <int which> struct ompw_index_variable {
  __attribute__((always_inline)) static ompw_index get() {
    return which == 0   ? ompw_thread_idx()
           : which == 1 ? ompw_block_idx()
           : which == 2 ? ompw_block_dim()
                        : ompw_grid_dim();
  }
  __attribute__((always_inline)) static unsigned get_x() { return get().x; }
  __attribute__((always_inline)) static unsigned get_y() { return get().y; }
  __attribute__((always_inline)) static unsigned get_z() { return get().z; }
  __declspec(property(get = get_x)) unsigned x;
  __declspec(property(get = get_y)) unsigned y;
  __declspec(property(get = get_z)) unsigned z;
  __attribute__((always_inline)) operator ompw_uint3() const { return {get_x(), get_y(), get_z()}; }
  __attribute__((always_inline)) operator ompw_dim3() const { return {get_x(), get_y(), get_z()}; }
};

// Unoptimised code takes their addresses. Hidden symbols leave AMD's loader nothing to resolve.
#pragma omp begin declare target
extern const __attribute__((weak, visibility("hidden"))) ompw_index_variable<0> threadIdx;
extern const __attribute__((weak, visibility("hidden"))) ompw_index_variable<1> blockIdx;
extern const __attribute__((weak, visibility("hidden"))) ompw_index_variable<2> blockDim;
extern const __attribute__((weak, visibility("hidden"))) ompw_index_variable<3> gridDim;
#pragma omp end declare target
#else
#define threadIdx (ompw_thread_idx())
#define blockIdx (ompw_block_idx())
#define blockDim (ompw_block_dim())
#define gridDim (ompw_grid_dim())
#endif

#endif
