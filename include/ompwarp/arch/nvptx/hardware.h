// NVIDIA's registers and barriers, as gpu/ uses them.
#ifndef OMPWARP_ARCH_NVPTX_HARDWARE_H
#define OMPWARP_ARCH_NVPTX_HARDWARE_H

OMPW_INLINE ompw_uint3 ompw_gpu_thread_index(void) {
  return ompw_make_uint3(__nvvm_read_ptx_sreg_tid_x(), __nvvm_read_ptx_sreg_tid_y(),
                         __nvvm_read_ptx_sreg_tid_z());
}
OMPW_INLINE ompw_uint3 ompw_gpu_block_index(void) {
  return ompw_make_uint3(__nvvm_read_ptx_sreg_ctaid_x(), __nvvm_read_ptx_sreg_ctaid_y(),
                         __nvvm_read_ptx_sreg_ctaid_z());
}
OMPW_INLINE ompw_uint3 ompw_gpu_block_size(void) {
  return ompw_make_uint3(__nvvm_read_ptx_sreg_ntid_x(), __nvvm_read_ptx_sreg_ntid_y(),
                         __nvvm_read_ptx_sreg_ntid_z());
}
OMPW_INLINE ompw_uint3 ompw_gpu_grid_size(void) {
  return ompw_make_uint3(__nvvm_read_ptx_sreg_nctaid_x(), __nvvm_read_ptx_sreg_nctaid_y(),
                         __nvvm_read_ptx_sreg_nctaid_z());
}
OMPW_INLINE unsigned ompw_gpu_lane(void) { return __nvvm_read_ptx_sreg_laneid(); }
OMPW_INLINE unsigned ompw_gpu_warp_size(void) { return 32; }

#if !OMPW_LLVM_HAS_DYNAMIC_SHARED_SIZE
OMPW_INLINE unsigned ompw_gpu_dynamic_shared_size(void) {
  unsigned size;
  __asm__("mov.u32 %0, %%dynamic_smem_size;" : "=r"(size));
  return size;
}
#else
OMPW_EXTERN __attribute__((const)) unsigned __ompw_dynamic_shared_size(void);
// Not assembly, which clang marks convergent: such reads are never merged or deleted.
OMPW_INLINE unsigned ompw_gpu_dynamic_shared_size(void) { return __ompw_dynamic_shared_size(); }
#endif

// A zero that ptxas cannot see, and that needs no register of its own in each thread.
OMPW_INLINE unsigned ompw_ptx_hidden_zero(void) {
  unsigned zero;
  __asm__("{ mov.u32 %0, %%dynamic_smem_size; shr.u32 %0, %0, 31; }" : "=r"(zero));
  return zero;
}

// Whether the address is on the caller's stack, which no other thread can reach.
OMPW_INLINE bool ompw_gpu_is_on_stack(const void *address) {
  return __nvvm_isspacep_local(address);
}

OMPW_INLINE void ompw_gpu_barrier(void) { __syncthreads(); }

OMPW_INLINE __attribute__((noreturn)) void ompw_gpu_trap(void) { __builtin_trap(); }

// A barrier for the first threads of the block. Returns false where the hardware has none.
OMPW_INLINE bool ompw_gpu_barrier_of_first(unsigned threads) {
  if (threads % 32 != 0)
    return false;
  __asm__ volatile("barrier.sync 1, %0;" : : "r"(threads) : "memory");
  return true;
}

#endif
