// The bodies of the Fortran module's procedures. ompwarp-fc links this file's bitcode into each
// Fortran source before it optimises, so the calls are inlined as the header's functions are in C.
#include <ompwarp.h>
#include <ompwarp/barrier.h>
#include <ompwarp/mma.h>

#include "../export/define.h"
#include "../export/tags.h"
#include "procedures.h"

// Each procedure's last argument is its caller's position, which compiler/flang fills in.
#undef OMPW_HERE
#define OMPW_HERE (*site)
#define PROCEDURE(Result, name, ...)                           \
  __attribute__((always_inline)) Result __ompw_fortran_##name( \
      __VA_ARGS__ __VA_OPT__(, ) __attribute__((unused)) const ompw_site *site)

enum { WARP_SIZE = 32 };

// Where Fortran differs from C: masks have 32 bits, lanes start at 1, and a width is optional.
#define ompw_mask unsigned
#define ompw_width const int *
#define CONVERTED_lane(lane) , (lane) - 1
#define CONVERTED_width(width) , (width) ? *(width) : WARP_SIZE
#define SECOND(first, second, ...) second
#define ARGUMENT(tag, name) CALL_SECOND(CONVERTED_##tag(name), name, )
#define CALL_SECOND(...) SECOND(__VA_ARGS__)

typedef void *ompw_address; // type(c_ptr)
DEFINE_POINTERS(, address)

#define DEFINE_FROM(function, name, Result, ...)                                              \
  CALL_PROCEDURE(Result, name __VA_OPT__(, ) EACH_PARAMETER(EXPORT_PARAMETER, __VA_ARGS__)) { \
    return CALL(function, EACH_PARAMETER(ARGUMENT, __VA_ARGS__));                             \
  }
