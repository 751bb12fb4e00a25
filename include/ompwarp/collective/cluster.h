// Clusters: up to 8 blocks that run at the same time, and reach each other's shared memory.
#ifndef OMPWARP_CLUSTER_H
#define OMPWARP_CLUSTER_H

#include "../arch/cluster.h"
#include "../thread/index.h"
#include "group.h"

#define OMPW_CLUSTER_API OMPW_API OMPW_NEEDS_CLUSTERS

// compiler/passes/cluster_sizes.cpp gives this size to each kernel that leads to the call.
OMPW_EXTERN __attribute__((nothrow)) void __ompw_cluster_dims(int x, int y,
                                                              int z) OMPW_NEEDS_CLUSTERS;

// A statement, anywhere in the code of a kernel: its blocks form clusters of this constant size.
#define OMPW_CLUSTER_DIMS(x, y, z) __ompw_cluster_dims(x, y, z)

typedef struct ompw_cluster_group {
  char unused;
} ompw_cluster_group;

// All threads of the caller's cluster.
OMPW_CLUSTER_API ompw_cluster_group ompw_this_cluster(void) { return (ompw_cluster_group){0}; }

// The size of the cluster, in blocks.
OMPW_CLUSTER_API ompw_index ompw_cluster_dim(void) {
  return ompw_to_index(ompw_arch_cluster_size());
}
// The block's place in its cluster.
OMPW_CLUSTER_API ompw_index ompw_cluster_block_idx(void) {
  return ompw_to_index(ompw_arch_cluster_index());
}
// The number of blocks in the cluster.
OMPW_CLUSTER_API unsigned ompw_cluster_blocks(void) {
  ompw_uint3 size = ompw_arch_cluster_size();
  return size.x * size.y * size.z;
}
// The block's number in its cluster, x varying fastest.
OMPW_CLUSTER_API unsigned ompw_cluster_block_rank(void) { return ompw_arch_cluster_rank(); }

// Waits for all threads of the cluster, and orders their memory accesses.
OMPW_CLUSTER_API void ompw_cluster_sync(OMPW_SITE) { ompw_arch_cluster_sync(site); }
// The first half of that.
OMPW_CLUSTER_API void ompw_cluster_arrive(OMPW_SITE) { ompw_arch_cluster_arrive(site); }
// The second half.
OMPW_CLUSTER_API void ompw_cluster_wait(OMPW_SITE) { ompw_arch_cluster_wait(site); }

// The same place in the shared memory of the block with that rank. It is valid from a sync that
// follows that block's start, until one that precedes its end.
OMPW_CLUSTER_API void *ompw_cluster_map(const void *shared, unsigned rank, OMPW_SITE) {
  return ompw_arch_cluster_map(shared, rank, site);
}

OMPW_CLUSTER_API unsigned ompw_group_size(ompw_cluster_group cluster) {
  (void)cluster;
  return ompw_cluster_blocks() * ompw_block_threads();
}
OMPW_CLUSTER_API unsigned ompw_group_rank(ompw_cluster_group cluster) {
  (void)cluster;
  return ompw_cluster_block_rank() * ompw_block_threads() + ompw_thread_rank();
}
OMPW_CLUSTER_API void(ompw_group_sync)(ompw_cluster_group cluster, OMPW_SITE) {
  (void)cluster;
  ompw_arch_cluster_sync(site);
}

#ifndef __cplusplus
#define ompw_cluster_sync() ompw_cluster_sync(OMPW_HERE)
#define ompw_cluster_arrive() ompw_cluster_arrive(OMPW_HERE)
#define ompw_cluster_wait() ompw_cluster_wait(OMPW_HERE)
#define ompw_cluster_map(...) ompw_cluster_map(__VA_ARGS__, OMPW_HERE)
#endif

#endif
