// What the two halves of the CPU device share: plugins/cpu in the program, and devicertl/cpu in
// each device image.
#ifndef OMPWARP_ABI_CPU_H
#define OMPWARP_ABI_CPU_H

#include "check.h"

enum {
  OMPW_CPU_MAX_THREADS = 1024,
  OMPW_CPU_DEFAULT_THREADS = 128,
  OMPW_CPU_MAX_SHARED = 227 * 1024, // the most that any supported GPU gives a block
  OMPW_CPU_THREADS_PER_MULTIPROCESSOR = 2048,
  OMPW_CPU_TEAMS_PER_MULTIPROCESSOR = 32,
};

// What unwritten memory holds. It is a NaN as a float and, twice, as a double.
#define OMPW_CPU_POISON 0xfffadeadU

// The OMPWARP_* variables; docs/guide/cpu-device.md describes them.
typedef struct ompw_cpu_settings {
  unsigned warp_size, multiprocessors, deadlock_seconds, cores;
  size_t stack_size;
  enum { OMPW_CPU_UNCHECKED, OMPW_CPU_CHECKED, OMPW_CPU_STOP_AT_WARNINGS } checks;
  bool shuffled, strict;
  uint64_t seed;
} ompw_cpu_settings;

#define OMPW_CPU_DEFAULT_SETTINGS \
  {.warp_size = 32,               \
   .multiprocessors = 32,         \
   .deadlock_seconds = 3,         \
   .stack_size = 256 << 10,       \
   .checks = OMPW_CPU_CHECKED}

// How many teams the device holds at once, for a block in which 0 stands for a size not given.
static inline unsigned ompw_cpu_resident_teams(const ompw_cpu_settings *settings,
                                               const unsigned block[3]) {
  unsigned each = OMPW_CPU_THREADS_PER_MULTIPROCESSOR / (block[0] ?: OMPW_CPU_DEFAULT_THREADS) /
                  (block[1] ?: 1) / (block[2] ?: 1);
  if (each > OMPW_CPU_TEAMS_PER_MULTIPROCESSOR)
    each = OMPW_CPU_TEAMS_PER_MULTIPROCESSOR;
  return (each ?: 1) * settings->multiprocessors;
}

typedef struct ompw_cpu_span {
  size_t offset, size;
} ompw_cpu_span;

// One target region. Only the host thread that holds the device touches it.
typedef struct ompw_cpu_launch {
  // From the host.
  ompw_cpu_settings settings;
  const char *name, *source;  // the kernel's symbol, and ";file;function;line;column;;"
  const char *queued;         // for work from a queue, a last line for messages; else null
  unsigned grid[3], block[3]; // 0 where the region did not say
  uint64_t trip_count;        // of its `distribute` loop; 0 if unknown
  unsigned dynamic_shared;
  bool bare, cooperative;
  int device, devices;
  char *stack_top;                           // above the kernel's frames on the host thread's stack
  const ompw_checker *checker;               // null unless some image has checked code
  const struct ompw_offload_arguments *maps; // for the checker
  // Lends the device to the regions of other host threads. `stuck` says that every thread is
  // waiting. Returns false once that has lasted too long.
  bool (*pause)(bool stuck);
  // Asks up to `most` other threads to run `help`. Returns false if they serve another kernel.
  bool (*call_helpers)(void (*help)(void *argument), void *argument, unsigned most);
  // Lets no more of them start, and waits a little. Returns whether all have ended.
  bool (*await_helpers)(void);

  // From the image, at the kernel's first call into the runtime.
  void (*finish)(void);
  void (*explain_fault)(const void *address); // called in the handler of SIGSEGV
  void (*name_thread)(void);                  // called before a report of AddressSanitizer
} ompw_cpu_launch;

// The one variable that an image exports, for the host to fill in.
typedef struct ompw_cpu_image {
  ompw_cpu_span shared;     // its shared variables, from the start of the image
  ompw_cpu_launch *pending; // the launch to come, if any
} ompw_cpu_image;
#define OMPW_CPU_IMAGE_SYMBOL "ompw_cpu_this_image"

#endif
