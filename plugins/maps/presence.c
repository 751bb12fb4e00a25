// Tells data that stays on a device from data that another thread's construct has there for a
// while. A queued kernel holds no reference in libomptarget's table, so it may rely only on the
// former.
#include "maps.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ompw_claim *claims;

static ompw_presence locate(const ompw_device *device, ompw_range *range) {
  for (const ompw_claim *claim = claims; claim; claim = claim->next)
    for (size_t i = 0; claim->device == device && i < claim->count; i++)
      if (ompw_overlap(claim->ranges[i], *range))
        return OMPW_UNSTEADY;
  if (!range->host) // libomptarget would print an error
    return OMPW_ABSENT;
  size_t reach = range->size - 1;
  char *first = omp_get_mapped_ptr(range->host, device->number);
  char *last = reach ? omp_get_mapped_ptr(range->host + reach, device->number) : first;
  if (!first && !last)
    return OMPW_ABSENT;
  if (!first || last != first + reach || first == range->host)
    return OMPW_UNSTEADY;
  range->device = first;
  return OMPW_STEADY;
}

ompw_presence ompw_locate(ompw_device *device, ompw_range *range) {
  pthread_mutex_lock(&lock);
  ompw_presence presence = locate(device, range);
  pthread_mutex_unlock(&lock);
  return presence;
}

static void add(ompw_claim *claim, ompw_range range) {
  claim->ranges = ompw_grow(claim->ranges, claim->count, sizeof range);
  claim->ranges[claim->count++] = range;
}

void ompw_claim_maps(ompw_claim *claim, ompw_device *device, const ompw_offload_arguments *maps,
                     bool all) {
  *claim = (ompw_claim){.device = device};
  pthread_mutex_lock(&lock);
  for (unsigned i = 0; i < maps->count; i++) {
    ompw_range range = ompw_range_of(maps, i);
    if (maps->mappers && maps->mappers[i]) // it may map anything
      add(claim, (ompw_range){NULL, SIZE_MAX, NULL});
    else if (ompw_is_mapped(maps->types[i]) &&
             (all || (maps->sizes[i] > 0 && locate(device, &range) != OMPW_STEADY)))
      add(claim, range);
  }
  if (claim->count) {
    claim->next = claims;
    claims = claim;
  }
  pthread_mutex_unlock(&lock);
}

void ompw_end_claim(ompw_claim *claim) {
  if (!claim->count)
    return;
  pthread_mutex_lock(&lock);
  ompw_claim **place = &claims;
  while (*place != claim)
    place = &(*place)->next;
  *place = claim->next;
  pthread_mutex_unlock(&lock);
  free(claim->ranges);
}
