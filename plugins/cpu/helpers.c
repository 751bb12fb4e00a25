// The threads that run a kernel's teams beside the one that launched it. They come when called, if
// they can: the kernel waits only for those that have.
#include "cpu.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_call = PTHREAD_COND_INITIALIZER, all_left = PTHREAD_COND_INITIALIZER;
static unsigned threads;
static struct {
  const ompw_cpu_launch *launch; // null if they are free
  void (*help)(void *argument);
  void *argument;
  unsigned wanted, working;
} call;

static cpu_set_t first_cores;
__attribute__((constructor)) static void note_cores(void) {
  sched_getaffinity(0, sizeof first_cores, &first_cores);
}

static void *serve(void *unused) {
  (void)unused;
  sched_setaffinity(0, sizeof first_cores, &first_cores); // libomp may have bound its parent
  pthread_mutex_lock(&lock);
  for (;;) {
    while (!call.wanted)
      pthread_cond_wait(&has_call, &lock);
    call.wanted--;
    call.working++;
    pthread_mutex_unlock(&lock);
    ompw_cpu_watch_faults(call.launch);
    call.help(call.argument);
    ompw_cpu_watch_faults(NULL);
    pthread_mutex_lock(&lock);
    if (!--call.working)
      pthread_cond_signal(&all_left);
  }
}

bool ompw_cpu_call_helpers(const ompw_cpu_launch *launch, void (*help)(void *argument),
                           void *argument, unsigned most) {
  pthread_mutex_lock(&lock);
  bool are_free = !call.launch;
  if (are_free) {
    unsigned others = launch->settings.cores - 1;
    call = (typeof(call)){launch, help, argument, most < others ? most : others, 0};
    for (; threads < call.wanted; threads++)
      ompw_start_thread(serve, NULL);
    pthread_cond_broadcast(&has_call);
  }
  pthread_mutex_unlock(&lock);
  return are_free;
}

bool ompw_cpu_await_helpers(void) {
  enum { PATIENCE_NANOSECONDS = 10000000, SECOND = 1000000000 };
  struct timespec end;
  clock_gettime(CLOCK_MONOTONIC, &end);
  end.tv_sec += (end.tv_nsec + PATIENCE_NANOSECONDS) / SECOND;
  end.tv_nsec = (end.tv_nsec + PATIENCE_NANOSECONDS) % SECOND;
  pthread_mutex_lock(&lock);
  call.wanted = 0;
  if (call.working)
    pthread_cond_clockwait(&all_left, &lock, CLOCK_MONOTONIC, &end);
  bool have_ended = !call.working;
  if (have_ended)
    call.launch = NULL;
  pthread_mutex_unlock(&lock);
  return have_ended;
}
