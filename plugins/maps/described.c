// A region that libomptarget runs can get its descriptors only once their data has an address on
// the device. So that data is mapped around the region, as by `target data`.
#include "maps.h"

#include <stdlib.h>

// With OMPW_OFFLOAD_TYPE_RETURN in `added`, `bases` gets the addresses.
static void apply(ompw_data_function *function, const ompw_device *device,
                  const ompw_launch *launch, int64_t added, void **bases) {
  const ompw_offload_arguments *maps = &launch->arguments;
  const int64_t kept = ((1LL << OMPW_OFFLOAD_MEMBER_SHIFT) - 1) & ~OMPW_OFFLOAD_TYPE_POINTEE;
  int64_t types[maps->count];
  for (unsigned i = 0; i < maps->count; i++) {
    bool is_described = ompw_is_described(maps, i);
    types[i] = is_described ? (maps->types[i] & kept) | added : OMPW_OFFLOAD_TYPE_LITERAL;
    bases[i] = is_described ? *(void **)maps->bases[i] : NULL;
  }
  function(launch->location, device->number, (int32_t)maps->count, bases, maps->pointers,
           maps->sizes, types, maps->names, maps->mappers);
}

ompw_launch *ompw_map_described(const ompw_device *device, const ompw_launch *launch) {
  const ompw_offload_arguments *maps = &launch->arguments;
  unsigned first = 0;
  while (first < maps->count && !ompw_is_described(maps, first))
    first++;
  if (first == maps->count)
    return NULL;
  void *addresses[maps->count];
  apply(OMPW_ORIGINAL(__tgt_target_data_begin_mapper), device, launch, OMPW_OFFLOAD_TYPE_RETURN,
        addresses);
  ompw_launch *copy = ompw_copy_launch(launch);
  copy->arguments.flags &= ~(uint64_t)OMPW_OFFLOAD_FLAG_NOWAIT;
  for (unsigned i = first; i < maps->count; i++)
    if (ompw_is_described(maps, i)) {
      ompw_set_member(&copy->arguments, maps, i, addresses[i]);
      copy->arguments.types[i] = OMPW_OFFLOAD_TYPE_LITERAL;
    }
  return copy;
}

void ompw_unmap_described(const ompw_device *device, const ompw_launch *launch, ompw_launch *copy) {
  void *bases[launch->arguments.count];
  apply(OMPW_ORIGINAL(__tgt_target_data_end_mapper), device, launch, 0, bases);
  free(copy);
}
