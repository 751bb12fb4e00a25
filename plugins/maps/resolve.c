// Works out now what libomptarget would pass to a kernel, so that the kernel can run later.
#include "maps.h"

#include <stdlib.h>
#include <string.h>

// NVIDIA's driver takes a copy up to this size into the stream itself.
enum { LARGEST_SNAPSHOT = 64 << 10, SNAPSHOT_ALIGNMENT = 16 };

static size_t aligned(size_t size) {
  return (size + SNAPSHOT_ALIGNMENT - 1) / SNAPSHOT_ALIGNMENT * SNAPSHOT_ALIGNMENT;
}

static bool is_private(int64_t type) { return type & OMPW_OFFLOAD_TYPE_PRIVATE; }

// A pointer or a reference that a lambda has captured.
static bool is_capture(int64_t type) {
  return type & OMPW_OFFLOAD_TYPE_LITERAL && type & OMPW_OFFLOAD_TYPE_POINTEE;
}

static size_t bytes_before_snapshots(const ompw_launch *launch) {
  enum { LISTS = 6 };
  return aligned(sizeof *launch + LISTS * sizeof(void *) * launch->arguments.count);
}

// The copy has these types, and the same values until `take_snapshots`.
static ompw_launch *duplicate(const ompw_launch *launch, const int64_t *types) {
  const ompw_offload_arguments *from = &launch->arguments;
  size_t list = from->count * sizeof(void *), size = bytes_before_snapshots(launch);
  for (unsigned i = 0; i < from->count; i++)
    size += is_private(types[i]) ? aligned((size_t)from->sizes[i]) : 0;
  ompw_launch *copy = malloc(size);
  if (!copy)
    ompw_fail("out of host memory.");
  *copy = *launch;
  char *lists = (char *)(copy + 1);
  copy->arguments.bases = memcpy(lists, from->bases, list);
  copy->arguments.pointers = memcpy(lists + list, from->pointers, list);
  copy->arguments.sizes = memcpy(lists + 2 * list, from->sizes, list);
  copy->arguments.types = memcpy(lists + 3 * list, types, list);
  if (from->names)
    copy->arguments.names = memcpy(lists + 4 * list, from->names, list);
  if (from->mappers)
    copy->arguments.mappers = memcpy(lists + 5 * list, from->mappers, list);
  return copy;
}

static void take_snapshots(ompw_launch *copy) {
  ompw_offload_arguments *maps = &copy->arguments;
  char *next = (char *)copy + bytes_before_snapshots(copy);
  for (unsigned i = 0; i < maps->count; i++) {
    if (!is_private(maps->types[i]))
      continue;
    maps->bases[i] = next + ((char *)maps->bases[i] - (char *)maps->pointers[i]);
    maps->pointers[i] = memcpy(next, maps->pointers[i], (size_t)maps->sizes[i]);
    next += aligned((size_t)maps->sizes[i]);
  }
}

ompw_launch *ompw_copy_launch(const ompw_launch *launch) {
  ompw_launch *copy = duplicate(launch, launch->arguments.types);
  take_snapshots(copy);
  return copy;
}

static ompw_presence locate(ompw_device *device, ompw_range *range, ompw_uses *uses) {
  for (const ompw_range *used = uses->ranges; used < uses->ranges + uses->count; used++) {
    size_t offset = (uintptr_t)range->host - (uintptr_t)used->host;
    if (offset < used->size && range->size <= used->size - offset) {
      range->device = used->device + offset;
      return OMPW_STEADY;
    }
  }
  ompw_presence presence = ompw_locate(device, range);
  if (presence == OMPW_STEADY && uses->count < OMPW_LISTED_USES)
    uses->ranges[uses->count++] = *range;
  else if (presence == OMPW_STEADY)
    uses->has_others = true;
  return presence;
}

// Whether another argument needs this one's copy on the device: it points there, or is attached
// there.
static bool is_aliased(const ompw_offload_arguments *maps, unsigned i, ompw_device *device) {
  ompw_range own = ompw_range_of(maps, i);
  for (unsigned j = 0; j < maps->count; j++) {
    int64_t type = maps->types[j];
    ompw_range pointer = {maps->bases[j], sizeof(void *), NULL};
    bool attaches = type & (OMPW_OFFLOAD_TYPE_ATTACH | OMPW_OFFLOAD_TYPE_POINTEE);
    if (attaches && !is_capture(type) && ompw_overlap(own, pointer))
      return true;
    if (j != i && ompw_overlap(own, ompw_range_of(maps, j)) &&
        (type & OMPW_OFFLOAD_TYPE_ATTACH ? ompw_locate(device, &pointer) != OMPW_ABSENT
                                         : ompw_is_mapped(type) || is_capture(type)))
      return true;
  }
  return false;
}

typedef struct resolver {
  ompw_device *device;
  const ompw_offload_arguments *maps;
  ompw_uses *uses;
  int64_t *types; // what each argument becomes
  void **values;  // and its value, if that is a literal
} resolver;

static const char MOVES_DATA[] = "maps data that is not on the device";

