// Finds the device images, which libomptarget loads as shared objects, once for each CPU device.
//
// The host comes to them because they cannot come to it: a program exports no symbol of its own
// unless it is linked with special flags.
#include "cpu.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct loaded_image {
  struct loaded_image *older;
  void *handle; // keeps it loaded
  ompw_cpu_image *exported;
  char path[];
} loaded_image;

static loaded_image *_Atomic newest;

static bool is_known(const char *path) {
  for (const loaded_image *image = newest; image; image = image->older)
    if (strcmp(image->path, path) == 0)
      return true;
  return false;
}

static int list_candidate(struct dl_phdr_info *object, size_t size, void *list) {
  (void)size;
  if (!*object->dlpi_name || is_known(object->dlpi_name))
    return 0;
  size_t length = strlen(object->dlpi_name);
  loaded_image *added = ompw_allocate(1, sizeof *added + length + 1);
  memcpy(added->path, object->dlpi_name, length);
  added->older = *(loaded_image **)list;
  *(loaded_image **)list = added;
  return 0;
}

static bool open_image(loaded_image *image) {
  image->handle = dlopen(image->path, RTLD_LAZY | RTLD_NOLOAD);
  if (!image->handle)
    return false;
  image->exported = dlsym(image->handle, OMPW_CPU_IMAGE_SYMBOL);
  if (!image->exported)
    dlclose(image->handle);
  return image->exported;
}

void ompw_cpu_find_images(void) {
  loaded_image *candidates = NULL;
  dl_iterate_phdr(list_candidate, &candidates);
  for (loaded_image *image; (image = candidates);) {
    candidates = image->older;
    if (!open_image(image)) {
      free(image);
      continue;
    }
    image->exported->shared = ompw_cpu_find_shared(image->path);
    image->older = newest;
    while (!atomic_compare_exchange_weak(&newest, &image->older, image))
      continue;
  }
}

// libomptarget loads each image from a temporary file, and leaves that behind.
__attribute__((destructor)) void ompw_cpu_remove_files(void) {
  static const char temporary[] = "/tmp/tmpfile_";
  for (const loaded_image *image = newest; image; image = image->older)
    if (strncmp(image->path, temporary, sizeof temporary - 1) == 0)
      unlink(image->path);
}

void ompw_cpu_announce(ompw_cpu_launch *launch) {
  for (const loaded_image *image = newest; image; image = image->older)
    image->exported->pending = launch;
}
