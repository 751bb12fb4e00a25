// Finishes `nowait` constructs before the process ends. libomp would let them run on while exit()
// unloads their device code.
//
// A thread that has made some ends with a taskwait. That misses those of other threads and those
// that a task has made, so they are also counted. Each copy of the library does this for itself,
// because it must stay loaded until then.
#include "tasks.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

// What C++ uses for thread_local objects. exit() calls the function before any other handler or
// destructor, and dlclose leaves the library in place until it has run. Waiting inside dlclose
// would deadlock, as a task may need the loader's lock.
int __cxa_thread_atexit_impl(void (*function)(void *), void *argument, void *library);
extern char __dso_handle[];

static _Thread_local bool has_made_tasks, waits_at_end;
_Thread_local bool ompw_is_in_task;
ompw_task_counts ompw_tasks;

// A kernel on the CPU device can call exit(), and the tasks would wait for that kernel.
static bool can_wait(void) { return !ompw_is_in_task && !OMPW_THE(ompw_this_thread)()->in_region; }

static void finish_own_tasks(void *unused) {
  (void)unused;
  if (has_made_tasks && can_wait())
    __kmpc_omp_taskwait(NULL, __kmpc_global_thread_num(NULL));
  has_made_tasks = false;
}

// It gives up on those that do not start: they may depend on the task that called exit().
static void finish_all_tasks(void) {
  enum { STEP_MICROSECONDS = 1000, IDLE_STEPS = 2000 };
  finish_own_tasks(NULL);
  for (unsigned idle = 0; ompw_tasks.unfinished && idle < IDLE_STEPS && can_wait();) {
    unsigned long before = ompw_tasks.activity;
    usleep(STEP_MICROSECONDS);
    idle = ompw_tasks.running || ompw_tasks.activity != before ? 0 : idle + 1;
  }
}

static void add_exit_handler(void) { atexit(finish_all_tasks); }

void ompw_follow_task(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, add_exit_handler);
  ompw_tasks.unfinished++;
  has_made_tasks = true;
  // One of libomp's own threads must not call libomp as it ends.
  if (!waits_at_end && omp_get_level() == 0 && omp_get_team_num() == 0) {
    waits_at_end = true;
    __cxa_thread_atexit_impl(finish_own_tasks, NULL, __dso_handle);
  }
}
