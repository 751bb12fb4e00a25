// Copies that no thread makes by itself: a kernel's asynchronous ones, and the host's.
#include "state.h"

void ompw_begin_copy(const char *address, ompw_check_site *site, unsigned rank, size_t size) {
  ompw_check_team *team = ompw_running.team;
  if (!size)
    return;
  ompw_access access = ompw_describe_access(address, site, rank, size, NULL);
  if (!access.object)
    return;
  ompw_judge(&access);
  for (size_t done = 0; site->flags & OMPW_CHECK_WRITES && done < size;) {
    ompw_cells cells =
        ompw_cells_at(access.object, (size_t)(address - access.object->start) + done, size - done);
    for (size_t i = 0; i < cells.count; i++, done += cells.width)
      cells.first[i].write =
          OMPW_IN_FLIGHT | (ompw_stamp)rank << OMPW_TIME_SHIFT | site->ids[0] << OMPW_PLACE_SHIFT;
  }
  if (team->copy_count == team->copy_room)
    team->copies = ompw_grow(team->copies, team->copy_room++, sizeof *team->copies);
  team->copies[team->copy_count++] =
      (ompw_copy){address, site, (unsigned)size, rank, team->threads[rank].batches};
}

void ompw_commit_copies(unsigned rank) { ompw_running.team->threads[rank].batches++; }

// From here on it counts as an access that the waiting thread has just made.
static void land(const ompw_copy *copy) {
  ompw_access access =
      ompw_describe_access(copy->address, copy->site, copy->rank, copy->size, NULL);
  for (size_t done = 0; access.object && access.flags & OMPW_CHECK_WRITES && done < copy->size;) {
    ompw_cells cells = ompw_cells_at(
        access.object, (size_t)(copy->address - access.object->start) + done, copy->size - done);
    for (size_t i = 0; i < cells.count; i++, done += cells.width)
      cells.first[i].write = access.stamp;
  }
  if (access.object && access.flags & OMPW_CHECK_READS)
    ompw_judge(&access);
}

void ompw_await_copies(unsigned rank, unsigned pending) {
  ompw_check_team *team = ompw_running.team;
  unsigned kept = 0;
  for (const ompw_copy *copy = team->copies; copy < team->copies + team->copy_count; copy++)
    if (copy->rank == rank && team->threads[rank].batches - copy->batch > pending)
      land(copy);
    else
      team->copies[kept++] = *copy;
  team->copy_count = kept;
}

void ompw_land_copies(void) {
  ompw_check_team *team = ompw_running.team;
  for (unsigned i = 0; i < team->copy_count; i++)
    land(&team->copies[i]);
  team->copy_count = 0;
}

// The other side of a transfer is mostly the host's memory, which has no object.
static void move(const char *address, size_t size, unsigned flags, const void *bytes) {
  ompw_object *object = address ? ompw_find_object(address) : NULL;
  if (!object)
    return;
  unsigned place = ompw_place_of_call(ompw_running.team->operation->origin, flags);
  ompw_stamp stamp =
      ompw_running.now | OMPW_CHECK_LEADER << OMPW_RANK_SHIFT | place << OMPW_PLACE_SHIFT;
  ompw_access access = {address, size, OMPW_CHECK_LEADER, flags, stamp, bytes, NULL, object};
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
  move(from, size, OMPW_CHECK_READS | (ompw_check_options.is_strict ? 0 : OMPW_CHECK_PADDING),
       NULL);
  move(to, size, OMPW_CHECK_WRITES, NULL);
  ompw_end_operation();
  ompw_unlock_checker();
}
