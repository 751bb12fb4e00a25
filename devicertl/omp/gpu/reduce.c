// Reductions within a team and across teams.
//
// The variables are opaque. The compiler gives a function that passes each word of them through
// __kmpc_shuffle_int32 or _int64 and then combines the result with the caller's, or replaces the
// caller's by it. A distance of 0 makes those two carry words between warps, so the compiler's
// slower copy function is not used. The order of combination is the same in every run.
#include "team.h"

typedef void shuffle_function(void *variables, int16_t lane, int16_t distance, int16_t algorithm);
typedef void buffer_function(void *buffer, int32_t slot, void *variables);

enum { REPLACE_FROM_DISTANCE = 1, COMBINE_IF_EVEN = 2 };
enum { ACROSS_WARPS = 0 };
enum { POLL_NS = 100, LOADS_IN_FLIGHT = 10 };
// Up to this size, the variables of a reduction are worth unrolled code.
enum { FEW_BYTES = 16 };

// Lane n gets the value of the first lane of warp n. A wide value is not split, because ptxas would
// store the low word of a double as the number converted to an integer.
static inline uint64_t gather_from_warps(uint64_t value, bool is_wide) {
  TEAM_SHARED uint64_t wide[MAX_WARPS];
  TEAM_SHARED uint32_t narrow[MAX_WARPS];
  unsigned warp = hardware_rank() / ompw_gpu_warp_size(), lane = ompw_gpu_lane();
  if (lane == 0) {
    if (is_wide)
      wide[warp] = value;
    else
      narrow[warp] = (uint32_t)value;
  }
  region_barrier();
  value = is_wide ? wide[lane % MAX_WARPS] : narrow[lane % MAX_WARPS];
  region_barrier();
  return value;
}

static inline uint32_t shuffle_down(uint32_t value, unsigned distance) {
  // AMD's shuffle would ask for the team, and each such question lengthens the link.
  if (LANES_IN_LOCKSTEP)
    return ompw_arch_read_lane(
        OMPW_FULL_MASK, value,
        ompw_shuffle_source(OMPW_SHUFFLE_DOWN, ompw_gpu_lane(), distance, ompw_gpu_warp_size()),
        OMPW_HERE);
  return ompw_arch_shuffle(OMPW_SHUFFLE_DOWN, lanes_within(region_width()), value, distance,
                           ompw_gpu_warp_size(), OMPW_HERE);
}

OMPW_ENTRY uint32_t __kmpc_shuffle_int32(uint32_t value, int16_t distance, int16_t width) {
  if (distance == ACROSS_WARPS)
    return (uint32_t)gather_from_warps(value, false);
  return shuffle_down(value, distance);
}

OMPW_ENTRY uint64_t __kmpc_shuffle_int64(uint64_t value, int16_t distance, int16_t width) {
  if (distance == ACROSS_WARPS)
    return gather_from_warps(value, true);
  return shuffle_down((uint32_t)value, distance) |
         (uint64_t)shuffle_down((uint32_t)(value >> 32), distance) << 32;
}

static inline int16_t first_distance(unsigned lanes) {
  return (int16_t)(lanes > 1 ? 1U << (31 - __builtin_clz(lanes - 1)) : 0);
}

static inline unsigned lanes_of_my_warp(unsigned threads) {
  unsigned size = ompw_gpu_warp_size(), lanes = threads - hardware_rank() / size * size;
  return lanes < size ? lanes : size;
}

// Combines the variables of a warp's first `lanes` lanes in lane 0. A loop, to spare registers.
static inline __attribute__((always_inline)) void
reduce_lanes(void *variables, shuffle_function *shuffle, unsigned lanes) {
#pragma nounroll
  for (int16_t distance = first_distance(lanes); distance > 0; distance >>= 1) {
    bool has_partner = ompw_gpu_lane() + distance < lanes;
    shuffle(variables, !has_partner, distance, COMBINE_IF_EVEN);
  }
}

static inline __attribute__((always_inline)) void reduce_whole_warp(void *variables,
                                                                    shuffle_function *shuffle) {
#pragma unroll
  for (unsigned distance = ompw_gpu_warp_size() / 2; distance > 0; distance /= 2)
    shuffle(variables, 0, (int16_t)distance, COMBINE_IF_EVEN);
}

// Combines the variables of each warp's first lane in thread 0.
static inline __attribute__((always_inline)) void
reduce_warps(void *variables, shuffle_function *shuffle, unsigned threads) {
  unsigned size = ompw_gpu_warp_size();
  shuffle(variables, 0, ACROSS_WARPS, REPLACE_FROM_DISTANCE);
  if (hardware_rank() < size)
    reduce_lanes(variables, shuffle, (threads + size - 1) / size);
}

