// The cells of objects. A page gets its cells at its first access, each as wide as that access, and
// they are split when a narrower one comes. So memory follows the bytes that are touched.
#include "state.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CHUNK_SIZE = 4 << 20, CACHE_LINE = 64, CELL_ALIGNMENT = OMPW_PAGE_TAG + 1 };

// Freed cells, by the logarithm of their number.
static void *spares[OMPW_PAGE_SHIFT + 1];

static unsigned size_class(size_t count) {
  return count > 2 ? 64 - (unsigned)__builtin_clzll(count - 1) : 1;
}

// Faults on small pages would take longer than the checks.
static void *carve(size_t size) {
  static char *next, *end;
  if ((size_t)(end - next) < size) {
    char *chunk =
        mmap(NULL, CHUNK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (chunk == MAP_FAILED)
      ompw_fail("--check is out of memory. Give the program a smaller input.");
    if (next)
      madvise(chunk, CHUNK_SIZE, MADV_HUGEPAGE);
    next = chunk;
    end = chunk + CHUNK_SIZE;
  }
  next += size;
  return next - size;
}

static ompw_cell *new_cells(size_t count) {
  _Static_assert(2 * sizeof(ompw_cell) % CELL_ALIGNMENT == 0, "a page's tag needs its low bits");
  unsigned class = size_class(count);
  void *cells = spares[class];
  // Without the extra line, the cells of a column of a matrix would all share a few cache sets.
  if (!cells)
    return carve((sizeof(ompw_cell) << class) + (count > CACHE_LINE ? CACHE_LINE : 0));
  spares[class] = *(void **)cells;
  return memset(cells, 0, count * sizeof(ompw_cell));
}

static ompw_cell *cells_of(ompw_page page) {
  return (ompw_cell *)(page & ~(ompw_page)OMPW_PAGE_TAG);
}
static unsigned shift_of(ompw_page page) { return (page & OMPW_PAGE_TAG) - 1; }

static size_t count_cells(size_t extent, size_t number, unsigned shift) {
  size_t bytes = extent - (number << OMPW_PAGE_SHIFT);
  return (((bytes < OMPW_PAGE_SIZE ? bytes : OMPW_PAGE_SIZE) - 1) >> shift) + 1;
}

static void free_page(ompw_page page, size_t extent, size_t number) {
  if (!page)
    return;
  void **list = &spares[size_class(count_cells(extent, number, shift_of(page)))];
  *(void **)cells_of(page) = *list;
  *list = cells_of(page);
}

static size_t count_pages(size_t extent) {
  return (extent + OMPW_PAGE_SIZE - 1) >> OMPW_PAGE_SHIFT;
}

ompw_page *ompw_new_pages(size_t extent) {
  return ompw_allocate(count_pages(extent) + 1, sizeof(ompw_page));
}

void ompw_free_pages(ompw_page *pages, size_t extent) {
  for (size_t number = 0; pages && number < count_pages(extent); number++)
    free_page(pages[number], extent, number);
  free(pages);
}

static void split(ompw_object *object, size_t number, unsigned shift) {
  ompw_page old = object->pages[number];
  size_t count = count_cells(object->extent, number, shift);
  ompw_cell *cells = new_cells(count);
  for (size_t i = 0; old && i < count; i++)
    cells[i] = cells_of(old)[i >> (shift_of(old) - shift)];
  free_page(old, object->extent, number);
  object->pages[number] = (ompw_page)cells + shift + 1;
}

ompw_cells ompw_cells_at(ompw_object *object, size_t offset, size_t size) {
  size_t number = offset >> OMPW_PAGE_SHIFT, first = offset % OMPW_PAGE_SIZE;
  size_t end = size < OMPW_PAGE_SIZE - first ? first + size : OMPW_PAGE_SIZE;
  // The last cell of an object may be cut short.
  bool ends_object = first == 0 && offset + end == object->extent && size > CELL_ALIGNMENT;
  unsigned shift = ends_object ? OMPW_PAGE_SHIFT : (unsigned)__builtin_ctzll(first | end);
  if (!object->pages[number] || shift_of(object->pages[number]) > shift)
    split(object, number, shift);
  ompw_page page = object->pages[number];
  shift = shift_of(page);
  return (ompw_cells){cells_of(page) + (first >> shift), ((end - first - 1) >> shift) + 1,
                      (size_t)1 << shift};
}
