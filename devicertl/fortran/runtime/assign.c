// Assignment, copies of arguments, array constructors, and the components of derived types.
#include "runtime.h"

// The tables of flang's module __fortran_type_info. A Fortran pointer is a descriptor.
#define POINTER(T, name, rank, words) \
  struct {                            \
    T *base;                          \
    uint64_t head[2];                 \
    ompw_dimension dim[rank];         \
    uint64_t addendum[words];         \
  } name
enum { INTRINSIC = 0, DERIVED = 2 }; // the words after a descriptor

typedef struct bound {
  uint8_t genre;
  int64_t value;
} bound;

enum { DATA_COMPONENT = 1, POINTER_COMPONENT, ALLOCATABLE_COMPONENT };

typedef struct component {
  POINTER(char, name, 0, INTRINSIC);
  uint8_t genre, category, kind, rank;
  uint64_t offset;
  bound length;
  POINTER(const derived_type, type, 0, DERIVED);
  POINTER(bound, parameters, 1, DERIVED);
  POINTER(bound, bounds, 2, DERIVED);
  const char *initial_value;
} component;

struct derived_type {
  POINTER(void, bindings, 1, DERIVED);
  POINTER(char, name, 0, INTRINSIC);
  uint64_t size;
  POINTER(void, uninstantiated, 0, DERIVED);
  POINTER(void, kinds, 1, INTRINSIC);
  POINTER(void, lengths, 1, INTRINSIC);
  POINTER(const component, components, 1, DERIVED);
  POINTER(void, procedures, 1, DERIVED);
  POINTER(void, specials, 1, DERIVED);
  uint32_t special_bits;
  bool has_parent, is_uninitialised, needs_no_destruction, has_no_final, has_no_assignment;
};

enum { HAS_ADDENDUM = 1 };

static const derived_type *type_of(const array *of) {
  return of->extra & HAS_ADDENDUM ? *(const derived_type *const *)&of->dim[of->rank] : NULL;
}

static void set_type(array *of, const derived_type *type) {
  if (type) {
    of->extra |= HAS_ADDENDUM;
    *(const derived_type **)&of->dim[of->rank] = type;
  }
}

static int64_t elements_in(const component *part) {
  int64_t count = 1;
  for (int i = 0; i < part->rank; i++)
    count *= larger(part->bounds.base[2 * i + 1].value - part->bounds.base[2 * i].value + 1, 0);
  return count;
}

// A walk over the allocatable components of some objects, and theirs in turn. A GPU's stack allows
// no recursion, so it has one of its own.
typedef struct level {
  char *object;
  const derived_type *type;
  int64_t left, part;
  array *owner; // whose elements these are, if they are allocatable
} level;
enum { MAX_NESTING = 12 };
typedef enum action { INITIALISE, DESTROY, DUPLICATE } action;

static size_t bytes_in(const component *part) {
  enum { COMPLEX = 3, CHARACTER = 4 }; // flang's categories
  size_t element = part->type.base               ? part->type.base->size
                   : part->category == COMPLEX   ? 2U * part->kind
                   : part->category == CHARACTER ? (size_t)part->length.value * part->kind
                                                 : part->kind;
  return element * (size_t)(part->genre == DATA_COMPONENT ? elements_in(part) : 1);
}

// Does its part for one component, and returns the objects in it.
static level visit(action work, const component *part, char *place) {
  array *held = (array *)place;
  if (part->genre == DATA_COMPONENT && work == INITIALISE && part->initial_value)
    copy_bytes(place, part->initial_value, bytes_in(part));
  else if (part->genre == DATA_COMPONENT)
    return (level){place, part->type.base, elements_in(part), 0, NULL};
  else if (work == INITIALISE)
    *held = (array){NULL, bytes_in(part), .rank = part->rank, .attribute = part->genre - 1};
  if (part->genre != DATA_COMPONENT && work == INITIALISE)
    set_type(held, part->type.base);
  if (work == INITIALISE || part->genre != ALLOCATABLE_COMPONENT || !held->base)
    return (level){0};
  if (work == DUPLICATE) {
    size_t bytes = (size_t)count_of(held) * held->element;
    char *copy = allocate(bytes, NULL, 0);
    copy_bytes(copy, held->base, bytes);
    held->base = copy;
  }
  return (level){held->base, type_of(held), count_of(held), 0, held};
}

