// The barrier of a cluster. Threads that have ended do not count.
#include "../base/report.h"
#include "../sched/kernel.h"
#include "../sched/progress.h"

static bool has_arrived(const ompw_team *team, unsigned phase) {
  for (unsigned rank = 0; rank < team->size; rank++) {
    const ompw_thread *worker = &team->workers[rank];
    if (worker->warp->alive & worker->bit && worker->cluster_phase <= phase)
      return false;
  }
  return team->alive != 0;
}

static void try_to_pass(ompw_cluster *cluster) {
  for (unsigned rank = 0; rank < cluster->size; rank++)
    if (cluster->teams[rank] && !has_arrived(cluster->teams[rank], cluster->phase))
      return;
  ++cluster->phase;
  OMPW_TELL_CHECKER(signal, OMPW_CHECK_PASSES, NULL, 0, 0);
}

static ompw_thread *enter(bool has_arrived, ompw_site site) {
  ompw_thread *self = ompw_cpu_self();
  self->site = site;
  if (!ompw_cpu_in_block(self))
    ompw_cpu_fail(self, site, "a cluster syncs only in the outermost parallel region of its teams");
  if (has_arrived != (self->cluster_phase != 0))
    ompw_cpu_fail(self, site,
                  "a thread must arrive at its cluster's barrier and wait there in turn");
  return self;
}

void ompw_cpu_cluster_arrive(ompw_site site) {
  ompw_thread *self = enter(false, site);
  self->cluster_phase = self->team->cluster->phase + 1;
  self->team->progress_in_round = true;
  OMPW_TELL_CHECKER(signal, OMPW_CHECK_ARRIVES, NULL, 0, self->rank);
}

// A thread that arrives in this phase has waited for the last, so the test sees one phase's
// arrivals.
void ompw_cpu_cluster_wait(ompw_site site) {
  ompw_thread *self = enter(true, site);
  ompw_cluster *cluster = self->team->cluster;
  for (;; ompw_cpu_yield()) {
    if (cluster->phase < self->cluster_phase)
      try_to_pass(cluster);
    if (cluster->phase >= self->cluster_phase)
      break;
  }
  self->cluster_phase = 0;
  self->team->progress_in_round = true;
  OMPW_TELL_CHECKER(signal, OMPW_CHECK_AWAITS, NULL, 0, self->rank);
}

void ompw_cpu_cluster_sync(ompw_site site) {
  ompw_cpu_cluster_arrive(site);
  ompw_cpu_cluster_wait(site);
}
