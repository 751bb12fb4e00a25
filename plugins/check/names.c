// Names mapped memory as the program's `map` clauses do.
#include "state.h"

#include <omp.h>
#include <string.h>

// clang writes ";name;file;line;column;;", and flang has the file first.
static char *name_in(const char *text) {
  const char *first = text + 1, *second = first + strcspn(first, ";");
  second += *second != 0;
  const char *name = second[strcspn(second, "./;")] == ';' ? second : first;
  size_t length = strcspn(name, ";");
  return length && strncmp(name, "unknown;", length + 1) != 0 ? strndup(name, length) : NULL;
}

void ompw_check_name_maps(int device, const ompw_offload_arguments *maps) {
  for (unsigned i = 0; ompw_is_checking && maps->names && i < maps->count; i++) {
    const char *text = maps->names[i];
    bool has_bytes = ompw_is_mapped(maps->types[i]) && maps->pointers[i] && maps->sizes[i] > 0;
    if (!text || *text != ';' || !has_bytes)
      continue;
    // libomptarget takes locks of its own, with which another thread may be waiting for ours.
    const char *copy = omp_get_mapped_ptr(maps->pointers[i], device);
    ompw_lock_checker();
    ompw_object *object = ompw_find_object(copy);
    if (object && object->kind == OMPW_MAPPED && !object->name)
      object->name = name_in(text);
    ompw_unlock_checker();
  }
}
