// The 8-bit types against their definition: every code, and the floats around every midpoint.
// RUN: %cxx %s -o %t && %run %t
#include <cuda_fp8.h>

#include "test.h"

template <int DIGITS> __host__ __device__ float value_of(int code) {
  int bias = DIGITS == 3 ? 7 : 15, exponent = code >> DIGITS, digits = code % (1 << DIGITS);
  return exponent ? ldexpf((1 << DIGITS) + digits, exponent - bias - DIGITS)
                  : ldexpf(digits, 1 - bias - DIGITS);
}

template <typename One, typename Four, int DIGITS> __host__ __device__ void check(int code) {
  constexpr int LARGEST = DIGITS == 3 ? 0x7e : 0x7b;
  constexpr auto FORMAT = DIGITS == 3 ? __NV_E4M3 : __NV_E5M2;
  if (code > LARGEST)
    return;
  float value = value_of<DIGITS>(code), middle = (value + value_of<DIGITS>(code + 1)) / 2;
  int next = code < LARGEST ? code + 1 : code, even = code % 2 ? next : code;
  CHECK(One(value).__x == code && (float)One(-value) == -value && (half)One(value) == (half)value);
  CHECK_EQ(Four(float4{nextafterf(middle, 0), middle, nextafterf(middle, 1e9), -value}).__x,
           (unsigned)(code | even << 8 | next << 16 | (code + 0x80) << 24));
  CHECK(((float4)Four(float4{0, 0, value, 0})).z == value);
  CHECK_EQ((int)One(middle * (1 + 1e-12)).__x, next);
  CHECK_EQ((int)(unsigned char)One(value), value > 255 ? 255 : (int)value);
  CHECK_EQ((int)__nv_cvt_float_to_fp8(middle * 1.01f, __NV_NOSAT, FORMAT), code + 1);
  CHECK(One(INFINITY).__x == LARGEST && One(NAN).__x == 0x7f && isnan((float)One(NAN)));
}

__host__ __device__ void check_both(int code) {
  check<__nv_fp8_e4m3, __nv_fp8x4_e4m3, 3>(code);
  check<__nv_fp8_e5m2, __nv_fp8x4_e5m2, 2>(code);
}

__global__ void codes() { check_both(threadIdx.x); }

int main() {
  codes<<<1, 128>>>();
  CHECK_EQ(cudaDeviceSynchronize(), cudaSuccess);
  for (int code = 0; code < 128; code++)
    check_both(code);
  return test_finish();
}
