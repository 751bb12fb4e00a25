// Numbers the sites and the calls that have made an access.
#include "state.h"

#include <string.h>

ompw_place *ompw_places;
static unsigned place_count;
static ompw_table lines, calls;

static uint64_t hash_text(const char *text) {
  uint64_t hash = 0;
  for (; *text; text++)
    hash = (hash ^ (unsigned char)*text) * OMPW_FNV_PRIME;
  return hash;
}

static unsigned append(ompw_place place) {
  if (place_count == OMPW_MOST_PLACES)
    ompw_fail("--check follows at most %d accesses in the source. Build fewer files with it.",
              OMPW_MOST_PLACES);
  ompw_places = ompw_grow(ompw_places, place_count, sizeof place);
  ompw_places[place_count] = place;
  return place_count++;
}

// Place 0 is that of a write which the checker did not see.
static unsigned add_place(const char *file, unsigned line, unsigned flags) {
  if (!place_count)
    append((ompw_place){"", 0, OMPW_CHECK_SILENT, 0});
  uint64_t *first = ompw_entry(&lines, hash_text(file), line);
  *first = *first ?: place_count;
  return append((ompw_place){file, line, flags, (unsigned)*first});
}

unsigned ompw_place_of_site(ompw_check_site *site, unsigned added_flags) {
  uint32_t *id = &site->ids[added_flags / OMPW_CHECK_NARROW];
  if (!*id)
    *id = add_place(site->file, site->line, site->flags | added_flags);
  return *id;
}

unsigned ompw_place_of_call(const char *origin, unsigned flags) {
  origin = origin ?: "a copy between the host and the device";
  uint64_t *id = ompw_entry(&calls, hash_text(origin), flags);
  if (!*id)
    *id = add_place(strdup(origin), 0, flags); // its library may be unloaded
  return (unsigned)*id;
}
