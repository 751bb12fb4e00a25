// Where a thread is, for the intrinsics and for devicertl/omp.
#include "../base/report.h"
#include "../sched/kernel.h"
#include "../sched/shared.h"

// The kernel's state is set up by the first call of any kind.
static const ompw_kernel_state *kernel(void) {
  ompw_cpu_self();
  return &ompw_cpu_kernel;
}

unsigned ompw_cpu_thread_rank(void) {
  const ompw_thread *self = ompw_cpu_self();
  return ompw_cpu_in_block(self) ? self->rank : 0;
}

unsigned ompw_cpu_block_threads(void) {
  const ompw_thread *self = ompw_cpu_self();
  return ompw_cpu_in_block(self) ? self->team->size : 1;
}

ompw_uint3 ompw_cpu_thread_index(void) {
  unsigned rank = ompw_cpu_thread_rank();
  return ompw_cpu_unflatten(rank, ompw_cpu_kernel.block);
}

ompw_uint3 ompw_cpu_block_index(void) {
  unsigned number = ompw_cpu_self()->team->number;
  return ompw_cpu_unflatten(number, ompw_cpu_kernel.grid);
}

ompw_uint3 ompw_cpu_block_size(void) {
  if (ompw_cpu_in_block(ompw_cpu_self()) && ompw_cpu_kernel.shaped)
    return ompw_cpu_kernel.block;
  return (ompw_uint3){ompw_cpu_block_threads(), 1, 1};
}

ompw_uint3 ompw_cpu_grid_size(void) {
  return kernel()->shaped ? ompw_cpu_kernel.grid : (ompw_uint3){ompw_cpu_kernel.teams, 1, 1};
}

unsigned ompw_cpu_warp_size(void) { return kernel()->settings.warp_size; }
unsigned ompw_cpu_lane(void) { return ompw_cpu_thread_rank() & (ompw_cpu_warp_size() - 1); }
bool ompw_cpu_checks(void) { return kernel()->settings.checks; }
bool ompw_cpu_grid_is_resident(void) { return kernel()->launch->cooperative; }

void *ompw_cpu_dynamic_shared(void) { return __ompw_dynamic_shared + kernel()->shared_offset; }

// The compiler adds this to the address of each shared variable.
OMPW_ENTRY ptrdiff_t ompw_cpu_shared_offset(void) { return ompw_cpu_kernel.shared_offset; }

bool ompw_cpu_is_shared(const volatile void *address) {
  ompw_cpu_self();
  return ompw_cpu_in_shared(address);
}

void ompw_cpu_enter_launch(ompw_uint3 grid, ompw_uint3 block) {
  if (!kernel()->shaped)
    ompw_cpu_refuse("OMPW_LAUNCH did not start a bare kernel; leave the macro ompx_bare defined");
  ompw_cpu_set_shape(grid, block);
}

unsigned ompw_rt_team_num(void) { return ompw_cpu_self()->team->number; }
unsigned ompw_rt_num_teams(void) { return kernel()->teams; }
unsigned ompw_rt_level(void) { return ompw_cpu_self()->level; }
unsigned ompw_rt_outer_thread_num(void) { return ompw_cpu_self()->rank; }
unsigned ompw_rt_outer_num_threads(void) { return ompw_cpu_self()->team->size ?: 1; }

// Without a limit of the program's, a region gets what it asks for, and that becomes the limit.
unsigned ompw_rt_thread_limit(void) {
  const ompw_team *team = ompw_cpu_self()->team;
  unsigned most = OMPW_CPU_DEFAULT_THREADS;
  most = team->settings.num_threads > most ? team->settings.num_threads : most;
  most = team->size > most ? team->size : most;
  return ompw_cpu_kernel.thread_limit ?: most;
}

ompw_rt_loop *ompw_rt_team_loop(void) { return &ompw_cpu_self()->team->loop; }
ompw_rt_settings ompw_rt_get_settings(void) { return ompw_cpu_self()->team->settings; }
void ompw_rt_set_settings(ompw_rt_settings settings) { ompw_cpu_self()->team->settings = settings; }
unsigned ompw_rt_task_flags(void) { return ompw_cpu_self()->task_flags; }
void ompw_rt_set_task_flags(unsigned flags) { ompw_cpu_self()->task_flags = flags; }

OMPW_ENTRY int omp_is_initial_device(void) { return false; }
OMPW_ENTRY int omp_get_device_num(void) { return kernel()->launch->device; }
OMPW_ENTRY int omp_get_default_device(void) { return kernel()->launch->device; }
OMPW_ENTRY int omp_get_num_devices(void) { return kernel()->launch->devices; }
OMPW_ENTRY int omp_get_initial_device(void) { return kernel()->launch->devices; }
OMPW_ENTRY int omp_get_num_procs(void) { return (int)ompw_rt_thread_limit(); }
OMPW_ENTRY double omp_get_wtick(void) { return 1e-9; }
OMPW_ENTRY double omp_get_wtime(void) { return (double)ompw_cpu_nanoseconds() * omp_get_wtick(); }
