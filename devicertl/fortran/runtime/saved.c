// What FORALL, WHERE and vector subscripts save until all of a statement's sides are evaluated:
// values, or only where they are.
#include "runtime.h"

typedef struct saved {
  array **items;
  uint64_t count;
} saved;

static size_t descriptor_bytes(const array *of) {
  return sizeof *of + of->rank * sizeof *of->dim + (type_of(of) ? sizeof(void *) : 0);
}

LIBC saved *RUNTIME(CreateDescriptorStack)(PLACE) {
  saved *list = allocate(sizeof *list, HERE);
  *list = (saved){NULL, 0};
  return list;
}

// With room for `more` bytes, which it returns.
SHARED char *save(saved *list, const array *of, size_t more) {
  if (!(list->count & (list->count - 1))) {
    array **longer = allocate((2 * list->count + 1) * sizeof *longer, NULL, 0);
    copy_bytes(longer, list->items, list->count * sizeof *longer);
    __ompw_array_free(list->items);
    list->items = longer;
  }
  size_t bytes = descriptor_bytes(of);
  char *item = allocate(bytes + more, NULL, 0);
  copy_bytes(item, of, bytes);
  list->items[list->count++] = (array *)item;
  return item + bytes;
}

LIBC void RUNTIME(PushDescriptor)(saved *list, const array *of) { save(list, of, 0); }

LIBC void RUNTIME(DescriptorAt)(const saved *list, uint64_t index, array *result) {
  copy_bytes(result, list->items[index], descriptor_bytes(list->items[index]));
}

LIBC void RUNTIME(DestroyDescriptorStack)(saved *list) {
  for (uint64_t i = 0; i < list->count; i++)
    __ompw_array_free(list->items[i]);
  __ompw_array_free(list->items);
  __ompw_array_free(list);
}

LIBC saved *RUNTIME(CreateValueStack)(PLACE) { return RUNTIME(CreateDescriptorStack)(HERE); }

LIBC void RUNTIME(PushValue)(saved *list, const array *of) {
  char *elements = save(list, of, (size_t)count_of(of) * of->element);
  array *copy = list->items[list->count - 1];
  copy->base = elements;
  set_strides(copy);
  move_elements(copy, of);
  walk_all(DUPLICATE, copy);
}

LIBC void RUNTIME(ValueAt)(const saved *list, uint64_t index, array *result) {
  RUNTIME(DescriptorAt)(list, index, result);
}

LIBC void RUNTIME(DestroyValueStack)(saved *list) {
  for (uint64_t i = 0; i < list->count; i++)
    destroy(list->items[i]);
  RUNTIME(DestroyDescriptorStack)(list);
}
