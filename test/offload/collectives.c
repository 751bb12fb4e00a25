// Warp and block reductions, scans, broadcasts and aggregated atomics against serial loops, for
// every operation and kind of number, at block sizes that do and do not fill their warps.
// OpenMPOpt takes minutes over this many collectives before the link; it still runs in the link.
// RUN: %cc -Xclang -mllvm -Xclang -openmp-opt-disable %s -o %t && %run %t
// RUN: %run --stops --prints 'collectives.c:[0-9]+.*does not suit the type' %t bad-operation
#include <math.h>
#include <ompwarp.h>

#include "test.h"

enum { MAX_THREADS = 1024 };
enum {
  WARP_REDUCE,
  WARP_INCLUSIVE,
  WARP_EXCLUSIVE,
  BLOCK_REDUCE,
  BLOCK_INCLUSIVE,
  BLOCK_EXCLUSIVE,
  WARP_BROADCAST,
  BLOCK_BROADCAST,
  BLOCK_ATOMIC,
  WARP_ATOMIC,
  RESULTS
};

static unsigned lanes, blocks = 1;

// Few distinct high words, so that the low ones decide; small integers for floats, whose sums are
// then exact in any order.
#define INTEGER_INPUT(T, i, op)                                 \
  (T)(op == OMPW_OP_AND  ? ~(1ULL << test_random(i) % 199 % 64) \
      : op == OMPW_OP_OR ? 1ULL << test_random(i) % 64          \
                         : test_random(i) & 0xc0000000ffffffffULL)
#define REAL_INPUT(T, i, op) \
  (op != OMPW_OP_ADD && i % 7 == 0 ? (T)NAN : (T)((int)(test_random(i) % 2001) - 1000))

#define INTEGER_COMBINE(T, a, b)                                            \
  (op == OMPW_OP_ADD   ? (T)((unsigned long long)a + (unsigned long long)b) \
   : op == OMPW_OP_MIN ? (b < a ? b : a)                                    \
   : op == OMPW_OP_MAX ? (b > a ? b : a)                                    \
   : op == OMPW_OP_AND ? a & b                                              \
   : op == OMPW_OP_OR  ? a | b                                              \
                       : a ^ b)
#define REAL_COMBINE(T, a, b) \
  (T)(op == OMPW_OP_ADD ? a + b : op == OMPW_OP_MIN ? fmin(a, b) : fmax(a, b))

// A failure shows as 0xRRTTTTIIIIOO: the result, the block's size, the thread and the operation.
#define SAME(result, a, b)                                                                         \
  CHECK_EQ((a) == (b) || ((a) != (a) && (b) != (b))                                                \
               ? 0                                                                                 \
               : (unsigned long long)(result) << 40 | (unsigned long long)threads << 24 | i << 8 | \
                     op,                                                                           \
           0)
#define EXPECT(result, value) SAME(result, out[result][i], value)

#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define IN_BLOCKS(count) \
  PRAGMA(omp target teams ompx_bare num_teams(count) thread_limit(threads) map(in, out, targets))