// The same steps as below with one call of `shuffle`, each of which becomes a copy of it.
static inline __attribute__((always_inline)) void
reduce_in_one_loop(void *variables, shuffle_function *shuffle, unsigned threads) {
  unsigned size = ompw_gpu_warp_size(), warps = (threads + size - 1) / size;
  unsigned lanes = threads > 1 ? lanes_of_my_warp(threads) : 1;
#pragma nounroll
  for (int16_t distance = first_distance(lanes); distance > 0 || warps > 1;) {
    shuffle(variables, ompw_gpu_lane() + distance >= lanes, distance,
            distance == ACROSS_WARPS ? REPLACE_FROM_DISTANCE : COMBINE_IF_EVEN);
    if (distance > 0) {
      distance >>= 1;
    } else {
      lanes = hardware_rank() < size ? warps : 1, warps = 1;
      distance = first_distance(lanes);
    }
  }
}

// Combines the variables of threads 0 to `threads` - 1 in thread 0. With short rows every
// instruction counts, so the usual team, of several whole warps, needs only one test.
static inline __attribute__((always_inline)) void
reduce_threads(void *variables, size_t bytes, shuffle_function *shuffle, unsigned threads) {
  unsigned size = ompw_gpu_warp_size();
  if (bytes > FEW_BYTES) {
    reduce_in_one_loop(variables, shuffle, threads);
  } else if (threads % size == 0 && threads > size) {
    reduce_whole_warp(variables, shuffle);
    reduce_warps(variables, shuffle, threads);
  } else if (threads > 1) {
    reduce_lanes(variables, shuffle, lanes_of_my_warp(threads));
    if (threads > size)
      reduce_warps(variables, shuffle, threads);
  }
}

// This and reduce_teams return 1 to the one thread that must combine its variables with the
// originals.

OMPW_ENTRY int32_t __kmpc_nvptx_parallel_reduce_nowait_v2(const ompw_ident *where, size_t size,
                                                          void *variables,
                                                          shuffle_function *shuffle, void *copy) {
  reduce_threads(variables, size, shuffle, ompw_rt_num_threads());
  return ompw_rt_thread_num() == 0;
}

// Adds the team's result to its slot of the buffer, and returns whether it was the last to do so.
// Teams beyond the number of slots wait for all earlier rounds, which the hardware started first.
static inline __attribute__((always_inline)) bool deposit(void *buffer, unsigned slots,
                                                          void *variables, buffer_function *store,
                                                          buffer_function *combine_into) {
  unsigned *done = &team.launch->teams_done;
  unsigned number = ompw_rt_team_num(), slot = number % slots;
  if (!combine_into || number < slots) {
    store(buffer, (int32_t)slot, variables);
  } else {
    while (ompw_arch_atomic_load_u32(done, OMPW_ACQUIRE, OMPW_SCOPE_DEVICE) < number - slot)
      ompw_arch_sleep(POLL_NS);
    combine_into(buffer, (int32_t)slot, variables);
  }
  unsigned earlier = ompw_arch_atomic_add_u32(done, 1, OMPW_RELEASE, OMPW_SCOPE_DEVICE);
  if (earlier + 1 != ompw_rt_num_teams())
    return false;
  ompw_arch_atomic_store_u32(done, 0, OMPW_RELAXED, OMPW_SCOPE_DEVICE); // for a queue's next kernel
  return true;
}

// clang calls this after the team's parallel regions, and flang inside the one of a combined loop.
static inline __attribute__((always_inline)) int32_t
reduce_teams(void *buffer, uint32_t slots, size_t size, void *variables, shuffle_function *shuffle,
             buffer_function *store, buffer_function *combine_into, buffer_function *load,
             buffer_function *combine_from) {
  // Only in a true SPMD kernel has each thread its own copy of the variables.
  unsigned threads = team.mode == OMPW_MODE_SPMD ? ompw_rt_outer_num_threads() : 1;
  unsigned rank = team.mode == OMPW_MODE_GENERIC ? 0 : thread_x();
  reduce_threads(variables, size, shuffle, threads);

  unsigned teams = ompw_rt_num_teams();
  unsigned lanes = threads < ompw_gpu_warp_size() ? threads : ompw_gpu_warp_size();
  if (teams == 1 || rank >= lanes)
    return rank == 0;
  bool is_last = rank == 0 && deposit(buffer, slots, variables, store, combine_into);
  if (lanes > 1)
    is_last = ompw_arch_any(lanes_within(region_width()), is_last, OMPW_HERE);
  if (!is_last)
    return false;

  // The first warp of the last team combines the slots.
  ompw_arch_fence(OMPW_ACQUIRE, OMPW_SCOPE_DEVICE);
  unsigned used = teams < slots ? teams : slots;
  if (rank < used)
    load(buffer, (int32_t)rank, variables);
  unsigned slot = rank + lanes;
  while (size <= FEW_BYTES && slot + (LOADS_IN_FLIGHT - 1) * lanes < used) {
#pragma unroll
    for (unsigned i = 0; i < LOADS_IN_FLIGHT; i++, slot += lanes)
      combine_from(buffer, (int32_t)slot, variables);
  }
  for (; slot < used; slot += lanes)
    combine_from(buffer, (int32_t)slot, variables);
  reduce_lanes(variables, shuffle, used < lanes ? used : lanes);
  return rank == 0;
}
