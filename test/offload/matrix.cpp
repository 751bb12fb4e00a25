// Every type and shape of fragment, in all layouts, against exact products of integers.
// RUN: %cxx %s -o %t && %run %t
// RUN: %if !nvidia %{ %run --stops --prints 'matrix.cpp:[0-9]+.*every lane of its warp' %t partial %}
#include <ompwarp.h>
#include <ompwarp/mma.h>

#include "test.h"

using namespace nvcuda::wmma;

// Three warps of CUDA's: on a 64-lane wave two share it, and one has it alone.
enum { WARPS = 3, STRIDE = 48, ROOM = 32 * STRIDE };

template <typename T> T from(int value) { return (T)(float)value; }
template <> ompw_e4m3 from(int value) { return ompw_float_to_e4m3((float)value); }
template <> ompw_e5m2 from(int value) { return ompw_float_to_e5m2((float)value); }

// Sums of these stay exact as halves. Bytes take their whole range.
template <typename T> int element(int matrix, int warp, int row, int column) {
  int random = (int)(test_random(((matrix * 4 + warp) * 32 + row) * 32 + column) % 256);
  return __is_same(T, unsigned char) ? random
         : __is_same(T, signed char) ? random - 128
                                     : random % 13 - 6;
}

static int place(ompw_layout layout, int row, int column) {
  return layout == OMPW_ROW_MAJOR ? row * STRIDE + column : column * STRIDE + row;
}

template <typename T, typename S> struct alignas(16) matrices {
  T a[ROOM], b[ROOM];
  S c[ROOM];
};

// The layouts of A, B and C are the bits of `layouts`, and D has the other one than C.
static ompw_layout layout_of(int layouts, int matrix) { return ompw_layout(layouts >> matrix & 1); }

template <typename A, typename B, typename C, typename T, typename S>
void multiply(matrices<T, S> *all, int layouts, bool from_shared) {
  OMPW_DYNAMIC_SHARED(T, staged);
  unsigned lanes = OMPW_KIND_OF((A *)0) & OMPW_MMA_WARP32 ? 32 : ompw_warp_size();
  unsigned warp = ompw_thread_rank() / lanes;
  matrices<T, S> &own = all[warp];
  A a;
  B b;
  C c, d;
  const T *left = own.a, *right = own.b;
  if (from_shared) {
    T *copy = staged + warp * 2 * ROOM;
    for (unsigned i = ompw_thread_rank() % lanes; i < 2 * ROOM * sizeof(T) / 16; i += lanes)
      ((ompw_uint4 *)copy)[i] = ((const ompw_uint4 *)&own)[i];
    left = copy, right = copy + ROOM;
  }
  ompw_syncthreads();
  ompw_mma_load(&a, left, STRIDE, layout_of(layouts, 0));
  ompw_mma_load(&b, right, STRIDE, layout_of(layouts, 1));
  ompw_mma_load(&c, own.c, STRIDE, layout_of(layouts, 2));
  ompw_mma_sync(&d, &a, &b, &c);
  for (unsigned i = 0; i < ompw_mma_count(&d); i++)
    d.x[i] += (S)(float)(ompw_mma_row(&d, i) + 2 * ompw_mma_column(&d, i));
  ompw_syncthreads();
  ompw_mma_store(own.c, &d, STRIDE, layout_of(~layouts, 2));
}

template <typename A, typename B, typename C, int M, int N, int K> void check(unsigned lanes) {
  using T = __remove_cvref(decltype(A().x[0]));
  using S = __remove_cvref(decltype(C().x[0]));
  static matrices<T, S> all[WARPS];
  for (int round = 0; round < 4; round++) {
    const int layouts = round % 2 ? 5 : 2, warps = sizeof(T) == 8 ? 2 : WARPS;
    for (int warp = 0; warp < WARPS; warp++)
      for (int i = 0; i < 32; i++)
        for (int j = 0; j < 32; j++) {
          all[warp].a[place(layout_of(layouts, 0), i, j)] = from<T>(element<T>(0, warp, i, j));
          all[warp].b[place(layout_of(layouts, 1), i, j)] = from<T>(element<T>(1, warp, i, j));
          all[warp].c[place(layout_of(layouts, 2), i, j)] = from<S>(element<S>(2, warp, i, j));
        }
    const bool from_shared = round < 2;
    const int count = from_shared ? warps : WARPS;
    matrices<T, S> *pointer = all;
#pragma omp target data map(pointer[ : WARPS]) use_device_ptr(pointer)
    OMPW_LAUNCH((multiply<A, B, C, T, S>), 1, count * lanes,
                from_shared ? count * 2 * ROOM * sizeof(T) : 0, pointer, layouts, from_shared);
    for (int warp = 0; warp < count; warp++)
      for (int i = 0; i < M; i++)
        for (int j = 0; j < N; j++) {
          int sum = element<S>(2, warp, i, j) + i + 2 * j;
          for (int k = 0; k < K; k++)
            sum += element<T>(0, warp, i, k) * element<T>(1, warp, k, j);
          CHECK_EQ(all[warp].c[place(layout_of(~layouts, 2), i, j)], sum);
        }
  }
}

#define CHECK_PRODUCT(m, n, k, tag, T, sum_tag, S)                                            \
  check<ompw_mma_a_##m##x##n##x##k##_##tag, ompw_mma_b_##m##x##n##x##k##_##tag,               \
        ompw_mma_c_##m##x##n##x##k##_##sum_tag, m, n, k>(native);                             \
  check<fragment<matrix_a, m, n, k, T, row_major>, fragment<matrix_b, m, n, k, T, col_major>, \
        fragment<accumulator, m, n, k, S>, m, n, k>(32);                                      \
  if (test_report(#m "x" #n "x" #k " " #tag " " #sum_tag, test_state))                        \
  return 1
#define CHECK_SHAPES(...)                 \
  CHECK_PRODUCT(16, 16, 16, __VA_ARGS__); \
  CHECK_PRODUCT(32, 8, 16, __VA_ARGS__);  \
  CHECK_PRODUCT(8, 32, 16, __VA_ARGS__)

static void partial() {
  fragment<matrix_a, 16, 16, 16, ompw_half, row_major> a;
  fragment<matrix_b, 16, 16, 16, ompw_half, row_major> b;
  fragment<accumulator, 16, 16, 16, float> c;
  fill_fragment(a, 1), fill_fragment(b, 1), fill_fragment(c, 0);
  mma_sync(c, a, b, c);
  CHECK_EQ(c.x[0], 16);
}

int main(int argc, char **argv) {
  if (test_mode(argc, argv, "partial"))
    OMPW_LAUNCH(partial, 1, 16, 0);
  ompw_device_properties device;
  ompw_get_device_properties(omp_get_default_device(), &device);
  const unsigned native = device.warp_size;
  CHECK_SHAPES(f16, ompw_half, f32, float);
  CHECK_SHAPES(f16, ompw_half, f16, ompw_half);
  CHECK_SHAPES(bf16, ompw_bfloat16, f32, float);
  CHECK_SHAPES(i8, signed char, i32, int);
  CHECK_SHAPES(u8, unsigned char, i32, int);
  CHECK_PRODUCT(16, 16, 32, e4m3, ompw_e4m3, f32, float);
  CHECK_PRODUCT(16, 16, 32, e5m2, ompw_e5m2, f32, float);
  CHECK_PRODUCT(16, 16, 8, tf32, precision::tf32, f32, float);
  CHECK_PRODUCT(16, 16, 8, f64, double, f64, double);
  CHECK_PRODUCT(8, 8, 4, f64, double, f64, double);
  return test_finish();
}
