// The instructions that inline PTX may use on other devices (compiler/clang/inline_ptx.cpp). The
// function for `mul.hi.u32` is ompw_ptx_mul_hi<ompw_ptx::u32>.
#ifndef OMPWARP_CUDART_PTX_H
#define OMPWARP_CUDART_PTX_H

#include <ompwarp.h>

#include <type_traits>

namespace ompw_ptx {
using b16 = unsigned short;
using u16 = b16;
using s16 = short;
using b32 = unsigned;
using u32 = b32;
using s32 = int;
using b64 = unsigned long long;
using u64 = b64;
using s64 = long long;
using f32 = float;
using f64 = double;

// A register keeps its bits, whatever type the variable has.
template <typename To, typename From> OMPW_INLINE To as(From value) {
  if constexpr (sizeof(To) == sizeof(From))
    return __builtin_bit_cast(To, value);
  else
    return (To)value;
}

template <typename T> OMPW_INLINE unsigned width() { return 8 * sizeof(T); }

template <typename T> OMPW_INLINE T high_product(T a, T b) {
  using wide = std::conditional_t<std::is_signed_v<T>, __int128, unsigned __int128>;
  return (T)((wide)a * b >> width<T>());
}

// Integers wrap.
template <typename T> OMPW_INLINE auto wrapping(T value) {
  if constexpr (std::is_integral_v<T>)
    return (u64)value;
  else
    return value;
}

// Bits from `first` up, as far as the word has them.
template <typename T> OMPW_INLINE u64 field_mask(unsigned first, unsigned length) {
  return first >= width<T>() ? 0 : (length >= 64 ? ~0ull : (1ull << length) - 1) << first;
}

template <typename T> OMPW_INLINE T extract(T word, unsigned first, unsigned length) {
  unsigned top = width<T>() - 1, end = first + length;
  if (length == 0)
    return 0;
  if (first > top)
    return word < 0 ? -1 : 0;
  unsigned above = end > top ? 0 : top + 1 - end;
  return (T)((u64)word << above) >> (above + first);
}

template <typename T> OMPW_INLINE T look_up(T a, T b, T c, unsigned table) {
  T result = 0;
  for (unsigned row = 0; row < 8; row++)
    if (table >> row & 1)
      result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
}

// The top bit of a selector's nibble spreads the byte's sign.
OMPW_INLINE b32 permute(b32 a, b32 b, b32 selector) {
  b32 bytes = ompw_byte_perm(a, b, selector & 0x7777);
  for (unsigned i = 0; i < 4; i++)
    if (selector >> 4 * i & 8)
      bytes = (bytes & ~(0xffu << 8 * i)) | (bytes >> (8 * i + 7) & 1) * 0xffu << 8 * i;
  return bytes;
}

template <typename T> OMPW_INLINE T flushed(T value) {
  return __builtin_isnormal(value) || !__builtin_isfinite(value) ? value : value * 0;
}
} // namespace ompw_ptx

// `result` is an expression in a, b, c and e: the operands after the destination, of the type T.
#define OMPW_DEFINE_PTX(name, result)                                                            \
  template <typename T, typename D, typename A, typename B = T, typename C = T, typename E = T>  \
  OMPW_INLINE void ompw_ptx_##name(D &destination, A first, B second = 0, C third = 0,           \
                                   E fourth = 0) {                                               \
    using namespace ompw_ptx;                                                                    \
    [[maybe_unused]] T a = as<T>(first), b = as<T>(second), c = as<T>(third), e = as<T>(fourth); \
    destination = as<D>((T)(result));                                                            \
  }
OMPW_DEFINE_PTX(mov, a)
OMPW_DEFINE_PTX(add, wrapping(a) + wrapping(b))
OMPW_DEFINE_PTX(sub, wrapping(a) - wrapping(b))
OMPW_DEFINE_PTX(mul_lo, wrapping(a) * wrapping(b))
OMPW_DEFINE_PTX(mul_hi, high_product(a, b))
OMPW_DEFINE_PTX(mad_lo, wrapping(a) * wrapping(b) + wrapping(c))
OMPW_DEFINE_PTX(mad_hi, wrapping(high_product(a, b)) + wrapping(c))
OMPW_DEFINE_PTX(fma_rn, __builtin_elementwise_fma(a, b, c))
OMPW_DEFINE_PTX(and, (a & b))
OMPW_DEFINE_PTX(or, a | b)
OMPW_DEFINE_PTX(xor, a ^ b)
OMPW_DEFINE_PTX(not, ~a)
OMPW_DEFINE_PTX(lop3, look_up(a, b, c, e))
OMPW_DEFINE_PTX(prmt, permute(a, b, c))
OMPW_DEFINE_PTX(bfe, extract(a, b & 0xff, c & 0xff))
OMPW_DEFINE_PTX(bfi, b ^ ((b ^ wrapping(a) << (c & 63)) & field_mask<T>(c & 0xff, e & 0xff)))
OMPW_DEFINE_PTX(brev, ompw_brevll(a) >> (64 - width<T>()))
OMPW_DEFINE_PTX(popc, ompw_popcll(a))
OMPW_DEFINE_PTX(clz, ompw_clzll(a) - (64 - width<T>()))
OMPW_DEFINE_PTX(bfind, 63 - ompw_clzll(a < 0 ? ~a : a))
OMPW_DEFINE_PTX(shl, (u32)second >= width<T>() ? 0 : wrapping(a) << (u32)second)
OMPW_DEFINE_PTX(shr, (u32)second >= width<T>() ? -(a < 0) : a >> (u32)second)
OMPW_DEFINE_PTX(shf_l_wrap, ompw_funnelshift_l(a, b, c))
OMPW_DEFINE_PTX(shf_r_wrap, ompw_funnelshift_r(a, b, c))
OMPW_DEFINE_PTX(shf_l_clamp, ompw_funnelshift_lc(a, b, c))
OMPW_DEFINE_PTX(shf_r_clamp, ompw_funnelshift_rc(a, b, c))

