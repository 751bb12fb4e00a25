// What the runtime needs from AMD's hardware beyond <ompwarp/arch/>.
#ifndef OMPWARP_RT_AMDGCN_H
#define OMPWARP_RT_AMDGCN_H

// A lane cannot wait for another lane of its wave.
enum { LANES_IN_LOCKSTEP = true };

static inline bool has_state(void) { return ompw_gpu_has_openmp_state(); }

// A barrier of the whole block that waves may reach from different places. Returns whether the
// predicate holds for any thread.
static inline bool block_vote(bool predicate) {
  TEAM_SHARED volatile unsigned any;
  any = false;
  ompw_amd_unaligned_barrier();
  if (predicate)
    any = true;
  ompw_amd_unaligned_barrier();
  bool result = any;
  ompw_amd_unaligned_barrier();
  return result;
}

// Differs between kernels that run at the same time.
static inline uint64_t launch_number(void) { return (uint64_t)__builtin_amdgcn_dispatch_ptr(); }

static inline double seconds_per_tick(uint64_t reported_rate) {
  return 1.0 / (double)reported_rate;
}

// The driver gives no C library. devicertl/console has printf and assert.
__attribute__((weak)) OMPW_ENTRY void *malloc(size_t size) { return ompw_rt_allocate(size); }
__attribute__((weak)) OMPW_ENTRY void free(void *memory) { ompw_rt_free(memory); }

#endif
