// The contract for clusters: blocks that run at the same time, and reach each other's shared
// memory. There is no portable body. A launch that asks for none has clusters of one block.
#ifndef OMPWARP_ARCH_CLUSTER_H
#define OMPWARP_ARCH_CLUSTER_H

#include "../abi/versions.h"
#include "thread.h"

// The block's place in its cluster, and the cluster's size.
OMPW_INLINE ompw_uint3 ompw_arch_cluster_index(void);
OMPW_INLINE ompw_uint3 ompw_arch_cluster_size(void);
OMPW_INLINE unsigned ompw_arch_cluster_rank(void);
// The two halves of a barrier for all its threads that have not ended.
OMPW_INLINE void ompw_arch_cluster_arrive(ompw_site site);
OMPW_INLINE void ompw_arch_cluster_wait(ompw_site site);
OMPW_INLINE void ompw_arch_cluster_sync(ompw_site site);
// The same place in the shared memory of another block.
OMPW_INLINE void *ompw_arch_cluster_map(const void *address, unsigned rank, ompw_site site);

// The host's pass cannot know the device, and says 1.
#if !defined(OMPW_ARCH_GPU) || \
    (defined(OMPW_ARCH_NVPTX) && OMPW_PTX_HAS_CLUSTERS && OMPW_LLVM_HAS_CLUSTERS)
#define OMPW_HAS_CLUSTERS 1
#define OMPW_NEEDS_CLUSTERS
#else
#define OMPW_HAS_CLUSTERS 0
#define OMPW_NEEDS_CLUSTERS __attribute__((unavailable(OMPW_NO_CLUSTERS)))
#endif
#define OMPW_NO_CLUSTERS                                                                      \
  "this target has no clusters: they need the CPU device, or sm_90 or later with LLVM 20 or " \
  "later. Test OMPW_HAS_CLUSTERS"
#define OMPW_HOST_CLUSTER_CURE "the host has no clusters. " OMPW_HOST_CURE

#if defined(OMPW_ARCH_NVPTX) && OMPW_HAS_CLUSTERS
#include "nvptx/cluster.h"
#elif defined(OMPW_ARCH_CPU)
#include "cpu/cluster.h"
#endif
#include "fallback/cluster.h"

#endif
