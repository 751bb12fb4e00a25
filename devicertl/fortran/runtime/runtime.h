// What the files of the GPUs' Fortran runtime share.
#ifndef OMPWARP_FORTRAN_RUNTIME_H
#define OMPWARP_FORTRAN_RUNTIME_H

#include "../../libc/libc.h"

#include <ompwarp/abi/fortran.h>

#define RUNTIME(name) _FortranA##name
// Most functions get their statement's position.
#define PLACE const char *file, int line
#define HERE file, line
// The larger functions are shared by their callers, which keeps the library and its links small.
#define SHARED static __attribute__((noinline))

typedef ompw_descriptor array;

// Room for a descriptor of any rank, and its type.
typedef struct any_array {
  _Alignas(array) char bytes[sizeof(array) + (OMPW_MAX_RANK + 1) * sizeof(ompw_dimension)];
} any_array;

static inline INLINED _Noreturn void fail(const char *message, PLACE) {
  __assert_fail(message, file ?: "Fortran runtime", (unsigned)line, "Fortran");
}

static inline int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }
static inline int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }

// The number of elements in the dimensions before this one.
static inline int64_t count_before(const array *of, int dimension) {
  int64_t count = 1;
  for (int i = 0; i < dimension; i++)
    count *= larger(of->dim[i].extent, 0);
  return count;
}

static inline int64_t count_of(const array *of) { return count_before(of, of->rank); }

// An element by its number in Fortran's order. A scalar is all of its elements.
static inline char *at(const array *of, int64_t number) {
  char *place = of->base;
  for (int i = 0; i + 1 < of->rank; i++) {
    int64_t rest = (int64_t)((uint64_t)number / (uint64_t)of->dim[i].extent);
    place += (number - rest * of->dim[i].extent) * of->dim[i].stride;
    number = rest;
  }
  return of->rank ? place + number * of->dim[of->rank - 1].stride : place;
}

static inline int64_t integer_at(const array *of, int64_t number) {
  return ompw_read_integer(at(of, number), of->element);
}

static inline bool is_selected(const array *mask, int64_t number) {
  return !mask || integer_at(mask, number);
}

static inline void write_integer(void *place, size_t bytes, int64_t value) {
  for (size_t i = 0; i < bytes; i++)
    ((char *)place)[i] = (char)(value >> smaller(8 * (int64_t)i, 63));
}

static inline void copy_bytes(void *to, const void *from, size_t bytes) {
  if (((uintptr_t)to | (uintptr_t)from | bytes) % sizeof(uint32_t))
    for (size_t i = 0; i < bytes; i++)
      ((char *)to)[i] = ((const char *)from)[i];
  else
    for (size_t i = 0; i < bytes / sizeof(uint32_t); i++)
      ((uint32_t *)to)[i] = ((const uint32_t *)from)[i];
}

// The elements that differ only in one subscript, or all of an array.
typedef struct line_of_elements {
  int64_t first, step, count;
} elements;

// `dim` counts from 1, and `number` numbers the other subscripts. A `dim` of 0 gives all elements.
static inline elements line_along(const array *of, int dim, int64_t number) {
  if (!dim)
    return (elements){0, 1, count_of(of)};
  int64_t step = count_before(of, dim - 1), count = larger(of->dim[dim - 1].extent, 0);
  return (elements){number % step + number / step * step * count, step, count};
}

static inline void check_dim(const array *of, int dim, int more, PLACE) {
  if (dim < 1 || dim > of->rank + more)
    fail("the DIM argument of an intrinsic is not a dimension of its array", HERE);
}

// allocate.c

static void *allocate(size_t bytes, PLACE);
void __ompw_array_free(void *memory);
// Gives a descriptor that has its extents the strides of a contiguous array, and returns its bytes.
static size_t set_strides(array *of);
// Makes `result` an array of this shape, in the room that its caller has lent if that is enough.
static void make_result(array *result, int type, size_t element, int rank, const int64_t *extents,
                        PLACE);

// assign.c

typedef struct derived_type derived_type;
static const derived_type *type_of(const array *of);
static void set_type(array *of, const derived_type *type);
static void initialise(const array *of);
static void destroy(const array *of);
// Copies into an element that holds nothing yet.
static void clone_element(char *to, const char *from, const array *like, PLACE);

// character.c

int RUNTIME(CharacterCompareScalar1)(const char *x, const char *y, size_t x_size, size_t y_size);

#endif
