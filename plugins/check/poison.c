// Device memory under --check. It starts filled with a pattern, so that a write which the checker
// cannot see, by the C library or by unchecked code, still shows.
#include "state.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
  ALIGNMENT = 256, // as on a GPU
  LEAST_MARGIN = 1024,
  // From this size on, memory is a private view of one file, and takes nothing until it is touched.
  PATTERN_SIZE = 4 << 20,
};

static void fill(void *memory, size_t size) {
  for (size_t i = 0; i < (size + sizeof(uint32_t) - 1) / sizeof(uint32_t); i++)
    ((uint32_t *)memory)[i] = OMPW_CPU_POISON;
}

static int pattern_file(void) {
  static int file = -1;
  if (file >= 0)
    return file;
  file = memfd_create("ompwarp-unwritten", MFD_CLOEXEC);
  uint32_t page[OMPW_PAGE_SIZE / sizeof(uint32_t)];
  fill(page, sizeof page);
  for (size_t done = 0; done < PATTERN_SIZE; done += sizeof page)
    if (write(file, page, sizeof page) != sizeof page)
      ompw_fail("--check cannot make a file in memory. Allow memfd_create, or free some memory.");
  return file;
}

static void *map_zeros(void *at, size_t size) {
  return mmap(at, size, PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at ? MAP_FIXED : 0), -1, 0);
}

static bool is_large(const ompw_object *object) {
  return object->high - object->low >= 3L * PATTERN_SIZE;
}

// Each margin is as large as the memory, since that costs only addresses.
void ompw_make_poisoned(ompw_object *object) {
  size_t unit = object->size < PATTERN_SIZE ? ALIGNMENT : PATTERN_SIZE;
  size_t third =
      __builtin_align_up(object->size > LEAST_MARGIN ? object->size : LEAST_MARGIN, unit);
  if (object->size > SIZE_MAX / 8)
    return;
  char *block =
      third < PATTERN_SIZE ? aligned_alloc(ALIGNMENT, 3 * third) : map_zeros(NULL, 3 * third);
  if (!block || block == MAP_FAILED)
    return;
  object->block = object->low = block;
  object->start = block + third;
  object->high = block + 3 * third;
  for (size_t done = 0; done < object->size; done += PATTERN_SIZE) {
    size_t part = object->size - done < PATTERN_SIZE ? object->size - done : PATTERN_SIZE;
    if (!is_large(object) ||
        mmap(object->start + done, part, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, pattern_file(), 0) == MAP_FAILED)
      fill(object->start + done, part);
  }
}

void ompw_shrink_poisoned(const ompw_object *object) {
  if (is_large(object))
    map_zeros(object->low, (size_t)(object->high - object->low));
}

void ompw_free_poisoned(const ompw_object *object) {
  if (is_large(object))
    munmap(object->block, (size_t)(object->high - object->low));
  else
    free(object->block);
}
