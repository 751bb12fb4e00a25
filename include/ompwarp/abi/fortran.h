// flang's descriptor of an array, as in Fortran's ISO_Fortran_binding.h, and what ompwarp-fc and
// the Fortran runtime of GPUs agree on.
#ifndef OMPWARP_ABI_FORTRAN_H
#define OMPWARP_ABI_FORTRAN_H

#include <stddef.h>
#include <stdint.h>

enum { OMPW_MAX_RANK = 15 };

typedef struct ompw_dimension {
  int64_t lower, extent, stride; // the last in bytes
} ompw_dimension;

// That of a derived type has the address of the type's description after its last dimension.
typedef struct ompw_descriptor {
  char *base;
  size_t element; // bytes
  int version;
  uint8_t rank;
  int8_t type;
  uint8_t attribute, extra;
  ompw_dimension dim[];
} ompw_descriptor;

// The codes of types. Logicals have those of C's bool and its least integers.
enum {
  OMPW_TYPE_INT8 = 7,
  OMPW_TYPE_INT64 = 10,
  OMPW_TYPE_LOGICAL16 = 13,
  OMPW_TYPE_LOGICAL64 = 15,
  OMPW_TYPE_FLOAT = 27,
  OMPW_TYPE_DOUBLE = 28,
  OMPW_TYPE_FLOAT_COMPLEX = 34,
  OMPW_TYPE_DOUBLE_COMPLEX = 35,
  OMPW_TYPE_LOGICAL8 = 39,
  OMPW_TYPE_CHARACTER = 40,
  OMPW_TYPE_DERIVED = 42,
};

// A runtime function that makes an array finds this much room on its caller's stack, at the `base`
// of the result's descriptor.
enum { OMPW_RESULT_ROOM = 512 };

// This much precedes the memory of an array that a GPU has allocated. It starts with the size of a
// block of the device heap, or with 0 on the stack.
enum { OMPW_ARRAY_HEADER = 16 };

static inline int ompw_is_on_heap(const void *memory) {
  return memory && *(const size_t *)((const char *)memory - OMPW_ARRAY_HEADER);
}

// A value of any kind of integer or logical.
static inline int64_t ompw_read_integer(const void *place, size_t bytes) {
  return bytes == 1   ? *(const int8_t *)place
         : bytes == 2 ? *(const int16_t *)place
         : bytes == 4 ? *(const int32_t *)place
                      : *(const int64_t *)place;
}

#endif
