// Split barriers. A phase's loads take place once all have arrived and a thread asks for it.
#include "pending.h"

#include "../base/report.h"
#include "../sched/cluster.h"
#include "../sched/kernel.h"
#include "../sched/shared.h"

enum { LIMIT = 1 << 20 }; // of a count, and of the bytes of a phase

// In the program's own word. No poison has the mark.
typedef struct ompw_cpu_barrier {
  uint64_t count : 20, pending : 20, bytes : 20, parity : 1, mark : 3;
} barrier;
enum { MARK = 5 };

static void check_address(const void *address, ompw_site site) {
  if (!ompw_cpu_in_shared(address) || (uintptr_t)address % sizeof(barrier))
    ompw_cpu_fail(ompw_cpu_self(), site,
                  "a split barrier must be in the block's shared memory, aligned to 8 bytes");
}

barrier *ompw_cpu_find_barrier(const ompw_team *team, void *address, ompw_site site) {
  ompw_thread *self = ompw_cpu_self();
  self->site = site;
  check_address(address, site);
  barrier *found = team == self->team ? address : ompw_cpu_in_saved(team->shared, address);
  if (found->mark != MARK)
    ompw_cpu_fail(
        self, site,
        "this barrier has not been initialised; one thread does that, and then the %s syncs",
        team == self->team ? "block" : "cluster");
  ompw_cpu_tell_use(OMPW_CHECK_AT_ONCE, found, sizeof *found, OMPW_CHECK_READS,
                    ompw_cpu_checked.rank, site);
  return found;
}

void ompw_cpu_barrier_init(void *address, unsigned count, ompw_site site) {
  check_address(address, site);
  if (count == 0 || count >= LIMIT)
    ompw_cpu_fail(ompw_cpu_self(), site, "a barrier's count must be from 1 to %d, not %u",
                  LIMIT - 1, count);
  ompw_cpu_tell_use(OMPW_CHECK_AT_ONCE, address, sizeof(barrier), OMPW_CHECK_WRITES,
                    ompw_cpu_checked.rank, site);
  *(barrier *)address = (barrier){.count = count, .pending = count, .mark = MARK};
}

static void try_to_pass(barrier *found, const ompw_team *team, const void *address) {
  if (found->pending || found->bytes)
    return;
  found->pending = found->count;
  found->parity ^= 1;
  OMPW_TELL_CHECKER(signal, OMPW_CHECK_PASSES, address, team->cluster_rank, 0);
}

static bool arrive(ompw_team *team, void *address, unsigned arrivals, unsigned bytes, bool drops,
                   ompw_site site) {
  ompw_thread *self = ompw_cpu_self();
  barrier *found = ompw_cpu_find_barrier(team, address, site);
  if (!found->pending || arrivals > found->pending)
    ompw_cpu_fail(self, site,
                  "this barrier's phase has had its %u arrivals; raise its count, or wait for the "
                  "phase before the next one",
                  (unsigned)found->count);
  if (bytes >= (unsigned)LIMIT - found->bytes)
    ompw_cpu_fail(self, site, "a barrier's phase can expect at most %d bytes", LIMIT - 1);
  bool parity = found->parity;
  found->bytes += bytes;
  found->pending -= arrivals;
  found->count -= drops;
  self->team->progress_in_round = true;
  if (arrivals)
    OMPW_TELL_CHECKER(signal, OMPW_CHECK_ARRIVES, address, team->cluster_rank,
                      ompw_cpu_checked.rank);
  try_to_pass(found, team, address);
  return parity;
}

bool ompw_cpu_barrier_arrive(void *address, unsigned arrivals, unsigned bytes, bool drops,
                             ompw_site site) {
  return arrive(ompw_cpu_self()->team, address, arrivals, bytes, drops, site);
}

void ompw_cpu_barrier_arrive_in(void *address, unsigned rank, ompw_site site) {
  arrive(ompw_cpu_peer(ompw_cpu_self(), rank, site), address, 1, 0, false, site);
}

// To the checker the thread waits for them here, and its arrival passes that on.
void ompw_cpu_barrier_track(void *address, ompw_site site) {
  ompw_team *team = ompw_cpu_self()->team;
  ompw_backlog *own = ompw_cpu_own_backlog(OMPW_COPIES);
  for (ompw_pending *copy = own->items; copy < own->items + own->count; copy++) {
    arrive(team, address, 0, copy->copy.bytes, false, site);
    copy->barrier = address;
    ompw_cpu_add_pending(ompw_cpu_loads_of(team), *copy);
  }
  own->count = 0;
  OMPW_TELL_CHECKER(commit_copies, ompw_cpu_checked.rank);
  OMPW_TELL_CHECKER(await_copies, ompw_cpu_checked.rank, 0);
}

static void land_loads(ompw_team *team, barrier *found) {
  ompw_backlog *loads = ompw_cpu_loads_of(team);
  unsigned kept = 0;
  for (const ompw_pending *load = loads->items; load < loads->items + loads->count; load++) {
    if (load->barrier != found || !found->bytes) {
      loads->items[kept++] = *load;
      continue;
    }
    unsigned bytes = ompw_cpu_land_load(team, load);
    if (bytes > found->bytes)
      ompw_cpu_fail(ompw_cpu_self(), load->site,
                    "this load brings %u bytes, and its barrier expects only %u more; expect the "
                    "bytes of all the phase's loads",
                    bytes, (unsigned)found->bytes);
    found->bytes -= bytes;
  }
  loads->count = kept;
  try_to_pass(found, team, found);
}

bool ompw_cpu_barrier_test(void *address, unsigned long long parity, ompw_site site) {
  ompw_team *team = ompw_cpu_self()->team;
  barrier *found = ompw_cpu_find_barrier(team, address, site);
  if (found->parity == parity && !found->pending)
    land_loads(team, found);
  if (found->parity == parity) {
    ompw_cpu_yield();
    return false;
  }
  OMPW_TELL_CHECKER(signal, OMPW_CHECK_AWAITS, address, team->cluster_rank, ompw_cpu_checked.rank);
  return true;
}
