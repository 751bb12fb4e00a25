// The backlogs of a team and of its threads.
#include "pending.h"

#include "../base/memory.h"
#include "../base/report.h"
#include "../sched/kernel.h"

#include <string.h>

struct ompw_backlogs {
  ompw_backlog loads, of_threads[OMPW_CHECK_LEADER + 1][OMPW_BACKLOGS];
};

// On a GPU the block's memory would be gone before the work is done.
static void warn_of(const ompw_team *team, const ompw_pending *item, const char *what) {
  ompw_place place = {item->site, team->number, item->rank % OMPW_CHECK_LEADER};
  if (ompw_cpu_should_warn(place, what))
    ompw_cpu_warn(place, "the block ends with no wait for this %s", what);
}

static void settle_backlog(const ompw_team *team, ompw_backlog *backlog, ompw_backlog_kind kind) {
  for (ompw_pending *item = backlog->items; item < backlog->items + backlog->count; item++)
    if (kind == OMPW_PRODUCTS) {
      warn_of(team, item, "product; commit it, and call ompw_warpgroup_wait");
    } else if (kind == OMPW_STORES) {
      if (!item->snapshot)
        warn_of(team, item, "store; commit it, and call ompw_bulk_wait_read");
      ompw_cpu_land_store(item);
    } else if (!item->is_small) {
      warn_of(team, item, "load; let its barrier expect the bytes, and wait for that phase");
      ompw_cpu_land_load(team, item);
    }
  ompw_cpu_free(backlog->items);
}

static void settle(ompw_team *team) {
  settle_backlog(team, &team->backlogs->loads, OMPW_COPIES);
  for (unsigned rank = 0; rank <= OMPW_CHECK_LEADER; rank++)
    for (unsigned kind = 0; kind < OMPW_BACKLOGS; kind++)
      if (team->backlogs->of_threads[rank][kind].items)
        settle_backlog(team, &team->backlogs->of_threads[rank][kind], kind);
  ompw_cpu_free(team->backlogs);
  team->backlogs = NULL;
}

static struct ompw_backlogs *backlogs_of(ompw_team *team) {
  team->settle = settle;
  return team->backlogs = team->backlogs ?: ompw_cpu_allocate(1, sizeof *team->backlogs);
}

static unsigned own_rank(void) {
  const ompw_thread *self = ompw_cpu_self();
  return self->warp ? self->rank : OMPW_CHECK_LEADER;
}

ompw_backlog *ompw_cpu_own_backlog(ompw_backlog_kind kind) {
  return &backlogs_of(ompw_cpu_self()->team)->of_threads[own_rank()][kind];
}

ompw_backlog *ompw_cpu_loads_of(ompw_team *team) { return &backlogs_of(team)->loads; }

void ompw_cpu_add_pending(ompw_backlog *backlog, ompw_pending item) {
  if (backlog->count == backlog->room) {
    ompw_pending *longer = ompw_cpu_allocate(backlog->room = 2 * backlog->room + 2, sizeof item);
    if (backlog->items)
      memcpy(longer, backlog->items, backlog->count * sizeof item);
    ompw_cpu_free(backlog->items);
    backlog->items = longer;
  }
  item.rank = own_rank();
  item.batch = backlog->batches;
  backlog->items[backlog->count++] = item;
}

void ompw_cpu_remove_pending(ompw_backlog *backlog, unsigned first, unsigned count) {
  backlog->count -= count;
  if (count)
    memmove(backlog->items + first, backlog->items + first + count,
            (backlog->count - first) * sizeof *backlog->items);
}
