// libomptarget's CPU device allocates with malloc and copies with memcpy. This changes those
// entries, and that of free, in libomptarget's own table of imports. Which of its calls are the
// device's shows when it is asked for memory of an odd size.
#include "state.h"

#include <link.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PROBE_SIZE = 12347, MOST_CALLERS = 8, DEVICE_ALIGNMENT = 256 };

typedef struct callers {
  _Atomic unsigned count;
  const void *addresses[MOST_CALLERS];
} callers;

static callers allocators, copiers;
static _Thread_local bool is_probing;

static bool is_among(callers *known, const void *caller, size_t size) {
  for (unsigned i = 0; i < known->count; i++)
    if (known->addresses[i] == caller)
      return true;
  if (!is_probing || size != PROBE_SIZE || known->count == MOST_CALLERS)
    return false;
  known->addresses[known->count] = caller;
  known->count++;
  return true;
}

static void *allocate(size_t size) {
  return is_among(&allocators, __builtin_return_address(0), size)
             ? ompw_allocate_device_memory(size)
             : malloc(size);
}

static void release(void *memory) {
  if (!memory || (uintptr_t)memory % DEVICE_ALIGNMENT || !ompw_free_device_memory(memory))
    free(memory);
}

static void *copy(void *to, const void *from, size_t size) {
  if (is_among(&copiers, __builtin_return_address(0), size) && !is_probing)
    ompw_check_transfer(to, from, size);
  return memcpy(to, from, size);
}

static uintptr_t dynamic_value(const struct link_map *library, ElfW(Sxword) tag) {
  for (const ElfW(Dyn) *entry = library->l_ld; entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag == tag)
      return entry->d_un.d_ptr;
  return 0;
}

static void replace_imports(const struct link_map *library, ElfW(Sxword) table, ElfW(Sxword) size) {
  const ElfW(Sym) *symbols = (const ElfW(Sym) *)dynamic_value(library, DT_SYMTAB);
  const char *names = (const char *)dynamic_value(library, DT_STRTAB);
  const ElfW(Rela) *entry = (const ElfW(Rela) *)dynamic_value(library, table);
  for (size_t left = dynamic_value(library, size) / sizeof *entry; left > 0; left--, entry++) {
    const char *name = names + symbols[ELF64_R_SYM(entry->r_info)].st_name;
    void *own = strcmp(name, "malloc") == 0   ? (void *)allocate
                : strcmp(name, "free") == 0   ? (void *)release
                : strcmp(name, "memcpy") == 0 ? (void *)copy
                                              : NULL;
    void **slot = (void **)(library->l_addr + entry->r_offset);
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    if (own && mprotect(__builtin_align_down(slot, page), page, PROT_READ | PROT_WRITE) == 0)
      *slot = own;
  }
}

void ompw_intercept_memory(int device) {
  struct link_map *library;
  dlinfo(ompw_libomptarget(), RTLD_DI_LINKMAP, &library);
  replace_imports(library, DT_JMPREL, DT_PLTRELSZ);
  replace_imports(library, DT_RELA, DT_RELASZ);

  static char on_host[PROBE_SIZE];
  int host = ompw_device_count();
  is_probing = true;
  void *first = OMPW_ORIGINAL(omp_target_alloc)(PROBE_SIZE, device);
  void *second = OMPW_ORIGINAL(omp_target_alloc)(PROBE_SIZE, device);
  OMPW_ORIGINAL(omp_target_memcpy)(first, on_host, PROBE_SIZE, 0, 0, device, host);
  OMPW_ORIGINAL(omp_target_memcpy)(second, first, PROBE_SIZE, 0, 0, device, device);
  OMPW_ORIGINAL(omp_target_memcpy)(on_host, second, PROBE_SIZE, 0, 0, host, device);
  is_probing = false;
  OMPW_ORIGINAL(omp_target_free)(first, device);
  OMPW_ORIGINAL(omp_target_free)(second, device);
  ompw_lock_checker();
  const ompw_object *seen = ompw_find_object(first);
  if (!seen || !seen->is_freed || !copiers.count)
    ompw_fail("--check cannot follow the memory of this libomptarget. Use another LLVM's.");
  ompw_unlock_checker();
}
