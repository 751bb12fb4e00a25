// What the compiler records about a kernel. The host runtime, the device runtimes and the passes
// all read it.
#ifndef OMPWARP_ABI_KERNEL_H
#define OMPWARP_ABI_KERNEL_H

#include "versions.h"

#include <stdint.h>

// A place in the source: the first argument of most entry points, on the host and on devices.
typedef struct ompw_ident {
  int32_t reserved[3], source_length;
  const char *source; // ";file;function;line;column;;", with "unknown" and 0 unless built with -g
} ompw_ident;

// A kernel's execution mode.
enum {
  OMPW_MODE_GENERIC = 1,   // one thread runs the kernel, and hands parallel regions to the others
  OMPW_MODE_SPMD = 2,      // all threads run it, and its sequential part has no side effects
  OMPW_MODE_REDUNDANT = 3, // both bits: OpenMPOpt made it SPMD, and keeps side effects to thread 0
};

// The head of the environment that each GPU kernel has, except a bare one.
typedef struct ompw_kernel_environment {
  uint8_t needs_worker_loop, may_nest, mode;
  int32_t min_threads, max_threads, min_teams;
  int32_t max_teams; // negative without `teams`, and where num_teams is no constant
  int32_t reduction_bytes;
#if !OMPW_LLVM_HAS_XTEAM_REDUCTION
  int32_t reduction_slots;
#endif
} ompw_kernel_environment;

// The same fields by number. In LLVM IR they are a structure of their own, the environment's first.
enum {
  OMPW_FIELD_NEEDS_WORKER_LOOP,
  OMPW_FIELD_MAY_NEST,
  OMPW_FIELD_MODE,
  OMPW_FIELD_MIN_THREADS,
  OMPW_FIELD_MAX_THREADS,
  OMPW_FIELD_MIN_TEAMS,
  OMPW_FIELD_MAX_TEAMS,
  OMPW_FIELD_REDUCTION_BYTES,
};

// What libomptarget passes to a kernel that reduces across teams.
typedef struct ompw_launch_environment {
#if OMPW_LLVM_HAS_XTEAM_REDUCTION
  void *reduction_buffer, *unused;
  unsigned teams_done;
#else
  unsigned teams_done, unused; // zero at the start of a launch, and again at its end
  void *reduction_buffer;
#endif
} ompw_launch_environment;

// What __kmpc_target_init returns to a thread that is to run the kernel's own code.
enum { OMPW_RUN_KERNEL = -1 };

// Symbols that describe a kernel have its name and one of these endings.
#define OMPW_SUFFIX_ENVIRONMENT "_kernel_environment"
#define OMPW_SUFFIX_MODE "_exec_mode"
#define OMPW_SUFFIX_MARKS "_marks"         // a byte: the marks that it reads (marks.h)
#define OMPW_SUFFIX_ANY_WIDTH "_any_width" // it cannot tell how many threads a team has
#define OMPW_SUFFIX_EARLY "_early"         // it waits for the kernel before it by itself

#endif
