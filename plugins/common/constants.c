// Keeps a device from copying constant data back. clang maps a `const` table to and from the device
// like any other array, and the copy into the host's read-only memory would crash the program.
#include "internal.h"

#include <stdlib.h>
#include <string.h>

// The header of this executable or shared library.
extern const Elf64_Ehdr __ehdr_start __attribute__((visibility("hidden")));

// Most data lies past the last read-only byte, whose distance from the header the first call finds.
static bool is_read_only(const void *data) {
  static _Atomic uintptr_t known_reach = UINTPTR_MAX;
  const Elf64_Phdr *segments = (const void *)((const char *)&__ehdr_start + __ehdr_start.e_phoff);
  uintptr_t address = (uintptr_t)data - (uintptr_t)&__ehdr_start;
  if (address >= known_reach)
    return false;
  uintptr_t start = 0, reach = 0;
  bool read_only = false;
  for (const Elf64_Phdr *segment = segments; segment < segments + __ehdr_start.e_phnum; segment++) {
    // The loaded segments come first, and the first of them holds the header.
    if (segment->p_type == PT_LOAD && segment->p_offset == 0)
      start = segment->p_vaddr;
    if (segment->p_type == PT_GNU_RELRO ||
        (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W))) {
      uintptr_t offset = segment->p_vaddr - start, end = offset + segment->p_memsz;
      read_only |= address - offset < segment->p_memsz;
      reach = end > reach ? end : reach;
    }
  }
  known_reach = reach;
  return read_only;
}

int64_t *ompw_spare_constants(size_t count, void *const *pointers, const int64_t *types) {
  int64_t *changed = NULL;
  for (size_t i = 0; OMPW_BROKEN_CONSTANT_MAPS && i < count; i++) {
    if (!(types[i] & OMPW_OFFLOAD_TYPE_FROM) || !is_read_only(pointers[i]))
      continue;
    if (!changed)
      changed = memcpy(ompw_allocate(count, sizeof *types), types, count * sizeof *types);
    changed[i] &= ~(int64_t)OMPW_OFFLOAD_TYPE_FROM;
  }
  return changed;
}
