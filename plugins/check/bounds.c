// Finds the object of an access, or decides whether it may do without one.
#include "state.h"

#include <string.h>

static bool holds(const ompw_object *object, const ompw_access *access) {
  size_t offset = (uintptr_t)access->address - (uintptr_t)object->start;
  return offset < object->size && access->size <= object->size - offset;
}

// The C and C++ libraries are the host's own here, with their tables.
static bool is_of_system_library(const void *address) {
  Dl_info info;
  const char *name = dladdr(address, &info) ? strrchr(info.dli_fname, '/') : NULL;
  static const char *const libraries[] = {"/libc.so", "/libm.so", "/libstdc++.so", "/libc++"};
  for (size_t i = 0; name && i < sizeof libraries / sizeof *libraries; i++)
    if (strncmp(name, libraries[i], strlen(libraries[i])) == 0)
      return true;
  return false;
}

// dladdr is slow.
static bool is_host_memory(const char *address) {
  static ompw_table verdicts;
  enum { ALLOWED = 1, FORBIDDEN };
  if (ompw_check_options.shares_memory)
    return false;
  uint64_t *verdict = ompw_entry(&verdicts, (uintptr_t)address >> OMPW_PAGE_SHIFT, 0);
  if (!*verdict)
    *verdict = is_of_system_library(address) ? ALLOWED : FORBIDDEN;
  return *verdict == FORBIDDEN;
}

ompw_object *ompw_locate_access(const ompw_access *access) {
  ompw_check_team *team = ompw_running.team;
  const ompw_operation *operation = team->operation;
  if (holds(&team->frames, access))
    return &team->frames;
  if (operation->frames && holds(operation->frames, access))
    return operation->frames;

  ompw_object *object = access->site->variable ? ompw_find_object(access->site->variable) : NULL;
  object = object ?: ompw_find_object(access->address);
  if (object && holds(object, access))
    return object;
  const ompw_checked_image *image = operation->image;
  if (object)
    ompw_report_outside(access, object);
  else if ((access->address < image->start || access->address >= image->end) &&
           !image->is_stack(access->address) && is_host_memory(access->address))
    ompw_report_unmapped(access);
  return NULL;
}
