// Warp functions and atomics on edge and seeded inputs, in CUDA. warp.cu runs them under nvcc and
// prints warp_recorded.h; test/offload/recorded_warp.cpp must get the same on every target.
#ifndef OMPWARP_TEST_WARP_CASES_H
#define OMPWARP_TEST_WARP_CASES_H

// Two full warps and a short one.
enum { CASE_THREADS = 84, CASE_ROUNDS = 48 };

// clang-format off
#define WARP_CASES(X) \
  X(shfl) X(shfl_up) X(shfl_down) X(shfl_xor) X(ballot) X(votes) X(match_any) X(match_all) \
  X(reduce) X(barrier_votes) X(atomic_integers) X(atomic_float_global) X(atomic_float_shared) \
  X(atomic_double)
// clang-format on

#define CASE_NUMBER(name) CASE_##name,
enum { WARP_CASES(CASE_NUMBER) CASES };

typedef unsigned long long word;

static __host__ __device__ inline word mix(word x) {
  x = (x ^ x >> 31) * 0x7fb5d329728ea185ULL + 1;
  return (x ^ x >> 27) * 0x81dadef4bc2dd44dULL;
}

static __device__ inline void note(word *digests, int which, word result) {
  digests[which] = mix(digests[which] ^ result);
}

static __device__ inline float edge_float(word seed) {
  const unsigned exponents = 0xfffe7f0100ULL >> seed % 5 * 8 & 0xff; // subnormal up to not finite
  unsigned fraction = seed >> 8 & 1 ? (unsigned)(seed >> 32) & 0x7fffff : 0;
  return __uint_as_float((unsigned)(seed >> 63) << 31 | exponents << 23 | fraction);
}

// A NaN may carry any payload.
static __device__ inline word real_bits(double value) {
  return value != value ? 1 : (word)__double_as_longlong(value);
}

static __device__ inline void shuffles(word *digests, word own, word common) {
  // Operands may be negative, past the width or past the warp, and may differ between lanes.
  int width = 1 << common % 6, operand = (int)((common & 64 ? own : common) >> 40) % 80 - 16;
  note(digests, CASE_shfl, __shfl_sync(~0U, own, operand, width));
  note(digests, CASE_shfl_up, __shfl_up_sync(~0U, own, operand, width));
  note(digests, CASE_shfl_down, __shfl_down_sync(~0U, own, operand, width));
  note(digests, CASE_shfl_xor, __shfl_xor_sync(~0U, own, operand, width));
}

static __device__ inline void votes(word *digests, word own, unsigned mask) {
  int predicate = own % 16 != 0, same;
  note(digests, CASE_ballot, __ballot_sync(mask, predicate) & mask);
  note(digests, CASE_votes, __all_sync(mask, predicate) != 0);
  note(digests, CASE_votes, __any_sync(mask, !predicate) != 0);
  note(digests, CASE_votes, __uni_sync(mask, predicate) != 0);
  note(digests, CASE_match_any, __match_any_sync(mask, own % 3 << 33));
  note(digests, CASE_match_any, __match_any_sync(mask, own & 1 ? 0.0f : -0.0f));
  note(digests, CASE_match_all, __match_all_sync(mask, predicate, &same));
  note(digests, CASE_match_all, same != 0);
  note(digests, CASE_reduce, __reduce_add_sync(mask, (int)own));
  note(digests, CASE_reduce, __reduce_min_sync(mask, (int)own));
  note(digests, CASE_reduce, __reduce_max_sync(mask, (unsigned)own));
  note(digests, CASE_reduce, __reduce_xor_sync(mask, (unsigned)own));
}

static __device__ inline void atomics(word *digests, word own, word *cell, float *shared) {
  unsigned *small = (unsigned *)cell;
  atomicExch(cell, own % 7);
  atomicInc(small, (unsigned)(own >> 8) % 7);
  note(digests, CASE_atomic_integers, atomicDec(small, (unsigned)(own >> 16) % 7));
  note(digests, CASE_atomic_integers, atomicMin((long long *)cell, (long long)own));
  note(digests, CASE_atomic_integers, atomicMax(small, (unsigned)(own >> 20)));
  note(digests, CASE_atomic_integers, atomicSub((int *)cell, (int)(own >> 7)));

  float a = edge_float(own), b = edge_float(mix(own));
  atomicExch((float *)cell, a), atomicAdd((float *)cell, b);
  note(digests, CASE_atomic_float_global, real_bits(atomicExch((float *)cell, 0)));
  atomicExch(shared, a), atomicAdd(shared, b);
  note(digests, CASE_atomic_float_shared, real_bits(atomicExch(shared, 0)));
  atomicExch(cell, (word)__double_as_longlong(a * 0x1p-900)),
      atomicAdd((double *)cell, b * 0x1p-900);
  note(digests, CASE_atomic_double,
       real_bits(__longlong_as_double((long long)atomicExch(cell, 0))));
}

// Each thread has CASES digests and then one cell, all zero at first.
static __global__ void run_cases(word *memory) {
  __shared__ float shared[CASE_THREADS];
  word *digests = memory + threadIdx.x * (CASES + 1);
  for (int round = 0; round < CASE_ROUNDS; round++) {
    word common = mix(round), own = mix(common + threadIdx.x);
    if (threadIdx.x < 64)
      shuffles(digests, own, common);
    // A warp votes whole, or in two groups.
    unsigned group = round % 3 ? (unsigned)(common >> 20) : ~0U;
    votes(digests, own, group >> threadIdx.x % 32 & 1 ? group : ~group);
    note(digests, CASE_barrier_votes, __syncthreads_count(own & 4));
    note(digests, CASE_barrier_votes, __syncthreads_and(own % 128) != 0);
    note(digests, CASE_barrier_votes, __syncthreads_or(own % 128 == 0) != 0);
    atomics(digests, own, digests + CASES, shared + threadIdx.x);
  }
}

static inline word digest_of(const word *memory, int which) {
  word digest = 0;
  for (int thread = 0; thread < CASE_THREADS; thread++)
    digest = mix(digest ^ memory[thread * (CASES + 1) + which]);
  return digest;
}

#endif
