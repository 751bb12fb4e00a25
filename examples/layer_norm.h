// Layer normalisation in C. A block holds one row in registers, four columns in each thread, so the
// row is read once; two block reductions give its mean and its variance.
#ifndef LAYER_NORM_H
#define LAYER_NORM_H

#include <math.h>
#include <ompwarp.h>

#define LAYER_NORM_EPSILON 1e-5f

static inline void layer_norm_kernel(const ompw_float4 *input, const ompw_float4 *gain,
                                     const ompw_float4 *bias, ompw_float4 *output, float share) {
  unsigned column = ompw_thread_idx().x;
  size_t at = (size_t)ompw_block_idx().x * ompw_block_dim().x + column;
  ompw_float4 x = ompw_ldcs(input + at), g = ompw_ldg(gain + column), b = ompw_ldg(bias + column);

  float mean = ompw_block_reduce((x.x + x.y) + (x.z + x.w), OMPW_OP_ADD) * share;
  x = ompw_make_float4(x.x - mean, x.y - mean, x.z - mean, x.w - mean);
  float squares = x.x * x.x + x.y * x.y + x.z * x.z + x.w * x.w;
  float variance = ompw_block_reduce(squares, OMPW_OP_ADD) * share;

  float scale = ompw_rsqrtf(variance + LAYER_NORM_EPSILON);
  ompw_stcs(output + at, ompw_make_float4(x.x * scale * g.x + b.x, x.y * scale * g.y + b.y,
                                          x.z * scale * g.z + b.z, x.w * scale * g.w + b.w));
}

// `columns` is a multiple of 4, and at most 4096.
static void launch_layer_norm(const float *input, const float *gain, const float *bias,
                              float *output, int rows, int columns) {
  OMPW_LAUNCH(layer_norm_kernel, rows, columns / 4, 0, (const ompw_float4 *)input,
              (const ompw_float4 *)gain, (const ompw_float4 *)bias, (ompw_float4 *)output,
              1.0f / (float)columns);
}

#endif
