// A warp's matrix product. The last lane to arrive gathers the operands and updates all the sums.
#include "warp.h"

#include <ompwarp/arch/generic/element.h>
#include <ompwarp/arch/generic/soft_arithmetic.h>

enum { MOST_LINES = 32, MOST_DEPTH = 16 };

typedef struct operands {
  ompw_mask mask;
  unsigned kind;
  void *sum;
  const void *x, *y;
  bool is_done;
} operands;

static void gather(double to[][MOST_DEPTH], unsigned kind, unsigned lanes, unsigned lane,
                   const void *elements) {
  ompw_mma_type type = OMPW_MMA_TYPE(kind);
  unsigned form = ompw_mma_emulated_form(kind, lanes), packing = ompw_mma_packing(kind);
  for (unsigned i = 0; i < OMPW_MMA_COUNT(kind, form, lanes); i++) {
    ompw_mma_place at = ompw_mma_place_of(kind, form, lanes, lane, i);
    to[at.major][at.minor] =
        type == OMPW_MMA_f64
            ? ((const double *)elements)[i]
            : ompw_mma_value(type, ((const unsigned *)elements)[i / packing], i % packing);
  }
}

// Programs link the runtime without libm.
static double fused(double x, double y, double sum) {
  ompw_bits result =
      ompw_soft_fma(OMPW_F64, __builtin_bit_cast(ompw_bits, x), __builtin_bit_cast(ompw_bits, y),
                    __builtin_bit_cast(ompw_bits, sum), OMPW_ROUND_NEAREST);
  return __builtin_bit_cast(double, result);
}

// It rounds after each product, in the order of k.
static void add_products(unsigned kind, void *sums, unsigned index, const double *x,
                         const double *y) {
  ompw_mma_type type = OMPW_MMA_TYPE(kind);
  if (type == OMPW_MMA_f64) {
    double *sum = (double *)sums + index;
    for (unsigned k = 0; k < OMPW_MMA_K(kind); k++)
      *sum = fused(x[k], y[k], *sum);
    return;
  }
  unsigned *sum = (unsigned *)sums + index;
  float total = ompw_mma_open_sum(type, *sum);
  for (unsigned k = 0; k < OMPW_MMA_K(kind); k++)
    total = (float)(total + x[k] * y[k]);
  *sum = ompw_mma_close_sum(type, *sum, total);
}

void ompw_cpu_multiply(ompw_warp *warp, ompw_mask group) {
  const ompw_thread *first = &warp->lanes[ompw_first_lane(group)];
  const operands *first_operands = (const operands *)first->value;
  unsigned kind = first_operands->kind, lanes = (unsigned)__builtin_popcountll(group);
  if (group != first_operands->mask)
    return;
  double x[MOST_LINES][MOST_DEPTH], y[MOST_LINES / 2][MOST_DEPTH];
  OMPW_FOR_LANES(lane, warp, group) {
    const operands *own = (const operands *)lane->value;
    if (own->kind != kind)
      return;
    gather(x, kind, lanes, (unsigned)(lane - first), own->x);
    gather(y, kind ^ (OMPW_MMA_a ^ OMPW_MMA_b), lanes, (unsigned)(lane - first), own->y);
  }
  bool is_wide = OMPW_MMA_TYPE(kind) == OMPW_MMA_f64;
  unsigned sums = OMPW_MMA_SIBLING(kind, OMPW_MMA_c, is_wide ? OMPW_MMA_f64 : OMPW_MMA_f32);
  unsigned form = ompw_mma_emulated_form(sums, lanes);
  OMPW_FOR_LANES(lane, warp, group) {
    operands *own = (operands *)lane->value;
    for (unsigned i = 0; i < OMPW_MMA_COUNT(sums, form, lanes); i++) {
      ompw_mma_place at = ompw_mma_place_of(sums, form, lanes, (unsigned)(lane - first), i);
      add_products(kind, own->sum, i, x[at.major], y[at.minor]);
    }
    own->is_done = true;
  }
}

bool ompw_cpu_mma(ompw_mask mask, unsigned kind, void *sum, const void *x, const void *y,
                  ompw_site site) {
  operands own = {mask, kind, sum, x, y, false};
  ompw_cpu_meet_for_product(mask, &own, site);
  return own.is_done;
}
