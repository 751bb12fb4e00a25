// Calls the body of a parallel region, which takes each captured value as an argument of its own.
// A GPU needs the exact prototype, so there is one call for each count.
#ifndef OMPWARP_RT_INVOKE_H
#define OMPWARP_RT_INVOKE_H

#include "team.h"

// ONES_n(X, base) and EIGHTS_n(X) list ", X(index)" for n, and for 8 n, consecutive indices.
#define ONES_0(X, base)
#define ONES_1(X, base) , X(base)
#define ONES_2(X, base) ONES_1(X, base), X((base) + 1)
#define ONES_3(X, base) ONES_2(X, base), X((base) + 2)
#define ONES_4(X, base) ONES_3(X, base), X((base) + 3)
#define ONES_5(X, base) ONES_4(X, base), X((base) + 4)
#define ONES_6(X, base) ONES_5(X, base), X((base) + 5)
#define ONES_7(X, base) ONES_6(X, base), X((base) + 6)
#define ONES_8(X, base) ONES_7(X, base), X((base) + 7)
#define EIGHTS_0(X)
#define EIGHTS_1(X) ONES_8(X, 0)
#define EIGHTS_2(X) EIGHTS_1(X) ONES_8(X, 8)
#define EIGHTS_3(X) EIGHTS_2(X) ONES_8(X, 16)
#define EIGHTS_4(X) EIGHTS_3(X) ONES_8(X, 24)
#define EIGHTS_5(X) EIGHTS_4(X) ONES_8(X, 32)
#define EIGHTS_6(X) EIGHTS_5(X) ONES_8(X, 40)
#define EIGHTS_7(X) EIGHTS_6(X) ONES_8(X, 48)
#define EIGHTS_8(X) EIGHTS_7(X) ONES_8(X, 56)

#define CAPTURE_TYPE(index) void *
#define CAPTURE_VALUE(index) captures[index]
#define CAPTURES(X, eights, ones) EIGHTS_##eights(X) ONES_##ones(X, 8 * (eights))
#define CALL_WITH(eights, ones)                                                 \
  case 8 * (eights) + (ones):                                                   \
    ((void (*)(int32_t *, int32_t *CAPTURES(CAPTURE_TYPE, eights, ones)))body)( \
        &gtid, &bound CAPTURES(CAPTURE_VALUE, eights, ones));                   \
    return;
// clang-format off
#define CALLS_WITH(eights) \
  CALL_WITH(eights, 0) CALL_WITH(eights, 1) CALL_WITH(eights, 2) CALL_WITH(eights, 3) \
  CALL_WITH(eights, 4) CALL_WITH(eights, 5) CALL_WITH(eights, 6) CALL_WITH(eights, 7)

static inline __attribute__((always_inline)) void invoke(void *body, void **captures,
                                                         size_t count) {
  int32_t gtid = 0, bound = 0;
  switch (count) {
    CALLS_WITH(0) CALLS_WITH(1) CALLS_WITH(2) CALLS_WITH(3)
    CALLS_WITH(4) CALLS_WITH(5) CALLS_WITH(6) CALLS_WITH(7)
    CALL_WITH(8, 0)
  default:
    __builtin_unreachable();
  }
}
// clang-format on

#endif
