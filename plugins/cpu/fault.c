// Catches the fault of a device thread, so that its image can say which thread it was and whether
// its stack overflowed. The handler that was there before then gets the signal as usual.
#include "../common/runtime.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { HANDLER_STACK_SIZE = 128 << 10 };

static _Thread_local const ompw_cpu_launch *watched;
static struct sigaction previous;
static pthread_key_t stack_key;
static bool installed;

static void handle_fault(int signal, siginfo_t *info, void *context) {
  const ompw_cpu_launch *launch = watched;
  watched = NULL;
  if (launch && launch->explain_fault)
    launch->explain_fault(info->si_addr);
  if (launch && launch->queued)
    fputs(launch->queued, stderr);
  if (previous.sa_handler == SIG_DFL || previous.sa_handler == SIG_IGN) {
    sigaction(signal, &previous, NULL);
    raise(signal);
  } else if (previous.sa_flags & SA_SIGINFO) {
    previous.sa_sigaction(signal, info, context);
  } else {
    previous.sa_handler(signal);
  }
}

static void drop_handler_stack(void *memory) {
  stack_t current;
  if (sigaltstack(NULL, &current) == 0 && current.ss_sp == memory)
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
  free(memory);
}

static void install(void) {
  struct sigaction action = {.sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  installed = pthread_key_create(&stack_key, drop_handler_stack) == 0 &&
              sigaction(SIGSEGV, &action, &previous) == 0;
}

// This code may be in a shared library that is being unloaded.
__attribute__((destructor)) static void uninstall(void) {
  struct sigaction current;
  if (!installed)
    return;
  if (sigaction(SIGSEGV, NULL, &current) == 0 && current.sa_sigaction == handle_fault)
    sigaction(SIGSEGV, &previous, NULL);
  pthread_key_delete(stack_key);
}

// A stack that has overflowed has no room for a handler.
static void provide_handler_stack(void) {
  stack_t current;
  if (sigaltstack(NULL, &current) != 0 || !(current.ss_flags & SS_DISABLE))
    return;
  void *memory = ompw_allocate(1, HANDLER_STACK_SIZE);
  sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = HANDLER_STACK_SIZE}, NULL);
  pthread_setspecific(stack_key, memory);
}

void ompw_cpu_watch_faults(const ompw_cpu_launch *launch) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  static _Thread_local bool prepared;
  pthread_once(&once, install);
  if (installed && !prepared)
    provide_handler_stack();
  prepared = true;
  watched = launch;
}

void ompw_cpu_name_watched_thread(void) {
  if (watched && watched->name_thread)
    watched->name_thread();
}

// AddressSanitizer calls the next three. A program's own definitions replace them.
#define SANITIZER_HOOK __attribute__((weak, visibility("default")))

SANITIZER_HOOK void __asan_on_error(void) { OMPW_THE(ompw_cpu_name_watched_thread)(); }

// libomptarget never frees its plugin, which would fail every run.
SANITIZER_HOOK const char *__lsan_default_suppressions(void) { return "leak:libomptarget.so\n"; }
SANITIZER_HOOK const char *__lsan_default_options(void) { return "print_suppressions=0"; }
