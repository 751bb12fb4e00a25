// Names mapped memory as the program's `map` clauses do.
#include "state.h"

#include <omp.h>
#include <string.h>

void ompw_check_name_maps(int device, const ompw_offload_arguments *maps) {
  for (unsigned i = 0; ompw_is_checking && maps->names && i < maps->count; i++) {
    const char *text = maps->names[i]; // ";name;file;line;column;;"
    if (!text || *text != ';' || !ompw_is_mapped(maps->types[i]) || maps->sizes[i] <= 0)
      continue;
    // libomptarget takes locks of its own, with which another thread may be waiting for ours.
    const char *copy = omp_get_mapped_ptr(maps->pointers[i], device);
    size_t length = strcspn(text + 1, ";");
    ompw_lock_checker();
    ompw_object *object = ompw_find_object(copy);
    if (object && object->kind == OMPW_MAPPED && !object->name && strncmp(text, ";unknown;", 9) != 0)
      object->name = strndup(text + 1, length);
    ompw_unlock_checker();
  }
}
