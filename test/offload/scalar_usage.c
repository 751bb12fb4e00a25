// The scalar functions as programs use them, in C and in C++, on the device and on the host: values
// that other implementations get wrong, overloads, operators, and atomic addition of 16-bit values.
// RUN: %cc -ffp-contract=fast %s -o %t
// RUN: %run %t
// RUN: %cxx -ffp-contract=fast -x c++ %s -o %t.cxx
// RUN: %run %t.cxx
#include <ompwarp.h>
#include <ompwarp/spellings/scalar.h>

#include <limits.h>
#include <math.h>
#ifdef __cplusplus
#include <algorithm>
#include <limits>
#include <type_traits>
#endif

#include "test.h"

// Each check runs twice: on constants, which the compiler folds, and on values that it cannot know.
#define CHECKS static inline __attribute__((always_inline)) void
#define WORD(x) ((x) ^ zero)
#define FLOAT(x) __uint_as_float(__float_as_uint(x) ^ zero)
#define DOUBLE(x) __longlong_as_double(__double_as_longlong(x) ^ zero)

// Seen on an H200 with nvcc 13.0.
CHECKS recorded_values(int zero) {
  const unsigned long long top = 1ULL << 63;
  CHECK_EQ(__float2int_rn(FLOAT(NAN)), 0);
  CHECK_EQ(__float2uint_rz(FLOAT(NAN)), 0);
  CHECK_EQ(__double2int_rn(DOUBLE(NAN)), INT_MIN);
  CHECK_EQ(__double2uint_rn(DOUBLE(NAN)), 0x80000000);
  CHECK_EQ(__float2ll_rn(FLOAT(NAN)), LLONG_MIN);
  CHECK_EQ(__float2ull_rn(FLOAT(NAN)), top);
  CHECK_EQ(__double2ll_rn(DOUBLE(NAN)), LLONG_MIN);
  CHECK_EQ(__float2int_rn(FLOAT(1e30F)), INT_MAX);
  CHECK_EQ(__float2uint_rd(FLOAT(-0.5F)), 0);
  CHECK_EQ(__float_as_uint(__int2float_ru(WORD(0x1000001))), 0x4b800001);
  CHECK_EQ(__float_as_uint(__int2float_rz(WORD(INT_MAX))), 0x4effffff);
  CHECK_EQ(__float_as_uint(__double2float_rz(DOUBLE(1e39))), 0x7f7fffff);
  CHECK_EQ(__float_as_uint(__double2float_ru(DOUBLE(0x1p-1074))), 1);
  CHECK_SAME(__fadd_rd(FLOAT(2.5F), -2.5F), -0.0F);
  CHECK_SAME(__saturatef(FLOAT(NAN)), 0);
  CHECK_EQ(__clz(WORD(0)), 32);
  CHECK_EQ(__sad(WORD(1), INT_MIN, 32), 0x80000021);
  CHECK_EQ(__byte_perm(0xffffff7f, 0x800000, WORD(0xffffffff)), 0);
}

// (1 + e)(1 - e) rounds to 1, so only a fused operation sees the difference.
CHECKS nothing_fuses(int zero) {
  float above = FLOAT(1 + 0x1p-13F), below = FLOAT(1 - 0x1p-13F);
  CHECK_SAME(__fmul_rn(above, below) - 1, 0);
  CHECK_SAME(__fadd_rn(above * below, -1), 0);
  CHECK_SAME(__fmaf_ieee_rn(above, below, -1), -0x1p-26F);
  CHECK_SAME(__dsub_rn(__dmul_rn(DOUBLE(1 + 0x1p-28), DOUBLE(1 - 0x1p-28)), 1), 0);
  half2 a = __float2half2_rn(FLOAT(1 + 0x1p-7F)), b = __float2half2_rn(FLOAT(1 - 0x1p-7F));
  half2 minus_one = __float2half2_rn(-1);
  CHECK_SAME(__low2float(__hadd2(__hmul2(a, b), minus_one)), 0);
  CHECK_SAME(__half2float(__hadd(__hmul(a.x, b.x), minus_one.x)), 0);
  CHECK_SAME(__high2float(__hfma2(a, b, minus_one)), -0x1p-14F);
  CHECK_EQ(__half_as_ushort(__float2half(FLOAT(-1.0F) * FLOAT(0.0F))), 0x8000);
}

// A directed operation leaves the ordinary ones around it rounding to nearest.
CHECKS modes_stay_local(int zero) {
  float tiny = FLOAT(0x1p-30F), up = __fadd_ru(FLOAT(1.0F), tiny);
  CHECK_SAME(up + tiny, 1 + 0x1p-23F);
  CHECK_SAME(__dadd_rd(up, DOUBLE(-0x1p-60)) - DOUBLE(0x1p-60), 1 + 0x1p-23 - 0x1p-52);
}

