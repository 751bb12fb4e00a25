// The heap of an image that has checked code. compiler/check sends the image's calls of malloc, new
// and their kin here, so that the checker knows each block that a kernel makes.
#include "../sched/kernel.h"

#include <dlfcn.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

// The C library's function, which the image hides.
#define HOSTS(function)                              \
  ({                                                 \
    static void *known;                              \
    known = known ?: dlsym(RTLD_DEFAULT, #function); \
    (typeof(&function))known;                        \
  })

// A block may be freed after its kernel, by the runtime.
static const ompw_checker *last_checker;
static ompw_check_site *free_site;

static void *allocate(size_t alignment, size_t size, bool is_zeroed) {
  size_t whole;
  if (__builtin_add_overflow(size, OMPW_CHECK_HEAP_MARGIN, &whole))
    return NULL;
  void *block = is_zeroed ? HOSTS(calloc)(1, whole) : HOSTS(memalign)(alignment, whole);
  if (block && ompw_cpu_checked.checker) {
    last_checker = ompw_cpu_checked.checker;
    last_checker->note_block(block, size, is_zeroed);
  }
  return block;
}

OMPW_ENTRY void *__ompw_check_malloc(size_t size) {
  return allocate(_Alignof(max_align_t), size, false);
}

OMPW_ENTRY void *__ompw_check_calloc(size_t count, size_t size) {
  return __builtin_mul_overflow(count, size, &size) ? NULL : allocate(0, size, true);
}

OMPW_ENTRY void *__ompw_check_aligned_alloc(size_t alignment, size_t size) {
  return allocate(alignment, size, false);
}

// Comes just before a call in the program's own code.
OMPW_ENTRY void __ompw_check_freeing(ompw_check_site *site) {
  free_site = ompw_cpu_checked.checker ? site : NULL;
}

OMPW_ENTRY void __ompw_check_free(void *block) {
  ompw_check_site *site = ompw_cpu_checked.checker ? free_site : NULL;
  free_site = NULL;
  if (block &&
      !(last_checker && last_checker->free_block(block, site ? ompw_cpu_checked.rank : 0, site)))
    HOSTS(free)(block);
}

OMPW_ENTRY void *__ompw_check_realloc(void *old, size_t size) {
  void *block = __ompw_check_malloc(size);
  size_t old_size = malloc_usable_size(old);
  if (block && old) {
    memcpy(block, old, size < old_size ? size : old_size);
    __ompw_check_free(old);
  }
  return block;
}

OMPW_ENTRY void *__ompw_check_nothrow_new(size_t size, void *tag) {
  return __ompw_check_malloc(size);
}
OMPW_ENTRY void *__ompw_check_aligned_new(size_t size, size_t alignment) {
  return allocate(alignment, size, false);
}
OMPW_ENTRY void __ompw_check_delete(void *block, size_t size) { __ompw_check_free(block); }
OMPW_ENTRY void __ompw_check_aligned_delete(void *block, size_t size, size_t alignment) {
  __ompw_check_free(block);
}
