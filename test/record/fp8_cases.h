// Digests of the conversions to and from the 8-bit types, in CUDA's spelling.
#ifndef FP8_CASES_H
#define FP8_CASES_H

#include <cuda_fp8.h>
#include <string.h>

enum { FP8_CASES = 1 << 14, FP8_SOURCES = 5, FP8_DIGESTS = 4 * FP8_SOURCES };

// The inputs have every pattern in their top 13 bits, and 0 or 1 in the rest. So they hold each
// midpoint of two codes, the number after it, the infinities and NaNs.
__host__ __device__ inline unsigned convert_fp8(unsigned digest, unsigned index) {
  __nv_fp8_interpretation_t format = digest & 1 ? __NV_E5M2 : __NV_E4M3;
  __nv_saturation_t saturation = digest & 2 ? __NV_SATFINITE : __NV_NOSAT;
  unsigned bits = index / 2 << 19 | index % 2;
  float value;
  memcpy(&value, &bits, sizeof value);
  // The same exponents, by bits since arithmetic would change a NaN. Some lie just below a
  // midpoint.
  unsigned long long exponent = bits >> 23 & 0xff,
                     wide = (unsigned long long)(bits >> 31) << 63 |
                            (exponent == 0xff ? 0x7ff : exponent + 1023 - 127) << 52 |
                            (bits >> 19 & 15ULL) << 48;
  wide += index % 3 - 1ULL;
  double wide_value;
  memcpy(&wide_value, &wide, sizeof wide);
  __half_raw half;
  __nv_bfloat16_raw brain;
  half.x = brain.x = (unsigned short)(index / 2 << 3 | index % 2);
  switch (digest / 4) {
  case 0:
    return __nv_cvt_float_to_fp8(value, saturation, format);
  case 1:
    return __nv_cvt_double_to_fp8(wide_value, saturation, format);
  case 2:
    return __nv_cvt_halfraw_to_fp8(half, saturation, format);
  case 3:
    return __nv_cvt_bfloat16raw_to_fp8(brain, saturation, format);
  default:
    return __nv_cvt_fp8_to_halfraw((__nv_fp8_storage_t)index, format).x;
  }
}

__host__ __device__ inline unsigned fp8_term(unsigned digest, unsigned index) {
  unsigned mixed = (convert_fp8(digest, index) << 14 | index) * 0x9e3779b1U;
  return (mixed ^ mixed >> 15) * 0x85ebca6bU;
}

static __device__ unsigned fp8_sums[FP8_DIGESTS];

static __global__ void add_fp8_terms() {
  unsigned sum = 0;
  for (unsigned index = threadIdx.x; index < FP8_CASES; index += blockDim.x)
    sum += fp8_term(blockIdx.x, index);
  atomicAdd(&fp8_sums[blockIdx.x], sum);
}

inline cudaError_t digest_fp8(unsigned (&digests)[FP8_DIGESTS]) {
  add_fp8_terms<<<FP8_DIGESTS, 64>>>();
  return cudaMemcpyFromSymbol(digests, fp8_sums, sizeof digests);
}

#endif
