// AMD's registers and barriers, as gpu/ uses them.
#ifndef OMPWARP_ARCH_AMDGCN_HARDWARE_H
#define OMPWARP_ARCH_AMDGCN_HARDWARE_H

#include "../../abi/broken.h"
#include "../../abi/marks.h"
#include "features.h"

// RDNA can also be built with 64 lanes, but the device runtime and the host's queries would still
// have 32. clang 22 has no macro for that choice; only a variant's selector sees it.
#if OMPW_AMD_HAS_WAVE64
enum { OMPW_AMD_WAVE = 64 };
#else
enum { OMPW_AMD_WAVE = 32 };
#pragma omp begin declare variant match(device = {isa("wavefrontsize64")})
OMPW_STATIC_ASSERT(false, "ompwarp runs this GPU with waves of 32 lanes: remove -mwavefrontsize64");
#pragma omp end declare variant
#endif

// The hidden kernel arguments of code object versions 5 and 6.
typedef struct ompw_hidden_arguments {
  unsigned grid_x, grid_y, grid_z;
  unsigned short block_x, block_y, block_z;
  unsigned char unused[102];
  unsigned dynamic_shared_size;
} ompw_hidden_arguments;
OMPW_STATIC_ASSERT(__builtin_offsetof(ompw_hidden_arguments, dynamic_shared_size) ==
                       OMPW_AMD_SHARED_SIZE_OFFSET,
                   "the pass kernel-marks finds the size by its offset");
#define OMPW_HIDDEN                         \
  ((const __attribute__((address_space(4))) \
    ompw_hidden_arguments *)__builtin_amdgcn_implicitarg_ptr())

OMPW_INLINE ompw_uint3 ompw_gpu_thread_index(void) {
  return ompw_make_uint3(__builtin_amdgcn_workitem_id_x(), __builtin_amdgcn_workitem_id_y(),
                         __builtin_amdgcn_workitem_id_z());
}
OMPW_INLINE ompw_uint3 ompw_gpu_block_index(void) {
  return ompw_make_uint3(__builtin_amdgcn_workgroup_id_x(), __builtin_amdgcn_workgroup_id_y(),
                         __builtin_amdgcn_workgroup_id_z());
}
OMPW_INLINE ompw_uint3 ompw_gpu_block_size(void) {
  return ompw_make_uint3(OMPW_HIDDEN->block_x, OMPW_HIDDEN->block_y, OMPW_HIDDEN->block_z);
}
OMPW_INLINE ompw_uint3 ompw_gpu_grid_size(void) {
  return ompw_make_uint3(OMPW_HIDDEN->grid_x, OMPW_HIDDEN->grid_y, OMPW_HIDDEN->grid_z);
}
OMPW_INLINE unsigned ompw_gpu_dynamic_shared_size(void) { return OMPW_HIDDEN->dynamic_shared_size; }

OMPW_INLINE unsigned ompw_gpu_warp_size(void) { return OMPW_AMD_WAVE; }
OMPW_INLINE unsigned ompw_gpu_lane(void) {
  unsigned low = __builtin_amdgcn_mbcnt_lo(~0U, 0);
  return ompw_gpu_warp_size() == 32 ? low : __builtin_amdgcn_mbcnt_hi(~0U, low);
}

// Whether the address is on the caller's stack, which no other thread can reach.
OMPW_INLINE bool ompw_gpu_is_on_stack(const void *address) {
  return __builtin_amdgcn_is_private((const __attribute__((address_space(0))) void *)address);
}

// s_barrier, declared so that OpenMPOpt knows that all threads reach it at one place, as it does of
// NVIDIA's. Only then can it follow a team's state across barriers, and remove that state.
#pragma omp begin assumes ext_aligned_barrier
OMPW_EXTERN void ompw_amd_aligned_barrier(void) __asm__("llvm.amdgcn.s.barrier");
#pragma omp end assumes

// The instruction itself orders no memory.
OMPW_INLINE void ompw_gpu_barrier(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  ompw_amd_aligned_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// The same, for waves that may reach it from different places.
OMPW_INLINE void ompw_amd_unaligned_barrier(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// The halt is for the mode in which s_trap is ignored.
OMPW_INLINE __attribute__((noreturn)) void ompw_gpu_trap(void) {
#if OMPW_AMD_HAS_IGNORED_TRAP && OMPW_BROKEN_SIMULATED_TRAP
  __asm__ volatile("s_trap 2\n\ts_sethalt 5");
  __builtin_unreachable();
#else
  __builtin_trap();
#endif
}

// The hardware has no barrier for a part of a block.
OMPW_INLINE bool ompw_gpu_barrier_of_first(unsigned threads) {
  (void)threads;
  return false;
}

#endif
