// Messages, memory, symbols, threads and the host's clock.
#include "internal.h"

#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Other threads may be inside libomptarget, so its exit handlers must not run.
void ompw_fail(const char *format, ...) {
  fflush(stdout);
  va_list arguments;
  va_start(arguments, format);
  fputs("ompwarp: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  fflush(NULL);
  _Exit(EXIT_FAILURE);
}

void *ompw_allocate(size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  if (!memory)
    ompw_fail("out of host memory.");
  return memory;
}

void *ompw_grow(void *array, size_t count, size_t size) {
  bool is_full = (count & (count - 1)) == 0;
  void *grown = is_full ? reallocarray(array, count ? 2 * count : 1, size) : array;
  if (!grown)
    ompw_fail("out of host memory.");
  return grown;
}

const char *ompw_name_kernel(const char *name, ompw_site site) {
  static _Thread_local char text[512];
  if (site.line)
    snprintf(text, sizeof text, "the kernel %s (%s:%u)", name, site.file, site.line);
  else
    snprintf(text, sizeof text, "the kernel %s", name);
  return text;
}

void ompw_start_thread(void *(*body)(void *), void *argument) {
  ompw_stay_loaded();
  sigset_t blocked, before;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSEGV); // a kernel on the CPU device has its own faults
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  pthread_t thread;
  int error = pthread_create(&thread, NULL, body, argument);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (error)
    ompw_fail("cannot start a thread: %s.", strerror(error));
  pthread_detach(thread);
}

void *ompw_require_symbol(void *library, const char *name) {
  void *symbol = dlsym(library, name);
  if (!symbol)
    ompw_fail("cannot find %s (%s). The driver or libomptarget is too old, or is not linked.", name,
              dlerror());
  return symbol;
}

long long __ompw_host_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

// What `extern __shared__` arrays refer to in a region's fallback. The CPU device has its own.
__attribute__((aligned(16))) char __ompw_dynamic_shared[16];
