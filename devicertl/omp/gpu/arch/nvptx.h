// What the runtime needs from NVIDIA's hardware beyond <ompwarp/arch/>.
#ifndef OMPWARP_RT_NVPTX_H
#define OMPWARP_RT_NVPTX_H

// Lanes of a warp make progress on their own.
enum { LANES_IN_LOCKSTEP = false };

__attribute__((const)) unsigned __ompw_dynamic_shared_size(void);
static inline bool has_state(void) { return __ompw_dynamic_shared_size() & OMPW_MARK_OPENMP_STATE; }

// A barrier of the whole block that warps may reach from different places.
// Returns whether the predicate holds for any of them.
static inline bool block_vote(bool predicate) {
  unsigned any;
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; barrier.red.or.pred p, 1, p; "
                   "selp.u32 %0, 1, 0, p; }"
                   : "=r"(any)
                   : "r"((unsigned)predicate)
                   : "memory");
  return any;
}

// Differs between kernels that run at the same time.
static inline uint64_t launch_number(void) {
  uint64_t number;
  __asm__("mov.u64 %0, %%gridid;" : "=l"(number));
  return number;
}

static inline double seconds_per_tick(uint64_t reported_rate) { return 1e-9; }

// The driver gives printf, malloc and free.
__attribute__((weak)) OMPW_ENTRY void __assert_fail(const char *condition, const char *file,
                                                    unsigned line, const char *function) {
  ompw_ptx_assert_fail(condition, file, line, function, sizeof(char));
  __builtin_trap();
}

#endif
