// The shared memory of a cluster. Its teams reach each other's through saved copies, so each shared
// object has an alias there, with the same cells.
#include "state.h"

#include <stdlib.h>
#include <string.h>

typedef struct alias {
  ompw_object *object;
  const ompw_check_team *team;
} alias;

struct ompw_check_cluster {
  unsigned teams; // that have not ended
  size_t count;
  alias *aliases;
};

static void add_alias(ompw_object *own) {
  ompw_check_team *team = ompw_running.team;
  const ompw_checked_image *image = team->operation->image;
  if (!own->size || own->start < image->start || own->start >= image->end)
    return;
  struct ompw_check_cluster *cluster = team->cluster;
  cluster->aliases = ompw_grow(cluster->aliases, cluster->count, sizeof(alias));
  ptrdiff_t distance = team->saved_offsets[own->kind == OMPW_DYNAMIC_SHARED];
  cluster->aliases[cluster->count++] = (alias){ompw_add_alias(own, distance), team};
}

void ompw_join_cluster(ompw_check_team *first, ptrdiff_t static_offset, ptrdiff_t dynamic_offset) {
  ompw_check_team *team = ompw_running.team;
  team->cluster = first ? first->cluster : ompw_allocate(1, sizeof *team->cluster);
  team->cluster->teams++;
  team->cluster_start = (first ?: team)->start;
  team->saved_offsets[false] = static_offset;
  team->saved_offsets[true] = dynamic_offset;
  ompw_visit_shared(add_alias);
}

void ompw_leave_cluster(void) {
  const ompw_check_team *team = ompw_running.team;
  struct ompw_check_cluster *cluster = team->cluster;
  if (!cluster)
    return;
  --cluster->teams;
  for (alias *each = cluster->aliases; each < cluster->aliases + cluster->count; each++) {
    if (each->team == team) {
      each->team = NULL;
      each->object->pages = NULL;
      each->object->size = 0;
      each->object->is_freed = true;
    }
    if (!cluster->teams)
      ompw_erase_object(each->object);
  }
  if (cluster->teams)
    return;
  free(cluster->aliases);
  free(cluster);
}

const char *ompw_address_in_cluster(const ompw_access *access) {
  const ompw_object *object = access->object;
  return access->address +
         (object->is_alias ? 0
                           : ompw_running.team->saved_offsets[object->kind == OMPW_DYNAMIC_SHARED]);
}
