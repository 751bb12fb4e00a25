// Barriers, fences and shared variables.
// RUN: %cc %s -o %t && %run %t
// RUN: %if O2 %{ %cc -O3 %s -o %t.O3 && %run %t.O3 %}
#include <ompwarp/cuda.h>

#include "test.h"

enum { BLOCKS = 3, THREADS = 128 };

// OpenMPOpt deletes clang's own builtins for these.
static void voting_barriers(void) {
  unsigned t = threadIdx.x;
  CHECK_EQ(__syncthreads_count(t < 64), 64);
  CHECK_EQ(__syncthreads_count(t < 7), 7);
  CHECK_EQ(__syncthreads_and(t + 2), 1);
  CHECK_EQ(__syncthreads_and(t != blockDim.x - 1), 0);
  CHECK_EQ(__syncthreads_or(t == blockDim.x - 1 ? 256 : 0), 1);
  CHECK_EQ(__syncthreads_or(0), 0);
}

// One copy for each block, though it is declared in a function that is called in a loop.
static unsigned rotate(unsigned value) {
  OMPW_SHARED(unsigned, ring, [THREADS]);
  unsigned *plain = ring;
  CHECK(__isShared(plain));
  plain[threadIdx.x] = value;
  __syncthreads();
  value = ring[(threadIdx.x + 33) % THREADS];
  __syncthreads();
  return value;
}

// The only store is one thread's, of a value that differs between threads.
static void one_thread_stores(void) {
  OMPW_SHARED(unsigned, alone);
  OMPW_SHARED(unsigned, pair, [2]);
  if (threadIdx.x == 5)
    alone = threadIdx.x, pair[1] = threadIdx.x * 2;
  __syncthreads();
  CHECK_EQ(alone + pair[1], 15);
}

static void shared_variables(void) {
  unsigned value = blockIdx.x * 1000 + threadIdx.x;
  for (int round = 0; round < 3; round++) {
    OMPW_SHARED(int, flag);
    if (threadIdx.x == THREADS - 1)
      flag = round + (int)blockIdx.x;
    value = rotate(value);
    CHECK_EQ(flag, round + blockIdx.x);
    __syncthreads();
  }
  CHECK_EQ(value, blockIdx.x * 1000 + (threadIdx.x + 99) % THREADS);

  OMPW_SHARED(float, tile, [THREADS / 32][33]);
  unsigned row = threadIdx.x / 32, column = threadIdx.x % 32;
  for (int round = 0; round < 3; round++) {
    tile[row][column] = (float)(threadIdx.x + round);
    __syncwarp();
    CHECK_SAME(tile[row][column ^ 1], (float)((threadIdx.x ^ 1) + round));
    __syncwarp();
  }
}

// The barrier that ends the loop also ends the kernel, and must stay.
static void barrier_ends_kernel(unsigned *cells, int rounds) {
  for (int round = 0; round < rounds; round++) {
    if (threadIdx.x == (unsigned)round * 37 % THREADS)
      cells[blockIdx.x] = cells[blockIdx.x] * 3 + round;
    __syncthreads();
  }
}

// The threads outside [first, end) leave; the rest go on.
static void early_return(unsigned first, unsigned end) {
  OMPW_SHARED(unsigned, cells, [THREADS]);
  if (threadIdx.x < first || threadIdx.x >= end)
    return;
  for (unsigned round = 0; round < 3; round++) {
    cells[threadIdx.x] = threadIdx.x + round;
    __syncthreads();
    unsigned mirror = first + end - 1 - threadIdx.x;
    CHECK_EQ(cells[mirror], mirror + round);
    __syncthreads();
  }
  unsigned warp_first = threadIdx.x / 32 * 32;
  CHECK_EQ(__popc(__ballot_sync(0xffffffff, 1)),
           min(end, warp_first + 32) - max(first, warp_first));
}

// The last block to finish sees what all the others wrote.
static void last_block_sums(unsigned *done, volatile unsigned *parts) {
  if (threadIdx.x != 0)
    return;
  parts[blockIdx.x] = blockIdx.x + 1;
  __threadfence_block();
  __threadfence();
  if (atomicInc(done, gridDim.x) != gridDim.x - 1)
    return;
  __threadfence_system();
  for (unsigned block = 1; block < gridDim.x; block++)
    parts[0] += parts[block];
}

int main(void) {
#pragma omp target teams num_teams(BLOCKS) thread_limit(THREADS)
#pragma omp parallel
  {
    voting_barriers();
    shared_variables();
  }
#pragma omp target teams ompx_bare num_teams(BLOCKS) thread_limit(THREADS)
  shared_variables();
  OMPW_LAUNCH(one_thread_stores, BLOCKS, THREADS, 0);
  OMPW_LAUNCH(voting_barriers, BLOCKS, 77, 0);

#pragma omp target teams num_teams(BLOCKS) thread_limit(THREADS)
  {
    OMPW_SHARED(int, between);
#pragma omp parallel
    {
      if (threadIdx.x == 5)
        between = (int)blockIdx.x;
      __syncthreads();
      CHECK_EQ(between, blockIdx.x);
    }
  }

  unsigned cells[BLOCKS] = {0}, expected = 0;
  int rounds = 9;
#pragma omp target teams num_teams(BLOCKS) thread_limit(THREADS) map(cells)
#pragma omp parallel
  barrier_ends_kernel(cells, rounds);
  for (int round = 0; round < rounds; round++)
    expected = expected * 3 + round;
  CHECK(cells[0] == expected && cells[BLOCKS - 1] == expected);

  OMPW_LAUNCH(early_return, BLOCKS, THREADS, 0, 3, 70);
#pragma omp target teams num_teams(BLOCKS) thread_limit(THREADS)
#pragma omp parallel
  early_return(3, 70);

  unsigned done = 0, parts[20];
#pragma omp target teams ompx_bare num_teams(20) thread_limit(32) map(done, parts)
  last_block_sums(&done, parts);
  CHECK_EQ(parts[0], 20 * 21 / 2);
  return test_finish();
}
