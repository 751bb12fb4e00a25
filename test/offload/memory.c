// Every cache hint moves exactly the bytes of its type, and asynchronous copies arrive.
// RUN: %cc %s -o %t && %run %t
#include <ompwarp/cuda.h>

#include "test.h"

enum { THREADS = 64, ROW = 64, GUARD = 0xee };

// Each pair of a load and a store copies element 1 of `from` to element 1 of a row of its own.
#define COPY(T)                                                                                \
  do {                                                                                         \
    const __typeof__(T) *source = (const __typeof__(T) *)from + 1;                             \
    _Static_assert(_Generic(__ldg(source), __typeof__(T): 1, default: 0), "the type is kept"); \
    __stwb((__typeof__(T) *)(to + 0 * ROW) + 1, __ldg(source));                                \
    __stcg((__typeof__(T) *)(to + 1 * ROW) + 1, __ldca(source));                               \
    __stcs((__typeof__(T) *)(to + 2 * ROW) + 1, __ldcg(source));                               \
    __stwt((__typeof__(T) *)(to + 3 * ROW) + 1, __ldcs(source));                               \
    __stwb((__typeof__(T) *)(to + 4 * ROW) + 1, __ldlu(source));                               \
    __stcg((__typeof__(T) *)(to + 5 * ROW) + 1, __ldcv(source));                               \
    check_rows(from, to, sizeof(T));                                                           \
  } while (0)

static __attribute__((noinline)) void check_rows(const unsigned char *from,
                                                 volatile unsigned char *to, unsigned size) {
  for (unsigned i = 0; i < 6 * ROW; i++) {
    CHECK_EQ(to[i], i % ROW / size == 1 ? from[i % ROW] : GUARD);
    to[i] = GUARD;
  }
}

static void hints(const unsigned char *from, unsigned char *to) {
  COPY(signed char);
  COPY(unsigned short);
  COPY(int);
  COPY(unsigned long long);
  COPY(void *);
  COPY(ompw_half);
  COPY(float);
  COPY(double);
  COPY(float _Complex);
  COPY(double _Complex);
  COPY(half2);
  COPY(char2);
  COPY(uchar4);
  COPY(short4);
  COPY(int2);
  COPY(uint4);
  COPY(longlong2);
  COPY(float2);
  COPY(float4);
  COPY(double2);

  // A stored value is converted as in an assignment, and a loaded one keeps its sign.
  __stcs((double *)to, 3);
  CHECK_SAME(__ldcv((double *)to), 3.0);
  __stcg((short *)to, -2);
  CHECK_EQ(__ldcg((short *)to), -2);
  __stwt((int4 *)to, make_int4(1, 2, 3, 4));
  int4 four = __ldcv((int4 *)to);
  CHECK(four.x == 1 && four.y == 2 && four.z == 3 && four.w == 4);
}

static void copies(const unsigned char *from) {
  OMPW_SHARED(uint4, stage, [4][THREADS]);
  unsigned t = threadIdx.x, zeros = t % 17;
  for (unsigned batch = 0; batch < 3; batch++) {
    __pipeline_memcpy_async(&stage[batch][t], from + t * 16, 4 << batch);
    __pipeline_commit();
  }
  __pipeline_memcpy_async(&stage[3][t], from + t * 16, 16, zeros);
  __pipeline_commit();

  for (unsigned batch = 0; batch < 4; batch++) {
    __pipeline_wait_prior(3 - batch);
    __syncthreads();
    unsigned other = THREADS - 1 - t, size = batch < 3 ? 4U << batch : 16;
    const unsigned char *got = (const unsigned char *)&stage[batch][other];
    for (unsigned i = 0; i < size; i++)
      CHECK_EQ(got[i], batch == 3 && i + other % 17 >= 16 ? 0 : from[other * 16 + i]);
  }
}

_Static_assert(_Alignof(float4) == 16 && _Alignof(int2) == 8 && _Alignof(float3) == 4 &&
                   _Alignof(uchar4) == 4 && sizeof(double4) == 32 && _Alignof(double4) == 16,
               "CUDA's layout");

int main(void) {
  // Bytes below 0x70 make no NaN, which a copy through a float register might change.
  _Alignas(16) unsigned char from[THREADS * 16], to[6 * ROW];
  for (unsigned i = 0; i < sizeof from; i++)
    from[i] = test_random(i) % 0x70;
  memset(to, GUARD, sizeof to);
#pragma omp target map(to : from, to)
  hints(from, to);
#pragma omp target teams ompx_bare num_teams(2) thread_limit(THREADS) map(to : from)
  copies(from);
  hints(from, to);
  return test_finish();
}
