// What the code from tools/driver/hlfir/ and compiler/flang/ calls on a device. Part of
// procedures.c.
#include <omp.h>
#include <ompwarp/abi/fortran.h>

// An iteration of `do concurrent` works on a copy of a scalar, while another may set the original.
// That is no race of the program's, so --check must see atomics.
static inline void copy_loosely(char *to, const char *from, size_t bytes) {
#ifdef OMPW_ARCH_GPU
  __builtin_memcpy(to, from, bytes);
#else
  for (size_t i = 0; i < bytes; i++)
    __atomic_store_n(to + i, __atomic_load_n(from + i, __ATOMIC_RELAXED), __ATOMIC_RELAXED);
#endif
}

PROCEDURE(void, take_copy, const void *original, void *before, void *copy, size_t bytes) {
  copy_loosely(before, original, bytes);
  __builtin_memcpy(copy, before, bytes);
}

PROCEDURE(void, keep_change, void *original, const void *before, const void *copy, size_t bytes) {
  bool has_changed = false;
  for (size_t i = 0; i < bytes; i++)
    has_changed |= ((const char *)before)[i] != ((const char *)copy)[i];
  if (has_changed)
    copy_loosely(original, copy, bytes);
}

// The place of an array in dynamic shared memory, after `*used` bytes of others.
PROCEDURE(void *, carve_shared, size_t *used, size_t bytes, size_t alignment) {
  size_t start = __builtin_align_up(*used, alignment);
  *used = start + bytes;
#ifdef OMPW_ARCH_GPU
  if (*used > ompw_gpu_dynamic_shared_size())
    ompw_arch_stop(
        "the shared arrays of variable size need more memory than ompw_launch gave them. "
        "Raise its third argument.",
        *site);
#endif
  return (char *)ompw_arch_dynamic_shared() + start;
}

#ifdef OMPW_ARCH_GPU

// The turns at a critical section.
PROCEDURE(ompw_u64, active_lanes) { return ompw_arch_active_lanes(*site); }
PROCEDURE(int, count_lanes, ompw_u64 lanes) { return __builtin_popcountll(lanes); }
PROCEDURE(int, has_turn, ompw_u64 lanes, int turn) {
  return __builtin_popcountll(lanes & ((1ULL << ompw_gpu_lane()) - 1)) + 1 == turn;
}
PROCEDURE(void, end_turn, ompw_u64 lanes) { ompw_arch_sync_lanes(lanes, *site); }

void *__ompw_push_array(void *top, size_t size, size_t alignment, void *slot, size_t slot_size);
unsigned ompw_rt_level(void);
// compiler/passes/link/called_regions.cpp replaces this.
__attribute__((const)) bool __ompw_reaches_region(void);

static inline bool may_use_slot(size_t bytes, size_t room, bool may_be_shared) {
  return room && bytes <= room &&
         !(may_be_shared && __ompw_reaches_region() && ompw_rt_level() == 0);
}

// A local variable is in its slot on the stack if it fits, and if no other thread will need it.
PROCEDURE(void *, place_local, void *top, size_t bytes, void *slot, size_t room,
          int may_be_shared) {
  enum { ALIGNMENT = 16 };
  if (may_use_slot(bytes, room, may_be_shared))
    return slot;
  return __ompw_push_array(top, bytes, ALIGNMENT, NULL, 0);
}

void *__ompw_array_malloc(size_t bytes);
void __ompw_array_free(void *memory);

// The same for a temporary array, whose header tells where it is.
PROCEDURE(void *, place_temporary, size_t bytes, char *slot, size_t room, int may_be_shared) {
  if (!may_use_slot(bytes, room, may_be_shared))
    return __ompw_array_malloc(bytes);
  *(size_t *)slot = 0;
  return slot + OMPW_ARRAY_HEADER;
}

PROCEDURE(void, release, void *memory) {
  if (ompw_is_on_heap(memory))
    __ompw_array_free(memory);
}

