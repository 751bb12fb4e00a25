// Finds the copy of the library that serves the process.
//
// A symbol would not do: an executable exports none, and RTLD_LOCAL and version scripts hide those
// of libraries. So each copy has an ELF note, which says where it keeps its choice.
#include "runtime.h"

#include <link.h>
#include <string.h>

#define OWN(function) function,
static const ompw_runtime own = {OMPW_SERVED_FUNCTIONS(OWN)};

__attribute__((used)) const ompw_runtime *_Atomic ompw_chosen_runtime;
static void *provider; // keeps another copy's library loaded

#define NOTE_NAME "ompwarp"
#define NOTE_TYPE (OMPW_RUNTIME_REVISION * 100 + OMPW_LLVM)
#define TEXT(...) #__VA_ARGS__
#define EXPANDED_TEXT(...) TEXT(__VA_ARGS__)

typedef struct note {
  ElfW(Nhdr) header;
  char name[sizeof NOTE_NAME];
  int32_t distance; // from this field to ompw_chosen_runtime
} note;

// clang-format off
__asm__(".pushsection .note.ompwarp, \"a\", %note\n"
        ".balign 4\n"
        ".long 8, 4, " EXPANDED_TEXT(NOTE_TYPE) "\n"
        ".asciz \"" NOTE_NAME "\"\n"
        ".long ompw_chosen_runtime - .\n"
        ".popsection");
// clang-format on

static size_t padded(size_t size) { return (size + 3) & ~(size_t)3; }

static const ompw_runtime *choice_in(const char *notes, size_t size) {
  for (size_t at = 0; at + sizeof(note) <= size;) {
    const note *each = (const note *)(notes + at);
    if (each->header.n_type == NOTE_TYPE && memcmp(each->name, NOTE_NAME, sizeof NOTE_NAME) == 0)
      return *(typeof(&ompw_chosen_runtime))((uintptr_t)&each->distance + each->distance);
    at += sizeof each->header + padded(each->header.n_namesz) + padded(each->header.n_descsz);
  }
  return NULL;
}

static int find_choice(struct dl_phdr_info *object, size_t size, void *result) {
  (void)size;
  const ompw_runtime **found = result;
  for (const ElfW(Phdr) *segment = object->dlpi_phdr;
       !*found && segment < object->dlpi_phdr + object->dlpi_phnum; segment++)
    if (segment->p_type == PT_NOTE && segment->p_align == 4)
      *found = choice_in((const char *)(object->dlpi_addr + segment->p_vaddr), segment->p_memsz);
  return *found != NULL;
}

// Opens the library that holds the address once more. Not with dlopen, which sanitizers wrap.
static void *hold(const void *address, int flags) {
  Dl_info info;
  struct link_map *library;
  dladdr1(address, &info, (void **)&library, RTLD_DL_LINKMAP);
  return dlmopen(LM_ID_BASE, library->l_name, RTLD_LAZY | RTLD_NOLOAD | flags);
}

const ompw_runtime *ompw_get_runtime(void) {
  const ompw_runtime *runtime = ompw_chosen_runtime;
  if (runtime)
    return runtime;
  dl_iterate_phdr(find_choice, &runtime);
  if (runtime)
    provider = hold(runtime, 0);
  return ompw_chosen_runtime = runtime ? runtime : &own;
}

void *ompw_libomptarget(void) {
  return hold(ompw_require_symbol(RTLD_DEFAULT, "__tgt_rtl_init"), 0);
}

void ompw_insist(int status, const char *call) {
  if (status)
    ompw_fail("%s: %s", call, OMPW_THE(ompw_this_thread)()->problem);
}

void ompw_stay_loaded(void) { hold(&own, RTLD_NODELETE); }

// Constructors run one at a time, so no two copies choose at once.
__attribute__((constructor)) static void join(void) { ompw_get_runtime(); }

// During dlclose, the provider goes only after all of this library's destructors have run.
__attribute__((destructor)) static void leave(void) {
  if (provider)
    dlclose(provider);
}
