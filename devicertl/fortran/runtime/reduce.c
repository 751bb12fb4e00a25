// The reductions that flang does not expand in place, as with a DIM that is no constant.
#include "runtime.h"

// A value of any numeric or logical type.
typedef struct number {
  int64_t whole;
  double re, im;
} number;

static bool is_complex(int type) {
  return type == OMPW_TYPE_FLOAT_COMPLEX || type == OMPW_TYPE_DOUBLE_COMPLEX;
}

static bool is_single(int type) {
  return type == OMPW_TYPE_FLOAT || type == OMPW_TYPE_FLOAT_COMPLEX;
}
static bool is_floating(int type) {
  return is_single(type) || is_complex(type) || type == OMPW_TYPE_DOUBLE;
}

static bool is_logical(int type) {
  return type == OMPW_TYPE_LOGICAL8 || (type >= OMPW_TYPE_LOGICAL16 && type <= OMPW_TYPE_LOGICAL64);
}

static bool is_integer(int type) { return type >= OMPW_TYPE_INT8 && type <= OMPW_TYPE_INT64; }

static double part_at(const char *place, int type, int part) {
  return is_single(type) ? ((const float *)place)[part] : ((const double *)place)[part];
}

static number number_at(const array *of, int64_t index, PLACE) {
  const char *place = at(of, index);
  if (is_floating(of->type))
    return (number){0, part_at(place, of->type, 0),
                    is_complex(of->type) ? part_at(place, of->type, 1) : 0};
  if (!is_logical(of->type) && !is_integer(of->type))
    fail("on a GPU this takes integers and logicals of up to 8 bytes, and reals of 4 and 8", HERE);
  int64_t whole = ompw_read_integer(place, of->element);
  return (number){is_logical(of->type) ? whole != 0 : whole, (double)whole, 0};
}

static void write_number(char *place, int type, size_t bytes, number value) {
  if (!is_floating(type))
    write_integer(place, bytes, value.whole);
  for (int part = 0; is_floating(type) && part <= is_complex(type); part++)
    if (is_single(type))
      ((float *)place)[part] = (float)(part ? value.im : value.re);
    else
      ((double *)place)[part] = part ? value.im : value.re;
}

typedef enum fold { SUM, PRODUCT, AND, OR, XOR, NORM, MAXIMUM, MINIMUM, FIND } fold;

typedef struct reduction {
  fold kind;
  const array *of, *mask, *sought;
  bool is_backward;
} reduction;

// Negative, 0 or positive; 2 if a value is no number.
static int order_of(const array *of, int64_t index, const array *other, int64_t other_index,
                    PLACE) {
  if (of->type == OMPW_TYPE_CHARACTER)
    return RUNTIME(CharacterCompareScalar1)(at(of, index), at(other, other_index), of->element,
                                            other->element);
  number a = number_at(of, index, HERE), b = number_at(other, other_index, HERE);
  if (!is_floating(of->type) && !is_floating(other->type))
    return (a.whole > b.whole) - (a.whole < b.whole);
  if (is_single(of->type) && !is_floating(other->type))
    b.re = (float)b.re;
  return a.re == b.re && a.im == b.im ? 0 : a.re < b.re ? -1 : a.re > b.re ? 1 : 2;
}

// The position on the line, from 1; 0 for none.
SHARED int64_t locate(const reduction *job, elements along, PLACE) {
  int64_t best = 0, best_index = 0;
  for (int64_t i = 0; i < along.count; i++) {
    int64_t index = along.first + i * along.step;
    if (!is_selected(job->mask, index))
      continue;
    bool is_better;
    if (job->kind == FIND) {
      is_better = (!best || job->is_backward) && !order_of(job->of, index, job->sought, 0, HERE);
    } else {
      int order = order_of(job->of, index, job->of, best ? best_index : index, HERE);
      is_better = !best || order == (job->kind == MAXIMUM ? 1 : -1) ||
                  (!order && job->is_backward) ||
                  (order == 2 && !order_of(job->of, index, job->of, index, HERE));
    }
    if (is_better)
      best = i + 1, best_index = index;
  }
  return best;
}

static number extreme(const reduction *job, elements along, PLACE) {
  int64_t best = locate(job, along, HERE),
          most = INT64_MAX >> (64 - 8 * smaller((int64_t)job->of->element, 8));
  if (best)
    return number_at(job->of, along.first + (best - 1) * along.step, HERE);
  double huge = is_single(job->of->type) ? __FLT_MAX__ : __DBL_MAX__;
  return job->kind == MAXIMUM ? (number){-most - 1, -huge, 0} : (number){most, huge, 0};
}