#define OMPW_DEFINE_PTX_APPROXIMATION(name, result) \
  OMPW_DEFINE_PTX(name##_approx, result)            \
  OMPW_DEFINE_PTX(name##_approx_ftz, (a = flushed(a), flushed<T>(result)))
OMPW_DEFINE_PTX_APPROXIMATION(ex2, ompw_arch_exp2(a))
OMPW_DEFINE_PTX_APPROXIMATION(lg2, ompw_log2f(a))
OMPW_DEFINE_PTX_APPROXIMATION(sin, ompw_sinf(a))
OMPW_DEFINE_PTX_APPROXIMATION(cos, ompw_cosf(a))
OMPW_DEFINE_PTX_APPROXIMATION(rcp, 1 / a)
OMPW_DEFINE_PTX_APPROXIMATION(sqrt, __builtin_elementwise_sqrt(a))
OMPW_DEFINE_PTX_APPROXIMATION(rsqrt, 1 / __builtin_elementwise_sqrt(a))
OMPW_DEFINE_PTX(tanh_approx, ompw_tanhf(a))

#define OMPW_DEFINE_PTX_LOAD(name, load)                        \
  template <typename T, typename D, typename A>                 \
  OMPW_INLINE void ompw_ptx_##name(D &destination, A address) { \
    destination = ompw_ptx::as<D>(load((T *)address));          \
  }
OMPW_DEFINE_PTX_LOAD(ld_global, *)
OMPW_DEFINE_PTX_LOAD(ld_volatile_global, *(volatile T *))
OMPW_DEFINE_PTX_LOAD(ld_global_nc, ompw_ldg)
OMPW_DEFINE_PTX_LOAD(ld_global_ca, ompw_ldca)
OMPW_DEFINE_PTX_LOAD(ld_global_cg, ompw_ldcg)
OMPW_DEFINE_PTX_LOAD(ld_global_cs, ompw_ldcs)
OMPW_DEFINE_PTX_LOAD(ld_global_cv, ompw_ldcv)

#define OMPW_DEFINE_PTX_STORE(name, store)                    \
  template <typename T, typename A, typename V>               \
  OMPW_INLINE void ompw_ptx_##name(A place, V source) {       \
    T *address = (T *)place, value = ompw_ptx::as<T>(source); \
    store;                                                    \
  }
OMPW_DEFINE_PTX_STORE(st_global, *address = value)
OMPW_DEFINE_PTX_STORE(st_volatile_global, *(volatile T *)address = value)
OMPW_DEFINE_PTX_STORE(st_global_wb, ompw_stwb(address, value))
OMPW_DEFINE_PTX_STORE(st_global_cg, ompw_stcg(address, value))
OMPW_DEFINE_PTX_STORE(st_global_cs, ompw_stcs(address, value))
OMPW_DEFINE_PTX_STORE(st_global_wt, ompw_stwt(address, value))

OMPW_INLINE void ompw_ptx_trap() { ompw_trap(); }
OMPW_INLINE void ompw_ptx_membar_cta() { ompw_threadfence_block(); }
OMPW_INLINE void ompw_ptx_membar_gl() { ompw_threadfence(); }
OMPW_INLINE void ompw_ptx_membar_sys() { ompw_threadfence_system(); }

#define OMPW_DEFINE_PTX_REGISTER(name, value) \
  OMPW_INLINE auto ompw_ptx_register_##name() { return value; }
OMPW_DEFINE_PTX_REGISTER(laneid, ompw_warp32_lane_id())
OMPW_DEFINE_PTX_REGISTER(warpid, ompw_thread_rank() / 32)
OMPW_DEFINE_PTX_REGISTER(lanemask_eq, ompw_warp32_lanemask_eq())
OMPW_DEFINE_PTX_REGISTER(lanemask_lt, ompw_warp32_lanemask_lt())
OMPW_DEFINE_PTX_REGISTER(lanemask_le, ompw_warp32_lanemask_le())
OMPW_DEFINE_PTX_REGISTER(lanemask_gt, ompw_warp32_lanemask_gt())
OMPW_DEFINE_PTX_REGISTER(lanemask_ge, ompw_warp32_lanemask_ge())
OMPW_DEFINE_PTX_REGISTER(clock, (unsigned)ompw_clock64())
OMPW_DEFINE_PTX_REGISTER(clock64, ompw_clock64())

#endif
