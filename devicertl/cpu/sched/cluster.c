// Which teams form a cluster, and where their shared memory is.
#include "cluster.h"

#include "../base/memory.h"
#include "../base/report.h"
#include "kernel.h"
#include "shared.h"

// The compiler calls this at the start of a kernel.
OMPW_ENTRY void ompw_cpu_set_cluster_size(unsigned x, unsigned y, unsigned z) {
  if (!ompw_cpu_is_launched())
    return;
  ompw_cpu_self();
  ompw_cpu_kernel.cluster_size = (ompw_uint3){x, y, z};
  ompw_cpu_kernel.crew->is_allowed = ompw_cpu_kernel.crew->keeps_last = false;
}

ompw_uint3 ompw_cpu_cluster_size(void) {
  const ompw_team *team = ompw_cpu_self()->team;
  return team->cluster && team->cluster != &team->alone ? ompw_cpu_kernel.cluster_size
                                                        : (ompw_uint3){1, 1, 1};
}

unsigned ompw_cpu_cluster_rank(void) { return ompw_cpu_self()->team->cluster_rank; }

// And this where the program names the size, in case the kernel is in another file.
OMPW_ENTRY void ompw_cpu_require_cluster_size(unsigned x, unsigned y, unsigned z,
                                              const char *message) {
  ompw_uint3 size = ompw_cpu_cluster_size();
  if (size.x != x || size.y != y || size.z != z)
    ompw_cpu_refuse("%s", message);
}

unsigned ompw_cpu_number_in_clusters(unsigned place) {
  ompw_uint3 size = ompw_cpu_kernel.cluster_size, grid = ompw_cpu_grid_size();
  if (grid.x % size.x || grid.y % size.y || grid.z % size.z)
    ompw_cpu_refuse("a grid of %u x %u x %u blocks is no multiple of its clusters of %u x %u x %u; "
                    "round it up",
                    grid.x, grid.y, grid.z, size.x, size.y, size.z);
  unsigned rank = place % ompw_cpu_cluster_teams(), cluster = place / ompw_cpu_cluster_teams();
  unsigned across = grid.x / size.x, down = grid.y / size.y;
  unsigned x = cluster % across * size.x + rank % size.x;
  unsigned y = cluster / across % down * size.y + rank / size.x % size.y;
  unsigned z = cluster / across / down * size.z + rank / size.x / size.y;
  return (z * grid.y + y) * grid.x + x;
}

void ompw_cpu_join_cluster(ompw_team *team, ompw_team *first) {
  ompw_cluster *cluster = team->cluster =
      first ? first->cluster : ompw_cpu_allocate(1, sizeof *cluster);
  ompw_cpu_save_shared(team);
  team->cluster_rank = cluster->size++;
  cluster->teams[team->cluster_rank] = team;
  cluster->shared[team->cluster_rank] = team->shared;
  OMPW_TELL_CHECKER(join_cluster, first ? first->checked : NULL,
                    ompw_cpu_saved_offset(team->shared, false),
                    ompw_cpu_saved_offset(team->shared, true));
}

// Its copy stays until the cluster has ended, and holds poison.
void ompw_cpu_leave_cluster(ompw_team *team) {
  ompw_cluster *cluster = team->cluster;
  if (cluster == &team->alone)
    return;
  cluster->teams[team->cluster_rank] = NULL;
  ompw_cpu_poison_saved(team->shared);
  team->shared = NULL;
  for (unsigned rank = 0; rank < cluster->size; rank++)
    if (cluster->teams[rank])
      return;
  for (unsigned rank = 0; rank < cluster->size; rank++) {
    if (ompw_cpu_kernel.settings.checks && !ompw_cpu_checked.checker &&
        !ompw_cpu_is_saved_poison(cluster->shared[rank]))
      ompw_cpu_fail_team(team,
                         "the shared memory of block %u of this cluster was written after that "
                         "block had ended; sync the cluster before its blocks end",
                         rank);
    ompw_cpu_free(cluster->shared[rank]);
  }
  ompw_cpu_free(cluster);
}

static void check_rank(const ompw_thread *self, unsigned rank, ompw_site site) {
  if (rank >= self->team->cluster->size)
    ompw_cpu_fail(self, site,
                  "this cluster has %u block%s, and none of rank %u; check the rank, and the "
                  "kernel's __cluster_dims__",
                  self->team->cluster->size, self->team->cluster->size == 1 ? "" : "s", rank);
}

ompw_team *ompw_cpu_peer(const ompw_thread *self, unsigned rank, ompw_site site) {
  check_rank(self, rank, site);
  ompw_team *peer = self->team->cluster->teams[rank];
  if (!peer)
    ompw_cpu_fail(self, site,
                  "block %u of this cluster has ended; sync the cluster before its blocks end",
                  rank);
  return peer;
}

void *ompw_cpu_cluster_map(const void *address, unsigned rank, ompw_site site) {
  const ompw_thread *self = ompw_cpu_self();
  check_rank(self, rank, site);
  if (!ompw_cpu_in_shared(address))
    ompw_cpu_fail(self, site,
                  "only an address in the block's own shared memory has a place in another block");
  return rank == self->team->cluster_rank
             ? (void *)address
             : ompw_cpu_in_saved(self->team->cluster->shared[rank], address);
}
