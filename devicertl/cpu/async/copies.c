// Asynchronous copies: a thread's small ones, and bulk loads and stores.
#include "pending.h"

#include "../base/memory.h"
#include "../base/report.h"
#include "../sched/cluster.h"
#include "../sched/kernel.h"
#include "../sched/shared.h"

#include <string.h>

enum {
  ENGINE = OMPW_CHECK_ASYNC | OMPW_CHECK_ENGINE,
  READS = ENGINE | OMPW_CHECK_READS | OMPW_CHECK_PADDING,
  WRITES = ENGINE | OMPW_CHECK_WRITES,
  BOX_ALIGNMENT = 128,
};

void ompw_cpu_copy_async(void *shared, const void *global, unsigned size, unsigned zeros) {
  ompw_pending copy = {.site = ompw_cpu_self()->site,
                       .copy = {.shared = shared, .global = global, .bytes = size},
                       .zeros = zeros,
                       .is_small = true};
  ompw_cpu_add_pending(ompw_cpu_own_backlog(OMPW_COPIES), copy);
}

void ompw_cpu_copy_commit(void) {
  ompw_cpu_own_backlog(OMPW_COPIES)->batches++;
  OMPW_TELL_CHECKER(commit_copies, ompw_cpu_checked.rank);
}

void ompw_cpu_copy_wait(unsigned pending) {
  ompw_backlog *own = ompw_cpu_own_backlog(OMPW_COPIES);
  unsigned done = 0;
  for (; done < own->count && ompw_cpu_is_due(own, done, pending); done++)
    ompw_cpu_land_load(ompw_cpu_self()->team, &own->items[done]);
  ompw_cpu_remove_pending(own, 0, done);
  OMPW_TELL_CHECKER(await_copies, ompw_cpu_checked.rank, pending);
}

static void check_box(ompw_bulk copy, bool loads, ompw_site site) {
  const ompw_thread *self = ompw_cpu_self();
  const ompw_tensor *tensor = &((const ompw_tensor_map *)copy.global)->tensor;
  if (copy.at.rank != tensor->rank)
    ompw_cpu_fail(self, site, "the tensor has %u dimensions, and this copy gives %u coordinates",
                  tensor->rank, copy.at.rank);
  if ((uintptr_t)copy.shared % BOX_ALIGNMENT)
    ompw_cpu_fail(self, site,
                  "a box is misaligned: in shared memory it must start at a multiple of %d bytes",
                  BOX_ALIGNMENT);
  if ((unsigned)copy.at.x * tensor->element_bytes % OMPW_BULK_PIECE)
    ompw_cpu_fail(
        self, site,
        "a box is misaligned: its first coordinate, %d, must come to a multiple of 16 bytes",
        copy.at.x);
  if (!loads && (copy.at.x | copy.at.y | copy.at.z | copy.at.w | copy.at.v) < 0)
    ompw_cpu_fail(self, site, "a box cannot be stored at a negative coordinate");
}

static void check_copy(ompw_bulk copy, bool loads, ompw_site site) {
  const ompw_thread *self = ompw_cpu_self();
  if (!ompw_cpu_in_shared(copy.shared) || ompw_cpu_in_shared(copy.global))
    ompw_cpu_fail(self, site,
                  "a bulk %s goes from %s memory to %s memory; check the order of the arguments",
                  loads ? "load" : "store", loads ? "global" : "the block's shared",
                  loads ? "the block's shared" : "global");
  if (copy.at.rank)
    check_box(copy, loads, site);
  else if (((uintptr_t)copy.shared | (uintptr_t)copy.global | copy.bytes) % OMPW_BULK_PIECE)
    ompw_cpu_fail(self, site,
                  "a bulk copy is misaligned: its addresses, %p and %p, and its size, %u, must be "
                  "multiples of 16",
                  copy.shared, copy.global, copy.bytes);
}

// Either side may have no flags. The shared one is this far from the running team's.
static void tell(ompw_check_stage stage, const ompw_pending *item, unsigned rank,
                 unsigned global_flags, unsigned shared_flags, ptrdiff_t distance) {
  unsigned bytes = ompw_cpu_checked.checker ? ompw_bulk_bytes(item->copy) : 0;
  for (unsigned offset = 0; offset < bytes; offset += OMPW_BULK_PIECE) {
    ompw_bulk_piece piece = ompw_bulk_piece_at(item->copy, offset);
    unsigned reach = global_flags == WRITES && piece.inside ? OMPW_BULK_PIECE : piece.inside;
    if (global_flags)
      ompw_cpu_tell_use(stage, piece.global, reach, global_flags, rank, item->site);
    if (shared_flags)
      ompw_cpu_tell_use(stage, piece.shared + distance, OMPW_BULK_PIECE, shared_flags, rank,
                        item->site);
  }
}

