// Judges each access by the stamps in its cells, and leaves its own there.
#include "state.h"

#include <string.h>

enum {
  STRONG = OMPW_CHECK_ATOMIC | OMPW_CHECK_VOLATILE,
  RANK_BITS = (OMPW_RANKS - 1) << OMPW_RANK_SHIFT
};

#define QUICK static inline __attribute__((always_inline))

QUICK ompw_stamp stamp_now(unsigned rank, unsigned place) {
  return ompw_running.now | rank << OMPW_RANK_SHIFT | place << OMPW_PLACE_SHIFT;
}

// False if finding out takes more.
QUICK bool is_plainly_before(ompw_stamp earlier, ompw_stamp own, const ompw_bounds *bounds) {
  return earlier < bounds->horizon || (earlier >= bounds->turn && (earlier < ompw_running.barrier ||
                                                                   !((earlier ^ own) & RANK_BITS)));
}

// Likewise. Otherwise `last` has gone to `other` if it is the one to keep, as in `keep_farther`.
QUICK bool keep_plainly(ompw_cell *cell, ompw_stamp own, const ompw_bounds *bounds) {
  ompw_stamp last = cell->last, other = cell->other;
  if (is_plainly_before(last, own, bounds))
    return true;
  if (is_plainly_before(other, own, bounds)) {
    cell->other = last;
  } else if (other >= bounds->turn) {
    if ((last ^ own) & ompw_running.warp_bits)
      cell->other = last;
    else if (!((other ^ own) & ompw_running.warp_bits))
      return other >= ompw_running.lane_sync;
  } else if (other < ompw_running.phase) {
    return false;
  } else if (last < bounds->turn) {
    if (ompw_running.team->has_run)
      return false;
    cell->other = last;
  }
  return true;
}

QUICK bool read_plainly(ompw_cell *cell, ompw_stamp own, const ompw_bounds *bounds) {
  if (cell->write < bounds->written || !is_plainly_before(cell->write, own, bounds) ||
      (cell->last | cell->other) & OMPW_STAMP_UPDATES || !keep_plainly(cell, own, bounds))
    return false;
  cell->last = own;
  return true;
}

QUICK bool write_plainly(ompw_cell *cell, ompw_stamp own, const ompw_bounds *bounds) {
  if (!is_plainly_before(cell->write, own, bounds) || !is_plainly_before(cell->last, own, bounds) ||
      !is_plainly_before(cell->other, own, bounds))
    return false;
  cell->write = own;
  return true;
}

static void keep_farther(ompw_cell *cell, const ompw_access *access) {
  ompw_reach_kind reach = access->object->reach;
  if (keep_plainly(cell, access->stamp, &ompw_running.bounds[reach]))
    return;
  ompw_distance last = ompw_distance_to(cell->last, access->rank, reach);
  ompw_distance other = ompw_distance_to(cell->other, access->rank, reach);
  if (last > other || (last == other && last != OMPW_OTHER_LANE))
    cell->other = cell->last;
}

// Whether the two may not run at the same time.
static bool conflict(const ompw_access *access, ompw_stamp earlier) {
  unsigned own = access->flags, other = ompw_place_of(earlier)->flags, either = own | other;
  if (!(either & OMPW_CHECK_WRITES) || either & OMPW_CHECK_SILENT)
    return false;
  if (!(own & STRONG) || !(other & STRONG) ||
      (ompw_check_options.is_strict && either & OMPW_CHECK_VOLATILE))
    return true;
  // In shared memory, what is volatile and not waited for is data that counts on lock step.
  if (access->object->reach == OMPW_TEAM)
    return !(either & (OMPW_CHECK_ATOMIC | OMPW_CHECK_POLLS));
  return either & OMPW_CHECK_NARROW &&
         ompw_distance_to(earlier, access->rank, access->object->reach) >= OMPW_OTHER_TEAM;
}

