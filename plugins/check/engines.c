// Accesses that the CPU device's runtime makes for a thread: bulk copies, warpgroup products, and
// the words of split barriers.
#include "state.h"

#include <string.h>

static ompw_check_site *site_at(const char *file, unsigned line, unsigned flags) {
  static ompw_table sites;
  uint64_t *known = ompw_entry(&sites, (uintptr_t)file, (uint64_t)line << 32 | flags);
  if (!*known) {
    ompw_check_site *site = ompw_allocate(1, sizeof *site);
    *site = (ompw_check_site){.flags = flags, .line = line, .file = strdup(file)};
    *known = (uintptr_t)site;
  }
  return (ompw_check_site *)*known;
}

// Any thread's fence counts, as one may fence for others after a barrier. A race has its own
// report.
static void check_fence(const ompw_access *access) {
  size_t offset = (size_t)(access->address - access->object->start);
  ompw_stamp write = ompw_cells_at(access->object, offset, access->size).first->write;
  unsigned flags = ompw_place_of(write)->flags;
  if (write > ompw_running.team->operation->engine_fence && write < OMPW_IN_FLIGHT &&
      write > ompw_running.bounds[OMPW_TEAM].written &&
      !(flags & (OMPW_CHECK_ENGINE | OMPW_CHECK_SILENT)))
    if (ompw_distance_to(write, access->rank, OMPW_TEAM) == OMPW_ORDERED ||
        ompw_is_published(write, access->rank, false))
      ompw_report_unfenced(access, write);
}

void ompw_check_use(ompw_check_stage stage, const char *address, size_t size, unsigned flags,
                    unsigned rank, const char *file, unsigned line) {
  if (!size)
    return;
  ompw_access access = ompw_describe_access(address, site_at(file, line, flags), rank, size, NULL);
  if (!access.object)
    return;
  if (stage == OMPW_CHECK_ENDS) {
    ompw_end_access(&access);
  } else if (stage == OMPW_CHECK_AT_ONCE) {
    ompw_judge(&access);
  } else {
    if (flags & OMPW_CHECK_READS && access.object->reach == OMPW_TEAM)
      check_fence(&access);
    ompw_start_access(&access);
  }
}

void ompw_fence_engines(void) { ompw_running.team->operation->engine_fence = ompw_tick(); }
