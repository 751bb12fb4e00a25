// NVIDIA: scans. A multiprocessor does one shuffle a cycle, and that bounds them.
#ifndef OMPWARP_ARCH_NVPTX_SCAN_H
#define OMPWARP_ARCH_NVPTX_SCAN_H

// One step of a wide scan. A shuffle says in `p` whether there was a lane to read, and otherwise
// gives the caller's own value. The instructions then leave the result in place of what was read.
#define OMPW_PTX_STEP64(instructions)                                                             \
  __asm__ volatile("{ .reg .pred p; .reg .b64 below, own; "                                       \
                   "shfl.sync.up.b32 %0|p, %2, %4, %5, %6; shfl.sync.up.b32 %1, %3, %4, %5, %6; " \
                   "mov.b64 below, {%0, %1}; mov.b64 own, {%2, %3}; " instructions " }"           \
                   : "=&r"(low), "=&r"(high)                                                      \
                   : "r"((unsigned)bits), "r"((unsigned)(bits >> 32)), "r"(step), "r"(segment),   \
                     "r"((unsigned)mask), "r"(ompw_ptx_hidden_zero() + 1))
// Selects by multiplying by one, because the comparisons keep the integer unit busy.
#define OMPW_PTX_KEEP_OWN_IF(comparison) \
  "setp." comparison " p, own, below; @p mul.lo.u32 %0, %2, %7; @p mul.lo.u32 %1, %3, %7;"

// As assembly, the test does not become a selection, which would lengthen the chain.
#define OMPW_PTX_IF(instruction)                                                   \
  __asm__("{ .reg .pred p; setp.ne.u32 p, %2, 0; @p " instruction " %0, %1, %0; }" \
          : "+r"(low)                                                              \
          : "r"((unsigned)below), "r"((unsigned)applies))

#pragma omp begin declare variant match(device = {arch(nvptx64)})
OMPW_INLINE ompw_u64 ompw_arch_combine_if(ompw_fold fold, bool applies, ompw_u64 below,
                                          ompw_u64 bits) {
  unsigned low = (unsigned)bits;
  if (ompw_fold_is_idempotent(fold) || ompw_fold_is_wide(fold))
    return applies ? ompw_combine(fold, below, bits) : bits;
  if (ompw_fold_rounds(fold))
    OMPW_PTX_IF("add.rn.f32");
  else if (fold.op == OMPW_OP_ADD)
    OMPW_PTX_IF("add.u32");
  else
    OMPW_PTX_IF("xor.b32");
  return low;
}

// Such a scan of a block counts on redux.sync.
OMPW_INLINE bool ompw_arch_scans_alone(void) {
  ompw_uint3 grid = ompw_gpu_grid_size();
  return OMPW_PTX_HAS_REDUX && grid.x * grid.y * grid.z <= (unsigned)__nvvm_read_ptx_sreg_nsmid();
}

