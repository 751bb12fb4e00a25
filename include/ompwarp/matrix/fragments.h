// Fragments: tiles that are spread over the lanes of a warp.
//
//   ompw_mma_a_16x16x16_f16 a;
//   ompw_mma_b_16x16x16_f16 b;
//   ompw_mma_c_16x16x16_f32 c;
//   ompw_mma_fill(&c, 0);
//   ompw_mma_load(&a, left, k, OMPW_ROW_MAJOR);
//   ompw_mma_load(&b, right, n, OMPW_ROW_MAJOR);
//   ompw_mma_sync(&c, &a, &b, &c);
//   ompw_mma_store(result, &c, n, OMPW_ROW_MAJOR);
//
// The functions are macros, which take the kind of a fragment from its type. They evaluate each
// argument once.
#ifndef OMPWARP_MATRIX_FRAGMENTS_H
#define OMPWARP_MATRIX_FRAGMENTS_H

#include "../detail/lists/matrix.h"
#include "../math/fp8.h"
#include "product.h"
#include "tiles.h"

// The length of a fragment's `x`.
#define OMPW_MMA_ROOM(kind) OMPW_MMA_COUNT(kind, OMPW_MMA_FORM(kind), OMPW_MMA_LANES(kind))

// `ompw_kind` takes no room, and has the kind in its type.
#define OMPW_DEFINE_FRAGMENT(m, n, k, tag, T, use)                                                 \
  enum { OMPW_KIND_##use##m##n##k##tag = OMPW_MMA_KIND(OMPW_MMA_##use, OMPW_MMA_##tag, m, n, k) }; \
  typedef struct __attribute__((aligned(4))) ompw_mma_##use##_##m##x##n##x##k##_##tag {            \
    T x[OMPW_MMA_ROOM((unsigned)OMPW_KIND_##use##m##n##k##tag)];                                   \
    char ompw_kind[0][OMPW_KIND_##use##m##n##k##tag];                                              \
  } ompw_mma_##use##_##m##x##n##x##k##_##tag;
OMPW_MMA_FRAGMENTS(OMPW_DEFINE_FRAGMENT)

#define OMPW_KIND_OF(fragment) ((unsigned)sizeof((fragment)->ompw_kind[0]))

// Whether sums of this kind go with operands of that one.
#define OMPW_MMA_SUMS_UP(sum, operand)                                                   \
  ((sum) == OMPW_MMA_SIBLING(operand, OMPW_MMA_c,                                        \
                             OMPW_MMA_TYPE(operand) <= OMPW_MMA_u8    ? OMPW_MMA_i32     \
                             : OMPW_MMA_TYPE(operand) == OMPW_MMA_f64 ? OMPW_MMA_f64     \
                                                                      : OMPW_MMA_f32) || \
   (OMPW_MMA_TYPE(operand) == OMPW_MMA_f16 &&                                            \
    (sum) == OMPW_MMA_SIBLING(operand, OMPW_MMA_c, OMPW_MMA_f16)))
#define OMPW_MMA_CHECK_PRODUCT(d, a, b, c)                                                       \
  OMPW_STATIC_ASSERT(OMPW_MMA_USE(a) == OMPW_MMA_a && (b) == (a) + OMPW_MMA_b &&                 \
                         OMPW_MMA_SUMS_UP(c, a) && OMPW_MMA_SUMS_UP(d, a),                       \
                     "a matrix product takes the fragments D, A, B and C, all of one shape. A "  \
                     "and B have one type, and the sums are int for 8-bit integers, double for " \
                     "double, and otherwise float, or half for half")

#ifdef __cplusplus
#define OMPW_IS_SAME_TYPE(a, b) __is_same(__remove_cvref(decltype(a)), __remove_cvref(decltype(b)))
#else
#define OMPW_IS_SAME_TYPE(a, b) __builtin_types_compatible_p(__typeof__(a), __typeof__(b))
#endif
#define OMPW_MMA_CHECK_ELEMENTS(fragment, tile)                    \
  OMPW_STATIC_ASSERT(OMPW_IS_SAME_TYPE((fragment)->x[0], *(tile)), \
                     "a tile in memory must have the element type of its fragment")

// The number of elements that the lane holds, from `x[0]` on. Only on the CPU device is that less
// than the length of `x`, and no constant.
#define ompw_mma_count(fragment) ompw_mma_count_of(OMPW_KIND_OF(fragment))
// The row and the column, in the tile, of the lane's `x[index]`.
#define ompw_mma_row(fragment, index) ompw_mma_coordinate(OMPW_KIND_OF(fragment), index, false)
#define ompw_mma_column(fragment, index) ompw_mma_coordinate(OMPW_KIND_OF(fragment), index, true)

// Gives every element the value.
#define ompw_mma_fill(fragment, ...)                                                     \
  __extension__({                                                                        \
    __typeof__(&*(fragment)) ompw_whole = (fragment);                                    \
    const __typeof__(ompw_whole->x[0]) ompw_value = (__VA_ARGS__);                       \
    OMPW_UNROLL                                                                          \
    for (size_t ompw_i = 0; ompw_i < sizeof ompw_whole->x / sizeof ompw_value; ompw_i++) \
      ompw_whole->x[ompw_i] = ompw_value;                                                \
  })

// `tile` is the first element, and `stride` the elements from one row or column to the next.
#define ompw_mma_load(fragment, tile, stride, layout)                                           \
  __extension__({                                                                               \
    OMPW_MMA_CHECK_ELEMENTS(fragment, tile);                                                    \
    ompw_mma_load_tile(OMPW_KIND_OF(fragment), (fragment)->x, tile, stride, layout, OMPW_HERE); \
  })

// Likewise, for sums.
#define ompw_mma_store(tile, fragment, stride, layout)                                           \
  __extension__({                                                                                \
    OMPW_MMA_CHECK_ELEMENTS(fragment, tile);                                                     \
    OMPW_STATIC_ASSERT(OMPW_MMA_USE(OMPW_KIND_OF(fragment)) == OMPW_MMA_c,                       \
                       "only a fragment of sums can be stored");                                 \
    ompw_mma_store_tile(OMPW_KIND_OF(fragment), (fragment)->x, tile, stride, layout, OMPW_HERE); \
  })

// D = A B + C. D may be C.
#define ompw_mma_sync(d, a, b, c)                                                               \
  __extension__({                                                                               \
    OMPW_MMA_CHECK_PRODUCT(OMPW_KIND_OF(d), OMPW_KIND_OF(a), OMPW_KIND_OF(b), OMPW_KIND_OF(c)); \
    ompw_mma_multiply(OMPW_KIND_OF(a), OMPW_MMA_TYPE(OMPW_KIND_OF(d)), (d)->x, (a)->x, (b)->x,  \
                      OMPW_MMA_TYPE(OMPW_KIND_OF(c)), (c)->x, false, OMPW_HERE);                \
  })

#endif
