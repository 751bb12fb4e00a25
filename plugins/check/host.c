// Starts the checker, and gives the images its functions.
#include "../common/runtime.h"
#include "state.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

_Atomic bool ompw_is_checking;
struct ompw_check_options ompw_check_options;
_Thread_local const char *ompw_check_origin;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static _Thread_local bool runs_kernel;
static _Atomic bool is_device_in_use;

void ompw_lock_checker(void) { pthread_mutex_lock(&lock); }
void ompw_unlock_checker(void) { pthread_mutex_unlock(&lock); }

void ompw_check_set_origin(const char *text) { ompw_check_origin = text; }

// compiler/check/check_origins.cpp calls these.
void __ompw_check_origin(const char *text) { OMPW_THE(ompw_check_set_origin)(text); }
void __ompw_check_waited(void) { OMPW_THE(ompw_check_pass_wait)(); }

static bool has_checked_code(const ompw_offload_descriptor *descriptor) {
  for (int32_t i = 0; i < descriptor->image_count; i++) {
    ompw_image image = ompw_unwrap(&descriptor->images[i]);
    if (image.size > sizeof(Elf64_Ehdr) && memcmp(image.bytes, ELFMAG, SELFMAG) == 0 &&
        ompw_elf_section(image, OMPW_CHECK_SECTION).size)
      return true;
  }
  return false;
}

void ompw_check_add_library(const ompw_offload_descriptor *descriptor) {
  ompw_check_options.shares_memory |= ompw_requires_shared_memory(descriptor);
  if (ompw_is_checking || !has_checked_code(descriptor))
    return;
  if (is_device_in_use)
    ompw_fail("a library that was built with --check is loaded after the CPU device's first use. "
              "Load it earlier, or build the program with --check too.");
  ompw_check_options.is_strict = ompw_cpu_get_settings()->strict;
  // libomptarget would keep small blocks that the program has freed, and hand them out again.
  setenv("LIBOMPTARGET_MEMORY_MANAGER_THRESHOLD", "0", true);
  ompw_stay_loaded();
  ompw_is_checking = true;
}

void ompw_check_claim(const ompw_device *device) {
  is_device_in_use = true;
  if (ompw_is_checking)
    ompw_intercept_memory(device->number);
}

static ompw_check_team *begin_kernel(const ompw_cpu_launch *launch,
                                     const ompw_checked_image *image) {
  ompw_check_name_maps(launch->device, launch->maps);
  ompw_lock_checker();
  runs_kernel = true;
  ompw_add_variables(image);
  return ompw_begin_operation((ompw_operation){.is_bare = launch->bare,
                                               .warp_size = launch->settings.warp_size,
                                               .dynamic_shared = launch->dynamic_shared,
                                               .image = image,
                                               .stack_top = launch->stack_top})
      ->root;
}

static void end_kernel(void) {
  ompw_end_operation();
  runs_kernel = false;
  ompw_unlock_checker();
}

ompw_check_team *ompw_check_pause(void) {
  if (!runs_kernel)
    return NULL;
  ompw_check_team *team = ompw_running.team;
  ompw_enter_team(NULL);
  ompw_unlock_checker();
  return team;
}

void ompw_check_resume(ompw_check_team *team) {
  if (!team)
    return;
  ompw_lock_checker();
  ompw_enter_team(team);
}

static void set_shape(const unsigned grid[3], const unsigned block[3]) {
  ompw_operation *operation = ompw_running.team->operation;
  memcpy(operation->grid, grid, sizeof operation->grid);
  memcpy(operation->block, block, sizeof operation->block);
}

static void meet_lanes(unsigned first_rank, uint64_t lanes) {
  ompw_pool_lane_views(first_rank, lanes, false);
}

static void set_scope(unsigned rank, int scope) {
  ompw_running.team->threads[rank].is_narrow = scope > __MEMORY_SCOPE_DEVICE;
}

// Threads add their parts to a reduction in any order, so that orders nothing else.
static void combine(unsigned rank, unsigned flags) {
  unsigned *added = &ompw_running.team->threads[rank].added_flags;
  ompw_running.combining += (flags != 0) - (*added != 0);
  *added = flags;
}

const ompw_checker ompw_the_checker = {
    .begin_kernel = begin_kernel,
    .end_kernel = end_kernel,
    .set_shape = set_shape,
    .pass_league = ompw_pass_league,
    .begin_team = ompw_begin_team,
    .enter_team = ompw_enter_team,
    .end_team = ompw_end_team,
    .fork = ompw_fork,
    .barrier = ompw_pass_barrier,
    .sync_lanes = ompw_sync_lanes,
    .meet_lanes = meet_lanes,
    .read = ompw_check_read,
    .write = ompw_check_write,
    .range = ompw_check_range,
    .strong = ompw_check_strong,
    .set_scope = set_scope,
    .fence = ompw_pass_fence,
    .lock = ompw_use_lock,
    .combine = combine,
    .begin_copy = ompw_begin_copy,
    .commit_copies = ompw_commit_copies,
    .await_copies = ompw_await_copies,
    .use = ompw_check_use,
    .fence_engines = ompw_fence_engines,
    .signal = ompw_signal,
    .join_cluster = ompw_join_cluster,
    .note_block = ompw_note_block,
    .free_block = ompw_free_block,
};