// Scaled by the largest element, so that no square overflows.
static double norm(const array *of, elements along) {
  double scale = 0, sum = 0;
  for (int64_t i = 0; i < along.count && of->type == OMPW_TYPE_DOUBLE; i++)
    scale = __builtin_fmax(
        scale, __builtin_fabs(part_at(at(of, along.first + i * along.step), of->type, 0)));
  const double safe = 0x1p400;
  scale = scale > safe ? 0x1p-600 : scale && scale < 1 / safe ? 0x1p600 : 1;
  for (int64_t i = 0; i < along.count; i++) {
    double value = part_at(at(of, along.first + i * along.step), of->type, 0) * scale;
    sum += value * value;
  }
  return scale == 1 ? __builtin_sqrt(sum) : __builtin_sqrt(sum) / scale;
}

SHARED number combine(const reduction *job, elements along, PLACE) {
  if (job->kind == NORM)
    return (number){0, norm(job->of, along), 0};
  if (job->kind == MAXIMUM || job->kind == MINIMUM)
    return extreme(job, along, HERE);
  bool is_product = job->kind == PRODUCT;
  number all = {job->kind == AND ? is_logical(job->of->type) ? 1 : -1 : is_product, is_product, 0};
  for (int64_t i = 0, index = along.first; i < along.count; i++, index += along.step) {
    if (!is_selected(job->mask, index))
      continue;
    number next = number_at(job->of, index, HERE);
    uint64_t a = (uint64_t)all.whole, b = (uint64_t)next.whole;
    if (job->kind == SUM)
      all = (number){(int64_t)(a + b), all.re + next.re, all.im + next.im};
    else if (is_product && is_complex(job->of->type))
      all = (number){0, all.re * next.re - all.im * next.im, all.re * next.im + all.im * next.re};
    else if (is_product)
      all = (number){(int64_t)(a * b), all.re * next.re, 0};
    else
      all.whole = (int64_t)(job->kind == AND ? a & b : job->kind == OR ? a | b : a ^ b);
  }
  return all;
}

static int integer_type(int kind) { return OMPW_TYPE_INT8 + __builtin_ctz((unsigned)kind); }

// With a `kind`, the results are integers of that kind: counts for a sum, else positions.
SHARED void reduce_along(array *result, reduction job, int dim, int kind, PLACE) {
  check_dim(job.of, dim, 0, HERE);
  int64_t extents[OMPW_MAX_RANK];
  for (int i = 0; i + 1 < job.of->rank; i++)
    extents[i] = job.of->dim[i + (i + 1 >= dim)].extent;
  make_result(result, kind ? integer_type(kind) : job.of->type,
              kind ? (size_t)kind : job.of->element, job.of->rank - 1, extents, HERE);
  for (int64_t i = 0; i < count_of(result); i++) {
    elements along = line_along(job.of, dim, i);
    number value = kind && job.kind != SUM ? (number){locate(&job, along, HERE), 0, 0}
                                           : combine(&job, along, HERE);
    write_number(at(result, i), result->type, result->element, value);
  }
}

SHARED void locate_in_all(array *result, reduction job, int kind, PLACE) {
  make_result(result, integer_type(kind), (size_t)kind, 1, (int64_t[]){job.of->rank}, HERE);
  int64_t found = locate(&job, line_along(job.of, 0, 0), HERE);
  for (int i = 0; i < job.of->rank; i++)
    write_integer(at(result, i), (size_t)kind,
                  found ? (found - 1) / count_before(job.of, i) % job.of->dim[i].extent + 1 : 0);
}

#define WHOLE(fold, mask) \
  combine(&(reduction){fold, of, mask, NULL, false}, line_along(of, 0, 0), HERE)
#define TOTAL(T, name, fold, member)                                         \
  LIBC T RUNTIME(name)(const array *of, PLACE, int dim, const array *mask) { \
    return (T)WHOLE(fold, mask).member;                                      \
  }
