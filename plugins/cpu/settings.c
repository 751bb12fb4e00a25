// Reads the CPU device's environment variables, once.
#include "cpu.h"

#include <ctype.h>
#include <errno.h>
#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static ompw_cpu_settings settings = OMPW_CPU_DEFAULT_SETTINGS;

// An empty variable counts as unset.
static const char *value_of(const char *name) {
  const char *text = getenv(name);
  return text && *text ? text : NULL;
}

__attribute__((noreturn)) static void refuse(const char *name, const char *allowed) {
  ompw_fail("%s is '%s'; it must be %s.", name, getenv(name), allowed);
}

// A decimal number. If it is a size, K or M may follow, and without them it counts bytes.
static uint64_t read_number(const char *name, uint64_t fallback, uint64_t least, uint64_t most,
                            const char *allowed, bool is_size) {
  const char *text = value_of(name);
  if (!text)
    return fallback;
  char *end;
  errno = 0;
  uint64_t number = strtoull(text, &end, 10);
  int suffix = is_size ? toupper((unsigned char)*end) : 0;
  uint64_t unit = suffix == 'K' ? 1 << 10 : suffix == 'M' ? 1 << 20 : 1;
  if (!isdigit((unsigned char)*text) || errno || end[unit > 1] || number > most / unit ||
      number * unit < least)
    refuse(name, allowed);
  return number * unit;
}

// libomp may have bound the calling thread to one core, and remembers how many there were.
static unsigned default_cores(void) {
  bool repeats = settings.shuffled || settings.checks == OMPW_CPU_STOP_AT_WARNINGS;
  return repeats ? 1 : (unsigned)omp_get_num_procs();
}

static void read_settings(void) {
  settings.warp_size =
      (unsigned)read_number("OMPWARP_WARP_SIZE", settings.warp_size, 32, 64, "32 or 64", false);
  if (settings.warp_size % 32)
    refuse("OMPWARP_WARP_SIZE", "32 or 64");
  settings.shuffled = value_of("OMPWARP_SEED");
  settings.seed = read_number("OMPWARP_SEED", 0, 0, UINT64_MAX, "a whole number below 2^64", false);
  settings.checks = read_number("OMPWARP_CHECKS", settings.checks, 0, 2, "0, 1 or 2", false);
  settings.strict = read_number("OMPWARP_STRICT", 0, 0, 1, "0 or 1", false);
  settings.multiprocessors = (unsigned)read_number(
      "OMPWARP_MULTIPROCESSORS", settings.multiprocessors, 1, 512, "from 1 to 512", false);
  settings.deadlock_seconds =
      (unsigned)read_number("OMPWARP_DEADLOCK_SECONDS", settings.deadlock_seconds, 0, UINT32_MAX,
                            "a whole number, or 0 for no limit", false);
  settings.cores = (unsigned)read_number(
      "OMPWARP_CORES", default_cores(), 1, settings.shuffled ? 1 : 1024,
      settings.shuffled ? "1 when OMPWARP_SEED is set" : "from 1 to 1024", false);
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  size_t stack = read_number("OMPWARP_STACK_SIZE", settings.stack_size, 16 << 10, 1024 << 20,
                             "from 16K to 1024M", true);
  settings.stack_size = (stack + page - 1) / page * page;
}

const ompw_cpu_settings *ompw_cpu_get_settings(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, read_settings);
  return &settings;
}
