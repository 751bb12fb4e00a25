// Matrix products on the CPU device: the last lane to arrive works out the whole tile.
#ifndef OMPWARP_ARCH_CPU_MATRIX_H
#define OMPWARP_ARCH_CPU_MATRIX_H

#pragma omp begin declare variant match(device = {kind(nohost)})

OMPW_INLINE void ompw_arch_mma(unsigned kind, bool sums_halves, void *sum, const void *x,
                               const void *y, ompw_site site) {
  (void)sums_halves;
  if (!ompw_cpu_mma(ompw_mma_mask(kind), kind, sum, x, y, site))
    ompw_arch_stop(OMPW_WHOLE_WARP_CURE, site);
}

#pragma omp end declare variant

#endif