// Neighbouring threads take neighbouring iterations. The test precedes the step, which could
// overflow.
#define DEFINE_LOOP(bits)                                                                     \
  PROCEDURE(void, share_loop_##bits, void (*body)(ompw_u##bits, void *), void *captures,      \
            ompw_u##bits count, int spans_teams) {                                            \
    ompw_u64 width = (unsigned)omp_get_num_threads(), first = (unsigned)omp_get_thread_num(); \
    first += spans_teams ? (unsigned)omp_get_team_num() * width : 0;                          \
    width *= spans_teams ? (unsigned)omp_get_num_teams() : 1;                                 \
    if (first >= count)                                                                       \
      return;                                                                                 \
    ompw_u##bits step = width < count ? (ompw_u##bits)width : count;                          \
    for (ompw_u##bits iteration = (ompw_u##bits)first;; iteration += step) {                  \
      body(iteration, captures);                                                              \
      if (count - iteration <= step)                                                          \
        return;                                                                               \
    }                                                                                         \
  }
DEFINE_LOOP(32)
DEFINE_LOOP(64)

// The reductions of arrays: each adds one thread's element to the original, which may be a copy on
// that thread's own stack.

#define COMBINE_add(a, b) ((a) + (b))
#define COMBINE_multiply(a, b) ((a) * (b))
#define COMBINE_min(a, b) ((b) < (a) ? (b) : (a))
#define COMBINE_max(a, b) ((b) > (a) ? (b) : (a))
#define COMBINE_and(a, b) ((a) & (b))
#define COMBINE_or(a, b) ((a) | (b))
#define COMBINE_xor(a, b) ((a) ^ (b))
#define COMBINE_eqv(a, b) (!(a) == !(b))

#define COMBINE_ALONE(name, T)                                                         \
  T seen = *original, next = COMBINE_##name(seen, *own);                               \
  if (ompw_gpu_is_on_stack(original))                                                  \
    *original = next;                                                                  \
  else                                                                                 \
    while (!__atomic_compare_exchange(original, &seen, &next, false, __ATOMIC_RELAXED, \
                                      __ATOMIC_RELAXED))                               \
    next = COMBINE_##name(seen, *own)

#define REDUCE_BY_SWAPS(name, tag, T) \
  PROCEDURE(void, reduce_##name##_##tag, T *original, const T *own) { COMBINE_ALONE(name, T); }
#define REDUCE_BY_WARPS(name, tag, T, op)                                                       \
  PROCEDURE(void, reduce_##name##_##tag, T *original, const T *own) {                           \
    if (!ompw_gpu_is_on_stack(original) && ompw_rt_level() == 1 && omp_get_num_threads() > 1) { \
      ompw_warp_atomic(original, *own, op);                                                     \
    } else {                                                                                    \
      COMBINE_ALONE(name, T);                                                                   \
    }                                                                                           \
  }
#define REDUCE_SHORT(name, tag, T, op) REDUCE_BY_SWAPS(name, tag, T)

#define REDUCE_NUMBERS(HOW, tag, T) \
  HOW(add, tag, T, OMPW_OP_ADD)     \
  HOW(min, tag, T, OMPW_OP_MIN) HOW(max, tag, T, OMPW_OP_MAX) REDUCE_BY_SWAPS(multiply, tag, T)
#define REDUCE_INTEGERS(HOW, tag, T) \
  REDUCE_NUMBERS(HOW, tag, T)        \
  HOW(and, tag, T, OMPW_OP_AND)      \
  HOW(or, tag, T, OMPW_OP_OR) HOW(xor, tag, T, OMPW_OP_XOR) REDUCE_BY_SWAPS(eqv, tag, T)
#define REDUCE_COMPLEX(tag, part, T)                               \
  PROCEDURE(void, reduce_add_##tag, T *original, const T *own) {   \
    __ompw_fortran_reduce_add_##part(original, own, site);         \
    __ompw_fortran_reduce_add_##part(original + 1, own + 1, site); \
  }

REDUCE_INTEGERS(REDUCE_SHORT, i8, signed char)
REDUCE_INTEGERS(REDUCE_SHORT, i16, short)
REDUCE_INTEGERS(REDUCE_BY_WARPS, i32, int)
REDUCE_INTEGERS(REDUCE_BY_WARPS, i64, long long)
REDUCE_NUMBERS(REDUCE_BY_WARPS, f32, float)
REDUCE_NUMBERS(REDUCE_BY_WARPS, f64, double)
REDUCE_COMPLEX(c32, f32, float)
REDUCE_COMPLEX(c64, f64, double)

#endif
