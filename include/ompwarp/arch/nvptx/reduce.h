// NVIDIA: from sm_80 on, redux.sync reduces 32-bit integers in one instruction. 64-bit integers
// take two or three, and the minimum and maximum of floats come here as integers.
#ifndef OMPWARP_ARCH_NVPTX_REDUCE_H
#define OMPWARP_ARCH_NVPTX_REDUCE_H

#if __CUDA_ARCH__ >= 800

OMPW_INLINE unsigned ompw_ptx_redux_instruction(ompw_op op, bool is_signed, unsigned mask, unsigned value) {
  switch (op) {
  case OMPW_OP_ADD:
    return __nvvm_redux_sync_add(value, mask);
  case OMPW_OP_MIN:
    return is_signed ? __nvvm_redux_sync_min(value, mask) : __nvvm_redux_sync_umin(value, mask);
  case OMPW_OP_MAX:
    return is_signed ? __nvvm_redux_sync_max(value, mask) : __nvvm_redux_sync_umax(value, mask);
  case OMPW_OP_AND:
    return __nvvm_redux_sync_and(value, mask);
  case OMPW_OP_OR:
    return __nvvm_redux_sync_or(value, mask);
  default:
    return __nvvm_redux_sync_xor(value, mask);
  }
}

// The ptxas of CUDA 12.4 puts a result that becomes the high half of a 64-bit value in the low half's
// register; 12.6 is right. A zero that ptxas cannot see keeps the two apart. The wrappers say which
// CUDA they use.
OMPW_INLINE unsigned ompw_ptx_redux(ompw_op op, bool is_signed, unsigned mask, unsigned value) {
  unsigned result = ompw_ptx_redux_instruction(op, is_signed, mask, value);
#if !defined(OMPW_CUDA_VERSION) || OMPW_CUDA_VERSION < 12060
  unsigned zero;
  __asm__("{ mov.u32 %0, %%dynamic_smem_size; shr.u32 %0, %0, 31; }" : "=r"(zero));
  result ^= zero;
#endif
  return result;
}

OMPW_INLINE ompw_u64 ompw_ptx_redux64(ompw_fold fold, unsigned mask, ompw_u64 bits) {
  if (fold.op == OMPW_OP_ADD) {
    // 32 pieces of 27 bits add up without overflow.
    const unsigned piece = (1U << 27) - 1;
    ompw_u64 low = ompw_ptx_redux(OMPW_OP_ADD, false, mask, bits & piece);
    ompw_u64 middle = ompw_ptx_redux(OMPW_OP_ADD, false, mask, (bits >> 27) & piece);
    ompw_u64 high = ompw_ptx_redux(OMPW_OP_ADD, false, mask, bits >> 54);
    return low + (middle << 27) + (high << 54);
  }
  unsigned low = (unsigned)bits, own_high = (unsigned)(bits >> 32);
  unsigned high = ompw_ptx_redux(fold.op, ompw_fold_is_signed(fold), mask, own_high);
  // Only the lanes whose high word won compete for the low one.
  if (fold.op == OMPW_OP_MIN || fold.op == OMPW_OP_MAX)
    low = own_high == high ? low : fold.op == OMPW_OP_MIN ? ~0U : 0;
  return (ompw_u64)high << 32 | ompw_ptx_redux(fold.op, false, mask, low);
}

#pragma omp begin declare variant match(device = {arch(nvptx64)})
OMPW_INLINE ompw_u64 ompw_arch_reduce(ompw_fold fold, ompw_mask mask, unsigned width, ompw_u64 bits,
                                      ompw_site site) {
  // The tiles of one warp would take turns at redux.sync, but they shuffle together.
  if (ompw_fold_is_real(fold) || width < 32)
    return ompw_generic_reduce(fold, mask, width, bits, site);
  if (ompw_fold_is_wide(fold))
    return ompw_ptx_redux64(fold, (unsigned)mask, bits);
  return ompw_ptx_redux(fold.op, ompw_fold_is_signed(fold), (unsigned)mask, (unsigned)bits);
}
#pragma omp end declare variant

#endif

#endif
