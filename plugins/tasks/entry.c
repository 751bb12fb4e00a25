// What a `nowait` construct calls, in front of libomp.
#include "tasks.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Those that are not yet submitted. The copy of a private variable may make another.
static _Thread_local ompw_task *unsubmitted;

// Only a warning, since the task may just be moving data.
static void warn_of_options(const ompw_launch_options *options) {
  if (options->flags & OMPW_OPTION_COOPERATIVE || options->resident_blocks)
    fputs("ompwarp: warning: ompw_next_region_cooperative and ompw_next_region_occupancy pass over "
          "a `nowait` construct. Call them just before a region that has no `nowait`.\n",
          stderr);
}

ompw_offload_task *__kmpc_omp_target_task_alloc(const ompw_ident *location, int32_t thread,
                                                int32_t flags, size_t task_size, size_t shared_size,
                                                void *body, int64_t device) {
  (void)thread;
  enum { ALIGNMENT = _Alignof(ompw_task) };
  size_t shared_offset = (task_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  // Not aligned_alloc, which takes a lock where malloc takes none.
  char *memory = ompw_allocate(1, ALIGNMENT + sizeof(ompw_task) + shared_offset + shared_size);
  ompw_task *made = __builtin_align_up((void *)memory, ALIGNMENT);

  ompw_host_thread *self = OMPW_THE(ompw_this_thread)();
  warn_of_options(&self->next_region);
  *made = (ompw_task){
      .next = unsubmitted,
      .memory = memory,
      .location = location,
      .flags = flags,
      .device = device == -1 ? omp_get_default_device() : (int)device,
      .held = self->held,
      .task = {.shared = shared_size ? (char *)&made->task + shared_offset : NULL, .body = body},
  };
  self->held = NULL;
  unsubmitted = made;
  return &made->task;
}

void ompw_run_task(ompw_task *task, int32_t thread) {
  ompw_host_thread *self = OMPW_THE(ompw_this_thread)();
  ompw_launch_options interrupted = self->next_region;
  bool was_in_task = ompw_is_in_task;
  ompw_is_in_task = true;
  self->loose_task = task->loose;
  self->next_region = (ompw_launch_options){0};
  if (task->held) {
    self->next_region = (ompw_launch_options){.name = task->held->name, .site = task->held->site};
    task->held->arguments.flags |= OMPW_OFFLOAD_FLAG_NOWAIT;
    OMPW_THE(ompw_run_region)(task->device, task->held);
  } else {
    task->task.body(thread, &task->task);
  }
  self->next_region = interrupted;
  self->loose_task = (ompw_loose_task){0};
  ompw_is_in_task = was_in_task;
}

void ompw_end_task(ompw_task *task, int32_t thread) {
  if (task->flags & OMPW_OFFLOAD_TASK_HAS_DESTRUCTORS)
    task->task.destructors(thread, &task->task);
}

void ompw_free_task(ompw_task *task) {
  free(task->held);
  free(task->memory);
}

// Null for an ordinary task.
static ompw_task *take_own(ompw_offload_task *task) {
  ompw_task *own = unsubmitted;
  if (!own || task != &own->task)
    return NULL;
  unsubmitted = own->next;
  own->next = NULL;
  return own;
}

// Under ompw_use_queue the queue keeps the order, so the body need only follow other tasks.
static int32_t submit(ompw_task *task, int32_t thread, ompw_dependence *dependences,
                      int32_t count) {
  if (!count && !OMPW_THE(ompw_this_thread)()->queue)
    task->loose = OMPW_THE(ompw_check_make_task)();
  if (!OMPW_THE(ompw_this_thread)()->queue)
    return ompw_defer_task(task, thread, dependences, (size_t)count);
  if (count)
    __kmpc_omp_taskwait_deps_51(task->location, thread, count, dependences, 0, NULL, false);
  ompw_run_task(task, thread);
  ompw_end_task(task, thread);
  ompw_free_task(task);
  return 0;
}

int32_t __kmpc_omp_task(const ompw_ident *location, int32_t thread, ompw_offload_task *task) {
  ompw_task *own = take_own(task);
  return own ? submit(own, thread, NULL, 0)
             : OMPW_ORIGINAL(__kmpc_omp_task)(location, thread, task);
}

// No compiler passes `others`.
int32_t __kmpc_omp_task_with_deps(const ompw_ident *location, int32_t thread,
                                  ompw_offload_task *task, int32_t count,
                                  ompw_dependence *dependences, int32_t other_count,
                                  ompw_dependence *others) {
  ompw_task *own = take_own(task);
  return own ? submit(own, thread, dependences, count)
             : OMPW_ORIGINAL(__kmpc_omp_task_with_deps)(location, thread, task, count, dependences,
                                                        other_count, others);
}

// The end of the group would not wait for a task that joined a chain from before it.
void __kmpc_taskgroup(const ompw_ident *location, int32_t thread) {
  OMPW_THE(ompw_this_thread)()->taskgroups++;
  OMPW_ORIGINAL(__kmpc_taskgroup)(location, thread);
}
