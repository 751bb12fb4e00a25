// Shuffles, votes, matches and reductions at the hardware's width, under HIP's spellings: every
// width and operand, wide types, disjoint masks, divergence, and a last warp that is not full.
// RUN: %cc %s -o %t && %run %t
#include <ompwarp/hip.h>

#include "test.h"

static unsigned long long value_of(unsigned thread) { return test_random(thread); }

// The lanes of the caller's warp, below `lanes`, whose number leaves that remainder.
static ompw_mask every(unsigned step, unsigned remainder, unsigned lanes) {
  ompw_mask mask = 0;
  for (unsigned lane = remainder; lane < lanes; lane += step)
    mask |= 1ULL << lane;
  return mask;
}

static void check_shuffles(int width, int operand) {
  int lane = (int)__lane_id(), base = (int)threadIdx.x - lane, first = lane / width * width;
  unsigned own = (unsigned)value_of(threadIdx.x);
  int up = lane - operand >= first ? lane - operand : lane;
  int down = lane + operand < first + width ? lane + operand : lane;
  int other = (lane ^ operand) < first + width ? lane ^ operand : lane;
  CHECK_EQ(__shfl_sync(~0ULL, own, operand, width),
           (unsigned)value_of(base + first + operand % width));
  CHECK_EQ(__shfl_up_sync(~0ULL, own, operand, width), (unsigned)value_of(base + up));
  CHECK_EQ(__shfl_down_sync(~0ULL, own, operand, width), (unsigned)value_of(base + down));
  CHECK_EQ(__shfl_xor_sync(~0ULL, own, operand, width), (unsigned)value_of(base + other));
}

typedef struct odd_size {
  char tag;
  double weight;
  short tail[3];
} odd_size;

static void check_types(void) {
  unsigned partner = threadIdx.x ^ 1;
  CHECK_SAME(__shfl_xor(threadIdx.x + 0.5f, 1), partner + 0.5f);
  CHECK_SAME(__shfl_xor(1.0 / (threadIdx.x + 3), 1), 1.0 / (partner + 3));
  CHECK_EQ(__shfl_xor(value_of(threadIdx.x), 1), value_of(partner));
  CHECK_EQ(value_of(partner) << __shfl_xor(threadIdx.x % 32, 1), value_of(partner) << partner % 32);
  CHECK_EQ(__shfl_xor((signed char)-threadIdx.x, 1), (signed char)-partner);
  CHECK_SAME(__shfl_xor((ompw_half)threadIdx.x, 1), (ompw_half)partner);
  _Static_assert(_Generic(__shfl((short)0, 0), short: 1, default: 0), "the type is kept");

  odd_size own = {(char)threadIdx.x, threadIdx.x * 0.25, {1, 2, (short)threadIdx.x}};
  odd_size got = __shfl_xor_sync(~0ULL, own, 1);
  CHECK(got.tag == (char)partner && got.weight == partner * 0.25 && got.tail[2] == (short)partner);
  CHECK_EQ(__shfl(__shfl_xor(threadIdx.x, 1), 2), threadIdx.x - __lane_id() + 3);
  CHECK_EQ(__shfl_up(threadIdx.x, 1), threadIdx.x - (__lane_id() > 0));
  CHECK_EQ(__shfl_down(threadIdx.x, 1), threadIdx.x + ((int)__lane_id() < warpSize - 1));
}

static void all_patterns(void) {
  for (int width = 1; width <= warpSize; width *= 2)
    for (int operand = 0; operand < warpSize; operand++)
      check_shuffles(width, operand);
  check_types();
}

