// Copies and products that have been started. Each takes place as late as it may: at the wait for
// it, or when its team ends. So a missing wait gives a wrong result.
#ifndef OMPWARP_CPU_ASYNC_PENDING_H
#define OMPWARP_CPU_ASYNC_PENDING_H

#include "../base/state.h"

#include <ompwarp/arch/cpu/async.h>

typedef struct ompw_pending {
  ompw_site site;
  unsigned rank, batch; // of the thread that started it
  union {
    struct {
      ompw_bulk copy;
      unsigned zeros; // at the end of a small copy
      bool is_small;  // from ompw_pipeline_memcpy_async
      void *barrier;  // of a load
      char *snapshot; // of a store that has read its shared memory
    };
    ompw_warpgroup_step step;
  };
} ompw_pending;

// Oldest first.
typedef struct ompw_backlog {
  ompw_pending *items;
  unsigned count, room, batches;
  bool has_begun; // a batch of products
} ompw_backlog;

typedef enum ompw_backlog_kind {
  OMPW_COPIES,
  OMPW_STORES,
  OMPW_PRODUCTS,
  OMPW_BACKLOGS
} ompw_backlog_kind;

// The calling thread's.
ompw_backlog *ompw_cpu_own_backlog(ompw_backlog_kind kind);
// The loads that end on a team's barriers.
ompw_backlog *ompw_cpu_loads_of(ompw_team *team);
// Notes the batch and the calling thread in it.
void ompw_cpu_add_pending(ompw_backlog *backlog, ompw_pending item);
void ompw_cpu_remove_pending(ompw_backlog *backlog, unsigned first, unsigned count);

// Whether a wait that leaves `pending` batches covers it.
static inline bool ompw_cpu_is_due(const ompw_backlog *backlog, unsigned index, unsigned pending) {
  return backlog->batches - backlog->items[index].batch > pending;
}

// Tells the checker of an access that no instruction of the program makes.
static inline void ompw_cpu_tell_use(ompw_check_stage stage, const void *address, size_t size,
                                     unsigned flags, unsigned rank, ompw_site site) {
  OMPW_TELL_CHECKER(use, stage, address, size, flags, rank, site.file, site.line);
}

// copies.c. Each makes the copy now; the first returns its bytes.
unsigned ompw_cpu_land_load(const ompw_team *team, const ompw_pending *load);
void ompw_cpu_land_store(ompw_pending *store);

// barrier.c: the barrier in that team's memory. Stops the program if there is none.
struct ompw_cpu_barrier *ompw_cpu_find_barrier(const ompw_team *team, void *address,
                                               ompw_site site);

#endif
