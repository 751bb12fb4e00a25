// __managed__ variables. Code reaches each through a pointer, which has a copy on every device
// (compiler/passes/link/managed_variables.cpp).
#include "cudart.h"

#include <string.h>

static void ***pointers;
static size_t pointer_count;

static void share(void **pointer, int device) {
  ompw_load_images(device);
  void *copy = omp_get_mapped_ptr(pointer, device);
  if (!copy || OMPW_ORIGINAL(omp_target_memcpy)(copy, pointer, sizeof *pointer, 0, 0, device,
                                                ompw_device_count()))
    ompw_fail("cannot give device %d the address of a __managed__ variable.", device);
}

// A constructor calls this for each variable, with its first value.
void __ompw_manage(void **pointer, void *first, size_t size) {
  if (*pointer) // an inline variable has a constructor in each file
    return;
  if (!ompw_device_count()) {
    *pointer = first;
    return;
  }
  if (cudaMallocManaged(pointer, size ?: 1, cudaMemAttachGlobal))
    ompw_fail("cannot allocate a __managed__ variable of %zu bytes.", size);
  memcpy(*pointer, first, size);
  pointers = ompw_grow(pointers, pointer_count, sizeof pointer);
  pointers[pointer_count++] = pointer;
  share(pointer, omp_get_default_device());
}

void ompw_cuda_share_managed(int device) {
  for (size_t i = 0; i < pointer_count; i++)
    share(pointers[i], device);
}
