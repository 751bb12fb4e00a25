// Every atomic on every type, in global, shared and host memory, at every order and scope.
// RUN: %cc %s -o %t && %run %t
#include <ompwarp/cuda.h>

#include "test.h"

enum { BLOCKS = 4, THREADS = 96, ALL = BLOCKS * THREADS };

// One thread: `call` turns `before` into `after`, and returns the old value.
#define STEP(T, before, call, after)    \
  do {                                  \
    T *p = (T *)cell;                   \
    atomicStore(p, (T)(before));        \
    CHECK(call == (T)(before));         \
    CHECK(atomicLoad(p) == (T)(after)); \
  } while (0)

#define NUMBER_STEPS(T, big)                                  \
  STEP(T, big, atomicAdd(p, 3), (T)(big) + 3);                \
  STEP(T, big, atomicSub_block(p, 5), (T)(big) - 5);          \
  STEP(T, big, atomicExch_system(p, 7), 7);                   \
  STEP(T, big, atomicMin(p, 7), (T)(big) < 7 ? (T)(big) : 7); \
  STEP(T, big, atomicMax(p, 7), (T)(big) > 7 ? (T)(big) : 7); \
  STEP(T, big, atomicCAS(p, (T)(big), 9), 9);                 \
  STEP(T, big, atomicCAS_block(p, 8, 9), big)

#define INTEGER_STEPS(T, big)                        \
  NUMBER_STEPS(T, big);                              \
  STEP(T, big, atomicAnd(p, 0x3c), (T)(big) & 0x3c); \
  STEP(T, big, atomicOr(p, 0x3c), (T)(big) | 0x3c);  \
  STEP(T, big, atomicXor(p, 0x3c), (T)(big) ^ 0x3c)

#define WRAPPING_STEPS(T)                 \
  STEP(T, 4, atomicInc(p, 5), 5);         \
  STEP(T, 5, atomicInc(p, 5), 0);         \
  STEP(T, -1, atomicInc_system(p, 5), 0); \
  STEP(T, 5, atomicDec(p, 5), 4);         \
  STEP(T, 0, atomicDec(p, 5), 5);         \
  STEP(T, 6, atomicDec_block(p, 5), 5)

#define REAL_STEPS(T)                             \
  NUMBER_STEPS(T, -1024.5);                       \
  STEP(T, 1.5, unsafeAtomicAdd(p, 2), 3.5);       \
  STEP(T, 2, atomicMin(p, (T)NAN), 2);            \
  STEP(T, 2, atomicMax(p, (T)NAN), 2);            \
  STEP(T, 0, atomicMin(p, (T) - 0.0), 0);         \
  CHECK_SAME(atomicMax((T *)cell, 0), -0.0);      \
  CHECK_SAME(atomicExch((T *)cell, (T)NAN), 0.0); \
  atomicMax((T *)cell, -3);                       \
  CHECK_SAME(atomicLoad((T *)cell), -3)

static void vectors_and_shorts(float4 *cell) {
  *cell = make_float4(1, 2, 3, 4);
  float4 four = atomicAdd(cell, make_float4(10, 20, 30, 40));
  CHECK(four.x == 1 && four.y == 2 && four.z == 3 && four.w == 4);
  float2 two = atomicAdd_block((float2 *)cell + 1, make_float2(100, 200));
  CHECK(two.x == 33 && two.y == 44);
  four = atomicAdd_system(cell, four);
  CHECK(four.x == 11 && four.y == 22 && four.z == 133 && four.w == 244);

  unsigned short *high = (unsigned short *)cell + 1;
  atomicStore((unsigned *)cell, 0x89ab4567);
  ompw_threadfence_block(); // the accesses below have another type
  CHECK_EQ(atomicCAS(high, 0x4567, 1), 0x89ab);
  CHECK_EQ(ompw_atomic_cas(high, 0x89ab, 0xfedc, OMPW_ACQ_REL, OMPW_SCOPE_DEVICE), 0x89ab);
  CHECK_EQ(atomicLoad((unsigned *)cell), 0xfedc4567);
}

static void one_thread(void *cell) {
  vectors_and_shorts(cell);
  INTEGER_STEPS(int, -0x12345);
  INTEGER_STEPS(unsigned, 0xfedcba98U);
  INTEGER_STEPS(long long, -0x123456789abLL);
  INTEGER_STEPS(unsigned long, 0xfedcba9876543210UL);
  WRAPPING_STEPS(unsigned);
  WRAPPING_STEPS(unsigned long long);
  REAL_STEPS(float);
  REAL_STEPS(double);

  // As on NVIDIA hardware, a float sum keeps subnormals in shared memory only.
  atomicStore((float *)cell, 0x1p-130f);
  atomicAdd((float *)cell, 0x1p-130f);
  CHECK_EQ(__float_as_uint(atomicLoad((float *)cell)), __isShared(cell) ? 1U << 20 : 0);
}

