// The tasks that `nowait` constructs become.
//
// Their memory is the library's own, and libomp gets a small task that stands for one of them or
// for a chain of them. Each copy of the library keeps its own.
#ifndef OMPWARP_PLUGINS_TASKS_H
#define OMPWARP_PLUGINS_TASKS_H

#include "../common/runtime.h"

typedef struct ompw_task {
  struct ompw_task *next;
  void *memory; // that holds it
  const ompw_ident *location;
  int32_t flags;
  int device;
  ompw_launch *held; // a launch that takes the place of its body
  ompw_loose_task loose;
  // The compiler's part. Its private variables follow, and then the shared ones.
  _Alignas(64) ompw_offload_task task;
} ompw_task;

// entry.c
void ompw_run_task(ompw_task *task, int32_t thread);
// Runs the destructors of its private variables.
void ompw_end_task(ompw_task *task, int32_t thread);
void ompw_free_task(ompw_task *task);

// chains.c: hands the task to libomp, or adds it to a chain that libomp already has.
int32_t ompw_defer_task(ompw_task *task, int32_t thread, const ompw_dependence *dependences,
                        size_t count);

// ending.c: makes the end of the process wait for a task that the caller is giving to libomp. The
// task lowers `unfinished` when it ends.
void ompw_follow_task(void);
typedef struct ompw_task_counts {
  _Atomic unsigned long unfinished, running, activity;
} ompw_task_counts;
extern ompw_task_counts ompw_tasks;
extern _Thread_local bool ompw_is_in_task;

// libomp's. entry.c stands in front of the first four.
ompw_offload_task *__kmpc_omp_target_task_alloc(const ompw_ident *location, int32_t thread,
                                                int32_t flags, size_t task_size, size_t shared_size,
                                                void *body, int64_t device);
int32_t __kmpc_omp_task(const ompw_ident *location, int32_t thread, ompw_offload_task *task);
int32_t __kmpc_omp_task_with_deps(const ompw_ident *location, int32_t thread,
                                  ompw_offload_task *task, int32_t count,
                                  ompw_dependence *dependences, int32_t other_count,
                                  ompw_dependence *others);
void __kmpc_taskgroup(const ompw_ident *location, int32_t thread);
int32_t __kmpc_global_thread_num(const ompw_ident *location);
int32_t __kmpc_omp_taskwait(const ompw_ident *location, int32_t thread);
void __kmpc_omp_taskwait_deps_51(const ompw_ident *location, int32_t thread, int32_t count,
                                 ompw_dependence *dependences, int32_t other_count,
                                 ompw_dependence *others, int32_t is_nowait);
void *__kmpc_task_get_successors(ompw_offload_task *task);
// An address within the thread's current task, which holds the work that a device has in hand.
void **__kmpc_omp_get_target_async_handle_ptr(int32_t thread);

#endif
