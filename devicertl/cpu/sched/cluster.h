// The teams of a cluster start together, on one core. While one runs, the others' shared memory is
// in their saved copies, and that is where its pointers to them lead.
#ifndef OMPWARP_CPU_SCHED_CLUSTER_H
#define OMPWARP_CPU_SCHED_CLUSTER_H

#include "../base/state.h"

// 1 unless the kernel has asked for more.
static inline unsigned ompw_cpu_cluster_teams(void) {
  ompw_uint3 size = ompw_cpu_kernel.cluster_size;
  return size.x ? size.x * size.y * size.z : 1;
}

// The number of the team that starts in this place.
unsigned ompw_cpu_number_in_clusters(unsigned place);
// For a team that has just been made and has its shared memory. `first` has rank 0, or is null.
void ompw_cpu_join_cluster(ompw_team *team, ompw_team *first);
// For a team that has ended.
void ompw_cpu_leave_cluster(ompw_team *team);

// Stops the program unless the caller's cluster has that rank, and its team has not ended.
ompw_team *ompw_cpu_peer(const ompw_thread *self, unsigned rank, ompw_site site);

#endif