// The mask may name lanes past the end of the block; `lanes` of the warp exist.
static void check_votes(ompw_mask mask, unsigned lanes) {
  unsigned lane = __lane_id(), base = threadIdx.x - lane;
  ompw_mask present = mask & every(1, 0, lanes), odd = 0, peers = 0, wide_peers = 0;
  unsigned sum = 0, and_all = ~0U, or_all = 0, xor_all = 0, highest = 0;
  int lowest = INT32_MAX;
  for (unsigned other = 0; other < lanes; other++) {
    unsigned long long value = value_of(base + other);
    if (!(present >> other & 1))
      continue;
    odd |= (value & 1) << other;
    peers |= (ompw_mask)(value % 5 == value_of(threadIdx.x) % 5) << other;
    wide_peers |= (ompw_mask)(other % 3 == lane % 3) << other;
    sum += value, and_all &= value | 0xf0f0, or_all |= value & 0x3003, xor_all ^= value;
    highest = (unsigned)value > highest ? (unsigned)value : highest;
    lowest = (int)value < lowest ? (int)value : lowest;
  }
  unsigned long long own = value_of(threadIdx.x);
  CHECK_EQ(__ballot_sync(mask, own & 1), odd);
  CHECK_EQ(__any_sync(mask, own & 1), odd != 0);
  CHECK_EQ(__all_sync(mask, own & 1), odd == present);
  CHECK_EQ(__uni_sync(mask, own & 1), odd == 0 || odd == present);
  CHECK(__all_sync(mask, 256) && __uni_sync(mask, 0) && !__any_sync(mask, 0));

  CHECK_EQ(__match_any_sync(mask, (int)(own % 5)), peers);
  CHECK_EQ(__match_any_sync(mask, (unsigned long long)(lane % 3) << 40), wide_peers);
  int same = -1;
  CHECK_EQ(__match_all_sync(mask, 2.5, &same), present);
  CHECK_EQ(same, 1);
  CHECK_EQ(__match_all_sync(mask, (float)(own % 5), &same), peers == present ? present : 0);
  CHECK_EQ(same, peers == present);

  CHECK_EQ(__reduce_add_sync(mask, (unsigned)own), sum);
  CHECK_EQ(__reduce_min_sync(mask, (int)own), lowest);
  CHECK_EQ(__reduce_max_sync(mask, (unsigned)own), highest);
  CHECK_EQ(__reduce_and_sync(mask, (unsigned)own | 0xf0f0), and_all);
  CHECK_EQ(__reduce_or_sync(mask, (unsigned)own & 0x3003), or_all);
  CHECK_EQ(__reduce_xor_sync(mask, (unsigned)own), xor_all);
  CHECK_EQ(__shfl_sync(mask, own, __builtin_ctzll(present)),
           value_of(base + __builtin_ctzll(present)));
}

static void divergence(void) {
  unsigned lane = __lane_id(), left = blockDim.x - (threadIdx.x - lane);
  unsigned lanes = left < (unsigned)warpSize ? left : (unsigned)warpSize;
  check_votes(~0ULL, lanes);
  // Three groups at one call, then two groups in two branches.
  check_votes(every(3, lane % 3, 64), lanes);
  if (lane % 2)
    CHECK_EQ(__reduce_add_sync(every(2, 1, 64), 1), lanes / 2);
  else
    CHECK_EQ(__ballot_sync(every(2, 0, 64), lane % 4 == 0), every(4, 0, lanes));

  __syncwarp();
  if (lane % 4 == 1) {
    CHECK_EQ(__activemask(), every(4, 1, lanes));
    CHECK_EQ(__ballot(lane % 8 == 1), every(8, 1, lanes));
    CHECK(__all(lane % 2) && !__any(lane % 2 == 0));
  }
  __syncwarp();
  if (lane >= 5)
    return;
  CHECK_EQ(__ballot_sync(0x1f, 1), every(1, 0, lanes) & 0x1f);
}

int main(void) {
#pragma omp target teams ompx_bare num_teams(1) thread_limit(128)
  all_patterns();
#pragma omp target teams num_teams(2) thread_limit(64 + 45)
#pragma omp parallel
  divergence();
  OMPW_LAUNCH(divergence, 1, 3, 0);
  return test_finish();
}