static bool races(const ompw_access *access, ompw_stamp earlier) {
  ompw_reach_kind reach = access->object->reach;
  return !is_plainly_before(earlier, access->stamp, &ompw_running.bounds[reach]) &&
         conflict(access, earlier) &&
         ompw_distance_to(earlier, access->rank, reach) != OMPW_ORDERED &&
         !ompw_is_race_known(access, earlier) &&
         !ompw_is_published(earlier, access->rank, access->flags & STRONG);
}

// Whether a write only repeats the value of one that it has no order with.
static bool agrees(const ompw_access *access, const ompw_cell *cell, const char *address,
                   size_t size) {
  if (ompw_check_options.is_strict || access->flags & (OMPW_CHECK_READS | OMPW_CHECK_ASYNC) ||
      cell->write >= OMPW_IN_FLIGHT || !access->bytes ||
      !(ompw_place_of(cell->write)->flags & OMPW_CHECK_WRITES) ||
      ompw_distance_to(cell->write, access->rank, access->object->reach) == OMPW_ORDERED)
    return false;
  return memcmp(address, (const char *)access->bytes + (address - access->address), size) == 0;
}

static void find_races(const ompw_access *access, const ompw_cell *cell, const char *address,
                       size_t size) {
  if (agrees(access, cell, address, size))
    return;
  const ompw_stamp earlier[] = {cell->write, cell->last, cell->other};
  for (size_t i = 0; i < sizeof earlier / sizeof *earlier; i++)
    if (races(access, earlier[i]))
      ompw_report_race(access, address, earlier[i]);
}

static bool holds_poison(const char *address, size_t size) {
  for (const char *at = address; at < address + size; at++)
    if (*at != (char)(OMPW_CPU_POISON >> 8 * ((uintptr_t)at % sizeof(uint32_t))))
      return false;
  return true;
}

// A byte or two could have that value by chance, if the checker has not seen what wrote them. So
// the rest of their word must be poison too, or have a stamp.
static bool is_unwritten(const ompw_access *access, const ompw_cell *cell, const char *address,
                         size_t size) {
  const ompw_object *object = access->object;
  if (!object->starts_unwritten || !holds_poison(address, size))
    return false;
  size_t offset = (size_t)(address - object->start), word = offset - offset % sizeof(uint32_t);
  for (size_t at = word;
       size < sizeof(uint32_t) && at < word + sizeof(uint32_t) && at < object->size; at += size)
    if (!holds_poison(object->start + at, 1) &&
        cell[((ptrdiff_t)at - (ptrdiff_t)offset) / (ptrdiff_t)size].write <
            ompw_running.bounds[object->reach].written)
      return false;
  return true;
}

// Reads and atomic updates share two stamps, but do not race with their own kind. So one kind would
// push the other out unseen. The stamp that it follows takes the write's place, which it follows
// too.
static void promote(ompw_cell *cell, bool updates, ompw_stamp horizon) {
  ompw_stamp *stamps[] = {&cell->other, &cell->last};
  for (size_t i = 0; i < sizeof stamps / sizeof *stamps; i++) {
    ompw_stamp stamp = *stamps[i];
    if (updates ? stamp >= horizon && !(ompw_place_of(stamp)->flags & STRONG)
                : stamp & OMPW_STAMP_UPDATES) {
      cell->write = stamp > cell->write ? stamp : cell->write;
      *stamps[i] = 0;
    }
  }
}

static void leave_stamp(const ompw_access *access, ompw_cell *cell) {
  if ((access->flags & (OMPW_CHECK_WRITES | OMPW_CHECK_ATOMIC)) == OMPW_CHECK_WRITES) {
    cell->write = access->stamp;
    return;
  }
  ompw_stamp horizon = ompw_running.bounds[access->object->reach].horizon;
  bool updates = access->stamp & OMPW_STAMP_UPDATES;
  if (updates || !(access->flags & STRONG))
    promote(cell, updates, horizon);
  keep_farther(cell, access);
  // Nor must a poll hide the update that it has read.
  if (!updates && cell->last & ~cell->other & OMPW_STAMP_UPDATES && cell->last >= horizon)
    cell->other = cell->last;
  cell->last = access->stamp;
}

