// Copies that no thread makes by itself: a kernel's asynchronous ones, and the host's.
#include "state.h"

static void stamp_destination(const ompw_access *access, ompw_stamp stamp) {
  size_t offset = (size_t)(access->address - access->object->start);
  for (size_t done = 0; done < access->size;) {
    ompw_cells cells = ompw_cells_at(access->object, offset + done, access->size - done);
    for (size_t i = 0; i < cells.count; i++, done += cells.width)
      cells.first[i].write = stamp;
  }
}

void ompw_start_access(const ompw_access *access) {
  ompw_judge(access);
  if (access->flags & OMPW_CHECK_WRITES)
    stamp_destination(access, OMPW_IN_FLIGHT | (ompw_stamp)access->rank << OMPW_TIME_SHIFT |
                                  access->site->ids[0] << OMPW_PLACE_SHIFT);
}

// From here on it counts as an access that has just been made.
void ompw_end_access(const ompw_access *access) {
  if (access->flags & OMPW_CHECK_WRITES)
    stamp_destination(access, access->stamp);
  else
    ompw_judge(access);
}

void ompw_begin_copy(const char *address, ompw_check_site *site, unsigned rank, size_t size) {
  if (!size)
    return;
  ompw_access access = ompw_describe_access(address, site, rank, size, NULL);
  if (!access.object)
    return;
  ompw_start_access(&access);
  ompw_copies *own = &ompw_running.team->threads[rank].copies;
  if (own->count == own->room)
    own->list = ompw_grow(own->list, own->room++, sizeof *own->list);
  own->list[own->count++] = (ompw_copy){address, site, (unsigned)size, own->batches};
  ompw_running.team->has_copies = true;
}

void ompw_commit_copies(unsigned rank) { ompw_running.team->threads[rank].copies.batches++; }

static void land(const ompw_copy *copy, unsigned rank) {
  ompw_access access = ompw_describe_access(copy->address, copy->site, rank, copy->size, NULL);
  if (access.object)
    ompw_end_access(&access);
}

void ompw_await_copies(unsigned rank, unsigned pending) {
  ompw_copies *own = &ompw_running.team->threads[rank].copies;
  unsigned kept = 0;
  for (unsigned i = 0; i < own->count; i++)
    if (own->batches - own->list[i].batch > pending)
      land(&own->list[i], rank);
    else
      own->list[kept++] = own->list[i];
  own->count = kept;
}

void ompw_land_copies(void) {
  for (unsigned rank = 0; ompw_running.team->has_copies && rank < OMPW_TEAM_RANKS; rank++) {
    ompw_commit_copies(rank);
    ompw_await_copies(rank, 0);
  }
}

// The other side of a transfer is mostly the host's memory, which has no object.
static void move(const char *address, size_t size, unsigned flags) {
  ompw_object *object = address ? ompw_find_object(address) : NULL;
  if (!object)
    return;
  unsigned place = ompw_place_of_call(ompw_running.team->operation->origin, flags);
  ompw_stamp stamp =
      ompw_running.now | OMPW_CHECK_LEADER << OMPW_RANK_SHIFT | place << OMPW_PLACE_SHIFT;
  ompw_access access = {address, size, OMPW_CHECK_LEADER, flags, stamp, NULL, NULL, object};
  size_t offset = (uintptr_t)address - (uintptr_t)object->start;
  if (offset < object->size && size <= object->size - offset)
    ompw_judge(&access);
  else
    ompw_report_outside(&access, object);
}

// Many correct programs copy back more than their kernels have written.
void ompw_check_transfer(void *to, const void *from, size_t size) {
  if (!ompw_is_checking || !size)
    return;
  ompw_lock_checker();
  ompw_begin_operation((ompw_operation){.is_transfer = true, .warp_size = 32});
  move(from, size, OMPW_CHECK_READS | (ompw_check_options.is_strict ? 0 : OMPW_CHECK_PADDING));
  move(to, size, OMPW_CHECK_WRITES);
  ompw_end_operation();
  ompw_unlock_checker();
}
