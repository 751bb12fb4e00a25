// Calls the helpers, and finds out together with them whether a kernel is stuck.
#include "crew.h"

#include "../base/memory.h"
#include "kernel.h"
#include "progress.h"
#include "shared.h"

#include <time.h>

// Waking a thread takes some tens of microseconds.
enum { LONELY_NANOSECONDS = 200000 };

// The compiler calls this at the start of a kernel.
OMPW_ENTRY void ompw_cpu_allow_cores(int shuffles) {
  if (!ompw_cpu_is_launched())
    return;
  ompw_cpu_self();
  const ompw_cpu_settings *settings = &ompw_cpu_kernel.settings;
  ompw_crew *crew = ompw_cpu_kernel.crew;
  crew->is_allowed = settings->cores > 1 && !ompw_cpu_kernel.launch->cooperative &&
                     !ompw_cpu_kernel.launch->checker;
  // The trials of check/absent.c need the process to themselves, and most reads of absent lanes are
  // in the first teams or in the last.
  crew->keeps_last = crew->is_allowed && shuffles && settings->checks;
}

void ompw_cpu_open_crew(void (*work)(void)) {
  ompw_crew *crew = ompw_cpu_kernel.crew;
  crew->work = work;
  crew->due = crew->is_allowed ? ompw_cpu_read_clock() + LONELY_NANOSECONDS : 0;
}

static void help(void *argument) {
  ompw_cpu_join_kernel(argument, __builtin_frame_address(0));
  ompw_cpu_kernel.crew->work();
  ompw_cpu_finish_kernel();
}

static void call_helpers(ompw_crew *crew) {
  crew->due = 0;
  unsigned left = ompw_cpu_kernel.teams - crew->started - crew->keeps_last;
  if (ompw_cpu_in_trial || crew->started + crew->keeps_last >= ompw_cpu_kernel.teams)
    return;
  crew->pattern = ompw_cpu_allocate(1, sizeof *crew->pattern);
  *crew->pattern = ompw_cpu_kernel;
  crew->has_helpers = true;
  if (!ompw_cpu_kernel.launch->call_helpers(help, crew->pattern, left))
    crew->has_helpers = false;
}

void ompw_cpu_tell_crew(void) {
  ompw_crew *crew = ompw_cpu_kernel.crew;
  if (crew->has_helpers && !crew->has_progress)
    crew->has_progress = true;
  if (crew->due && ompw_cpu_read_clock() > crew->due)
    call_helpers(crew);
}

bool ompw_cpu_pause_crew(bool stuck) {
  static const struct timespec nap = {.tv_nsec = 20000};
  ompw_crew *crew = ompw_cpu_kernel.crew;
  if (!ompw_cpu_kernel.is_helper)
    return ompw_cpu_kernel.launch->pause(stuck && !atomic_exchange(&crew->has_progress, false));
  if (stuck)
    nanosleep(&nap, NULL);
  return !stuck || !crew->is_hopeless;
}

bool ompw_cpu_close_crew(void) {
  ompw_crew *crew = ompw_cpu_kernel.crew;
  crew->due = 0;
  while (crew->has_helpers && !ompw_cpu_kernel.launch->await_helpers())
    crew->is_hopeless = !ompw_cpu_pause_crew(true);
  ompw_cpu_open_shared();
  ompw_cpu_free(crew->pattern);
  crew->pattern = NULL;
  crew->has_helpers = crew->keeps_last = false;
  return crew->started < ompw_cpu_kernel.teams;
}
