// The forward pass of attention in one kernel, with CUDA's warp matrices: softmax(Q K' / 8) V, for
// heads of 64 features. The scores of 64 keys at a time stay in shared memory.
#ifndef ATTENTION_H
#define ATTENTION_H

#include <ompwarp/cuda.h>
#include <ompwarp/mma.h>

constexpr int FEATURES = 64, KEYS = 64, ATTENTION_WARPS = 4;

// Each warp has 16 queries, and two of its lanes share each one's scores.
static __global__ void __launch_bounds__(32 * ATTENTION_WARPS)
    attention_kernel(const half *q, const half *k, const half *v, float *out, int length) {
  using namespace nvcuda::wmma;
  using Left = fragment<matrix_a, 16, 16, 16, half, row_major>;
  using Sums = fragment<accumulator, 16, 16, 16, float>;
  constexpr int PITCH = KEYS + 8, SCORE_PITCH = KEYS + 4;
  __shared__ __align__(32) half keys[KEYS][PITCH], values[KEYS][PITCH],
      weights[ATTENTION_WARPS][16][PITCH];
  __shared__ __align__(32) float scores[ATTENTION_WARPS][16][SCORE_PITCH];
  const int warp = threadIdx.x / 32, row = threadIdx.x % 16, side = threadIdx.x / 16 % 2;
  const size_t head = (size_t)blockIdx.y * length * FEATURES;
  const size_t first = head + ((size_t)blockIdx.x * ATTENTION_WARPS + warp) * 16 * FEATURES;

  Left queries[4], part;
  Sums results[4], tile;
#pragma unroll
  for (size_t i = 0; i < 4; i++) {
    load_matrix_sync(queries[i], q + first + 16 * i, FEATURES);
    fill_fragment(results[i], 0);
  }
  // No lane knows the rows of its elements, but two fragments of one type have the same.
  auto scale_rows = [&](float factor) {
    __syncwarp();
    for (int i = 0; i < 8; i++)
      scores[warp][row][8 * side + i] = factor;
    __syncwarp();
    load_matrix_sync(tile, scores[warp][0], SCORE_PITCH, mem_row_major);
#pragma unroll
    for (Sums &result : results)
#pragma unroll
      for (int i = 0; i < Sums::num_elements; i++)
        result.x[i] *= tile.x[i];
  };

  float largest = -INFINITY, total = 0;
  for (size_t start = head; start < head + (size_t)length * FEATURES;
       start += size_t{KEYS} * FEATURES) {
    __syncthreads();
    for (int step = 0; step < 4; step++) {
      int at = (step * 32 * ATTENTION_WARPS + threadIdx.x) * 8;
      __pipeline_memcpy_async(&keys[at / FEATURES][at % FEATURES], k + start + at, 16);
      __pipeline_memcpy_async(&values[at / FEATURES][at % FEATURES], v + start + at, 16);
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
#pragma unroll
    for (int key = 0; key < KEYS; key += 16) {
      fragment<matrix_b, 16, 16, 16, half, col_major> right;
      fill_fragment(tile, 0);
#pragma unroll
      for (size_t i = 0; i < 4; i++) {
        load_matrix_sync(right, &keys[key][16 * i], PITCH);
        mma_sync(tile, queries[i], right, tile);
      }
      store_matrix_sync(&scores[warp][0][key], tile, SCORE_PITCH, mem_row_major);
    }
    __syncwarp();

    const float *own = &scores[warp][row][side * KEYS / 2];
    half2 *pairs = (half2 *)&weights[warp][row][side * KEYS / 2];
    float earlier = largest, sum = 0;
#pragma unroll
    for (int i = 0; i < KEYS / 2; i++)
      largest = fmaxf(largest, own[i] / 8);
    largest = fmaxf(largest, __shfl_xor_sync(~0U, largest, 16));
#pragma unroll
    for (int i = 0; i < KEYS / 2; i += 2) {
      float low = __expf(own[i] / 8 - largest), high = __expf(own[i + 1] / 8 - largest);
      pairs[i / 2] = __floats2half2_rn(low, high);
      sum += low + high;
    }
    float factor = __expf(earlier - largest);
    total = total * factor + sum;
    scale_rows(factor);

#pragma unroll
    for (int key = 0; key < KEYS; key += 16) {
      fragment<matrix_b, 16, 16, 16, half, row_major> right;
      load_matrix_sync(part, &weights[warp][0][key], PITCH);
#pragma unroll
      for (size_t i = 0; i < 4; i++) {
        load_matrix_sync(right, &values[key][16 * i], PITCH);
        mma_sync(results[i], part, right, results[i]);
      }
    }
  }
  scale_rows(1 / (total + __shfl_xor_sync(~0U, total, 16)));
#pragma unroll
  for (size_t i = 0; i < 4; i++)
    store_matrix_sync(out + first + 16 * i, results[i], FEATURES, mem_row_major);
}

// Each array has `heads` times `length` rows of FEATURES. The length is a multiple of 64.
static void launch_attention(const half *q, const half *k, const half *v, float *out, int heads,
                             int length) {
  OMPW_LAUNCH(attention_kernel, dim3(length / (16 * ATTENTION_WARPS), heads), 32 * ATTENTION_WARPS,
              0, q, k, v, out, length);
}

// One row of the result, for the host. `input(matrix, row, feature)` gives Q, K and V of one head.
template <typename Input> void attend(double *result, int query, int length, Input input) {
  double total = 0;
  for (int i = 0; i < FEATURES; i++)
    result[i] = 0;
  for (int key = 0; key < length; key++) {
    double score = 0;
    for (int i = 0; i < FEATURES; i++)
      score += input(0, query, i) * input(1, key, i);
    double weight = exp(score / 8);
    total += weight;
    for (int i = 0; i < FEATURES; i++)
      result[i] += weight * input(2, key, i);
  }
  for (int i = 0; i < FEATURES; i++)
    result[i] /= total;
}

#endif