SHARED void walk(action work, char *object, const derived_type *type) {
  level levels[MAX_NESTING] = {{object, type, 1, 0, NULL}};
  for (level *top = levels; top >= levels;) {
    type = top->type;
    if (!type || !top->left ||
        (work == INITIALISE ? type->is_uninitialised : type->needs_no_destruction)) {
      if (work == DESTROY && top->owner) {
        __ompw_array_free(top->owner->base);
        top->owner->base = NULL;
      }
      top--;
    } else if (work == DESTROY && !type->has_no_final) {
      fail("a GPU does not call final procedures. Use a type without one in target regions.", NULL,
           0);
    } else if (top->part == type->components.dim[0].extent) {
      top->object += type->size, top->left--, top->part = 0;
    } else if (top + 1 == levels + MAX_NESTING) {
      fail("components nest too deeply for a GPU. Link them with pointers.", NULL, 0);
    } else {
      const component *part = &type->components.base[top->part++];
      top[1] = visit(work, part, top->object + part->offset);
      top++;
    }
  }
}

static void walk_all(action work, const array *of) {
  const derived_type *type = type_of(of);
  for (int64_t i = 0, count = type ? count_of(of) : 0; i < count; i++)
    walk(work, at(of, i), type);
}

static void initialise(const array *of) { walk_all(INITIALISE, of); }
static void destroy(const array *of) { walk_all(DESTROY, of); }

LIBC void RUNTIME(Initialize)(const array *of, PLACE) { initialise(of); }
LIBC void RUNTIME(Destroy)(const array *of) { destroy(of); }
LIBC void RUNTIME(DestroyWithoutFinalization)(const array *of) { destroy(of); }

static void clone_element(char *to, const char *from, const array *like, PLACE) {
  const derived_type *type = type_of(like);
  copy_bytes(to, from, like->element);
  if (type && !type->needs_no_destruction)
    walk(DUPLICATE, to, type);
}

// A private copy gets allocatable components of the original's shapes.
LIBC void RUNTIME(InitializeClone)(const array *copy, const array *original, PLACE) {
  for (int64_t i = 0; i < count_of(copy); i++)
    clone_element(at(copy, i), at(original, i), original, HERE);
}

typedef struct span {
  const char *first, *end;
} span;

static span span_of(const array *of) {
  span all = {of->base, of->base + of->element};
  for (int i = 0; i < of->rank; i++) {
    int64_t reach = (of->dim[i].extent - 1) * of->dim[i].stride;
    all.first += smaller(reach, 0), all.end += larger(reach, 0);
  }
  return all;
}

// The bytes of each element. Strings are cut, or padded.
SHARED void move_elements(const array *to, const array *from) {
  size_t common = (size_t)smaller((int64_t)to->element, (int64_t)from->element);
  for (int64_t i = 0, count = count_of(to); i < count; i++) {
    char *element = at(to, i);
    copy_bytes(element, at(from, i), common);
    for (size_t rest = common; rest < to->element; rest++)
      element[rest] = ' ';
  }
}

// Makes `copy` a contiguous array like the original, in the room at its `base`.
static void make_like(array *copy, const array *original, PLACE) {
  int64_t extents[OMPW_MAX_RANK];
  for (int i = 0; i < original->rank; i++)
    extents[i] = original->dim[i].extent;
  make_result(copy, original->type, original->element, original->rank, extents, HERE);
  set_type(copy, type_of(original));
}

static bool has_other_shape(const array *to, const array *from) {
  for (int i = 0; i < from->rank; i++)
    if (to->dim[i].extent != from->dim[i].extent)
      return true;
  return false;
}