// A shuffle's predicate comes some cycles after its value, and a mix of shuffles with and without
// one is slower than either. So narrow steps and sums of floats test the lane.
OMPW_INLINE ompw_u64 ompw_arch_scan_step(ompw_fold fold, ompw_mask mask, unsigned width,
                                         unsigned step, ompw_u64 bits, ompw_site site) {
  unsigned segment = (32 - width) << 8, low, high = 0;
  bool wide = ompw_fold_is_wide(fold), sum = fold.op == OMPW_OP_ADD;
  if (!wide && step == 1 && ompw_fold_can_undo(fold)) { // leaves the caller's value without a copy
    unsigned below = ompw_arch_shuffle(OMPW_SHUFFLE_UP, mask, (unsigned)bits, 1, width, site),
             applies;
    __asm__("min.u32 %0, %1, 1;" : "=r"(applies) : "r"(ompw_arch_lane() & (width - 1)));
    return sum ? below * applies + (unsigned)bits : (below & -applies) ^ (unsigned)bits;
  }
  if (ompw_fold_rounds(fold) || !wide)
    return ompw_generic_scan_step(fold, mask, width, step, bits, site);
  if (sum)
    OMPW_PTX_STEP64("@p add.cc.u32 %0, %0, %2; @p addc.u32 %1, %1, %3;");
  else if (fold.op == OMPW_OP_MIN && fold.kind == OMPW_KIND_i64)
    OMPW_PTX_STEP64(OMPW_PTX_KEEP_OWN_IF("lt.s64"));
  else if (fold.op == OMPW_OP_MAX && fold.kind == OMPW_KIND_i64)
    OMPW_PTX_STEP64(OMPW_PTX_KEEP_OWN_IF("gt.s64"));
  else if (fold.op == OMPW_OP_MIN && fold.kind == OMPW_KIND_u64)
    OMPW_PTX_STEP64(OMPW_PTX_KEEP_OWN_IF("lt.u64"));
  else if (fold.op == OMPW_OP_MAX && fold.kind == OMPW_KIND_u64)
    OMPW_PTX_STEP64(OMPW_PTX_KEEP_OWN_IF("gt.u64"));
  else
    return ompw_generic_scan_step(fold, mask, width, step, bits, site);
  return (ompw_u64)high << 32 | low;
}
#pragma omp end declare variant

// The nearest of the lanes below the caller, or -1.
OMPW_INLINE int ompw_ptx_previous_lane(ompw_mask lanes) {
  int lane;
  __asm__("bfind.u32 %0, %1;"
          : "=r"(lane)
          : "r"((unsigned)lanes & __nvvm_read_ptx_sreg_lanemask_lt()));
  return lane;
}

// The portable pointer jumping, in half the instructions. ptxas leaves it in the midst of every
// scan, where its length slows the usual case down.
#pragma omp begin declare variant match(device = {arch(nvptx64)})
OMPW_INLINE ompw_u64 ompw_arch_scan_scattered(ompw_fold fold, ompw_mask lanes, ompw_u64 bits,
                                              ompw_site site) {
  // Without this, ptxas may hold the stores between a run of scans back until after the last.
  ompw_arch_sync_lanes(lanes, site);
  int link = ompw_ptx_previous_lane(lanes);
  // In words, or LLVM 19 would carry a narrow value's empty half through the loop.
  unsigned low = (unsigned)bits, high = (unsigned)(bits >> 32);
#pragma nounroll
  do {
    bits = (ompw_u64)high << 32 | low;
    ompw_u64 other = ompw_fold_shuffle(fold, OMPW_SHUFFLE_INDEX, lanes, bits, link, 32, site);
    int further = (int)ompw_arch_read_lane(lanes, link, link, site);
    bits = ompw_combine(fold, other, bits);
    if (link >= 0)
      low = (unsigned)bits, high = (unsigned)(bits >> 32), link = further;
  } while (ompw_arch_any(lanes, link >= 0, site));
  return ompw_fold_is_wide(fold) ? (ompw_u64)high << 32 | low : low;
}

OMPW_INLINE ompw_u64 ompw_arch_read_previous(ompw_fold fold, ompw_mask lanes, ompw_u64 bits,
                                             ompw_site site) {
  return ompw_fold_shuffle(fold, OMPW_SHUFFLE_INDEX, lanes, bits, ompw_ptx_previous_lane(lanes), 32,
                           site);
}
#pragma omp end declare variant

