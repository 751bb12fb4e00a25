// CUDA's nvcuda::wmma. Its warp has 32 lanes, so each half of a 64-lane wave has its own tile.
#ifndef OMPWARP_SPELLINGS_WMMA_H
#define OMPWARP_SPELLINGS_WMMA_H

#include "../matrix/fragments.h"

extern "C++" {
namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32;
}

namespace detail {
// Other element types come with their own specialisations.
template <typename T> struct element {
  static constexpr ompw_mma_type tag = ompw_mma_type(OMPW_MMA_f64 + 1);
  using type = T;
};
template <typename T, ompw_mma_type Tag> struct known {
  static constexpr ompw_mma_type tag = Tag;
  using type = T;
};
template <> struct element<signed char> : known<signed char, OMPW_MMA_i8> {};
template <> struct element<unsigned char> : known<unsigned char, OMPW_MMA_u8> {};
template <> struct element<ompw_e4m3> : known<ompw_e4m3, OMPW_MMA_e4m3> {};
template <> struct element<ompw_e5m2> : known<ompw_e5m2, OMPW_MMA_e5m2> {};
template <> struct element<ompw_half> : known<ompw_half, OMPW_MMA_f16> {};
template <> struct element<ompw_bfloat16> : known<ompw_bfloat16, OMPW_MMA_bf16> {};
template <> struct element<precision::tf32> : known<float, OMPW_MMA_tf32> {};
template <> struct element<float> : known<float, OMPW_MMA_f32> {};
template <> struct element<int> : known<int, OMPW_MMA_i32> {};
template <> struct element<double> : known<double, OMPW_MMA_f64> {};

// 0 if there is no such fragment.
constexpr unsigned kind_of(int wanted, int rows, int columns, int depth, ompw_mma_type type) {
#define OMPW_FIND_KIND(m, n, k, tag, T, use)                                       \
  if (wanted == OMPW_MMA_##use && rows == (m) && columns == (n) && depth == (k) && \
      type == OMPW_MMA_##tag)                                                      \
    return OMPW_KIND_##use##m##n##k##tag | OMPW_MMA_WARP32;
  OMPW_MMA_FRAGMENTS(OMPW_FIND_KIND)
#undef OMPW_FIND_KIND
  return 0;
}
} // namespace detail

template <typename Use, int M, int N, int K, typename T, typename Layout = void>
struct alignas(8) fragment {
  static constexpr unsigned kind = detail::kind_of(__is_same(Use, matrix_a)   ? OMPW_MMA_a
                                                   : __is_same(Use, matrix_b) ? OMPW_MMA_b
                                                                              : OMPW_MMA_c,
                                                   M, N, K, detail::element<T>::tag);
  static_assert(kind != 0 && __is_same(Use, accumulator) == __is_same(Layout, void),
                "no such fragment. half, bfloat16 and 8-bit integers have 16x16x16, 32x8x16 and "
                "8x32x16; precision::tf32 has 16x16x8; fp8 has 16x16x32; double has 8x8x4 and "
                "16x16x8. An operand names a layout, and an accumulator does not");

  using element_type = T;
  using storage_element_type = typename detail::element<T>::type;
  enum { num_elements = kind ? OMPW_MMA_ROOM(kind) : 1, num_storage_elements = num_elements };
  storage_element_type x[num_elements];
  char ompw_kind[0][kind + !kind];
};

#define OMPW_FRAGMENT_TEMPLATE template <typename Use, int M, int N, int K, typename T, typename L>
#define OMPW_ELEMENT typename detail::element<T>::type

OMPW_FRAGMENT_TEMPLATE
OMPW_INLINE void fill_fragment(fragment<Use, M, N, K, T, L> &tile, const OMPW_ELEMENT &value) {
  ompw_mma_fill(&tile, value);
}

OMPW_FRAGMENT_TEMPLATE
OMPW_INLINE void load_matrix_sync(fragment<Use, M, N, K, T, L> &tile, const OMPW_ELEMENT *first,
                                  unsigned stride, OMPW_SITE) {
  static_assert(!__is_same(L, void),
                "an accumulator is loaded with mem_row_major or mem_col_major");
  ompw_mma_load_tile(tile.kind, tile.x, first, stride, ompw_layout(__is_same(L, col_major)), site);
}

template <int M, int N, int K, typename T>
OMPW_INLINE void load_matrix_sync(fragment<accumulator, M, N, K, T> &tile,
                                  const OMPW_ELEMENT *first, unsigned stride, layout_t layout,
                                  OMPW_SITE) {
  ompw_mma_load_tile(tile.kind, tile.x, first, stride, ompw_layout(layout), site);
}

template <int M, int N, int K, typename T>
OMPW_INLINE void store_matrix_sync(OMPW_ELEMENT *first,
                                   const fragment<accumulator, M, N, K, T> &tile, unsigned stride,
                                   layout_t layout, OMPW_SITE) {
  ompw_mma_store_tile(tile.kind, tile.x, first, stride, ompw_layout(layout), site);
}

// `satf` concerns only integers.
template <typename D, typename A, typename B, typename C>
OMPW_INLINE void mma_sync(D &d, const A &a, const B &b, const C &c, bool satf = false, OMPW_SITE) {
  OMPW_MMA_CHECK_PRODUCT(D::kind, A::kind, B::kind, C::kind);
  ompw_mma_multiply(A::kind, OMPW_MMA_TYPE(D::kind), d.x, a.x, b.x, OMPW_MMA_TYPE(C::kind), c.x,
                    satf && OMPW_MMA_TYPE(D::kind) == OMPW_MMA_i32, site);
}

OMPW_INLINE float __float_to_tf32(float x) { return ompw_float_to_tf32(x); }

#undef OMPW_FRAGMENT_TEMPLATE
#undef OMPW_ELEMENT

} // namespace nvcuda::wmma
}

#endif