// The operation is a run-time value here; hardware_paths() has constant ones.
#define DEFINE_CHECK(name, T, KIND, lowest, highest)                                               \
  static void name##_warp(const T *in, T(*out)[MAX_THREADS], ompw_op op) {                         \
    unsigned i = ompw_thread_rank();                                                               \
    out[WARP_REDUCE][i] = ompw_warp_reduce(in[i], op);                                             \
    out[WARP_INCLUSIVE][i] = ompw_warp_inclusive_scan(in[i], op);                                  \
    out[WARP_EXCLUSIVE][i] = ompw_warp_exclusive_scan(in[i], op);                                  \
    out[WARP_BROADCAST][i] = ompw_warp_broadcast(in[i], 0);                                        \
  }                                                                                                \
  static void name##_block(const T *in, T(*out)[MAX_THREADS], ompw_op op) {                        \
    unsigned i = ompw_thread_rank();                                                               \
    out[BLOCK_REDUCE][i] = ompw_block_reduce(in[i], op);                                           \
    out[BLOCK_INCLUSIVE][i] = ompw_block_inclusive_scan(in[i], op);                                \
    out[BLOCK_EXCLUSIVE][i] = ompw_block_exclusive_scan(in[i], op);                                \
    out[BLOCK_BROADCAST][i] = ompw_block_broadcast(in[i], ompw_block_threads() / 2);               \
  }                                                                                                \
  static void name##_atomics(const T *in, T(*out)[MAX_THREADS], T *targets, ompw_op op) {          \
    unsigned i = ompw_thread_rank();                                                               \
    out[BLOCK_ATOMIC][i] = ompw_block_atomic(targets, in[i], op);                                  \
    out[WARP_ATOMIC][i] = ompw_warp_atomic(targets + 1 + ompw_warp_id() * 2 + i % 2, in[i], op);   \
  }                                                                                                \
  static T name##_fold(const T *in, unsigned from, unsigned to, unsigned step, ompw_op op) {       \
    T result = in[from];                                                                           \
    for (unsigned i = from + step; i < to; i += step)                                              \
      result = KIND##_COMBINE(T, result, in[i]);                                                   \
    return result;                                                                                 \
  }                                                                                                \
  static void name##_check(unsigned threads, ompw_op op) {                                         \
    T in[MAX_THREADS], out[RESULTS][MAX_THREADS], targets[65], initial = 5;                        \
    T start = op == OMPW_OP_MIN   ? highest                                                        \
              : op == OMPW_OP_MAX ? lowest                                                         \
              : op == OMPW_OP_AND ? -1                                                             \
                                  : 0;                                                             \
    for (unsigned i = 0; i < MAX_THREADS; i++)                                                     \
      in[i] = KIND##_INPUT(T, i, op), targets[i % 65] = initial;                                   \
    IN_BLOCKS(blocks) name##_warp(in, out, op);                                                    \
    IN_BLOCKS(blocks) name##_block(in, out, op);                                                   \
    IN_BLOCKS(1) name##_atomics(in, out, targets, op);                                             \
    T total = name##_fold(in, 0, threads, 1, op), through = in[0];                                 \
    for (unsigned i = 0; i < threads; i++) {                                                       \
      unsigned first = i / lanes * lanes, end = first + lanes < threads ? first + lanes : threads; \
      T before = through, peers = name##_fold(in, first + i % 2, i, 2, op);                        \
      through = i ? KIND##_COMBINE(T, before, in[i]) : in[0];                                      \
      SAME(RESULTS, targets[0], KIND##_COMBINE(T, initial, total));                                \
      EXPECT(WARP_REDUCE, name##_fold(in, first, end, 1, op));                                     \
      EXPECT(WARP_INCLUSIVE, name##_fold(in, first, i + 1, 1, op));                                \
      EXPECT(WARP_EXCLUSIVE, i == first ? start : name##_fold(in, first, i, 1, op));               \
      EXPECT(BLOCK_REDUCE, total);                                                                 \
      EXPECT(BLOCK_INCLUSIVE, through);                                                            \
      EXPECT(BLOCK_EXCLUSIVE, i ? before : start);                                                 \
      EXPECT(WARP_BROADCAST, in[first]);                                                           \
      EXPECT(BLOCK_BROADCAST, in[threads / 2]);                                                    \
      EXPECT(BLOCK_ATOMIC, i ? KIND##_COMBINE(T, initial, before) : initial);                      \
      EXPECT(WARP_ATOMIC, i - first < 2 ? initial : KIND##_COMBINE(T, initial, peers));            \
    }                                                                                              \
  }

DEFINE_CHECK(i32, int, INTEGER, INT32_MIN, INT32_MAX)
DEFINE_CHECK(u32, unsigned, INTEGER, 0, UINT32_MAX)
DEFINE_CHECK(i64, long long, INTEGER, INT64_MIN, INT64_MAX)
DEFINE_CHECK(u64, unsigned long, INTEGER, 0, UINT64_MAX)
DEFINE_CHECK(f32, float, REAL, -INFINITY, INFINITY)
DEFINE_CHECK(f64, double, REAL, -INFINITY, INFINITY)

static float inexact(unsigned i) { return (float)(int)test_random(i) * 0x1p-20f; }

// Neighbours first, then neighbouring pairs, and so on.
static float pairwise_sum(unsigned count) {
  float sums[MAX_THREADS];
  for (unsigned i = 0; i < count; i++)
    sums[i] = inexact(i);
  for (unsigned step = 1; step < count; step *= 2)
    for (unsigned i = 0; i + step < count; i += 2 * step)
      sums[i] += sums[i + step];
  return sums[0];
}

static void hardware_paths(float sum) {
  unsigned rank = ompw_thread_rank(), threads = ompw_block_threads();
  CHECK_SAME(ompw_block_reduce(inexact(rank), OMPW_OP_ADD), sum);
  CHECK_SAME(ompw_block_reduce(-0.0, OMPW_OP_ADD), -0.0);
  CHECK_SAME(ompw_block_exclusive_scan(-0.0f, OMPW_OP_ADD), rank ? -0.0 : 0.0);
  CHECK_SAME(ompw_block_reduce(rank == threads - 1 ? -0.0f : 0.0f, OMPW_OP_MIN), -0.0);
  CHECK_SAME(ompw_block_reduce(rank == threads - 1 ? 0.0 : -0.0, OMPW_OP_MAX), 0.0);
  CHECK_SAME(ompw_warp_inclusive_scan(ompw_lane_id() ? 0.0 : -0.0, OMPW_OP_MIN), -0.0);
  CHECK_SAME(ompw_warp_inclusive_scan((double)rank, OMPW_OP_MAX), rank);
  CHECK_EQ(ompw_warp_inclusive_scan(~0ULL, OMPW_OP_ADD), ~0ULL - ompw_lane_id());
  CHECK_SAME(ompw_warp_reduce(ompw_lane_id() ? -0.0f : 0.0f, OMPW_OP_MAX), 0.0);
  CHECK(__builtin_isnan(ompw_block_reduce(NAN, OMPW_OP_MAX)));
  CHECK(__builtin_isnan(ompw_block_reduce(rank ? 1 : NAN, OMPW_OP_ADD)));
  CHECK_EQ(ompw_block_reduce(~0ULL, OMPW_OP_ADD), -(unsigned long long)threads);
  for (unsigned round = 0; round < 4; round++) {
    CHECK_EQ(ompw_block_reduce(rank + round, OMPW_OP_MAX), threads - 1 + round);
    CHECK_EQ(ompw_block_inclusive_scan(round, OMPW_OP_ADD), (rank + 1) * round);
  }
}

// Lanes that have ended take no part in a warp's collectives.
static void thinned_warp(void) {
  unsigned lane = ompw_lane_id();
  if (lane % 3 != 1)
    return;
  CHECK_SAME(ompw_warp_reduce(1.0, OMPW_OP_ADD), (ompw_warp_size() + 1) / 3);
  CHECK_EQ(ompw_warp_exclusive_scan(2, OMPW_OP_ADD), lane / 3 * 2);
  CHECK_EQ(ompw_warp_exclusive_scan(lane, OMPW_OP_MAX), lane == 1 ? 0 : lane - 3);
}

static void check_sizes(void) {
  const unsigned sizes[] = {1, 7, 33, 128, 203, 256, 301, 512, 993, 995, 1024};
  for (unsigned i = 0; i < sizeof sizes / sizeof *sizes && sizes[i] <= TEST_MAX_THREADS; i++) {
    OMPW_LAUNCH(hardware_paths, blocks + 1, sizes[i], 0, pairwise_sum(sizes[i]));
    // Large blocks take long to simulate, and one operation shows what their size can break.
    ompw_op last = sizes[i] > 256 && TEST_TARGET != TEST_NVIDIA ? OMPW_OP_ADD : OMPW_OP_XOR;
    for (ompw_op op = OMPW_OP_ADD; op <= last; op++) {
      i32_check(sizes[i], op), u32_check(sizes[i], op);
      i64_check(sizes[i], op), u64_check(sizes[i], op);
      if (op <= OMPW_OP_MAX)
        f32_check(sizes[i], op), f64_check(sizes[i], op);
    }
  }
  OMPW_LAUNCH(thinned_warp, blocks, 128, 0);
}

int main(int argc, char **argv) {
  ompw_device_properties device;
  ompw_get_device_properties(omp_get_default_device(), &device);
  lanes = device.warp_size;
  if (test_mode(argc, argv, "bad-operation"))
    f32_check(1, OMPW_OP_XOR);

  check_sizes();
  // NVIDIA scans in another way once blocks share multiprocessors. All store the same results.
  blocks = device.multiprocessors + 1;
  if (TEST_TARGET == TEST_NVIDIA)
    check_sizes();
  return test_finish();
}