// Scans the low words and the high words, each on their own. A pair of lanes folds its low words
// into the even lane and its high words into the odd one, so one shuffle a step serves both.
OMPW_INLINE ompw_u64 ompw_ptx_scan_words(ompw_op op, ompw_mask mask, ompw_u64 bits,
                                         ompw_site site) {
  const ompw_fold words = {op, OMPW_KIND_u32, false, false};
  unsigned lane = ompw_arch_lane(), low = (unsigned)bits, high = (unsigned)(bits >> 32);
  bool odd = lane % 2;
  unsigned partner = ompw_arch_shuffle(OMPW_SHUFFLE_XOR, mask, odd ? low : high, 1, 32, site);
  unsigned through = ompw_combine32(words, partner, odd ? high : low);
  for (unsigned step = 2; step < 32; step *= 2)
    through = (unsigned)ompw_arch_scan_step(words, mask, 32, step, through, site);

  // An odd lane gets its low result, and an even one the high words before its pair.
  unsigned previous = ompw_arch_shuffle(OMPW_SHUFFLE_UP, mask, through, 1, 32, site);
  unsigned identity = (unsigned)ompw_fold_identity(words);
  high = ompw_combine32(words, lane == 0 ? identity : previous, high);
  if (ompw_fold_can_undo(words)) {
    low = (unsigned)ompw_fold_undo(words, through, partner);
  } else {
    unsigned before = ompw_arch_shuffle(OMPW_SHUFFLE_UP, mask, through, 2, 32, site);
    low = ompw_combine32(words, lane == 0 ? identity : before, low);
  }
  return (ompw_u64)(odd ? through : high) << 32 | (odd ? previous : low);
}

// The low words carry at each lane where their sum is below that lane's own.
OMPW_INLINE ompw_u64 ompw_ptx_scan_sum64(ompw_mask mask, ompw_u64 bits, ompw_site site) {
  ompw_u64 sums = ompw_ptx_scan_words(OMPW_OP_ADD, mask, bits, site);
  unsigned carries = (unsigned)ompw_arch_ballot(mask, (unsigned)sums < (unsigned)bits, site);
  carries &= __nvvm_read_ptx_sreg_lanemask_le();
  return sums + ((ompw_u64)__builtin_popcount(carries) << 32);
}

// The minimum or maximum of doubles takes seven instructions, and a comparison three.
#pragma omp begin declare variant match(device = {arch(nvptx64)})
OMPW_INLINE ompw_fold ompw_arch_cheaper_fold(ompw_fold fold) {
  fold.compares = fold.kind == OMPW_KIND_f64 && fold.op != OMPW_OP_ADD;
  return fold;
}

OMPW_INLINE bool ompw_arch_fold_suits(ompw_fold cheaper, ompw_u64 bits) {
  double value = __builtin_bit_cast(double, bits);
  return !cheaper.compares || !(__builtin_isnan(value) | (__nvvm_d2i_hi(value) == INT32_MIN));
}
#pragma omp end declare variant

// For a caller that has not yet tried the cheaper fold.
OMPW_INLINE ompw_u64 ompw_ptx_scan_doubles(ompw_fold fold, ompw_mask mask, ompw_u64 bits,
                                           ompw_site site) {
  ompw_fold quick = ompw_arch_cheaper_fold(fold);
  if (__builtin_expect(ompw_arch_all(mask, ompw_arch_fold_suits(quick, bits), site), 1))
    return ompw_generic_scan_tile(quick, mask, 32, bits, site);
  return ompw_arch_scan_scattered(fold, ompw_arch_ballot(mask, true, site), bits, site);
}

#pragma omp begin declare variant match(device = {arch(nvptx64)})
OMPW_INLINE ompw_u64 ompw_arch_scan_tile(ompw_fold fold, ompw_mask mask, unsigned width,
                                         ompw_u64 bits, ompw_site site) {
  bool bitwise = fold.op == OMPW_OP_AND || fold.op == OMPW_OP_OR || fold.op == OMPW_OP_XOR;
  if (bitwise && ompw_fold_is_wide(fold) && width == 32)
    return ompw_ptx_scan_words(fold.op, mask, bits, site);
  if (fold.op == OMPW_OP_ADD && ompw_fold_is_wide(fold) && !ompw_fold_is_real(fold) && width == 32)
    return ompw_ptx_scan_sum64(mask, bits, site);
  if (ompw_arch_cheaper_fold(fold).compares && !fold.compares && width == 32)
    return ompw_ptx_scan_doubles(fold, mask, bits, site);
  return ompw_generic_scan_tile(fold, mask, width, bits, site);
}
#pragma omp end declare variant

#endif
