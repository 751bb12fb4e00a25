// The driver's form of a tensor map.
#include "driver.h"

#include <stdlib.h>

enum { BYTES, SHORTS, WORDS, LONGS = 4 }; // the driver's unsigned types
enum { NOT_INTERLEAVED = 0, PROMOTES_128_BYTES = 2, FILLS_ZEROS = 0, FIRST_ARCHITECTURE = 90 };

void ompw_cuda_encode_tensor(const ompw_device *device, ompw_tensor_map *map) {
  if (strtol(device->properties.architecture + sizeof "sm", NULL, 10) < FIRST_ARCHITECTURE)
    return;
  const ompw_tensor *tensor = &map->tensor;
  const unsigned steps[OMPW_TENSOR_RANKS] = {1, 1, 1, 1, 1};
  int type = tensor->element_bytes == 8 ? LONGS : BYTES + __builtin_ctz(tensor->element_bytes);
  int swizzle = tensor->swizzle ? __builtin_ctz(tensor->swizzle / 16) : 0;
  ompw_cuda_enter(device);
  REQUIRE(cuTensorMapEncodeTiled, map->native, type, tensor->rank, tensor->base, tensor->size,
          tensor->pitch, tensor->box, steps, NOT_INTERLEAVED, swizzle, PROMOTES_128_BYTES,
          FILLS_ZEROS);
}
