// Memory, allocatables, pointers and the inquiries about them.
#include "runtime.h"

// The device heap of devicertl/omp/.
void *ompw_rt_allocate(size_t size);
void ompw_rt_free(void *memory);

// The values of STAT=, as flang's own runtime has them.
enum { NOT_ALLOCATED = 11, ALREADY_ALLOCATED = 12, NO_MEMORY = 19 };
enum { POINTER_ATTRIBUTE = 1, ALLOCATABLE_ATTRIBUTE = 2 };

#define HEAP_IS_FULL                                                                        \
  "the device heap has no room for an allocatable or a temporary array. Run fewer threads " \
  "(num_teams), map a buffer instead, or raise OMPWARP_HEAP_ARENA_MIB in ompwarp's build."

SHARED void *allocate(size_t bytes, PLACE) {
  void *memory = ompw_rt_allocate(bytes);
  if (!memory)
    fail(HEAP_IS_FULL, HERE);
  return memory;
}

LIBC void *__ompw_array_malloc(size_t bytes) { return allocate(bytes, NULL, 0); }
LIBC void __ompw_array_free(void *memory) {
  if (ompw_is_on_heap(memory))
    ompw_rt_free(memory);
}

static size_t set_strides(array *of) {
  size_t bytes = of->element;
  for (int i = 0; i < of->rank; i++) {
    of->dim[i].stride = (int64_t)bytes;
    bytes *= (size_t)of->dim[i].extent;
  }
  return bytes;
}

static void make_result(array *result, int type, size_t element, int rank, const int64_t *extents,
                        PLACE) {
  char *room = result->base;
  result->type = (int8_t)type, result->element = element, result->rank = (uint8_t)rank;
  for (int i = 0; i < rank; i++)
    result->dim[i] = (ompw_dimension){1, larger(extents[i], 0), 0};
  size_t bytes = set_strides(result);
  *(size_t *)room = 0;
  result->base = bytes + OMPW_ARRAY_HEADER <= OMPW_RESULT_ROOM ? room + OMPW_ARRAY_HEADER
                                                               : allocate(bytes, HERE);
}

LIBC void RUNTIME(AllocatableSetBounds)(array *of, int dimension, int64_t lower, int64_t upper) {
  if (!of->base || of->attribute == POINTER_ATTRIBUTE)
    of->dim[dimension] =
        upper < lower ? (ompw_dimension){1, 0, 0} : (ompw_dimension){lower, upper - lower + 1, 0};
}

LIBC void RUNTIME(AllocatableApplyMold)(array *of, const array *mold, int rank) {
  if (of->base && of->attribute != POINTER_ATTRIBUTE)
    return;
  of->element = mold->element;
  for (int i = 0; i < mold->rank; i++)
    of->dim[i] = mold->dim[i];
}

LIBC void RUNTIME(AllocatableInitCharacterForAllocate)(array *of, int64_t length, int kind,
                                                       int rank, int corank) {
  if (!of->base)
    of->element = (size_t)(larger(length, 0) * kind);
}

static int refuse(int status, bool has_stat, const char *message, PLACE) {
  if (!has_stat)
    fail(message, HERE);
  return status;
}

LIBC int RUNTIME(PointerAllocate)(array *of, bool has_stat, const array *message, PLACE,
                                  void *copy) {
  of->base = ompw_rt_allocate(set_strides(of));
  if (!of->base)
    return refuse(NO_MEMORY, has_stat, HEAP_IS_FULL, HERE);
  initialise(of);
  return 0;
}

LIBC int RUNTIME(AllocatableAllocate)(array *of, void *queue, bool has_stat, const array *message,
                                      PLACE, void *copy) {
  if (of->base)
    return refuse(ALREADY_ALLOCATED, has_stat, "this array is already allocated", HERE);
  return RUNTIME(PointerAllocate)(of, has_stat, message, HERE, copy);
}

void RUNTIME(AssignTemporary)(array *to, const array *from, PLACE);

