// CUDA's 8-bit floating-point types, which only convert.
#ifndef OMPWARP_CUDART_CUDA_FP8_H
#define OMPWARP_CUDART_CUDA_FP8_H

#include "../arch/fp8.h"
#include "cuda_fp16.h"

#include <type_traits>

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

// Only a double's NaN keeps its sign, and in E5M2 a bit of its payload.
template <typename T>
OMPW_INLINE unsigned ompw_to_fp8(T x, __nv_saturation_t saturation,
                                 __nv_fp8_interpretation_t format) {
  ompw_u64 bits = __builtin_bit_cast(ompw_u64, (double)x);
  if (sizeof x == sizeof bits && __builtin_isnan((double)x))
    return (bits >> 56 & 0x80) | (format == __NV_E5M2 ? 0x7e | (bits >> 50 & 1) : 0x7f);
  return ompw_generic_to_fp8((double)x, format, saturation);
}

// `Pair` has the members x and y.
template <typename Pair>
OMPW_INLINE __nv_fp8x2_storage_t ompw_to_fp8x2(Pair pair, __nv_saturation_t saturation,
                                               __nv_fp8_interpretation_t format) {
  if (saturation == __NV_SATFINITE && sizeof pair.x <= sizeof(float))
    return ompw_arch_to_fp8x2((float)pair.x, (float)pair.y, format);
  return ompw_to_fp8(pair.x, saturation, format) | ompw_to_fp8(pair.y, saturation, format) << 8;
}

#define OMPW_DEFINE_TO_FP8(name, One, pair_name, Two, Pair)                                    \
  OMPW_INLINE __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(One x, __nv_saturation_t saturation, \
                                                          __nv_fp8_interpretation_t format) {  \
    return (__nv_fp8_storage_t)ompw_to_fp8x2(Pair{x, One()}, saturation, format);              \
  }                                                                                            \
  OMPW_INLINE __nv_fp8x2_storage_t __nv_cvt_##pair_name##_to_fp8x2(                            \
      Two x, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) {                 \
    return ompw_to_fp8x2<Pair>(x, saturation, format);                                         \
  }
OMPW_DEFINE_TO_FP8(double, double, double2, double2, double2)
OMPW_DEFINE_TO_FP8(float, float, float2, float2, float2)
OMPW_DEFINE_TO_FP8(halfraw, __half_raw, halfraw2, __half2_raw, half2)
OMPW_DEFINE_TO_FP8(bfloat16raw, __nv_bfloat16_raw, bfloat16raw2, __nv_bfloat162_raw, nv_bfloat162)

OMPW_INLINE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t x,
                                                   __nv_fp8_interpretation_t format) {
  return __builtin_bit_cast(__half2_raw, ompw_arch_from_fp8x2(x, format));
}

OMPW_INLINE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x,
                                               __nv_fp8_interpretation_t format) {
  return __nv_cvt_fp8x2_to_halfraw2(x, format).x;
}

template <__nv_fp8_interpretation_t FORMAT> struct ompw_fp8 {
  __nv_fp8_storage_t __x;

  ompw_fp8() = default;
  explicit ompw_fp8(double x) : __x(__nv_cvt_double_to_fp8(x, __NV_SATFINITE, FORMAT)) {}
  // An integer that a float would round is too large for either format.
  template <typename T, typename = std::enable_if_t<!std::is_class_v<T>>>
  explicit ompw_fp8(T x) : __x(__nv_cvt_float_to_fp8((float)x, __NV_SATFINITE, FORMAT)) {}

  // Integers saturate, and NaN becomes 0.
  template <typename T, typename = std::enable_if_t<!std::is_class_v<T>>>
  explicit operator T() const {
    float value = (half)__nv_cvt_fp8_to_halfraw(__x, FORMAT);
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      constexpr T most = std::make_unsigned_t<T>(-1) >> std::is_signed_v<T>, least = (T)~most;
      return value >= (float)most    ? most
             : value <= (float)least ? least
             : value == value        ? (T)value
                                     : 0;
    } else {
      return (T)value;
    }
  }
};

template <__nv_fp8_interpretation_t FORMAT> struct ompw_fp8x2 {
  __nv_fp8x2_storage_t __x;

  ompw_fp8x2() = default;
  template <typename Pair, typename = decltype(Pair::y)>
  explicit ompw_fp8x2(Pair pair) : __x(ompw_to_fp8x2(pair, __NV_SATFINITE, FORMAT)) {}

  explicit operator half2() const { return __nv_cvt_fp8x2_to_halfraw2(__x, FORMAT); }
  explicit operator float2() const { return ompw_half22float2(operator half2()); }
};

template <__nv_fp8_interpretation_t FORMAT> struct ompw_fp8x4 {
  __nv_fp8x4_storage_t __x;

  ompw_fp8x4() = default;
  template <typename Pair>
  explicit ompw_fp8x4(Pair low, Pair high)
      : __x(ompw_fp8x2<FORMAT>(low).__x | (unsigned)ompw_fp8x2<FORMAT>(high).__x << 16) {}
  explicit ompw_fp8x4(float4 v) : ompw_fp8x4(float2{v.x, v.y}, float2{v.z, v.w}) {}
  explicit ompw_fp8x4(double4 v) : ompw_fp8x4(double2{v.x, v.y}, double2{v.z, v.w}) {}

  explicit operator float4() const {
    half2 low = __nv_cvt_fp8x2_to_halfraw2(__x & 0xffff, FORMAT);
    half2 high = __nv_cvt_fp8x2_to_halfraw2(__x >> 16, FORMAT);
    return {(float)low.x, (float)low.y, (float)high.x, (float)high.y};
  }
};

using __nv_fp8_e4m3 = ompw_fp8<__NV_E4M3>;
using __nv_fp8_e5m2 = ompw_fp8<__NV_E5M2>;
using __nv_fp8x2_e4m3 = ompw_fp8x2<__NV_E4M3>;
using __nv_fp8x2_e5m2 = ompw_fp8x2<__NV_E5M2>;
using __nv_fp8x4_e4m3 = ompw_fp8x4<__NV_E4M3>;
using __nv_fp8x4_e5m2 = ompw_fp8x4<__NV_E5M2>;

#endif