SHARED void assign(array *to, const array *from, bool holds_values, bool keeps_length, PLACE) {
  const derived_type *type = type_of(from);
  if (type && !type->has_no_assignment && holds_values)
    fail("a GPU does not call the defined assignments of components. Assign each by itself.", HERE);
  bool is_deep = type && !type->needs_no_destruction;
  span written = span_of(to), read = span_of(from);
  _Alignas(OMPW_ARRAY_HEADER) char room[OMPW_RESULT_ROOM];
  any_array spare;
  array *copy = (array *)&spare;
  *copy = (array){0};
  if (is_deep || (to->base && written.first < read.end && read.first < written.end)) {
    copy->base = room;
    make_like(copy, from, HERE);
    move_elements(copy, from);
    walk_all(DUPLICATE, copy);
  }
  if (is_deep && holds_values && to->base)
    destroy(to);

  size_t element = keeps_length ? to->element : from->element;
  if (to->attribute == ALLOCATABLE_ATTRIBUTE &&
      (!to->base || element != to->element || has_other_shape(to, from))) {
    if (!to->base && to->rank != from->rank)
      fail("a scalar is assigned to an array that is not allocated", HERE);
    for (int i = 0; i < from->rank; i++)
      to->dim[i] = from->dim[i];
    __ompw_array_free(to->base);
    to->element = element;
    to->base = allocate(set_strides(to), HERE);
  }
  if (has_other_shape(to, from) && count_of(to) != count_of(from))
    fail("the two sides of this assignment have different shapes", HERE);
  move_elements(to, copy->base ? copy : from);
  if (is_deep && to->rank != from->rank) { // each element needs its own components
    walk_all(DUPLICATE, to);
    destroy(copy);
  }
  __ompw_array_free(copy->base);
}

LIBC void RUNTIME(Assign)(array *to, const array *from, PLACE) {
  assign(to, from, true, false, HERE);
}

LIBC void RUNTIME(AssignTemporary)(array *to, const array *from, PLACE) {
  assign(to, from, false, to->base, HERE);
}

LIBC void RUNTIME(AssignExplicitLengthCharacter)(array *to, const array *from, PLACE) {
  assign(to, from, true, true, HERE);
}

LIBC void RUNTIME(CopyInAssign)(array *copy, const array *variable, PLACE) {
  make_like(copy, variable, HERE);
  move_elements(copy, variable);
}

LIBC void RUNTIME(CopyOutAssign)(const array *variable, array *copy, PLACE) {
  if (variable)
    move_elements(variable, copy);
  __ompw_array_free(copy->base);
}

LIBC void RUNTIME(ShallowCopyDirect)(const array *to, const array *from, PLACE) {
  move_elements(to, from);
}

// An array constructor whose parts are not all scalars.
typedef struct constructor {
  array *to;
  int64_t count, room;
  bool takes_length;
} constructor;

LIBC void RUNTIME(InitArrayConstructorVector)(constructor *list, array *to, bool takes_length,
                                              PLACE) {
  *list = (constructor){to, 0, to->base ? count_of(to) : 0, takes_length};
}

// Returns the place of the first new element.
SHARED char *append(constructor *list, int64_t count) {
  array *to = list->to;
  int64_t total = list->count + count;
  if (!to->base || total > list->room) {
    list->room = larger(2 * total, to->dim[0].extent);
    char *longer = allocate((size_t)list->room * to->element, NULL, 0);
    copy_bytes(longer, to->base, (size_t)list->count * to->element);
    __ompw_array_free(to->base);
    to->base = longer;
  }
  to->dim[0] = (ompw_dimension){1, total, (int64_t)to->element};
  list->count = total;
  return at(to, total - count);
}

LIBC void RUNTIME(PushArrayConstructorValue)(constructor *list, const array *from) {
  if (list->takes_length && !list->to->base)
    list->to->element = from->element;
  any_array spare;
  array *part = (array *)&spare;
  char *first = append(list, count_of(from));
  *part = (array){first, list->to->element, .rank = 1};
  part->dim[0] = (ompw_dimension){1, count_of(from), (int64_t)part->element};
  set_type(part, type_of(from));
  move_elements(part, from);
  walk_all(DUPLICATE, part);
}

LIBC void RUNTIME(PushArrayConstructorSimpleScalar)(constructor *list, const void *from) {
  copy_bytes(append(list, 1), from, list->to->element);
}
