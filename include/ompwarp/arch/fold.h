// The arithmetic of reductions and scans. Values of every type travel as 64 bits, next to a
// description that becomes a constant after inlining, so each algorithm is written once.
#ifndef OMPWARP_ARCH_FOLD_H
#define OMPWARP_ARCH_FOLD_H

#include "atomic.h"

typedef enum ompw_kind {
  OMPW_KIND_i32,
  OMPW_KIND_u32,
  OMPW_KIND_f32,
  OMPW_KIND_i64,
  OMPW_KIND_u64,
  OMPW_KIND_f64,
} ompw_kind;

// An operation on a type. For a minimum or a maximum, floats have become signed integers in the
// same order, and `keyed` is set. Only NVIDIA keeps them: its own instructions already ignore a NaN
// and put -0 below +0.
typedef struct ompw_fold {
  ompw_op op;
  ompw_kind kind;
  bool keyed;
  bool compares; // doubles by a plain comparison, which is wrong for a NaN or a -0
} ompw_fold;

OMPW_INLINE bool ompw_fold_is_wide(ompw_fold fold) { return fold.kind >= OMPW_KIND_i64; }
OMPW_INLINE bool ompw_fold_is_real(ompw_fold fold) {
  return fold.kind == OMPW_KIND_f32 || fold.kind == OMPW_KIND_f64;
}
OMPW_INLINE bool ompw_fold_is_signed(ompw_fold fold) {
  return fold.kind == OMPW_KIND_i32 || fold.kind == OMPW_KIND_i64;
}
// Whether the order of the operations shows in the result.
OMPW_INLINE bool ompw_fold_rounds(ompw_fold fold) {
  return ompw_fold_is_real(fold) && fold.op == OMPW_OP_ADD;
}
// Whether taking a value twice changes nothing.
OMPW_INLINE bool ompw_fold_is_idempotent(ompw_fold fold) {
  return fold.op != OMPW_OP_ADD && fold.op != OMPW_OP_XOR;
}

OMPW_INLINE ompw_u64 ompw_fold_ones(ompw_fold fold) {
  return ompw_fold_is_wide(fold) ? ~0ULL : ~0U;
}
OMPW_INLINE ompw_u64 ompw_fold_sign(ompw_fold fold) { return ompw_fold_ones(fold) / 2 + 1; }

// The value that changes no other: for floats, -0 in a sum and otherwise a NaN.
OMPW_INLINE ompw_u64 ompw_fold_identity(ompw_fold fold) {
  if (ompw_fold_is_real(fold))
    return ompw_fold_rounds(fold) ? ompw_fold_sign(fold) : ompw_fold_sign(fold) - 1;
  ompw_u64 lowest = ompw_fold_is_signed(fold) ? ompw_fold_sign(fold) : 0;
  switch (fold.op) {
  case OMPW_OP_MIN:
    return lowest ^ ompw_fold_ones(fold);
  case OMPW_OP_MAX:
    return lowest;
  case OMPW_OP_AND:
    return ompw_fold_ones(fold);
  default:
    return 0;
  }
}

