// What a fragment is, and which element of its tile each lane holds. The headers and the CPU
// device's runtime both go by this.
#ifndef OMPWARP_ABI_MATRIX_H
#define OMPWARP_ABI_MATRIX_H

#include "../detail/base.h"

// The fragment's part in C += A B.
enum { OMPW_MMA_a, OMPW_MMA_b, OMPW_MMA_c };

// The types of elements, by their tags, in the order of their sizes.
typedef enum ompw_mma_type {
  OMPW_MMA_i8,
  OMPW_MMA_u8,
  OMPW_MMA_e4m3,
  OMPW_MMA_e5m2,
  OMPW_MMA_f16,
  OMPW_MMA_bf16,
  OMPW_MMA_tf32,
  OMPW_MMA_f32,
  OMPW_MMA_i32,
  OMPW_MMA_f64,
} ompw_mma_type;
#define OMPW_MMA_SIZE(type) \
  ((type) < OMPW_MMA_f16 ? 1U : (type) < OMPW_MMA_tf32 ? 2U : (type) < OMPW_MMA_f64 ? 4U : 8U)

// A kind is one number, so that it is a constant in C and folds as soon as a call is inlined.
#define OMPW_MMA_KIND(use, type, m, n, k) \
  ((use) | (unsigned)(type) << 2 | (m) / 8 << 7 | (n) / 8 << 10 | (k) / 4 << 13)
// Added to a kind whose warp is CUDA's, of 32 lanes.
#define OMPW_MMA_WARP32 64U
#define OMPW_MMA_USE(kind) ((kind) & 3)
#define OMPW_MMA_TYPE(kind) ((ompw_mma_type)((kind) >> 2 & 15))
#define OMPW_MMA_SHAPE(kind) ((kind) >> 6)
#define OMPW_MMA_M(kind) (((kind) >> 7 & 7) * 8)
#define OMPW_MMA_N(kind) (((kind) >> 10 & 7) * 8)
#define OMPW_MMA_K(kind) (((kind) >> 13) * 4)
// Another fragment of the same product.
#define OMPW_MMA_SIBLING(kind, use, type) \
  (OMPW_MMA_SHAPE(kind) << 6 | (unsigned)(type) << 2 | (use))

// Matrix units want the longer side first. So a product is S[i][j] += X[i][k] Y[j][k], where X is A
// and Y is B, or the other way round if B has more lines. A line is what has one i or one j.
#define OMPW_MMA_IS_TURNED(kind) (OMPW_MMA_M(kind) < OMPW_MMA_N(kind))
#define OMPW_MMA_IS_X(kind) (OMPW_MMA_USE(kind) == OMPW_MMA_IS_TURNED(kind))
#define OMPW_MMA_I(kind) (OMPW_MMA_IS_TURNED(kind) ? OMPW_MMA_N(kind) : OMPW_MMA_M(kind))
#define OMPW_MMA_J(kind) (OMPW_MMA_IS_TURNED(kind) ? OMPW_MMA_M(kind) : OMPW_MMA_N(kind))
#define OMPW_MMA_LINES(kind) \
  (OMPW_MMA_USE(kind) == OMPW_MMA_a ? OMPW_MMA_M(kind) : OMPW_MMA_N(kind))

// A form is how a tile is spread over the lanes.
//
// In blocks, as PTX has it for `mma`: the tile is cut into blocks of 8 lines, and lane 4g + t holds
// the t-th quarter of line g in each.
//
// Any other form is by lines, as AMD has it: the low four bits of a lane choose its line of an
// operand, or its j. For an operand the form is the number of lanes that share a line. For a sum it
// is the number of neighbouring i that a lane holds.
enum { OMPW_MMA_IN_BLOCKS };

// The elements that each lane holds.
#define OMPW_MMA_COUNT(kind, form, lanes)                                           \
  (OMPW_MMA_USE(kind) == OMPW_MMA_c ? OMPW_MMA_M(kind) * OMPW_MMA_N(kind) / (lanes) \
   : (form) == OMPW_MMA_IN_BLOCKS                                                   \
       ? OMPW_MMA_LINES(kind) * OMPW_MMA_K(kind) / 32                               \
       : (OMPW_MMA_LINES(kind) + 15) / 16 * OMPW_MMA_K(kind) / ((form) + !(form)))

// For an operand, a line and a k. For a sum, i and j.
typedef struct ompw_mma_place {
  unsigned major, minor;
} ompw_mma_place;

// How many elements of an operand in blocks share a register.
OMPW_INLINE unsigned ompw_mma_packing(unsigned kind) {
  unsigned size = OMPW_MMA_SIZE(OMPW_MMA_TYPE(kind));
  return size < 4 ? 4 / size : 1;
}

OMPW_INLINE ompw_mma_place ompw_mma_place_in_blocks(unsigned kind, unsigned lane,
                                                    unsigned element) {
  unsigned group = lane / 4, quarter = lane % 4;
  if (OMPW_MMA_USE(kind) == OMPW_MMA_c) {
    unsigned tile = element / 4, is_narrow = OMPW_MMA_J(kind) == 8;
    return (ompw_mma_place){group + element / 2 % 2 * 8 + (is_narrow ? 16 * tile : 0),
                            2 * quarter + element % 2 + (is_narrow ? 0 : 8 * tile)};
  }
  unsigned packing = ompw_mma_packing(kind), across = OMPW_MMA_K(kind) / (4 * packing);
  unsigned block = element / packing, down = OMPW_MMA_IS_X(kind) && OMPW_MMA_I(kind) > 8 ? 2 : 1;
  return (ompw_mma_place){group + 8 * (block % down + block / (down * across) * down),
                          (block / down % across * 4 + quarter) * packing + element % packing};
}

OMPW_INLINE ompw_mma_place ompw_mma_place_by_lines(unsigned kind, unsigned form, unsigned lanes,
                                                   unsigned lane, unsigned element) {
  unsigned low = lane % 16, part = lane / 16, longer = OMPW_MMA_I(kind), shorter = OMPW_MMA_J(kind);
  if (OMPW_MMA_USE(kind) == OMPW_MMA_c) {
    // Where j has only 8 values, the other 8 lanes take the second half of i.
    unsigned i = (element / form * (lanes / 16) + part) * form + element % form;
    return (ompw_mma_place){i + low / shorter * (longer / 2), low % shorter};
  }
  unsigned run = OMPW_MMA_K(kind) / form;
  unsigned line = !OMPW_MMA_IS_X(kind) ? low % shorter
                  : longer == 8        ? low / 8 * 4 + low % 4
                                       : low + element / run * 16;
  return (ompw_mma_place){line, part % form * run + element % run};
}

OMPW_INLINE ompw_mma_place ompw_mma_place_of(unsigned kind, unsigned form, unsigned lanes,
                                             unsigned lane, unsigned element) {
  return form == OMPW_MMA_IN_BLOCKS ? ompw_mma_place_in_blocks(kind, lane, element)
                                    : ompw_mma_place_by_lines(kind, form, lanes, lane, element);
}

// The CPU device has NVIDIA's form where a warp has 32 lanes, and CDNA's where it has 64.
OMPW_INLINE unsigned ompw_mma_emulated_form(unsigned kind, unsigned lanes) {
  if (lanes == 32)
    return OMPW_MMA_IN_BLOCKS;
  return OMPW_MMA_USE(kind) == OMPW_MMA_c && OMPW_MMA_TYPE(kind) == OMPW_MMA_f64 ? 1 : 4;
}

#endif
