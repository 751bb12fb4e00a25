// Parallel regions.
#include "invoke.h"

#include <ompwarp/abi/width.h>

// The number of threads for an outermost region, or 0 for all that the kernel has.
static inline unsigned wanted_threads(bool condition, int32_t clause, unsigned limit) {
  unsigned wanted = !condition ? 1 : clause > 0 ? (unsigned)clause : team.num_threads;
  // The first test is known when compiling.
  return wanted >= team.max_threads || wanted >= limit ? 0 : wanted;
}

// Enters or leaves a region of an SPMD kernel. All threads store the same values.
static inline void switch_block(unsigned level, unsigned width) {
  ompw_gpu_barrier();
  team.in_region = level;
  team.width = width;
  prepare_narrow_region(width);
  thread_level[thread_x()] = (uint8_t)level;
  ompw_gpu_barrier();
}

// clang wraps the body in a function that fetches its captures. flang does not, and has just one.
static void run_unwrapped(uint16_t level, uint32_t thread) {
  void *capture = handover.captures[0];
  invoke(handover.body, &capture, handover.capture_count != 0);
}

OMPW_ENTRY void __kmpc_get_shared_variables(void ***captures) {
  *captures = (void **)handover.captures;
}

static inline void run_on_workers(unsigned width, void *body, worker_function *wrapper,
                                  void **captures, size_t count) {
  team.width = width;
  prepare_narrow_region(width);
  handover.work = wrapper ? wrapper : run_unwrapped;
  if (!wrapper) {
    handover.body = body;
    handover.capture_count = (unsigned)count;
  }
  for (size_t i = 0; i < count; i++)
    handover.captures[i] = captures[i];
  wait_for_region(); // the workers start
  wait_for_region();
}

// flang leaves shared variables on the main thread's stack, so that thread must run the region.
static inline bool workers_can_run(worker_function *wrapper, void **captures, size_t count) {
  return wrapper || count == 0 || (count == 1 && !ompw_gpu_is_on_stack(captures[0]));
}

static inline __attribute__((always_inline)) void
run_parallel(const ompw_ident *where, int32_t condition, int32_t num_threads, int32_t proc_bind,
             void *body, worker_function *wrapper, void **captures, size_t count, bool strict) {
  if (!has_state())
    ompw_rt_stop("a parallel region in a bare kernel, whose threads are already running. Remove "
                 "the directive, or use `target teams`.",
                 where);
  if (count > MAX_CAPTURES)
    ompw_rt_stop("a parallel region uses more than 64 outer variables. Gather some in a struct.",
                 where);

  bool is_generic = team.mode == OMPW_MODE_GENERIC;
  bool is_nested = is_generic ? thread_level[thread_x()] : team.in_region;
  // Asked once: a second call in a branch meets the fault in compiler/repairs/minmax_ranges.cpp.
  unsigned limit = ompw_rt_thread_limit();
  unsigned width = wanted_threads(condition, num_threads, limit);
  unsigned threads = width ? width : limit;
  if (is_nested || (is_generic && !workers_can_run(wrapper, captures, count)))
    threads = 1;
  if ((strict || proc_bind == OMPW_STRICT_WITHIN_BLOCK) && condition &&
      threads != (unsigned)num_threads) {
    if (strict)
      ompw_rt_stop("num_threads(strict: ...) cannot be met. Raise thread_limit, and do not nest.",
                   where);
    if (!is_nested && block_x() == MAX_THREADS && num_threads <= MAX_THREADS)
      ompw_rt_stop("num_threads cannot be met, as the sequential part of this kernel takes a warp "
                   "of the largest block. Ask for fewer, or move that part into `parallel`.",
                   where);
  }

  if (is_generic && threads > 1) {
    run_on_workers(threads, body, wrapper, captures, count);
    return;
  }

  // The two other kinds share one call of the body, since each call becomes a copy of it.
  bool is_alone = is_nested || is_generic;
  uint8_t level = 0;
  if (is_alone) {
    if (is_nested)
      team.has_nested = true;
    else
      team.width = 1;
    level = thread_level[thread_x()];
    thread_level[thread_x()] = level + (level < UINT8_MAX);
  } else {
    switch_block(1, width);
  }

  if (is_alone || width == 0 || thread_x() < width) {
    invoke(body, captures, count);
    if (!is_alone)
      leave_narrow_region(width);
  }

  if (is_alone) {
    thread_level[thread_x()] = level;
  } else {
    if (width > 1)
      wait_for_region();
    switch_block(0, 0);
  }
}

// flang makes `teams distribute` an SPMD kernel without guarding its side effects. For the length
// of that loop, it becomes a generic kernel with no workers.
TEAM_SHARED unsigned suspended_mode;

bool ompw_rt_begin_sequential(void) {
  suspended_mode = team.mode;
  if (team.mode == OMPW_MODE_GENERIC)
    return true;
  ompw_gpu_barrier();
  if (thread_x() == 0)
    team.mode = OMPW_MODE_GENERIC;
  return thread_x() == 0;
}

void ompw_rt_end_sequential(void) {
  if (suspended_mode == OMPW_MODE_GENERIC)
    return;
  if (thread_x() == 0) {
    team.mode = suspended_mode;
    team.width = 0;
  }
  ompw_gpu_barrier();
}