#define OMPW_DEFINE_COMBINE(bits, least, most)                                                  \
  OMPW_INLINE ompw_u##bits ompw_combine##bits(ompw_fold fold, ompw_u##bits a, ompw_u##bits b) { \
    if (ompw_fold_is_real(fold)) {                                                              \
      ompw_f##bits x = __builtin_bit_cast(ompw_f##bits, a),                                     \
                   y = __builtin_bit_cast(ompw_f##bits, b);                                     \
      x = fold.op == OMPW_OP_ADD ? x + y : fold.op == OMPW_OP_MIN ? least(x, y) : most(x, y);   \
      return __builtin_bit_cast(ompw_u##bits, x);                                               \
    }                                                                                           \
    bool below = ompw_fold_is_signed(fold) ? (ompw_i##bits)a < (ompw_i##bits)b : a < b;         \
    return fold.op == OMPW_OP_ADD   ? a + b                                                     \
           : fold.op == OMPW_OP_MIN ? (below ? a : b)                                           \
           : fold.op == OMPW_OP_MAX ? (below ? b : a)                                           \
           : fold.op == OMPW_OP_AND ? a & b                                                     \
           : fold.op == OMPW_OP_OR  ? a | b                                                     \
                                    : a ^ b;                                                    \
  }
OMPW_DEFINE_COMBINE(32, __builtin_fminf, __builtin_fmaxf)
OMPW_DEFINE_COMBINE(64, __builtin_fmin, __builtin_fmax)

OMPW_INLINE ompw_u64 ompw_combine(ompw_fold fold, ompw_u64 a, ompw_u64 b) {
  if (fold.compares) {
    double x = __builtin_bit_cast(double, a), y = __builtin_bit_cast(double, b);
    return __builtin_bit_cast(ompw_u64, (fold.op == OMPW_OP_MIN ? x < y : x > y) ? x : y);
  }
  return ompw_fold_is_wide(fold) ? ompw_combine64(fold, a, b)
                                 : ompw_combine32(fold, (ompw_u32)a, (ompw_u32)b);
}

// Integer sums and exclusive ors can take the caller's own value out of an inclusive scan again.
OMPW_INLINE bool ompw_fold_can_undo(ompw_fold fold) {
  return !ompw_fold_is_idempotent(fold) && !ompw_fold_is_real(fold);
}
OMPW_INLINE ompw_u64 ompw_fold_undo(ompw_fold fold, ompw_u64 through, ompw_u64 own) {
  return fold.op == OMPW_OP_XOR ? through ^ own : (through - own) & ompw_fold_ones(fold);
}

// The minimum or maximum of floats, as one of their keys.
OMPW_INLINE ompw_fold ompw_keyed_fold(ompw_fold real) {
  ompw_fold keyed = {real.op, ompw_fold_is_wide(real) ? OMPW_KIND_i64 : OMPW_KIND_i32, true, false};
  return keyed;
}

OMPW_INLINE ompw_fold ompw_plan_fold(ompw_op op, ompw_kind kind, ompw_site site) {
  ompw_fold fold = {op, kind, false, false};
  if ((unsigned)op > (ompw_fold_is_real(fold) ? OMPW_OP_MAX : OMPW_OP_XOR))
    ompw_arch_stop("this operation does not suit the type: floats take OMPW_OP_ADD, OMPW_OP_MIN "
                   "and OMPW_OP_MAX, and integers also OMPW_OP_AND, OMPW_OP_OR and OMPW_OP_XOR.",
                   site);
  if (ompw_fold_is_real(fold) && op != OMPW_OP_ADD && ompw_arch_target() != OMPW_TARGET_NVIDIA)
    return ompw_keyed_fold(fold);
  return fold;
}

// Turns a key back into its float, and a float into its key: both flip a negative one's magnitude.
OMPW_INLINE ompw_u64 ompw_fold_decode(ompw_fold fold, ompw_u64 bits) {
  if (!fold.keyed)
    return bits;
  if (ompw_fold_is_wide(fold))
    return bits ^ ((ompw_u64)((ompw_i64)bits >> 63) >> 1);
  return (ompw_u32)bits ^ ((ompw_u32)((ompw_i32)bits >> 31) >> 1);
}

// A NaN becomes the identity, which decodes as a NaN: it is ignored unless all values are NaNs.
OMPW_INLINE ompw_u64 ompw_fold_encode(ompw_fold fold, ompw_u64 bits) {
  if (!fold.keyed)
    return bits;
  bool is_nan = ompw_fold_is_wide(fold)
                    ? __builtin_isnan(__builtin_bit_cast(double, bits))
                    : __builtin_isnan(__builtin_bit_cast(float, (ompw_u32)bits));
  return is_nan ? ompw_fold_identity(fold) : ompw_fold_decode(fold, bits);
}

// What an exclusive scan of floats gives its first thread, in place of the identity: +0 for a sum,
// and an infinity for a minimum or a maximum.
OMPW_INLINE ompw_u64 ompw_fold_start(ompw_fold fold, ompw_u64 bits, bool is_first) {
  if (ompw_fold_rounds(fold))
    return is_first ? 0 : bits;
  if (!fold.keyed && !ompw_fold_is_real(fold))
    return bits;
  ompw_u64 infinity = ompw_fold_is_wide(fold) ? 0x7ff0000000000000 : 0x7f800000;
  ompw_u64 start = fold.op == OMPW_OP_MIN ? infinity : infinity | ompw_fold_sign(fold);
  return is_first ? ompw_fold_decode(fold, start) : bits;
}

#endif