LIBC int RUNTIME(AllocatableAllocateSource)(array *of, const array *source, bool has_stat,
                                            const array *message, PLACE) {
  int status = RUNTIME(AllocatableAllocate)(of, NULL, has_stat, message, HERE, NULL);
  array fixed_size = *of;
  of->attribute = 0;
  if (!status)
    RUNTIME(AssignTemporary)(of, source, HERE);
  of->attribute = fixed_size.attribute;
  return status;
}

LIBC int RUNTIME(AllocatableDeallocate)(array *of, bool has_stat, const array *message, PLACE) {
  if (!of->base)
    return refuse(NOT_ALLOCATED, has_stat, "this array is not allocated", HERE);
  destroy(of);
  __ompw_array_free(of->base);
  of->base = NULL;
  return 0;
}

LIBC void RUNTIME(PointerSetBounds)(array *of, int dimension, int64_t lower, int64_t upper) {
  RUNTIME(AllocatableSetBounds)(of, dimension, lower, upper);
}

LIBC int RUNTIME(PointerDeallocate)(array *of, bool has_stat, const array *message, PLACE) {
  return RUNTIME(AllocatableDeallocate)(of, has_stat, message, HERE);
}

LIBC int RUNTIME(MoveAlloc)(array *to, array *from, const derived_type *type, bool has_stat,
                            const array *message, PLACE) {
  if (to->base)
    RUNTIME(AllocatableDeallocate)(to, has_stat, message, HERE);
  copy_bytes(to, from, sizeof *from + from->rank * sizeof *from->dim);
  set_type(to, type_of(from));
  from->base = NULL;
  return 0;
}

LIBC bool RUNTIME(PointerIsAssociatedWith)(const array *pointer, const array *target) {
  if (!target)
    return pointer->base;
  bool is_same = target->base && pointer->base == target->base && pointer->rank == target->rank &&
                 pointer->element == target->element;
  for (int i = 0; is_same && i < pointer->rank; i++) {
    ompw_dimension own = pointer->dim[i], other = target->dim[i];
    is_same = own.extent > 0 && own.extent == other.extent &&
              (own.extent == 1 || own.stride == other.stride);
  }
  return is_same;
}

LIBC bool RUNTIME(IsContiguousUpTo)(const array *of, int rank) {
  int64_t bytes = (int64_t)of->element;
  bool has_gaps = false;
  for (int i = 0; i < rank && i < of->rank; i++) {
    has_gaps |= of->dim[i].extent != 1 && of->dim[i].stride != bytes;
    bytes *= of->dim[i].extent;
  }
  return !has_gaps || !bytes;
}

LIBC bool RUNTIME(IsContiguous)(const array *of) { return RUNTIME(IsContiguousUpTo)(of, of->rank); }

LIBC int64_t RUNTIME(Size)(const array *of, PLACE) { return count_of(of); }

LIBC int64_t RUNTIME(SizeDim)(const array *of, int dim, PLACE) {
  check_dim(of, dim, 0, HERE);
  return of->dim[dim - 1].extent;
}

LIBC int64_t RUNTIME(LboundDim)(const array *of, int dim, PLACE) {
  check_dim(of, dim, 0, HERE);
  return of->dim[dim - 1].extent ? of->dim[dim - 1].lower : 1;
}

#define EACH_DIMENSION(name, value)                                         \
  LIBC void RUNTIME(name)(char *result, const array *of, int kind, PLACE) { \
    for (int i = 0; i < of->rank; i++) {                                    \
      int64_t lower = RUNTIME(LboundDim)(of, i + 1, HERE);                  \
      write_integer(result + i * kind, (size_t)kind, value);                \
    }                                                                       \
  }
EACH_DIMENSION(Lbound, lower)
EACH_DIMENSION(Ubound, lower + of->dim[i].extent - 1)
EACH_DIMENSION(Shape, ((void)lower, of->dim[i].extent))
