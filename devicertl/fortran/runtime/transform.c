// The intrinsics that rearrange an array.
#include "runtime.h"

static void make_of_type(array *result, const array *like, int rank, const int64_t *extents,
                         PLACE) {
  make_result(result, like->type, like->element, rank, extents, HERE);
  set_type(result, type_of(like));
}

static void put(array *result, int64_t number, const array *source, int64_t from, PLACE) {
  clone_element(result->base + (size_t)number * result->element, at(source, from), source, HERE);
}

LIBC void RUNTIME(Spread)(array *result, const array *source, int dim, int64_t copies, PLACE) {
  check_dim(source, dim, 1, HERE);
  int64_t extents[OMPW_MAX_RANK];
  for (int i = 0; i <= source->rank; i++)
    extents[i] = i == dim - 1 ? copies : source->dim[i - (i >= dim)].extent;
  make_of_type(result, source, source->rank + 1, extents, HERE);
  int64_t run = count_before(source, dim - 1), next = 0;
  for (int64_t first = 0, count = count_of(source); first < count; first += run)
    for (int64_t copy = 0; copy < copies; copy++)
      for (int64_t i = 0; i < run; i++)
        put(result, next++, source, first + i, HERE);
}

LIBC void RUNTIME(Pack)(array *result, const array *source, const array *mask, const array *vector,
                        PLACE) {
  int64_t count = count_of(source), chosen = 0;
  for (int64_t i = 0; i < count; i++)
    chosen += is_selected(mask, i);
  int64_t extent = vector ? count_of(vector) : chosen, next = 0;
  if (extent < chosen)
    fail("the VECTOR of PACK is shorter than what its MASK selects", HERE);
  make_of_type(result, source, 1, &extent, HERE);
  for (int64_t i = 0; i < count; i++)
    if (is_selected(mask, i))
      put(result, next++, source, i, HERE);
  for (; next < extent; next++)
    put(result, next, vector, next, HERE);
}

LIBC void RUNTIME(Unpack)(array *result, const array *vector, const array *mask, const array *field,
                          PLACE) {
  int64_t extents[OMPW_MAX_RANK], next = 0;
  for (int i = 0; i < mask->rank; i++)
    extents[i] = mask->dim[i].extent;
  make_of_type(result, vector, mask->rank, extents, HERE);
  for (int64_t i = 0; i < count_of(mask); i++) {
    bool is_taken = is_selected(mask, i);
    if (is_taken && next == count_of(vector))
      fail("the VECTOR of UNPACK is shorter than what its MASK selects", HERE);
    put(result, i, is_taken ? vector : field, is_taken ? next++ : i, HERE);
  }
}

LIBC void RUNTIME(Reshape)(array *result, const array *source, const array *shape, const array *pad,
                           const array *order, PLACE) {
  int rank = (int)count_of(shape);
  int64_t extents[OMPW_MAX_RANK], given = count_of(source);
  for (int i = 0; i < rank; i++)
    extents[i] = integer_at(shape, i);
  make_of_type(result, source, rank, extents, HERE);
  if (count_of(result) > given && !(pad && count_of(pad)))
    fail("the SOURCE of RESHAPE has too few elements, and there is no PAD", HERE);
  for (int64_t i = 0; i < count_of(result); i++) {
    int64_t number = 0, rest = i;
    for (int turn = 0; turn < rank; turn++) {
      int dim = order ? (int)integer_at(order, turn) : turn + 1;
      check_dim(result, dim, 0, HERE);
      number += rest % extents[dim - 1] * count_before(result, dim - 1);
      rest /= extents[dim - 1];
    }
    put(result, number, i < given ? source : pad, i < given ? i : (i - given) % count_of(pad),
        HERE);
  }
}

LIBC void RUNTIME(Transpose)(array *result, const array *matrix, PLACE) {
  int64_t rows = matrix->dim[1].extent, columns = matrix->dim[0].extent;
  make_of_type(result, matrix, 2, (int64_t[]){rows, columns}, HERE);
  for (int64_t i = 0; i < rows * columns; i++)
    put(result, i, matrix, i / rows + i % rows * columns, HERE);
}

// Without `shifts`, all lines move by `shift`.
SHARED void shift_lines(array *result, const array *source, const array *shifts, int64_t shift,
                        bool is_circular, const array *boundary, int dim, PLACE) {
  check_dim(source, dim, 0, HERE);
  make_like(result, source, HERE);
  for (int64_t number = 0, done = 0; done < count_of(source); number++) {
    elements along = line_along(source, dim, number);
    for (int64_t i = 0; i < along.count; i++, done++) {
      int64_t to = along.first + i * along.step,
              from = i + (shifts ? integer_at(shifts, number) : shift);
      from = is_circular ? (from % along.count + along.count) % along.count : from;
      if (from >= 0 && from < along.count)
        put(result, to, source, along.first + from * along.step, HERE);
      else if (boundary)
        put(result, to, boundary, number, HERE);
      else
        for (size_t byte = 0; byte < source->element; byte++)
          at(result, to)[byte] = source->type == OMPW_TYPE_CHARACTER ? ' ' : 0;
    }
  }
}

LIBC void RUNTIME(Cshift)(array *result, const array *source, const array *shifts, int dim, PLACE) {
  shift_lines(result, source, shifts, 0, true, NULL, dim, HERE);
}

LIBC void RUNTIME(CshiftVector)(array *result, const array *source, int64_t shift, PLACE) {
  shift_lines(result, source, NULL, shift, true, NULL, 1, HERE);
}

LIBC void RUNTIME(Eoshift)(array *result, const array *source, const array *shifts,
                           const array *boundary, int dim, PLACE) {
  shift_lines(result, source, shifts, 0, false, boundary, dim, HERE);
}

LIBC void RUNTIME(EoshiftVector)(array *result, const array *source, int64_t shift,
                                 const array *boundary, PLACE) {
  shift_lines(result, source, NULL, shift, false, boundary, 1, HERE);
}

SHARED void transfer(array *result, const array *source, const array *mold, int rank, int64_t size,
                     PLACE) {
  make_of_type(result, mold, rank, &size, HERE);
  int64_t left = count_of(result) * (int64_t)result->element, bytes = (int64_t)source->element;
  for (int64_t i = 0; i < count_of(source) && left > 0; i++, left -= bytes)
    copy_bytes(result->base + i * bytes, at(source, i), (size_t)smaller(left, bytes));
}

LIBC void RUNTIME(Transfer)(array *result, const array *source, const array *mold, PLACE) {
  int64_t bytes = count_of(source) * (int64_t)source->element,
          each = larger((int64_t)mold->element, 1);
  transfer(result, source, mold, mold->rank > 0, (bytes + each - 1) / each, HERE);
}

LIBC void RUNTIME(TransferSize)(array *result, const array *source, const array *mold, PLACE,
                                int64_t size) {
  transfer(result, source, mold, 1, size, HERE);
}