#define CALL_PROCEDURE(...) PROCEDURE(__VA_ARGS__)
#define DEFINE_PLAIN(name, suffix, result, ...) \
  DEFINE_FROM(ompw_##name, name##suffix, ompw_##result, __VA_ARGS__)
#define DEFINE_WARP(name, suffix, result, ...) \
  DEFINE_FROM(ompw_warp32_##name, name##suffix, ompw_##result, __VA_ARGS__)

// The collectives of a 32-lane warp, which the C interface offers as a tile.
#define WARP_TILE ompw_tile_of(warp_lanes(), *site)
#define ompw_warp32_warp_reduce(...) ompw_group_reduce(WARP_TILE, __VA_ARGS__)
#define ompw_warp32_warp_inclusive_scan(...) ompw_group_inclusive_scan(WARP_TILE, __VA_ARGS__)
#define ompw_warp32_warp_exclusive_scan(...) ompw_group_exclusive_scan(WARP_TILE, __VA_ARGS__)
#define ompw_warp32_warp_broadcast(...) ompw_warp32_shfl_sync(~0U, __VA_ARGS__)

// Only the side with the hint is aligned to the whole value. An array function's result is its
// first argument, so one body serves as function and as subroutine.
#define DEFINE_COMPOSITE_LOAD(type, T, hint)                              \
  PROCEDURE(void, hint##_##type, void *result, const ompw_##T *address) { \
    ompw_##T value = ompw_##hint(address);                                \
    __builtin_memcpy(result, &value, sizeof value);                       \
  }
#define DEFINE_COMPOSITE_STORE(type, T, hint)                             \
  PROCEDURE(void, hint##_##type, ompw_##T *address, const void *source) { \
    ompw_##T value;                                                       \
    __builtin_memcpy(&value, source, sizeof value);                       \
    ompw_##hint(address, value);                                          \
  }
#define DEFINE_COMPOSITE(type, T)                     \
  OMPW_EACH_LOAD_HINT(DEFINE_COMPOSITE_LOAD, type, T) \
  OMPW_EACH_STORE_HINT(DEFINE_COMPOSITE_STORE, type, T)

// The layouts of the module's derived types.
typedef struct dim3 {
  unsigned x, y, z;
} dim3;
typedef struct group {
  unsigned size, rank;
  unsigned mask; // of a coalesced_group
} group;

// compiler/flang calls these wherever the program reads the variable of that name.
#define DEFINE_INDEX(name, function, first)      \
  PROCEDURE(void, name, dim3 *result) {          \
    ompw_index index = function() + (first);     \
    *result = (dim3){index.x, index.y, index.z}; \
  }

// clang-format off
// The C function of the same name does the work.
#define PLAIN_PROCEDURES(X) \
  OMPW_LIST_BARRIERS(X)    OMPW_LIST_CLOCKS(X)                  OMPW_LIST_ATOMICS(X, SKIP) \
  X(current_target, , i32) X(fence, , void, order, scope)       OMPW_LIST_AGGREGATES(X, SKIP) \
  OMPW_LIST_BLOCK_COLLECTIVES(X, SKIP) \
  OMPW_LIST_SCALAR_HINTS(X, OMPW_LIST_HINTS_OF)                 OMPW_LIST_HINTS_OF(X, address)

// As in CUDA Fortran, a warp has 32 lanes: ompw_warp32_NAME does the work.
#define WARP_PROCEDURES(X) \
  OMPW_LIST_LANE_MASKS(X)  OMPW_LIST_SHUFFLES(X, SKIP)          OMPW_LIST_VOTES(X, SKIP) \
  OMPW_LIST_WARP_COLLECTIVES(X, SKIP)
// clang-format on

#pragma omp begin declare target

static inline unsigned warp_lanes(void) {
  return ompw_current_target() == OMPW_TARGET_HOST ? 1 : WARP_SIZE;
}

PLAIN_PROCEDURES(DEFINE_PLAIN)
WARP_PROCEDURES(DEFINE_WARP)
COMPOSITE_TYPES(DEFINE_COMPOSITE)
COMPLEX_TYPES(DEFINE_COMPOSITE)

DEFINE_INDEX(threadidx, ompw_thread_idx, 1)
DEFINE_INDEX(blockidx, ompw_block_idx, 1)
DEFINE_INDEX(blockdim, ompw_block_dim, 0)
DEFINE_INDEX(griddim, ompw_grid_dim, 0)

PROCEDURE(unsigned, lane_id) { return ompw_warp32_lane_id() + 1; }
PROCEDURE(unsigned, warp_id) { return ompw_thread_rank() / warp_lanes() + 1; }
PROCEDURE(void, syncwarp_whole) { ompw_warp32_syncwarp(); }
PROCEDURE(int, allthreads, int predicate) { return ompw_warp32_all(predicate) != 0; }
PROCEDURE(int, anythread, int predicate) { return ompw_warp32_any(predicate) != 0; }
PROCEDURE(void, gpu_time, long long *cycles) { *cycles = ompw_clock64(); }
PROCEDURE(void, sincosf, float angle, float *sine, float *cosine) {
  ompw_sincosf(angle, sine, cosine);
}

PROCEDURE(void, this_grid, group *result) {
  ompw_grid_group grid = ompw_this_grid();
  *result = (group){(unsigned)ompw_group_size(grid), (unsigned)ompw_group_rank(grid) + 1, 0};
}
PROCEDURE(void, this_thread_block, group *result) {
  *result = (group){ompw_block_threads(), ompw_thread_rank() + 1, 0};
}
PROCEDURE(void, this_warp, group *result) {
  *result = (group){warp_lanes(), ompw_warp32_lane_id() + 1, ~0U};
}
PROCEDURE(void, coalesced_threads, group *result) {
  unsigned mask = ompw_warp32_activemask();
  *result = (group){ompw_popc(mask), ompw_popc(mask & ompw_warp32_lanemask_le()), mask};
}

PROCEDURE(void, sync_grid, const group *grid) {
  (void)grid;
  ompw_group_sync(ompw_this_grid());
}
PROCEDURE(void, sync_block, const group *block) {
  (void)block;
  ompw_syncthreads();
}
PROCEDURE(void, sync_lanes, const group *lanes) { ompw_warp32_syncwarp(lanes->mask); }

// compiler/flang has moved the variable to shared memory.
PROCEDURE(void, shared, const void *variable) {
  (void)variable;
  ompw_arch_check_shared(*site);
}

PROCEDURE(void *, dynamic_shared) { return ompw_arch_dynamic_shared(); }
PROCEDURE(int, on_device) { return ompw_current_target() != OMPW_TARGET_HOST; }

// Fortran passes and returns an array by its address.
#define DEFINE_VECTOR_ADD(name, T)                                              \
  PROCEDURE(void, name, void *result, ompw_##T *address, const void *operand) { \
    ompw_##T value;                                                             \
    __builtin_memcpy(&value, operand, sizeof value);                            \
    value = ompw_atomic_add(address, value);                                    \
    __builtin_memcpy(result, &value, sizeof value);                             \
  }
DEFINE_VECTOR_ADD(add_f16x2, f16x2)
DEFINE_VECTOR_ADD(add_f32x2, f32x2)
DEFINE_VECTOR_ADD(add_f32x4, f32x4)
PROCEDURE(int, add_halves, ompw_f16x2 *address, const void *operand) {
  int old;
  __ompw_fortran_add_f16x2(&old, address, operand, site);
  return old;
}

// Under their own names these would become instructions that no GPU has.
void library_sincos(double x, double *sine, double *cosine) __asm__("sincos");
void library_sincosf(float x, float *sine, float *cosine) __asm__("sincosf");

// sin(pi x) and cos(pi x). The reduction to a quarter turn is exact, and so are the zeros.
static inline void turn(double x, double *sine, double *cosine) {
  const double pi = 3.14159265358979323846;
  double quarters = __builtin_rint(2 * x), angle = pi * (x - quarters / 2);
  double s, c;
  library_sincos(angle, &s, &c);
  int quadrant = (int)(quarters - 4 * __builtin_floor(quarters / 4));
  *sine = quadrant == 0 ? s : quadrant == 1 ? c : quadrant == 2 ? -s : -c;
  *cosine = (quadrant == 0 ? c : quadrant == 1 ? -s : quadrant == 2 ? -c : s) + 0.0;
  *sine = *sine == 0 ? __builtin_copysign(0, x) : *sine;
}

#define DEFINE_ANGLES(tag, T, suffix)                                      \
  PROCEDURE(int, signbit_##tag, T x) { return __builtin_signbit(x) != 0; } \
  PROCEDURE(void, sincos_##tag, T x, T *sine, T *cosine) {                 \
    library_sincos##suffix(x, sine, cosine);                               \
  }                                                                        \
  PROCEDURE(void, sincospi_##tag, T x, T *sine, T *cosine) {               \
    double s, c;                                                           \
    turn(x, &s, &c);                                                       \
    *sine = (T)s, *cosine = (T)c;                                          \
  }
DEFINE_ANGLES(f32, float, f)
DEFINE_ANGLES(f64, double, )

#include "matrices.inc"
#include "helpers.c" // NOLINT(bugprone-suspicious-include)

#pragma omp end declare target