// AMD takes another path for each sign of a value or of a NaN, and for a tiny addend.
static void float_edges(float *cell) {
  const float ascending[] = {-INFINITY, -2,   -0x1p-101f,  -0x1p-102f, -0x1p-130f,
                             -0.0f,     0.0f, 0x1.fp-127f, 0x1p-102f,  0x1p-101f,
                             3,         NAN,  -NAN};
  enum { NUMBERS = 11, COUNT = 13 };
  for (unsigned pair = 0; pair < COUNT * COUNT; pair++) {
    unsigned i = pair / COUNT, j = pair % COUNT;
    float old = ascending[i], value = ascending[j];
    if (i >= NUMBERS && j >= NUMBERS)
      continue;
    atomicStore(cell, old);
    CHECK_EQ(__float_as_uint(atomicMin(cell, value)), __float_as_uint(old));
    CHECK_SAME(atomicExch(cell, old), i < j ? old : value);
    CHECK_EQ(__float_as_uint(atomicMax(cell, value)), __float_as_uint(old));
    CHECK_SAME(atomicExch(cell, old), j >= NUMBERS || (i < NUMBERS && i > j) ? old : value);
    if (i >= NUMBERS || j >= NUMBERS)
      continue;
    atomicAdd(cell, value);
    float flushed =
        (fabsf(old) < 0x1p-126f ? 0 * old : old) + (fabsf(value) < 0x1p-126f ? 0 * value : value);
    CHECK_SAME(atomicLoad(cell), __isShared(cell) ? old + value : flushed);
  }
}

static void every_order(void *cell) {
  const ompw_order orders[] = {OMPW_RELAXED, OMPW_ACQUIRE, OMPW_RELEASE, OMPW_ACQ_REL,
                               OMPW_SEQ_CST};
  const ompw_scope scopes[] = {OMPW_SCOPE_BLOCK, OMPW_SCOPE_DEVICE, OMPW_SCOPE_SYSTEM};
  for (unsigned i = 0; i < 15; i++) {
    ompw_order order = orders[i / 3];
    ompw_scope scope = scopes[i % 3];
    ompw_atomic_store((unsigned *)cell, i, order, scope);
    CHECK_EQ(ompw_atomic_add((unsigned *)cell, 2, order, scope), i);
    CHECK_EQ(ompw_atomic_inc((unsigned *)cell, 99, order, scope), i + 2);
    CHECK_EQ(ompw_atomic_cas((unsigned *)cell, i + 3, 50, order, scope), i + 3);
    ompw_fence(order, scope);
    CHECK_EQ(ompw_atomic_load((unsigned *)cell, order, scope), 50);
  }
}

typedef struct totals {
  unsigned count, wrapped, lock, guarded;
  long long lowest;
  float real;
  double wide, highest;
} totals;

static void contend(totals *to, unsigned id) {
  atomicAdd(&to->count, 2);
  atomicInc(&to->wrapped, 9);
  atomicMin(&to->lowest, -((long long)id << 33));
  atomicAdd(&to->real, 0.5f);
  atomicAdd(&to->wide, 0.25);
  atomicMax(&to->highest, id * 1.5);
  // The work is inside the loop, so that lanes which run in lock step also get through.
  for (bool done = false; !done; ompw_nanosleep(0))
    if (ompw_atomic_cas(&to->lock, 0, 1, OMPW_ACQUIRE, OMPW_SCOPE_DEVICE) == 0) {
      to->guarded++;
      ompw_atomic_store(&to->lock, 0, OMPW_RELEASE, OMPW_SCOPE_DEVICE);
      done = true;
    }
}

static void check_totals(const totals *got, unsigned threads) {
  CHECK_EQ(got->count, 2 * threads);
  CHECK_EQ(got->wrapped, threads % 10);
  CHECK_EQ(got->guarded, threads);
  CHECK_EQ(got->lowest, -((long long)(threads - 1) << 33));
  CHECK_SAME(got->real, threads * 0.5);
  CHECK_SAME(got->wide, threads * 0.25);
  CHECK_SAME(got->highest, (threads - 1) * 1.5);
}

static void kernel(totals *global, void *cell) {
  OMPW_SHARED(totals, local);
  OMPW_SHARED(float4, local_cell);
  if (threadIdx.x == 0)
    local = (totals){0};
  if (threadIdx.x == 0 && blockIdx.x < 2) {
    void *where = blockIdx.x ? cell : &local_cell;
    one_thread(where);
    float_edges(where);
    every_order(where);
  }
  __syncthreads();
  contend(&local, threadIdx.x);
  contend(global, blockIdx.x * THREADS + threadIdx.x);
  __syncthreads();
  check_totals(&local, THREADS);
}

int main(void) {
  totals device = {0}, host = {0};
  float4 cell;
#pragma omp target teams num_teams(BLOCKS) thread_limit(THREADS) map(device) map(alloc : cell)
#pragma omp parallel
  kernel(&device, &cell);
  check_totals(&device, ALL);

  one_thread(&cell);
  every_order(&cell);
#pragma omp parallel for num_threads(4)
  for (unsigned id = 0; id < ALL; id++)
    contend(&host, id);
  check_totals(&host, ALL);
  return test_finish();
}