void ompw_judge(const ompw_access *access) {
  ompw_object *object = access->object;
  const ompw_bounds *bounds = &ompw_running.bounds[object->reach];
  unsigned kind =
      access->flags & (OMPW_CHECK_READS | OMPW_CHECK_WRITES | OMPW_CHECK_ASYNC | STRONG);
  const char *address = access->address, *end = address + access->size, *unwritten = NULL;
  size_t unwritten_size = 0;
  while (address < end) {
    ompw_cells cells =
        ompw_cells_at(object, (size_t)(address - object->start), (size_t)(end - address));
    for (ompw_cell *cell = cells.first; cell < cells.first + cells.count;
         cell++, address += cells.width) {
      if (kind == OMPW_CHECK_READS
              ? read_plainly(cell, access->stamp, bounds)
              : kind == OMPW_CHECK_WRITES && write_plainly(cell, access->stamp, bounds))
        continue;
      size_t size = cells.width < (size_t)(end - address) ? cells.width : (size_t)(end - address);
      find_races(access, cell, address, size);
      if (cell->write < bounds->written) {
        bool is_fresh = kind & OMPW_CHECK_READS && is_unwritten(access, cell, address, size);
        unwritten = unwritten ?: is_fresh ? address : NULL;
        unwritten_size += is_fresh ? size : 0;
        if (!is_fresh || kind & OMPW_CHECK_WRITES)
          cell->write = bounds->written;
      }
      leave_stamp(access, cell);
    }
  }
  if (unwritten && !(access->flags & (OMPW_CHECK_PADDING | OMPW_CHECK_SILENT)) &&
      (unwritten_size == access->size || !(access->flags & OMPW_CHECK_PADDED)))
    ompw_report_unwritten(access, unwritten);
}

ompw_access ompw_describe_access(const char *address, ompw_check_site *site, unsigned rank,
                                 size_t size, const void *bytes) {
  typeof(*ompw_running.team->threads) *self =
      &ompw_running.team->threads[rank < OMPW_CHECK_LEADER ? rank : OMPW_CHECK_LEADER];
  unsigned added = self->added_flags;
  if (site->flags & OMPW_CHECK_ATOMIC) {
    added = added ?: self->is_narrow ? OMPW_CHECK_NARROW : 0;
    self->is_narrow = false;
  }
  ompw_access access = {address,
                        size,
                        rank,
                        site->flags | added,
                        stamp_now(rank, ompw_place_of_site(site, added)),
                        bytes,
                        site,
                        site->object};
  if (access.flags & OMPW_CHECK_ATOMIC && access.flags & OMPW_CHECK_WRITES)
    access.stamp |= OMPW_STAMP_UPDATES;
  if ((uintptr_t)address & site->misaligned)
    ompw_report_misaligned(&access);
  size_t offset = access.object ? (uintptr_t)address - (uintptr_t)access.object->start : 0;
  if (!access.object || offset >= access.object->size || size > access.object->size - offset)
    access.object = ompw_locate_access(&access);
  if (access.object && site->ids[0] && site->object != access.object) {
    site->object = access.object;
    site->page_tag = ompw_tag_for(site->size);
  }
  return access;
}

__attribute__((noinline)) void ompw_check_range(const char *address, ompw_check_site *site,
                                                unsigned rank, size_t size, const void *bytes) {
  if (!size)
    return;
  ompw_access access = ompw_describe_access(address, site, rank, size, bytes);
  if (access.object)
    ompw_judge(&access);
}

