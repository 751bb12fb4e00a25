// Part of execution.c: lanes that take different ways. Every warp here but the last is full.
enum { DIVERGENT_THREADS = 150 };

// The existing lanes of the caller's warp for which the condition on `lane` holds.
#define LANES(condition)                                                             \
  __extension__({                                                                    \
    ompw_mask found = 0;                                                             \
    unsigned first = ompw_thread_rank() - ompw_lane_id();                            \
    for (unsigned lane = 0; lane < (unsigned)ompw_warp_size(); lane++)               \
      found |= (ompw_mask)(first + lane < DIVERGENT_THREADS && (condition)) << lane; \
    found;                                                                           \
  })

// One call site for all its callers, and above them in the source.
__attribute__((noinline)) static ompw_mask active_in_helper(void) { return ompw_activemask(); }

static void branches(unsigned me) {
  if (me % 3 == 0) {
    CHECK_EQ(ompw_activemask(), LANES(lane % 3 == 0));
    if (me % 2)
      CHECK_EQ(ompw_ballot(me > 8), LANES(lane % 6 == 3 && lane > 8));
    CHECK(ompw_all(me % 3 == 0));
  } else {
    CHECK(!ompw_any(me % 3 == 0));
    CHECK_EQ(active_in_helper(), LANES(lane % 3));
  }
  CHECK_EQ(active_in_helper(), LANES(true));
}

static void disjoint_masks(unsigned me) {
  ompw_mask odd = ompw_ballot_sync(OMPW_FULL_MASK, me % 2);
  if (me % 2)
    CHECK_EQ(ompw_shfl_sync(odd, me * 10, 3), 30);
  else
    CHECK_EQ(ompw_ballot_sync(~odd, me < 6), 0x15);
  // Lanes that skip a round wait at the same call, with another mask.
  for (unsigned round = 0; round < 2; round++)
    if (round || me < 4)
      CHECK_EQ(ompw_shfl_sync(round ? OMPW_FULL_MASK : 0xf, me + round, 2), 2 + round);
}

static void loops(unsigned me, unsigned rounds) {
  for (unsigned i = 0; i < me % 5; i++)
    CHECK_EQ(ompw_activemask(), LANES(i < lane % 5));
  CHECK_EQ(ompw_activemask(), LANES(true));

  // Lanes reach the same call in different iterations.
  for (unsigned i = 0; i < rounds; i++)
    if (me % rounds == i)
      CHECK_EQ(active_in_helper(), LANES(lane % rounds == i));

  // Those that skip the second call are back at the first before the others have made it.
  for (unsigned i = 0; i < rounds; i++) {
    CHECK_EQ(ompw_activemask(), LANES(true));
    for (unsigned j = 0; j < (me + i) % 3; j++)
      CHECK_EQ(ompw_activemask(), LANES(j < (lane + i) % 3));
  }
}

// The others wait for a lane that yields many times on its way.
static void slow_lane(unsigned me) {
  if (me == 5)
    for (volatile int i = 0; i < 100000; i++)
      continue;
  CHECK_EQ(ompw_activemask(), LANES(true));
}

static void early_return(unsigned me) {
  if (me % 4 == 1)
    return;
  CHECK_EQ(ompw_activemask(), LANES(lane % 4 != 1));
  CHECK_EQ(ompw_ballot_sync(OMPW_FULL_MASK, 1), LANES(lane % 4 != 1));
  CHECK_EQ(ompw_syncthreads_count(1), DIVERGENT_THREADS - (DIVERGENT_THREADS + 2) / 4);
}

static void divergence(void) {
  volatile unsigned rounds = 4;
#pragma omp target teams ompx_bare num_teams(2) thread_limit(DIVERGENT_THREADS)
  {
    unsigned me = ompw_lane_id();
    branches(me);
    disjoint_masks(me);
    loops(me, rounds);
    slow_lane(me);
    early_return(me);
  }
}
