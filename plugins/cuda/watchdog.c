// A kernel's failure normally ends the program from the thread that waits for it. That depends on
// the driver to wake the thread, and on libomptarget to clean up in a context that is dead. This
// thread depends on neither. It calls the driver only when no region has ended for a while.
#include "watchdog.h"

#include "driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PERIOD_SECONDS = 2 };

static int kernel_failure(const ompw_device *device) {
  void *context;
  if (CALL(cuDevicePrimaryCtxRetain, &context, (int)device->handle) != 0)
    return 0;
  int status = CALL(cuCtxSetCurrent, context) ?: CALL(cuStreamQuery, STREAM_PER_THREAD);
  CALL(cuDevicePrimaryCtxRelease_v2, (int)device->handle);
  return is_fault(status) ? status : 0;
}

static void *watch(void *argument) {
  const ompw_device *device = argument;
  int failure = 0;
  for (unsigned long ended = 0;; ended = device->regions_ended) {
    sleep(PERIOD_SECONDS);
    if (device->regions_ended != ended || device->regions_begun == ended)
      failure = 0;
    else if (!failure)
      failure = kernel_failure(device); // the waiting thread has one more period to report it
    else
      break;
  }
  // Not ompw_fail, since the thread that is stuck may hold the lock of a stream.
  if (ftrylockfile(stdout) == 0)
    fflush(stdout);
  dprintf(STDERR_FILENO, "ompwarp: a kernel failed on device %d: %s. Its region did not return.\n",
          device->number, error_text(failure));
  _Exit(EXIT_FAILURE);
}

void ompw_cuda_start_watchdog(const ompw_device *device) {
  static bool is_watched[OMPW_MAX_DEVICES];
  if (is_watched[device->number])
    return;
  is_watched[device->number] = true;
  ompw_start_thread(watch, (void *)device);
}
