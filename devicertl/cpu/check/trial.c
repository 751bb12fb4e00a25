// A copy has only the calling thread, and can change nothing outside itself: its files are closed,
// and memory that it shares with other processes is read-only.
#include "trial.h"

#include "../base/state.h"
#include "../sched/fiber.h"
#include "../sched/progress.h"
#include "../sched/shared.h"
#include "../sched/team.h"
#include "mappings.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
  FIRST_TRIAL_SECONDS = 10, // of processor time; a longer kernel is not judged
  SLOWDOWN = 4,             // that later trials are allowed, and one more second
  BLOCKED_SECONDS = 2,
  STUCK_PAUSES = 100,
};

// Shared by all copies, and so left out of the hash.
typedef struct board {
  uint64_t outcome;
  long seconds;
  clock_t last_clock;
  unsigned stuck_pauses;
  bool had_first;
  _Alignas(max_align_t) char notes[];
} board;

static board *shared;
static void (*finish_kernel)(void);

OMPW_OPTIONAL void __asan_init(void);

// Not fork(): the handlers of other libraries would run, and make the copies differ.
static pid_t copy_process(void) { return (pid_t)syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0); }

static struct rusage wait_for(pid_t copy) {
  struct rusage usage = {0};
  while (copy > 0 && wait4(copy, NULL, 0, &usage) < 0 && errno == EINTR)
    continue;
  return usage;
}

static void end_quietly(int signal) { _exit(signal); }

// A copy may be waiting for a lock that another thread held when it was made.
static void end_if_blocked(int signal) {
  clock_t now = clock(); // NOLINT(bugprone-signal-handler): it only calls clock_gettime
  if (now - shared->last_clock < CLOCKS_PER_SEC / 1000)
    _exit(signal);
  shared->last_clock = now;
  alarm(BLOCKED_SECONDS);
}

static void limit_time(long seconds) {
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
  shared->last_clock = -CLOCKS_PER_SEC; // a busy machine may be slow to start the copy
  alarm(seconds ? BLOCKED_SECONDS : 0);
}

// Nothing else runs in a copy, so a kernel that waits for the host is stuck for good.
static bool pause_alone(bool stuck) {
  shared->stuck_pauses = stuck ? shared->stuck_pauses + 1 : 0;
  return shared->stuck_pauses < STUCK_PAUSES;
}

// The threads' stacks, the shared memory and the runtime's records are no results.
static void finish_trial(void) {
  limit_time(FIRST_TRIAL_SECONDS);
  finish_kernel();
  ompw_cpu_poison_shared(0);
  ompw_cpu_drop_spare_team();
  ompw_cpu_drop_fibers();
  const char *stack_top = ompw_cpu_kernel.launch->stack_top;
  memset(&ompw_cpu_kernel, 0, sizeof ompw_cpu_kernel);
  shared->outcome = ompw_cpu_hash_memory(stack_top) | 1;
  _exit(0);
}

static void become_director(void) {
  closefrom(0);
  const int endings[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF, SIGALRM};
  sigset_t blocked;
  sigfillset(&blocked);
  for (size_t i = 0; i < sizeof endings / sizeof *endings; ++i) {
    sigdelset(&blocked, endings[i]);
    sigaction(endings[i], &(struct sigaction){.sa_handler = end_quietly, .sa_flags = SA_ONSTACK},
              NULL);
  }
  signal(SIGALRM, end_if_blocked);
  sigprocmask(SIG_SETMASK, &blocked, NULL);
  signal(SIGCHLD, SIG_DFL);
  limit_time(FIRST_TRIAL_SECONDS);
  if (!ompw_cpu_protect_shared_mappings(shared))
    ompw_cpu_end_trials();
  limit_time(0);

  ompw_cpu_launch *launch = ompw_cpu_kernel.launch;
  finish_kernel = launch->finish;
  launch->finish = finish_trial;
  launch->pause = pause_alone;
  ompw_cpu_kernel.trial_clock = ompw_cpu_read_clock();
  ompw_cpu_in_trial = true;
  shared->seconds = FIRST_TRIAL_SECONDS;
}

void *ompw_cpu_begin_trials(void *notes, size_t size) {
  // AddressSanitizer maps terabytes, and the checker's records would differ between the copies.
  if (__asan_init || ompw_cpu_kernel.launch->checker)
    return NULL;
  shared =
      mmap(NULL, sizeof(board) + size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED)
    return NULL;
  pid_t director = copy_process();
  if (director == 0) {
    become_director();
    return shared->notes;
  }
  wait_for(director);
  memcpy(notes, shared->notes, size);
  munmap(shared, sizeof(board) + size);
  return NULL;
}

bool ompw_cpu_run_trial(uint64_t *outcome) {
  shared->outcome = OMPW_TRIAL_FAILED;
  shared->stuck_pauses = 0;
  pid_t trial = copy_process();
  if (trial < 0)
    ompw_cpu_end_trials();
  if (trial == 0) {
    limit_time(shared->seconds);
    return true;
  }
  struct rusage usage = wait_for(trial);
  if (!shared->had_first)
    shared->seconds = 1 + SLOWDOWN * (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec + 1);
  shared->had_first = true;
  *outcome = shared->outcome;
  return false;
}

void ompw_cpu_end_trials(void) { _exit(0); }