#define INTEGERS(name, fold)           \
  TOTAL(int8_t, name##1, fold, whole)  \
  TOTAL(int16_t, name##2, fold, whole) \
  TOTAL(int32_t, name##4, fold, whole) TOTAL(int64_t, name##8, fold, whole)
#define ALONG(name, fold)                                                         \
  LIBC void RUNTIME(name##Dim)(array * result, const array *of, int dim, PLACE,   \
                               const array *mask) {                               \
    reduce_along(result, (reduction){fold, of, mask, NULL, false}, dim, 0, HERE); \
  }
#define NUMBERS(name, fold)     \
  INTEGERS(name##Integer, fold) \
  TOTAL(float, name##Real4, fold, re) TOTAL(double, name##Real8, fold, re) ALONG(name, fold)
#define BITS(name, fold) INTEGERS(name, fold) ALONG(name, fold)
#define COMPLEX_TOTAL(name, fold)                                                             \
  LIBC void RUNTIME(name)(char *result, const array *of, PLACE, int dim, const array *mask) { \
    write_number(result, of->type, of->element, WHOLE(fold, mask));                           \
  }
#define UNMASKED_ALONG(name, fold)                                                \
  LIBC void RUNTIME(name##Dim)(array * result, const array *of, int dim, PLACE) { \
    reduce_along(result, (reduction){fold, of, NULL, NULL, false}, dim, 0, HERE); \
  }
#define LOGICALS(name, fold)                                                                   \
  LIBC bool RUNTIME(name)(const array *of, PLACE, int dim) { return WHOLE(fold, NULL).whole; } \
  UNMASKED_ALONG(name, fold)
#define PLACE_IN(name, fold)                                                                   \
  LIBC void RUNTIME(name)(array * result, const array *of, int kind, PLACE, const array *mask, \
                          bool back) {                                                         \
    locate_in_all(result, (reduction){fold, of, mask, NULL, back}, kind, HERE);                \
  }

// clang-format off
#define PLACES(name, fold)                                                               \
  PLACE_IN(name##Integer1, fold) PLACE_IN(name##Integer2, fold)                          \
  PLACE_IN(name##Integer4, fold) PLACE_IN(name##Integer8, fold)                          \
  PLACE_IN(name##Real4, fold) PLACE_IN(name##Real8, fold) PLACE_IN(name##Character, fold) \
  LIBC void RUNTIME(name##Dim)(array *result, const array *of, int kind, int dim, PLACE, \
                               const array *mask, bool back) {                           \
    reduce_along(result, (reduction){fold, of, mask, NULL, back}, dim, kind, HERE);      \
  }

NUMBERS(Sum, SUM)  NUMBERS(Product, PRODUCT)  NUMBERS(Maxval, MAXIMUM)  NUMBERS(Minval, MINIMUM)
COMPLEX_TOTAL(CppSumComplex4, SUM)            COMPLEX_TOTAL(CppSumComplex8, SUM)
COMPLEX_TOTAL(CppProductComplex4, PRODUCT)    COMPLEX_TOTAL(CppProductComplex8, PRODUCT)
BITS(IAll, AND)    BITS(IAny, OR)             BITS(IParity, XOR)
LOGICALS(All, AND) LOGICALS(Any, OR)          LOGICALS(Parity, XOR)     UNMASKED_ALONG(Norm2, NORM)
PLACES(Maxloc, MAXIMUM)                       PLACES(Minloc, MINIMUM)
    // clang-format on

    LIBC float RUNTIME(Norm2_4)(const array *of, PLACE, int dim) {
  return (float)norm(of, line_along(of, 0, 0));
}
LIBC double RUNTIME(Norm2_8)(const array *of, PLACE, int dim) {
  return norm(of, line_along(of, 0, 0));
}
LIBC int64_t RUNTIME(Count)(const array *of, PLACE, int dim) { return WHOLE(SUM, NULL).whole; }

LIBC void RUNTIME(CountDim)(array *result, const array *of, int dim, int kind, PLACE) {
  reduce_along(result, (reduction){SUM, of, NULL, NULL, false}, dim, kind, HERE);
}

LIBC void RUNTIME(Findloc)(array *result, const array *of, const array *sought, int kind, PLACE,
                           const array *mask, bool back) {
  locate_in_all(result, (reduction){FIND, of, mask, sought, back}, kind, HERE);
}

LIBC void RUNTIME(FindlocDim)(array *result, const array *of, const array *sought, int kind,
                              int dim, PLACE, const array *mask, bool back) {
  reduce_along(result, (reduction){FIND, of, mask, sought, back}, dim, kind, HERE);
}