// Unless the wrapper prevents it, LLVM 19 garbles this call's result at -O0 on x86.
static __attribute__((noinline)) nv_bfloat16 returned(int bits) {
  return __ushort_as_bfloat16(bits);
}

CHECKS casts_keep_payloads(int zero) {
  CHECK_EQ(__bfloat16_as_ushort(returned(WORD(0x4049))), 0x4049);
  CHECK_EQ(__float_as_uint(__uint_as_float(WORD(0xff800123))), 0xff800123);
  CHECK_EQ(__double2loint(__hiloint2double(WORD(0x7ff00000), 7)), 7);
  CHECK_EQ(__half_as_ushort(__ushort_as_half(WORD(0xfc01))), 0xfc01);
  CHECK_EQ(__bfloat16_as_ushort(__ushort_as_bfloat16(WORD(0xff81))), 0xff81);
}

CHECKS overloads(int zero) {
  short small = WORD(-3);
  CHECK_EQ(min(small, 2), -3);
  CHECK_EQ(min(WORD(-1), 1U), 1);
  CHECK_EQ(max(sizeof small, (size_t)WORD(1) << 40), 1ULL << 40);
  CHECK_SAME(max(FLOAT(0.25F), 0.5F), 0.5F);
  CHECK_SAME(min(FLOAT(NAN), 0.1), 0.1);
  CHECK_EQ(__hadd(small, 8), 2);
  CHECK_EQ(__dp4a(ompw_make_char4(WORD(1), -2, 3, -4), ompw_make_char4(5, 6, 7, 8), 100), 82);
  CHECK_EQ(__dp2a_lo(ompw_make_short2(WORD(-300), 2), ompw_make_char4(1, 2, 3, 4), 0), -296);
  CHECK_EQ(__dp2a_hi(ompw_make_ushort2(WORD(300), 2), ompw_make_uchar4(1, 2, 200, 4), 0), 60008);
  float sine, cosine;
  __sincosf(FLOAT(0.5F), &sine, &cosine);
  CHECK(fabsf(sine - 0.4794255F) < 1e-6F && fabsf(cosine - 0.8775826F) < 1e-6F);
}

// The two values of each pair round in opposite ways.
CHECKS float_pairs(int zero) {
  const float unit = 0x1p-23F;
  ompw_float2 ones = {FLOAT(1.0F), -1}, tiny = {0x1p-30F, -0x1p-30F}, above = {1 + unit, 1 + unit};
  ompw_float2 sum = __fadd2_ru(ones, tiny);
  CHECK(sum.x == 1 + unit && sum.y == -1);
  ompw_float2 product = __fmul2_rd(ompw_make_float2(sum.x, -sum.x), above);
  CHECK(product.x == 1 + 2 * unit && product.y == -1 - 3 * unit);
  ompw_float2 fused = __ffma2_rz(tiny, ones, ones);
  CHECK(fused.x == 1 && fused.y == -1 + unit / 2);
  CHECK_SAME(fdivide(DOUBLE(1.0), 3), 0x1.5555555555555p-2);
}

CHECKS constants(int zero) {
  CHECK(__hisinf(CUDART_INF_FP16) == 1 && __hisinf(CUDART_INF_BF16) == 1);
  CHECK(__hisnan(CUDART_NAN_FP16) && __hisnan(CUDART_NAN_BF16));
  CHECK_SAME(__half2float(CUDART_MIN_DENORM_FP16), 0x1p-24);
  CHECK_SAME(__bfloat162float(CUDART_MIN_DENORM_BF16), 0x1p-133);
  CHECK_SAME(__half2float(CUDART_MAX_NORMAL_FP16), 65504);
  CHECK_SAME(__bfloat162float(CUDART_MAX_NORMAL_BF16), 0x1.fep127);
  CHECK_SAME(__half2float(CUDART_NEG_ZERO_FP16), -0.0);
  CHECK_SAME(__bfloat162float(CUDART_NEG_ZERO_BF16), -0.0);
  CHECK_SAME(__half2float(CUDART_ZERO_FP16), 0);
  CHECK_SAME(__bfloat162float(CUDART_ZERO_BF16), 0);
  CHECK(__half2float(CUDART_ONE_FP16) == 1 && __bfloat162float(CUDART_ONE_BF16) == 1);
  __half_raw two = {WORD(0x4000)};
  CHECK_EQ(two.x, __half_as_ushort(__float2half(2)));
#ifdef __cplusplus
  __half_raw three = __hadd(two, CUDART_ONE_FP16);
  __nv_bfloat16_raw one = CUDART_ONE_BF16;
  __half2_raw both = half2(two, three);
  CHECK(three.x == 0x4200 && one.x == 0x3f80 && both.x == 0x4000 && both.y == 0x4200);
  CHECK_SAME(__high2float(__nv_bfloat162_raw{0, one.x}), 1);
#endif
}

