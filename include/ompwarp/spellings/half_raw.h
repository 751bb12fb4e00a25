// CUDA's structures for the bits of half and bfloat16. In C++ they convert to and from the values.
#ifndef OMPWARP_SPELLINGS_HALF_RAW_H
#define OMPWARP_SPELLINGS_HALF_RAW_H

#ifdef __cplusplus
// The conversions are always inlined for the reason given at OMPW_HALF_API.
template <typename T> struct ompw_raw_half {
  unsigned short x;
  ompw_raw_half() = default;
  // A template, so that `{0x3c00}` is not also a T.
  template <typename Bits> constexpr ompw_raw_half(Bits bits) : x(bits) {}
  __attribute__((always_inline)) ompw_raw_half(T value)
      : x(__builtin_bit_cast(unsigned short, value)) {}
  __attribute__((always_inline)) operator T() const { return __builtin_bit_cast(T, x); }
};

template <typename Pair> struct alignas(Pair) ompw_raw_pair {
  unsigned short x, y;
  ompw_raw_pair() = default;
  constexpr ompw_raw_pair(unsigned short low, unsigned short high) : x(low), y(high) {}
  ompw_raw_pair(Pair value) : ompw_raw_pair(__builtin_bit_cast(ompw_raw_pair, value)) {}
  operator Pair() const { return __builtin_bit_cast(Pair, *this); }
};

using __half_raw = ompw_raw_half<ompw_half>;
using __nv_bfloat16_raw = ompw_raw_half<ompw_bfloat16>;
using __half2_raw = ompw_raw_pair<ompw_half2>;
using __nv_bfloat162_raw = ompw_raw_pair<ompw_bfloat162>;
#else
typedef ompw_ushort1 __half_raw, __nv_bfloat16_raw;
typedef ompw_ushort2 __half2_raw, __nv_bfloat162_raw;
#endif

#endif
