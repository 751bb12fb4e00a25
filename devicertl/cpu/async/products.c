// Warpgroup products. Each thread works out its own sums when it waits for them.
#include "pending.h"

#include "../base/report.h"
#include "../sched/kernel.h"

#include <ompwarp/arch/generic/warpgroup.h>

// The checker need not hear of each read 128 times, so the threads share a tile's pieces.
static void tell_tile(ompw_check_stage stage, ompw_shared_tile tile, unsigned lines,
                      ompw_site site) {
  enum { FLAGS = OMPW_CHECK_READS | OMPW_CHECK_ASYNC | OMPW_CHECK_ENGINE, ACROSS = 8 };
  unsigned rank = ompw_cpu_checked.rank, depth = OMPW_BULK_PIECE / OMPW_MMA_SIZE(tile.type);
  for (unsigned piece = rank % OMPW_WARPGROUP; tile.swizzle && piece < 2 * lines;
       piece += OMPW_WARPGROUP) {
    const char *address =
        tile.panel_bytes
            ? ompw_shared_tile_address(tile, piece / (2 * depth) * ACROSS, piece % (2 * depth))
            : ompw_shared_tile_address(tile, piece / 2, piece % 2 * depth);
    ompw_cpu_tell_use(stage, address, OMPW_BULK_PIECE, FLAGS, rank, site);
  }
}

static void tell(ompw_check_stage stage, const ompw_pending *product) {
  if (!ompw_cpu_checked.checker)
    return;
  tell_tile(stage, product->step.a, OMPW_WARPGROUP_ROWS, product->site);
  tell_tile(stage, product->step.b, product->step.columns, product->site);
}

void ompw_cpu_warpgroup_begin(void) { ompw_cpu_own_backlog(OMPW_PRODUCTS)->has_begun = true; }

void ompw_cpu_warpgroup_mma(const ompw_warpgroup_step *step, ompw_site site) {
  ompw_backlog *own = ompw_cpu_own_backlog(OMPW_PRODUCTS);
  if (!own->has_begun && ompw_cpu_kernel.settings.checks)
    ompw_cpu_fail(ompw_cpu_self(), site,
                  "a batch of warpgroup products must start with ompw_warpgroup_begin");
  ompw_pending product = {.site = site, .step = *step};
  tell(OMPW_CHECK_STARTS, &product);
  ompw_cpu_add_pending(own, product);
}

void ompw_cpu_warpgroup_commit(void) {
  ompw_backlog *own = ompw_cpu_own_backlog(OMPW_PRODUCTS);
  own->batches++;
  own->has_begun = false;
}

void ompw_cpu_warpgroup_wait(void *sums, unsigned pending) {
  ompw_backlog *own = ompw_cpu_own_backlog(OMPW_PRODUCTS);
  for (unsigned i = 0; i < own->count && ompw_cpu_is_due(own, i, pending);) {
    ompw_pending *product = &own->items[i];
    if (product->step.sums != sums) {
      i++;
      continue;
    }
    ompw_generic_warpgroup_mma(&product->step, product->rank);
    tell(OMPW_CHECK_ENDS, product);
    ompw_cpu_remove_pending(own, i, 1);
  }
}