// The cell of an access that stays in the site's last object, if that has just one for it.
QUICK ompw_cell *find_plainly(const char *address, const ompw_check_site *site) {
  const ompw_object *object = site->object;
  if (__builtin_expect(!object || ompw_running.combining, false))
    return NULL;
  size_t offset = (uintptr_t)address - (uintptr_t)object->start, low_bits = site->size - 1;
  if (__builtin_expect((offset | low_bits) >= object->size, false))
    return NULL;
  // Any other tag leaves low bits set.
  ompw_page cells = object->pages[offset >> OMPW_PAGE_SHIFT] - site->page_tag;
  if (__builtin_expect((cells & OMPW_PAGE_TAG) | (offset & low_bits) |
                           ((uintptr_t)address & site->misaligned),
                       false))
    return NULL;
  __builtin_assume(cells != 0);
  return (ompw_cell *)cells + (offset % OMPW_PAGE_SIZE >> (site->page_tag - 1));
}

void ompw_check_read(const char *address, ompw_check_site *site, unsigned rank) {
  ompw_cell *cell = find_plainly(address, site);
  if (!cell ||
      !read_plainly(cell, stamp_now(rank, site->ids[0]), &ompw_running.bounds[site->object->reach]))
    ompw_check_range(address, site, rank, site->size, NULL);
}

__attribute__((noinline)) static void write_word(const char *address, ompw_check_site *site,
                                                 unsigned rank, uint64_t value) {
  ompw_check_range(address, site, rank, site->size, &value);
}

void ompw_check_write(const char *address, ompw_check_site *site, unsigned rank, uint64_t value) {
  ompw_cell *cell = find_plainly(address, site);
  if (!cell || !write_plainly(cell, stamp_now(rank, site->ids[0]),
                              &ompw_running.bounds[site->object->reach]))
    write_word(address, site, rank, value);
}

// For the cure of a race, in case the flag came without a fence.
static void note_flag(const ompw_access *access) {
  ompw_object *object = access->object;
  const ompw_cell *cell =
      ompw_cells_at(object, (size_t)(access->address - object->start), access->size).first;
  const ompw_stamp writes[] = {cell->write, cell->other, cell->last};
  for (size_t i = 0; i < sizeof writes / sizeof *writes; i++)
    if ((i == 0 || writes[i] & OMPW_STAMP_UPDATES) && ompw_place_of(writes[i])->flags & STRONG &&
        !is_plainly_before(writes[i], access->stamp, &ompw_running.bounds[object->reach])) {
      ompw_running.team->flag_write = writes[i];
      ompw_running.team->flag_read = access->stamp;
    }
}

// A volatile access is a relaxed atomic one as far as flags go.
void ompw_check_strong(const char *address, ompw_check_site *site, unsigned rank, uint64_t value) {
  if (site->flags & OMPW_CHECK_GRID) {
    ompw_meet_grid(rank, site->flags & OMPW_CHECK_WRITES);
    return;
  }
  bool is_store = !(site->flags & OMPW_CHECK_READS) && site->size <= sizeof value;
  ompw_access access =
      ompw_describe_access(address, site, rank, site->size, is_store ? &value : NULL);
  bool fails = site->flags & OMPW_CHECK_SWAPS && access.object && site->size <= sizeof value &&
               memcmp(address, &value, site->size) != 0;
  ompw_flag_use use = {address, rank, fails ? site->failure_order : site->order,
                       !access.object || access.object->reach == OMPW_GLOBAL,
                       access.flags & OMPW_CHECK_NARROW};
  if (ompw_running.team->cluster && access.object && access.object->reach == OMPW_TEAM)
    use.address = ompw_address_in_cluster(&access), use.is_global = true;
  bool tells = site->flags & OMPW_CHECK_READS && !(site->flags & OMPW_CHECK_BLIND);
  if (tells)
    ompw_read_flag(use);
  if (access.object && tells)
    note_flag(&access);
  if (access.object)
    ompw_judge(&access);
  if (site->flags & OMPW_CHECK_WRITES && !fails)
    ompw_write_flag(use, site->flags & OMPW_CHECK_READS);
}
