// Part of execution.c: threads and teams that wait for each other.

typedef enum { POLL_INTRINSIC, POLL_VOLATILE, POLL_OPENMP, POLL_COUNTING, POLL_KINDS } poll_kind;

static void wait_for(int *word, int value, poll_kind kind) {
  int seen = value + 1;
  if (kind == POLL_INTRINSIC)
    while (ompw_atomic_load(word) != value)
      continue;
  else if (kind == POLL_VOLATILE)
    while (*(volatile int *)word != value)
      continue;
  else if (kind == POLL_OPENMP)
    while (seen != value) {
#pragma omp atomic read
      seen = *word;
    }
  else
    for (long tries = 0; *(volatile int *)word != value; tries++)
      CHECK(tries < 1000000000);
}

// The last thread of the last team goes first, against the order in which they start.
static void pass_token(poll_kind kind) {
  enum { TEAMS = 3, THREADS = 3 };
  int token = TEAMS * THREADS;
#pragma omp target teams num_teams(TEAMS) thread_limit(THREADS) map(token)
#pragma omp parallel
  {
    OMPW_SHARED(int, owner, [THREADS]);
    int id = omp_get_team_num() * THREADS + omp_get_thread_num();
    owner[omp_get_thread_num()] = id;
    wait_for(&token, id + 1, kind);
    CHECK_EQ(owner[omp_get_thread_num()], id);
    ompw_atomic_store(&token, id);
  }
  CHECK_EQ(token, 0);
}

// The holder yields, and asks for its active lanes while the rest of its warp spins.
static void spin_lock(void) {
  int lock = 0, count = 0;
#pragma omp target teams ompx_bare num_teams(3) thread_limit(70) map(lock, count)
  {
    while (ompw_atomic_cas(&lock, 0, 1))
      continue;
    int before = count;
    ompw_nanosleep(100);
    CHECK_EQ(ompw_activemask(), ompw_lanemask_eq());
    count = before + 1;
    ompw_atomic_exch(&lock, 0);
  }
  CHECK_EQ(count, 3 * 70);
}

// Lanes keep waiting to converge with one that waits for a later team.
static void one_lane_waits(void) {
  int ready = 0;
#pragma omp target teams ompx_bare num_teams(4) thread_limit(32) map(ready)
  {
    int value = 0;
    if (ompw_thread_rank() == 0) {
      ompw_atomic_add(&ready, 1);
      wait_for(&ready, 4, POLL_INTRINSIC);
      value = 7;
    }
    CHECK_EQ(ompw_shfl(value, 0), 7);
  }
}

// More stacks than the process could have guard pages for, if each were a mapping.
static void full_device(void) {
  int arrived = 0;
#pragma omp target teams ompx_bare num_teams(40) thread_limit(1024) map(arrived)
  {
    if (ompw_thread_rank() == 0) {
      ompw_atomic_add(&arrived, 1);
      wait_for(&arrived, 40, POLL_INTRINSIC);
    }
    ompw_syncthreads();
  }
  CHECK_EQ(arrived, 40);
}

static void progress(void) {
  for (int kind = 0; kind < POLL_KINDS; kind++)
    pass_token((poll_kind)kind);
  spin_lock();
  one_lane_waits();
}

// Two kernels and the host take turns. This device can reach the host's memory.
static void waits_between_kernels(void) {
  full_device();
  int stage = 0, *address = &stage;
#pragma omp parallel num_threads(3)
  {
    int me = omp_get_thread_num();
    if (me == 2) {
      nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
      ompw_atomic_store(address, 1);
    } else {
#pragma omp target teams ompx_bare num_teams(1) thread_limit(1) is_device_ptr(address)
      {
        OMPW_SHARED(int, owner);
        owner = me;
        for (int step = 1 + me; step < 7; step += 2) {
          wait_for(address, step, POLL_INTRINSIC);
          ompw_atomic_store(address, step + 1);
        }
        CHECK_EQ(owner, me);
      }
    }
  }
  CHECK_EQ(stage, 7);
}
