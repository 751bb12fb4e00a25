// The modules that the process has loaded, and the images that they came from.
#include "modules.h"

#include "driver.h"

#include <string.h>

typedef struct module {
  struct module *older;
  void *handle, *context;
  uint64_t image;
  bool is_copy; // libomptarget has its own
} module;

// A library that is loaded again gets a new module, which hides its unloaded one.
static module *_Atomic newest;

// libomptarget may pass the driver a copy, so an image is known by a hash of its table of sections.
// That has the size of each kernel's code and shared memory. Returns 0 for PTX.
static uint64_t fingerprint(const unsigned char *image) {
  if (strncmp((const char *)image, ELFMAG, SELFMAG) != 0)
    return 0;
  Elf64_Ehdr header;
  memcpy(&header, image, sizeof header);
  uint64_t hash = header.e_flags;
  for (size_t i = 0; i < header.e_shnum * sizeof(Elf64_Shdr); i++)
    hash = (hash ^ image[header.e_shoff + i]) * OMPW_FNV_PRIME;
  return hash;
}

static void note(void *handle, const void *image, bool is_copy) {
  module *added = ompw_allocate(1, sizeof *added);
  *added =
      (module){.older = newest, .handle = handle, .image = fingerprint(image), .is_copy = is_copy};
  REQUIRE(cuCtxGetCurrent, &added->context);
  while (!atomic_compare_exchange_weak(&newest, &added->older, added))
    continue;
}

void ompw_cuda_note_module(void *handle, const void *image) { note(handle, image, false); }

static void *function_in(const ompw_kernel *kernel, ompw_image image, bool in_copy) {
  void *context, *function;
  REQUIRE(cuCtxGetCurrent, &context);
  uint64_t wanted = fingerprint(image.bytes);
  for (const module *each = newest; each; each = each->older)
    if (each->context == context && each->image == wanted && each->is_copy == in_copy &&
        CALL(cuModuleGetFunction, &function, each->handle, kernel->name) == 0)
      return function;
  return NULL;
}

void *ompw_cuda_find_function(const ompw_kernel *kernel, bool in_copy, ompw_image *home) {
  void *function = NULL, *handle;
  for (unsigned i = 0; !function && i < kernel->image_count; i++) {
    ompw_image image = *home = kernel->images[i];
    if (!ompw_elf_header(image, EM_CUDA))
      continue;
    function = function_in(kernel, image, in_copy);
    if (!function && in_copy && CALL(cuModuleLoadData, &handle, image.bytes) == 0) {
      note(handle, image.bytes, true);
      function = function_in(kernel, image, true);
    }
  }
  return function;
}