static const char *resolve_capture(const resolver *in, unsigned i) {
  unsigned lambda = ompw_parent_of(in->maps->types[i]);
  ompw_range range = {in->maps->pointers[i], 1, NULL};
  if (!is_private(in->types[lambda]) || locate(in->device, &range, in->uses) == OMPW_UNSTEADY)
    return MOVES_DATA;
  in->values[i] = range.device ?: in->maps->pointers[i];
  return NULL;
}

static const char *resolve_map(const resolver *in, unsigned i) {
  const ompw_offload_arguments *maps = in->maps;
  int64_t type = maps->types[i] & ~OMPW_OFFLOAD_TYPE_IMPLICIT;
  ompw_range range = ompw_range_of(maps, i);
  char *base = type & OMPW_OFFLOAD_TYPE_POINTEE ? *(char **)maps->bases[i] : maps->bases[i];
  switch (locate(in->device, &range, in->uses)) {
  case OMPW_STEADY:
    in->values[i] = range.device + (base - range.host);
    return type & OMPW_OFFLOAD_TYPE_ALWAYS && maps->sizes[i] > 0 && !ompw_is_descriptor(maps, i)
               ? "has an `always` map"
               : NULL;
  case OMPW_UNSTEADY:
    return "maps data that is on the device only in part, or that the host shares";
  case OMPW_ABSENT:
    in->values[i] = base; // a pointer to nothing that is mapped keeps its value
    if (maps->sizes[i] == 0 && !(type & OMPW_OFFLOAD_TYPE_PRESENT))
      return NULL;
    if (type != (OMPW_OFFLOAD_TYPE_TO | OMPW_OFFLOAD_TYPE_PARAMETER) ||
        range.size > LARGEST_SNAPSHOT || is_aliased(maps, i, in->device))
      return type & OMPW_OFFLOAD_TYPE_FROM ? "copies a result back to the host" : MOVES_DATA;
    in->types[i] = OMPW_OFFLOAD_TYPE_FIRSTPRIVATE;
  }
  return NULL;
}

static const char *resolve_argument(const resolver *in, unsigned i) {
  const ompw_offload_arguments *maps = in->maps;
  int64_t type = maps->types[i];
  in->values[i] = maps->pointers[i];
  in->types[i] = OMPW_OFFLOAD_TYPE_LITERAL | (type & OMPW_OFFLOAD_TYPE_PARAMETER);
  if (maps->mappers && maps->mappers[i])
    return "has a mapper";
  if (is_capture(type))
    return resolve_capture(in, i);
  if (ompw_is_mapped(type))
    return resolve_map(in, i);
  if (type & OMPW_OFFLOAD_TYPE_ATTACH)
    return type & (OMPW_OFFLOAD_TYPE_ALWAYS | OMPW_OFFLOAD_TYPE_PRIVATE) ? "attaches a pointer"
                                                                         : NULL;
  in->types[i] = type;
  return is_private(type) && maps->sizes[i] > LARGEST_SNAPSHOT
             ? "has more than 64 KiB in one firstprivate variable"
             : NULL;
}

void ompw_set_member(const ompw_offload_arguments *copy, const ompw_offload_arguments *maps,
                     unsigned i, void *value) {
  unsigned parent = ompw_parent_of(maps->types[i]);
  ptrdiff_t offset = (char *)maps->bases[i] - (char *)maps->pointers[parent];
  memcpy((char *)copy->pointers[parent] + offset, &value, sizeof value);
}

bool ompw_is_resolved(const ompw_offload_arguments *maps) {
  enum {
    VALUE = OMPW_OFFLOAD_TYPE_LITERAL | OMPW_OFFLOAD_TYPE_PARAMETER | OMPW_OFFLOAD_TYPE_IMPLICIT
  };
  unsigned copies = 0;
  for (unsigned i = 0; i < maps->count; i++) {
    int64_t type = maps->types[i];
    if ((type | OMPW_OFFLOAD_TYPE_IMPLICIT) != VALUE && type != OMPW_OFFLOAD_TYPE_BARE_MARKER &&
        (type != OMPW_OFFLOAD_TYPE_FIRSTPRIVATE || copies++ || maps->sizes[i] > LARGEST_SNAPSHOT))
      return false;
  }
  return !maps->mappers;
}

ompw_launch *ompw_resolve(ompw_device *device, const ompw_launch *launch, ompw_uses *uses,
                          const char **obstacle) {
  const ompw_offload_arguments *maps = &launch->arguments;
  int64_t types[maps->count + 1];
  void *values[maps->count + 1];
  resolver in = {device, maps, uses, types, values};
  for (unsigned i = 0; i < maps->count; i++) {
    *obstacle = resolve_argument(&in, i);
    if (*obstacle)
      return NULL;
  }

  ompw_launch *copy = duplicate(launch, types);
  ompw_offload_arguments *own = &copy->arguments;
  own->flags &= ~(uint64_t)OMPW_OFFLOAD_FLAG_NOWAIT;
  own->mappers = NULL;
  take_snapshots(copy);
  for (unsigned i = 0; i < maps->count; i++) {
    if (types[i] & OMPW_OFFLOAD_TYPE_LITERAL)
      own->bases[i] = own->pointers[i] = values[i];
    if (is_capture(maps->types[i]) || ompw_is_described(maps, i))
      ompw_set_member(own, maps, i, values[i]);
  }
  return copy;
}
