// What leaders and workers do, and how many there are.
#include "region.h"

#include "../base/report.h"
#include "../base/state.h"
#include "../check/meeting.h"
#include "../sched/frames.h"
#include "../sched/league.h"
#include "../sched/scheduler.h"
#include "../sync/barrier.h"
#include "../sync/warp.h"
#include "job.h"

#include <limits.h>

enum { MAX_DEFAULT_TEAMS = 4096 };

static ompw_thread *run_worker(ompw_thread *self) {
  ompw_team *team = self->team;
  team->runtime_stack = (unsigned)(self->fiber->top - (char *)__builtin_frame_address(0));
  ompw_cpu_call(&team->job, (int32_t)self->rank);
  self->warp->alive &= ~self->bit;
  team->progress_in_round = true;
  if (--team->alive == 0) {
    team->size = 0;
    team->has_ended = team->is_bare;
    return team->is_bare ? ompw_cpu_kernel.dispatcher : &team->leader;
  }
  if (self->warp->at_collective)
    ompw_cpu_leave_warp(self->warp);
  ompw_cpu_leave_barrier(team);
  return ompw_cpu_next_thread(team);
}

static ompw_thread *run_leader(ompw_thread *self) {
  ompw_cpu_call(&ompw_cpu_kernel.job, 0);
  self->team->has_ended = true;
  return ompw_cpu_kernel.dispatcher;
}

// The dispatcher has a fiber of its own only in a kernel from flang.
static ompw_thread *run_dispatcher(void) {
  ompw_team *root = ompw_cpu_kernel.root;
  ompw_cpu_save_frames(root);
  ompw_cpu_run_teams();
  ompw_cpu_restore_frames(root);
  return &root->leader;
}

static ompw_thread *run_thread(ompw_thread *self) {
  if (self->warp)
    return run_worker(self);
  return self == ompw_cpu_kernel.dispatcher ? run_dispatcher() : run_leader(self);
}

void ompw_cpu_require_launch(void) {
  if (!ompw_cpu_current)
    ompw_cpu_refuse("a region reached the CPU device unannounced; start none in a global "
                    "constructor, and put -lompwarp before any -lomptarget");
  ompw_cpu_kernel.run_thread = run_thread;
}

// As on a GPU, enough for one iteration a thread, and no fewer than fill the device.
static unsigned default_teams(void) {
  uint64_t trips = ompw_cpu_kernel.launch->trip_count;
  uint64_t fewest = ompw_cpu_kernel.settings.multiprocessors;
  if (trips <= fewest)
    return (unsigned)(trips ?: fewest);
  uint64_t teams = (trips - 1) / (ompw_cpu_kernel.thread_limit ?: OMPW_CPU_DEFAULT_THREADS) + 1;
  return (unsigned)(teams < fewest              ? fewest
                    : teams < MAX_DEFAULT_TEAMS ? teams
                                                : MAX_DEFAULT_TEAMS);
}

static unsigned volume(const unsigned sizes[3], const char *what) {
  unsigned __int128 product = (unsigned __int128)sizes[0] * (sizes[1] ?: 1) * (sizes[2] ?: 1);
  if (product > INT_MAX)
    ompw_cpu_refuse("%u x %u x %u %s were asked for, which is more than %d", sizes[0],
                    sizes[1] ?: 1, sizes[2] ?: 1, what, INT_MAX);
  return (unsigned)product;
}

void ompw_cpu_set_grid(void) {
  ompw_kernel_state *kernel = &ompw_cpu_kernel;
  const unsigned *grid = kernel->launch->grid, *block = kernel->launch->block;
  kernel->thread_limit = volume(block, "threads");
  kernel->teams = volume(grid, "teams") ?: default_teams();
  if (kernel->launch->bare) {
    kernel->shaped = true;
    ompw_cpu_set_shape(
        (ompw_uint3){grid[0] ?: kernel->teams, grid[1] ?: 1, grid[2] ?: 1},
        (ompw_uint3){block[0] ?: ompw_cpu_team_size(0), block[1] ?: 1, block[2] ?: 1});
  }
}

void ompw_cpu_run_chunk(unsigned size, ompw_job job, bool goes_on) {
  ompw_team *team = ompw_cpu_current->team;
  ompw_rt_settings settings = team->settings;
  if (team->regions++)
    ompw_cpu_note_other_work(team);
  OMPW_TELL_CHECKER(fork, size, __builtin_frame_address(0), team->leader.fiber->top, goes_on);
  ompw_cpu_start_workers(team, size, job);
  ompw_cpu_suspend();
  team->settings = settings;
}

void ompw_cpu_run_region(unsigned size, ompw_job job) {
  ompw_cpu_run_chunk(size, job, false);
  OMPW_TELL_CHECKER(barrier);
}
