// The entry points that clang calls on x86 for `teams` and `parallel`.
#include "kernel.h"

#include <limits.h>
#include <stdarg.h>

enum { MAX_DEFAULT_TEAMS = 4096 };

#define LIST_4(list) (list)[0], (list)[1], (list)[2], (list)[3]
#define LIST_16(list) LIST_4(list), LIST_4((list) + 4), LIST_4((list) + 8), LIST_4((list) + 12)
#define LIST_64(list) \
  LIST_16(list), LIST_16((list) + 16), LIST_16((list) + 32), LIST_16((list) + 48)
#define LIST_256(list) \
  LIST_64(list), LIST_64((list) + 64), LIST_64((list) + 128), LIST_64((list) + 192)

// C cannot build a call at run time, but a function ignores arguments beyond its own.
typedef void outlined(int32_t *thread, int32_t *bound_thread, ...);

__attribute__((noinline)) static void call_with_many(const ompw_job *job, int32_t *thread) {
  outlined *function = (outlined *)job->function;
  if (job->count <= 64)
    function(thread, thread, LIST_64(job->arguments));
  else
    function(thread, thread, LIST_256(job->arguments));
}

void ompw_cpu_call(const ompw_job *job, int32_t thread) {
  outlined *function = (outlined *)job->function;
  if (job->count <= 4)
    function(&thread, &thread, LIST_4(job->arguments));
  else if (job->count <= 16)
    function(&thread, &thread, LIST_16(job->arguments));
  else
    call_with_many(job, &thread);
}

unsigned ompw_cpu_argument_room(size_t count) {
  enum { FEWEST = 4, MOST = 256 };
  if (count > MOST)
    ompw_cpu_refuse(
        "a region uses %zu variables of the code around it, and the CPU device can pass "
        "%d; gather some in a structure",
        count, MOST);
  unsigned room = FEWEST;
  while (room < count)
    room *= 4;
  return room;
}

static ompw_job gather(void (*function)(void), int32_t count, va_list list, void **arguments) {
  for (unsigned i = 0, room = ompw_cpu_argument_room((size_t)count); i < room; ++i)
    arguments[i] = i < (unsigned)count ? va_arg(list, void *) : NULL;
  return (ompw_job){function, (unsigned)count, arguments};
}

void ompw_cpu_require_launch(void) {
  if (!ompw_cpu_current)
    ompw_cpu_refuse("a region reached the CPU device unannounced; start none in a global "
                    "constructor, and put -lompwarp before any -lomptarget");
}

unsigned ompw_cpu_team_size(unsigned asked) {
  unsigned limit = ompw_cpu_kernel.thread_limit;
  unsigned size = asked && (!limit || asked < limit) ? asked : limit ?: OMPW_CPU_DEFAULT_THREADS;
  if (size > OMPW_CPU_MAX_THREADS)
    ompw_cpu_refuse("a team of %u threads was asked for, and the limit is %d; lower thread_limit "
                    "or num_threads",
                    size, OMPW_CPU_MAX_THREADS);
  return size;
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
    kernel->grid = (ompw_uint3){grid[0] ?: kernel->teams, grid[1] ?: 1, grid[2] ?: 1};
    kernel->block = (ompw_uint3){block[0] ?: ompw_cpu_team_size(0), block[1] ?: 1, block[2] ?: 1};
  }
}

OMPW_ENTRY int32_t __kmpc_global_thread_num(const ompw_ident *where) {
  return (int32_t)ompw_cpu_self()->rank;
}

// The launch has these numbers too, and all three dimensions of them.
OMPW_ENTRY void __kmpc_push_num_teams(const ompw_ident *where, int32_t gtid, int32_t teams,
                                      int32_t thread_limit) {}
OMPW_ENTRY void __kmpc_push_num_teams_51(const ompw_ident *where, int32_t gtid, int32_t fewest,
                                         int32_t most, int32_t thread_limit) {}
OMPW_ENTRY void __kmpc_set_thread_limit(const ompw_ident *where, int32_t gtid, int32_t limit) {}

OMPW_ENTRY void __kmpc_fork_teams(const ompw_ident *where, int32_t count, void (*function)(void),
                                  ...) {
  ompw_cpu_self();
  ompw_cpu_require_launch();
  void *arguments[ompw_cpu_argument_room((size_t)count)];
  va_list list;
  va_start(list, function);
  ompw_cpu_kernel.job = gather(function, count, list, arguments);
  va_end(list);
  ompw_cpu_set_grid();
  ompw_cpu_run_teams();
}

OMPW_ENTRY void __kmpc_push_num_threads(const ompw_ident *where, int32_t gtid, int32_t threads) {
  ompw_thread *self = ompw_cpu_self();
  if (!self->level)
    self->team->pushed_threads = threads > 0 ? (unsigned)threads : 0;
}

OMPW_ENTRY void __kmpc_push_proc_bind(const ompw_ident *where, int32_t gtid, int32_t policy) {}

OMPW_ENTRY void __kmpc_serialized_parallel(const ompw_ident *where, int32_t gtid) {
  ompw_thread *self = ompw_cpu_self();
  self->team->pushed_threads = 0;
  ++self->level;
}

OMPW_ENTRY void __kmpc_end_serialized_parallel(const ompw_ident *where, int32_t gtid) {
  --ompw_cpu_self()->level;
}

void ompw_cpu_run_region(unsigned size, ompw_job job) {
  ompw_team *team = ompw_cpu_current->team;
  ompw_rt_settings settings = team->settings;
  ompw_cpu_start_workers(team, size, job);
  ompw_cpu_suspend();
  team->settings = settings;
}

void ompw_cpu_parallel(ompw_job job, bool serial) {
  ompw_thread *self = ompw_cpu_self();
  ompw_team *team = self->team;
  unsigned asked = team->pushed_threads ?: team->settings.num_threads;
  team->pushed_threads = 0;
  if (serial || self->level) {
    ++self->level;
    ompw_cpu_call(&job, 0);
    --self->level;
    return;
  }
  ompw_cpu_require_launch();
  ompw_cpu_run_loop_region(ompw_cpu_team_size(asked), job);
}

OMPW_ENTRY void __kmpc_fork_call(const ompw_ident *where, int32_t count, void (*function)(void),
                                 ...) {
  void *arguments[ompw_cpu_argument_room((size_t)count)];
  va_list list;
  va_start(list, function);
  ompw_job job = gather(function, count, list, arguments);
  va_end(list);
  ompw_cpu_parallel(job, false);
}
