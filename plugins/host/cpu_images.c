// Finds the device images, which libomptarget loads as shared objects, once for each CPU device.
//
// The host comes to them because they cannot come to it: a program exports no symbol of its own
// unless it is linked with special flags.
#include "cpu.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

typedef struct loaded_object {
  struct loaded_object *next;
  void *handle;
  ompw_cpu_launch **pending;
  const char *last_kernel; // that it was searched for
  bool has_last_kernel;
  char name[];
} loaded_object;

static loaded_object *images;
static unsigned long long changes_seen;

static int count_changes(struct dl_phdr_info *object, size_t size, void *changes) {
  (void)size;
  *(unsigned long long *)changes = object->dlpi_adds + object->dlpi_subs;
  return 1;
}

static int list_object(struct dl_phdr_info *object, size_t size, void *list) {
  (void)size;
  size_t length = strlen(object->dlpi_name);
  loaded_object *added = ompw_allocate(1, sizeof *added + length + 1);
  memcpy(added->name, object->dlpi_name, length);
  added->next = *(loaded_object **)list;
  *(loaded_object **)list = added;
  return 0;
}

// The handle stays valid for as long as libomptarget holds its own.
static bool is_image(loaded_object *object) {
  object->handle = *object->name ? dlopen(object->name, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  if (!object->handle)
    return false;
  object->pending = dlsym(object->handle, OMPW_CPU_PENDING_LAUNCH);
  dlclose(object->handle);
  return object->pending;
}

static void find_images(void) {
  for (loaded_object *next; images; images = next) {
    next = images->next;
    free(images);
  }
  dl_iterate_phdr(list_object, &images);
  for (loaded_object **link = &images, *object; (object = *link);) {
    if (is_image(object)) {
      link = &object->next;
    } else {
      *link = object->next;
      free(object);
    }
  }
}

void ompw_cpu_announce(const char *kernel, ompw_cpu_launch *launch) {
  unsigned long long changes = 0;
  dl_iterate_phdr(count_changes, &changes);
  if (changes != changes_seen)
    find_images();
  changes_seen = changes;
  for (loaded_object *image = images; image; image = image->next) {
    if (image->last_kernel != kernel)
      image->has_last_kernel = dlsym(image->handle, kernel);
    image->last_kernel = kernel;
    if (image->has_last_kernel)
      *image->pending = launch;
  }
}
