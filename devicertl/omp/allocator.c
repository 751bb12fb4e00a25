// OpenMP's allocators. Every predefined one gives memory of the device heap.
#include "platform.h"

// An allocator that the program made is the address of its traits; predefined ones are below this.
typedef uintptr_t allocator_handle;
enum { PREDEFINED_HANDLES = 1024, DEFAULT_MEM_ALLOC = 1 };

typedef struct trait {
  int32_t key;
  uintptr_t value;
} trait;
enum { TRAIT_ALIGNMENT = 2, TRAIT_POOL_SIZE = 4, TRAIT_FALLBACK = 5, TRAIT_PINNED = 7 };
enum { FALLBACK_ABORT = 13 };

typedef struct traits {
  size_t alignment;
  bool abort_on_failure;
} traits;

// Just before each allocation.
typedef struct header {
  void *block;
  size_t size;
} header;

static inline traits traits_of(allocator_handle allocator) {
  return allocator < PREDEFINED_HANDLES ? (traits){0} : *(const traits *)allocator;
}

// A trait that cannot be honoured gives omp_null_allocator, as the specification asks.
OMPW_ENTRY allocator_handle omp_init_allocator(uintptr_t space, int count, const trait *list) {
  const uintptr_t default_value = UINTPTR_MAX;
  traits wanted = {0};
  for (int i = 0; i < count; i++) {
    uintptr_t value = list[i].value;
    if (value == default_value)
      continue;
    if (list[i].key == TRAIT_POOL_SIZE || (list[i].key == TRAIT_PINNED && value))
      return 0;
    if (list[i].key == TRAIT_ALIGNMENT)
      wanted.alignment = value;
    if (list[i].key == TRAIT_FALLBACK)
      wanted.abort_on_failure = value == FALLBACK_ABORT;
  }
  traits *allocator = ompw_rt_allocate(sizeof *allocator);
  if (allocator)
    *allocator = wanted;
  return (allocator_handle)allocator;
}

OMPW_ENTRY void omp_destroy_allocator(allocator_handle allocator) {
  if (allocator >= PREDEFINED_HANDLES)
    ompw_rt_free((void *)allocator);
}

OMPW_ENTRY allocator_handle omp_get_default_allocator(void) { return DEFAULT_MEM_ALLOC; }

OMPW_ENTRY void *omp_aligned_alloc(size_t alignment, size_t size, allocator_handle allocator) {
  if (size == 0)
    return NULL;
  traits wanted = traits_of(allocator);
  alignment = alignment > wanted.alignment ? alignment : wanted.alignment;
  alignment = alignment > sizeof(header) ? alignment : sizeof(header);
  char *block = size <= SIZE_MAX - alignment ? ompw_rt_allocate(size + alignment) : NULL;
  if (!block) {
    if (wanted.abort_on_failure)
      ompw_rt_stop("the device heap is full, and the allocator's fallback is abort_fb", NULL);
    return NULL;
  }
  header *memory = (header *)__builtin_align_up(block + sizeof(header), alignment);
  memory[-1] = (header){block, size};
  return memory;
}

OMPW_ENTRY void *omp_alloc(size_t size, allocator_handle allocator) {
  return omp_aligned_alloc(1, size, allocator);
}

OMPW_ENTRY void omp_free(void *memory, allocator_handle allocator) {
  if (memory)
    ompw_rt_free(((header *)memory)[-1].block);
}

OMPW_ENTRY void *omp_aligned_calloc(size_t alignment, size_t count, size_t size,
                                    allocator_handle allocator) {
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes))
    bytes = SIZE_MAX;
  void *memory = omp_aligned_alloc(alignment, bytes, allocator);
  if (memory)
    __builtin_memset(memory, 0, bytes);
  return memory;
}

OMPW_ENTRY void *omp_calloc(size_t count, size_t size, allocator_handle allocator) {
  return omp_aligned_calloc(1, count, size, allocator);
}

OMPW_ENTRY void *omp_realloc(void *old, size_t size, allocator_handle allocator,
                             allocator_handle old_allocator) {
  void *memory = omp_alloc(size, allocator);
  if (memory && old) {
    size_t old_size = ((header *)old)[-1].size;
    __builtin_memcpy(memory, old, size < old_size ? size : old_size);
  }
  if (memory || size == 0)
    omp_free(old, old_allocator);
  return memory;
}

// The `allocate` directive and clause, and `uses_allocators`. The compiler does not test for null.

OMPW_ENTRY void *__kmpc_aligned_alloc(int32_t gtid, size_t alignment, size_t size,
                                      allocator_handle allocator) {
  void *memory = omp_aligned_alloc(alignment, size, allocator);
  if (!memory && size)
    ompw_rt_stop("the device heap has no room for a variable; map a buffer instead", NULL);
  return memory;
}

OMPW_ENTRY void *__kmpc_alloc(int32_t gtid, size_t size, allocator_handle allocator) {
  return __kmpc_aligned_alloc(gtid, 1, size, allocator);
}

OMPW_ENTRY void __kmpc_free(int32_t gtid, void *memory, allocator_handle allocator) {
  omp_free(memory, allocator);
}

OMPW_ENTRY allocator_handle __kmpc_init_allocator(int32_t gtid, uintptr_t space, int32_t count,
                                                  const trait *list) {
  return omp_init_allocator(space, count, list);
}

OMPW_ENTRY void __kmpc_destroy_allocator(int32_t gtid, allocator_handle allocator) {
  omp_destroy_allocator(allocator);
}
