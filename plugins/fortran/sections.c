// Fortran's array sections with gaps, in maps. tools/driver/hlfir/ makes these calls.
#include "../common/runtime.h"

#include <omp.h>
#include <ompwarp/abi/fortran.h>
#include <stdlib.h>
#include <string.h>

// Runs of `width` bytes, repeated along each dimension. The strides are positive.
typedef struct section {
  char *first;
  size_t width, span;
  unsigned rank;
  size_t counts[OMPW_MAX_RANK], strides[OMPW_MAX_RANK];
  bool is_reversed;
} section;

// Those of the section in the thread's next update; 0 for none.
static _Thread_local int64_t steps[OMPW_MAX_RANK];

void __ompw_fortran_host_section_step(const int *dimension, const int64_t *step,
                                      const ompw_site *site) {
  if (*step <= 0)
    ompw_fail("%s:%u: the step of a section in `target update` is %lld. It must be positive.",
              site->file, site->line, (long long)*step);
  steps[*dimension] = *step;
}

int64_t __ompw_fortran_host_step_of(int dimension, const ompw_site *site) {
  (void)site;
  return steps[dimension] ?: 1;
}

// `limits` has the first and the last index of each dimension, counted from 0. Returns whether
// flang's own map would move other bytes than the section's.
static bool find_gaps(const ompw_descriptor *array, const int64_t *limits, int rank,
                      section *found) {
  for (int i = 0; i < rank; i++)
    if (limits[2 * i + 1] < limits[2 * i])
      return false;
  *found = (section){.first = array->base, .width = array->element, .span = array->element};
  bool has_step = false;
  for (int i = 0; i < rank; i++) {
    int64_t step = steps[i] ?: 1, stride = array->dim[i].stride * step;
    int64_t count = (limits[2 * i + 1] - limits[2 * i]) / step + 1;
    has_step |= step != 1;
    found->first += limits[2 * i] * array->dim[i].stride + (stride < 0 ? (count - 1) * stride : 0);
    found->is_reversed |= stride < 0 && count > 1;
    found->span += (size_t)((count - 1) * llabs(stride));
    if (!found->rank && (size_t)llabs(stride) == found->width) {
      found->width *= (size_t)count;
    } else if (count > 1) {
      found->counts[found->rank] = (size_t)count;
      found->strides[found->rank++] = (size_t)llabs(stride);
    }
  }
  return array->base && (found->rank || found->is_reversed || has_step);
}

static ompw_device *device_of(int64_t number) {
  return OMPW_THE(ompw_find_device)(number == -1 ? omp_get_default_device() : (int)number);
}

// Null unless the whole section is there.
static char *place_on(const ompw_device *device, const section *part) {
  char *first = omp_get_mapped_ptr(part->first, device->number);
  char *last = omp_get_mapped_ptr(part->first + part->span - 1, device->number);
  return first && last == first + part->span - 1 ? first : NULL;
}

void __ompw_fortran_host_check_section(const ompw_descriptor *array, const int64_t *limits,
                                       int rank, int64_t type, int64_t number, int condition,
                                       const ompw_site *site) {
  section part;
  const ompw_device *device =
      condition && find_gaps(array, limits, rank, &part) ? device_of(number) : NULL;
  bool must_copy =
      type & OMPW_OFFLOAD_TYPE_ALWAYS && type & (OMPW_OFFLOAD_TYPE_TO | OMPW_OFFLOAD_TYPE_FROM);
  if (device && (must_copy || !place_on(device, &part)))
    ompw_fail("%s:%u: this construct would map an array section that is not contiguous. Map the "
              "whole array with `target data` first, and move sections with `target update`.",
              site->file, site->line);
}

// Gives the descriptor a contiguous copy of its elements.
void __ompw_fortran_host_copy_elements(ompw_descriptor *array, const ompw_site *site) {
  if (!array->base)
    return;
  size_t count = 1;
  for (int i = 0; i < array->rank; i++)
    count *= (size_t)array->dim[i].extent;
  char *copy = malloc(count * array->element ?: 1);
  if (!copy)
    ompw_fail("%s:%u: out of host memory for a private array.", site->file, site->line);
  for (size_t number = 0; number < count; number++) {
    const char *element = array->base;
    for (int64_t i = 0, rest = (int64_t)number; i < array->rank; rest /= array->dim[i++].extent)
      element += rest % array->dim[i].extent * array->dim[i].stride;
    memcpy(copy + number * array->element, element, array->element);
  }
  array->base = copy;
  for (int64_t i = 0, stride = (int64_t)array->element; i < array->rank; i++) {
    array->dim[i].stride = stride;
    stride *= array->dim[i].extent;
  }
}

void __ompw_fortran_host_free_elements(const ompw_descriptor *array, const ompw_site *site) {
  (void)site;
  free(array->base);
}

// One transfer has the rows of the first dimension.
static void send(ompw_queue queue, const section *part, unsigned rank, char *to, const char *from) {
  if (rank > 1) {
    for (size_t i = 0, stride = part->strides[rank - 1]; i < part->counts[rank - 1]; i++)
      send(queue, part, rank - 1, to + i * stride, from + i * stride);
    return;
  }
  size_t pitch = rank ? part->strides[0] : part->width;
  ompw_transfer rows = {to, from, part->width, rank ? part->counts[0] : 1, pitch, pitch, 0};
  ompw_insist(OMPW_THE(ompw_submit)(queue, (ompw_work){OMPW_TRANSFER, .transfer = rows}),
              "target update");
}

// Returns whether nothing is left for the construct to move.
int __ompw_fortran_host_update_section(const ompw_descriptor *array, const int64_t *limits,
                                       int rank, int64_t type, int64_t number, int condition,
                                       const ompw_site *site) {
  section part;
  const ompw_device *device =
      condition && find_gaps(array, limits, rank, &part) ? device_of(number) : NULL;
  memset(steps, 0, sizeof steps);
  if (!device)
    return false;
  char *place = place_on(device, &part);
  if (!place &&
      (type & OMPW_OFFLOAD_TYPE_PRESENT || omp_target_is_present(part.first, device->number)))
    ompw_fail("%s:%u: the section in this `target update` is not all on the device. Map the whole "
              "array.",
              site->file, site->line);
  if (!place)
    return true;
  ompw_insist(OMPW_THE(ompw_settle)((ompw_device *)device, "a construct that waits"),
              "target update");
  ompw_queue queue = ompw_queue_create(device->number);
  bool is_upload = type & OMPW_OFFLOAD_TYPE_TO;
  send(queue, &part, part.rank, is_upload ? place : part.first, is_upload ? part.first : place);
  ompw_queue_destroy(queue);
  return true;
}
