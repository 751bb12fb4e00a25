// Tensor maps. Every device gets the description, and one with the hardware also its own form of
// it.
#include "runtime.h"

#include <omp.h>
#include <ompwarp/abi/bulk.h>

enum { LONGEST_BOX = 256, PITCH_BITS = 40 };

static void insist(bool holds, const char *rule) {
  if (!holds)
    ompw_fail("ompw_tensor_map_create: %s.", rule);
}

// The rules are NVIDIA's, on every device.
static void complete(ompw_tensor_map *map) {
  ompw_tensor *tensor = &map->tensor;
  unsigned element = tensor->element_bytes;
  insist(tensor->rank >= 1 && tensor->rank <= OMPW_TENSOR_RANKS, "`rank` must be from 1 to 5");
  insist(element == 1 || element == 2 || element == 4 || element == 8,
         "`element_bytes` must be 1, 2, 4 or 8");
  insist(tensor->base && (uintptr_t)tensor->base % OMPW_BULK_PIECE == 0,
         "`base` must be a device pointer, aligned to 16 bytes");
  size_t dense = element, box_bytes = element;
  for (unsigned d = 0; d < tensor->rank; d++) {
    insist(tensor->size[d] >= 1 && tensor->size[d] <= 1ULL << 32,
           "each `size` must be from 1 to 2^32");
    insist(tensor->box[d] >= 1 && tensor->box[d] <= LONGEST_BOX,
           "each `box` must be from 1 to 256");
    if (d) {
      dense = tensor->pitch[d - 1] = tensor->pitch[d - 1] ?: dense;
      insist(dense % OMPW_BULK_PIECE == 0 && dense >> PITCH_BITS == 0,
             "each `pitch` must be a multiple of 16 bytes, below 2^40; pad the rows");
    }
    dense *= tensor->size[d];
    box_bytes *= tensor->box[d];
  }
  unsigned line = tensor->box[0] * element, swizzle = tensor->swizzle;
  insist(line % OMPW_BULK_PIECE == 0, "`box[0]` must come to a multiple of 16 bytes");
  insist(!swizzle || ((swizzle == 32 || swizzle == 64 || swizzle == 128) && line == swizzle),
         "with a swizzle of 32, 64 or 128, `box[0]` must come to that many bytes");
  insist(box_bytes < 1 << 18, "the box is larger than any shared memory");
  map->box_bytes = (unsigned)box_bytes;
}

const ompw_tensor_map *ompw_tensor_map_create(int number, const ompw_tensor *tensor) {
  ompw_tensor_map map __attribute__((aligned(64))) = {.tensor = *tensor};
  complete(&map);
  const ompw_device *device = OMPW_THE(ompw_find_device)(number);
  if (device && device->plugin->encode_tensor)
    device->plugin->encode_tensor(device, &map);
  void *copy = omp_target_alloc(sizeof map, number);
  if (!copy || omp_target_memcpy(copy, &map, sizeof map, 0, 0, number, omp_get_initial_device()))
    ompw_fail("ompw_tensor_map_create: cannot put the map on device %d. Is there such a device?",
              number);
  return copy;
}

void ompw_tensor_map_destroy(int number, const ompw_tensor_map *map) {
  omp_target_free((void *)map, number);
}
