// Clusters on the CPU device.
#ifndef OMPWARP_ARCH_CPU_CLUSTER_H
#define OMPWARP_ARCH_CPU_CLUSTER_H

#pragma omp begin declare variant match(device = {kind(nohost)})

OMPW_INLINE unsigned ompw_arch_cluster_rank(void) { return ompw_cpu_cluster_rank(); }
OMPW_INLINE ompw_uint3 ompw_arch_cluster_size(void) { return ompw_cpu_cluster_size(); }
OMPW_INLINE ompw_uint3 ompw_arch_cluster_index(void) {
  ompw_uint3 size = ompw_cpu_cluster_size();
  unsigned rank = ompw_cpu_cluster_rank();
  return ompw_make_uint3(rank % size.x, rank / size.x % size.y, rank / size.x / size.y);
}

OMPW_INLINE void ompw_arch_cluster_arrive(ompw_site site) { ompw_cpu_cluster_arrive(site); }
OMPW_INLINE void ompw_arch_cluster_wait(ompw_site site) { ompw_cpu_cluster_wait(site); }
OMPW_INLINE void ompw_arch_cluster_sync(ompw_site site) { ompw_cpu_cluster_sync(site); }

OMPW_INLINE void *ompw_arch_cluster_map(const void *address, unsigned rank, ompw_site site) {
  return ompw_cpu_cluster_map(address, rank, site);
}

#pragma omp end declare variant

#endif
