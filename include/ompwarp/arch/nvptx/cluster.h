// Clusters on sm_90 and later.
#ifndef OMPWARP_ARCH_NVPTX_CLUSTER_H
#define OMPWARP_ARCH_NVPTX_CLUSTER_H

#pragma omp begin declare variant match(device = {arch(nvptx64)})

OMPW_INLINE ompw_uint3 ompw_arch_cluster_index(void) {
  return ompw_make_uint3(__nvvm_read_ptx_sreg_cluster_ctaid_x(),
                         __nvvm_read_ptx_sreg_cluster_ctaid_y(),
                         __nvvm_read_ptx_sreg_cluster_ctaid_z());
}
OMPW_INLINE ompw_uint3 ompw_arch_cluster_size(void) {
  return ompw_make_uint3(__nvvm_read_ptx_sreg_cluster_nctaid_x(),
                         __nvvm_read_ptx_sreg_cluster_nctaid_y(),
                         __nvvm_read_ptx_sreg_cluster_nctaid_z());
}
OMPW_INLINE unsigned ompw_arch_cluster_rank(void) { return __nvvm_read_ptx_sreg_cluster_ctarank(); }

OMPW_INLINE void ompw_arch_cluster_arrive(ompw_site site) {
  (void)site;
  __asm__ volatile("barrier.cluster.arrive;" : : : "memory");
}
OMPW_INLINE void ompw_arch_cluster_wait(ompw_site site) {
  (void)site;
  __asm__ volatile("barrier.cluster.wait;" : : : "memory");
}
OMPW_INLINE void ompw_arch_cluster_sync(ompw_site site) {
  (void)site;
  __asm__ volatile("barrier.cluster.arrive; barrier.cluster.wait;" : : : "memory");
}

OMPW_INLINE void *ompw_arch_cluster_map(const void *address, unsigned rank, ompw_site site) {
  (void)site;
  void *remote;
  __asm__("mapa.u64 %0, %1, %2;" : "=l"(remote) : "l"(address), "r"(rank));
  return remote;
}

#pragma omp end declare variant

#endif