void ompw_cpu_bulk_load(ompw_bulk copy, void *barrier, unsigned ranks, ompw_site site) {
  ompw_thread *self = ompw_cpu_self();
  check_copy(copy, true, site);
  self->team->progress_in_round = true;
  for (; ranks; ranks &= ranks - 1) {
    ompw_team *team = ompw_cpu_peer(self, ompw_first_lane(ranks), site);
    ompw_cpu_find_barrier(team, barrier, site);
    ompw_pending load = {.site = site, .copy = copy, .barrier = barrier};
    char *target = team == self->team ? copy.shared : ompw_cpu_in_saved(team->shared, copy.shared);
    tell(OMPW_CHECK_STARTS, &load, ompw_cpu_checked.rank, READS, WRITES,
         target - (char *)copy.shared);
    if (ompw_bulk_bytes(copy))
      ompw_cpu_add_pending(ompw_cpu_loads_of(team), load);
  }
}

unsigned ompw_cpu_land_load(const ompw_team *team, const ompw_pending *load) {
  ompw_bulk copy = load->copy;
  unsigned bytes = ompw_bulk_bytes(copy);
  if (load->is_small) {
    memcpy(copy.shared, copy.global, bytes - load->zeros);
    memset((char *)copy.shared + bytes - load->zeros, 0, load->zeros);
    return bytes;
  }
  for (unsigned offset = 0; offset < bytes; offset += OMPW_BULK_PIECE) {
    ompw_bulk_piece piece = ompw_bulk_piece_at(copy, offset);
    memset(piece.shared, 0, OMPW_BULK_PIECE);
    memcpy(piece.shared, piece.global, piece.inside);
  }
  unsigned engine = ompw_check_engine_of(load->barrier);
  tell(OMPW_CHECK_ENDS, load, engine, READS, WRITES, 0);
  OMPW_TELL_CHECKER(signal, OMPW_CHECK_ARRIVES, load->barrier, team->cluster_rank, engine);
  return bytes;
}

void ompw_cpu_bulk_store(ompw_bulk copy, ompw_site site) {
  check_copy(copy, false, site);
  ompw_pending store = {.site = site, .copy = copy};
  tell(OMPW_CHECK_STARTS, &store, ompw_cpu_checked.rank, WRITES, READS, 0);
  ompw_cpu_add_pending(ompw_cpu_own_backlog(OMPW_STORES), store);
}

static void take_snapshot(ompw_pending *store) {
  if (store->snapshot)
    return;
  unsigned bytes = ompw_bulk_bytes(store->copy);
  store->snapshot = ompw_cpu_allocate(1, bytes);
  for (unsigned offset = 0; offset < bytes; offset += OMPW_BULK_PIECE)
    memcpy(store->snapshot + offset, ompw_bulk_piece_at(store->copy, offset).shared,
           OMPW_BULK_PIECE);
  tell(OMPW_CHECK_ENDS, store, store->rank, 0, READS, 0);
}

void ompw_cpu_land_store(ompw_pending *store) {
  take_snapshot(store);
  for (unsigned offset = 0; offset < ompw_bulk_bytes(store->copy); offset += OMPW_BULK_PIECE) {
    ompw_bulk_piece piece = ompw_bulk_piece_at(store->copy, offset);
    if (piece.inside)
      memcpy(piece.global, store->snapshot + offset, OMPW_BULK_PIECE);
  }
  ompw_cpu_free(store->snapshot);
  tell(OMPW_CHECK_ENDS, store, store->rank, WRITES, 0, 0);
}

void ompw_cpu_bulk_commit(void) { ompw_cpu_own_backlog(OMPW_STORES)->batches++; }

void ompw_cpu_bulk_wait(unsigned pending, bool only_reads) {
  ompw_backlog *own = ompw_cpu_own_backlog(OMPW_STORES);
  unsigned done = 0;
  for (; done < own->count && ompw_cpu_is_due(own, done, pending); done++)
    (only_reads ? take_snapshot : ompw_cpu_land_store)(&own->items[done]);
  ompw_cpu_remove_pending(own, 0, only_reads ? 0 : done);
}

void ompw_cpu_bulk_fence(void) { OMPW_TELL_CHECKER(fence_engines); }
