// On the host, a team is its own cluster.
#ifndef OMPWARP_ARCH_FALLBACK_CLUSTER_H
#define OMPWARP_ARCH_FALLBACK_CLUSTER_H

OMPW_INLINE ompw_uint3 ompw_arch_cluster_index(void) { return ompw_make_uint3(0, 0, 0); }
OMPW_INLINE ompw_uint3 ompw_arch_cluster_size(void) { return ompw_make_uint3(1, 1, 1); }
OMPW_INLINE unsigned ompw_arch_cluster_rank(void) { return 0; }

OMPW_INLINE void ompw_arch_cluster_arrive(ompw_site site) {
  ompw_arch_stop(OMPW_HOST_CLUSTER_CURE, site);
}
OMPW_INLINE void ompw_arch_cluster_wait(ompw_site site) { ompw_arch_cluster_arrive(site); }
OMPW_INLINE void ompw_arch_cluster_sync(ompw_site site) { ompw_arch_cluster_arrive(site); }

OMPW_INLINE void *ompw_arch_cluster_map(const void *address, unsigned rank, ompw_site site) {
  (void)address, (void)rank;
  ompw_arch_stop(OMPW_HOST_CLUSTER_CURE, site);
}

#endif