CHECKS operators(int zero) {
  half h = (half)FLOAT(1.5F);
  nv_bfloat16 b = (nv_bfloat16)FLOAT(1 + 0x3p-8F); // a tie
  h = h * h + 1;
  CHECK_SAME(__half2float(h), 3.25F);
  CHECK_SAME(__bfloat162float(b), 1 + 0x1p-6F);
  b += (nv_bfloat16)DOUBLE(2.0);
  CHECK_SAME((float)b, 3 + 0x1p-6F);
  // Each operator rounds, so that these additions are lost.
  half tiny_half = (half)FLOAT(0x3p-12F);
  nv_bfloat16 tiny_bfloat = (nv_bfloat16)FLOAT(0x3p-9F);
  CHECK_SAME((float)(h + tiny_half + tiny_half), 3.25F);
  CHECK_SAME((float)(b + tiny_bfloat + tiny_bfloat), 3 + 0x1p-6F);
#ifdef __cplusplus
  half2 p(h, 2), q = {1, 4};
  p = (p + q) * q / half2(1, 2) - -q;
  CHECK(p == half2(5.25F, 16) && p != q && p > q && p >= q && !(p < q) && !(p <= q));
  nv_bfloat162 r = make_bfloat162(b, 1);
  r -= r;
  CHECK(r++ == nv_bfloat162(0, 0) && ++r == nv_bfloat162(2, 2));
  static_assert(std::is_trivial_v<half2> && alignof(half2) == 4 && sizeof(nv_bfloat162) == 4);

  using namespace std;
  CHECK_EQ(min(WORD(3U), numeric_limits<unsigned>::max()), 3);
  CHECK_EQ(max(WORD(3), std::min(7, 9)), 7);
  CHECK_SAME(max(FLOAT(NAN), 1.0F), 1);
#endif
}

static void check_all(int zero) {
#define CHECK_TWICE(checks) checks(0), checks(zero)
  CHECK_TWICE(recorded_values);
  CHECK_TWICE(nothing_fuses);
  CHECK_TWICE(modes_stay_local);
  CHECK_TWICE(casts_keep_payloads);
  CHECK_TWICE(overloads);
  CHECK_TWICE(float_pairs);
  constants(zero);
  CHECK_TWICE(operators);
}

// Every sum on the way is exact in both types. Neighbours in one word are updated at once.
enum { ADDERS = 192 };
typedef struct sums {
  half2 halves, half_pair;
  nv_bfloat162 bfloats, bfloat_pair;
  unsigned tickets;
} sums;

static void add_to(sums *to) {
  half half_ticket = ompw_atomic_add(&to->halves.x, __float2half(1));
  ompw_atomic_add_system(&to->halves.y, __ushort_as_half(1)); // subnormal, and not flushed
  ompw_atomic_add(&to->half_pair, __floats2half2_rn(2, -1), OMPW_ACQ_REL, OMPW_SCOPE_DEVICE);
  ompw_atomic_add(&to->bfloats.x, __float2bfloat16(-2));
  nv_bfloat16 bfloat_ticket = ompw_atomic_add(&to->bfloats.y, __float2bfloat16(1));
  ompw_atomic_add(&to->bfloat_pair, __floats2bfloat162_rn(4, 0.5F));
  ompw_atomic_add(&to->tickets, __half2uint_rn(half_ticket) + __bfloat162uint_rn(bfloat_ticket));
}

static void check_sums(const sums *total) {
  CHECK_SAME(__low2float(total->halves), ADDERS);
  CHECK_EQ(__half_as_ushort(total->halves.y), ADDERS);
  CHECK_SAME(__low2float(total->half_pair), 2 * ADDERS);
  CHECK_SAME(__high2float(total->half_pair), -ADDERS);
  CHECK_SAME(__low2float(total->bfloats), -2 * ADDERS);
  CHECK_SAME(__high2float(total->bfloats), ADDERS);
  CHECK_SAME(__low2float(total->bfloat_pair), 4 * ADDERS);
  CHECK_SAME(__high2float(total->bfloat_pair), 0.5 * ADDERS);
  CHECK_EQ(total->tickets, ADDERS * (ADDERS - 1));
}

static void check_atomics(void) {
  static sums global, shared, host;
#pragma omp target teams distribute parallel for map(global)
  for (int i = 0; i < ADDERS; ++i)
    add_to(&global);
  check_sums(&global);

#pragma omp target teams num_teams(1) thread_limit(64) map(shared)
#pragma omp parallel
  {
    OMPW_SHARED(sums, team);
#pragma omp single
    team = shared;
#pragma omp for
    for (int i = 0; i < ADDERS; ++i)
      add_to(&team);
#pragma omp single
    shared = team;
  }
  check_sums(&shared);

#pragma omp parallel for num_threads(4)
  for (int i = 0; i < ADDERS; ++i)
    add_to(&host);
  check_sums(&host);
}

int main(int argc, char **argv) {
  (void)argv;
  int zero = argc - 1;
  check_all(zero);
#pragma omp target
  check_all(zero);
  check_atomics();
  return test_finish();
}
