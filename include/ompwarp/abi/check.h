// What the three parts of --check share: the pass (compiler/check), the hooks in a device image
// (devicertl/cpu/check/hooks.c) and the checker on the host (plugins/check).
#ifndef OMPWARP_ABI_CHECK_H
#define OMPWARP_ABI_CHECK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What an access does.
enum {
  OMPW_CHECK_READS = 1 << 0,
  OMPW_CHECK_WRITES = 1 << 1,
  OMPW_CHECK_ATOMIC = 1 << 2,
  OMPW_CHECK_VOLATILE = 1 << 3,
  OMPW_CHECK_POLLS = 1 << 4,   // a volatile read that can end a loop
  OMPW_CHECK_SWAPS = 1 << 5,   // it writes only if it finds the expected value
  OMPW_CHECK_SILENT = 1 << 6,  // its line is marked `ompwarp: unchecked`
  OMPW_CHECK_PADDED = 1 << 7,  // some of its bytes may be a structure's padding
  OMPW_CHECK_PADDING = 1 << 8, // all of them may be
  OMPW_CHECK_ASYNC = 1 << 9,
  OMPW_CHECK_BLIND = 1 << 10,  // a relaxed update whose result is not used
  OMPW_CHECK_GRID = 1 << 11,   // a block arrives at a grid sync, or asks whether all have
  OMPW_CHECK_ENGINE = 1 << 14, // of a bulk copy or a warpgroup's product
  // The checker adds these.
  OMPW_CHECK_NARROW = 1 << 12,   // an atomic of block scope
  OMPW_CHECK_COMBINES = 1 << 13, // a part of an OpenMP reduction
};

// One load, store or atomic in the program.
typedef struct ompw_check_site {
  struct ompw_object *object; // the checker's: what it last reached
  uint32_t ids[4];            // the checker's, by the flags that it adds
  uint32_t size;              // 0 if only the call knows
  uint32_t misaligned;        // the bits that its address must not have
  uint32_t flags;
  uint8_t order, failure_order; // __ATOMIC_*
  uint8_t page_tag;             // the checker's
  uint32_t line;
  const char *file;
  const char *pointer;  // the name of the parameter that it goes through, or null
  const void *variable; // that it must stay in, or null
} ompw_check_site;

// The section OMPW_CHECK_SECTION of an image holds these. One without an address only marks it.
typedef struct ompw_check_variable {
  char *address;
  size_t size;
  const char *name;
  uint32_t is_shared;
  uint32_t margin; // unused bytes that follow it
} ompw_check_variable;
#define OMPW_CHECK_SECTION "ompw_checked"

// The text of the annotation that gives the next atomic its scope, which x86 code would not show.
#define OMPW_CHECK_SCOPE_NOTE "ompwarp scope"

// What an image tells the checker when a kernel starts.
typedef struct ompw_checked_image {
  const ompw_check_variable *variables, *variables_end;
  const char *start, *end;
  char *dynamic_shared;
  bool (*is_stack)(const void *address); // of any thread of the device
} ompw_checked_image;

// A thread is known by its rank in the running team.
enum { OMPW_CHECK_LEADER = 1024 };
// A bulk load ends with a rank that no thread has, which its barrier chooses.
static inline unsigned ompw_check_engine_of(const void *barrier) {
  enum { FIRST = OMPW_CHECK_LEADER + 64, COUNT = 512 };
  return FIRST + (uintptr_t)barrier / sizeof(uint64_t) % COUNT;
}

typedef enum ompw_check_stage {
  OMPW_CHECK_AT_ONCE,
  OMPW_CHECK_STARTS,
  OMPW_CHECK_ENDS
} ompw_check_stage;
// At a split barrier: a thread arrives, the phase ends, or a thread has waited for that.
typedef enum ompw_check_signal {
  OMPW_CHECK_ARRIVES,
  OMPW_CHECK_PASSES,
  OMPW_CHECK_AWAITS
} ompw_check_signal;

typedef struct ompw_check_team ompw_check_team;
struct ompw_cpu_launch;

typedef struct ompw_checker {
  // The first returns the root team, whose leader runs the code outside a `teams` construct.
  ompw_check_team *(*begin_kernel)(const struct ompw_cpu_launch *launch,
                                   const ompw_checked_image *image);
  void (*end_kernel)(void);
  void (*set_shape)(const unsigned grid[3], const unsigned block[3]);
  // Before the first team starts and after the last has ended. It makes the root the running team,
  // whose frames from `stack` up the teams share.
  void (*pass_league)(unsigned teams, char *stack);
  ompw_check_team *(*begin_team)(unsigned number);
  void (*enter_team)(ompw_check_team *team);
  void (*end_team)(void);
  // A parallel region starts, with the leader's frames from `stack` to `top`. If it `goes_on`, it
  // is the next chunk of the last one's loop, and a GPU would have no barrier here.
  void (*fork)(unsigned size, char *stack, char *top, bool goes_on);
  void (*barrier)(void);
  void (*sync_lanes)(unsigned first_rank, uint64_t lanes, bool is_whole_warp);
  void (*meet_lanes)(unsigned first_rank, uint64_t lanes); // in a shuffle, a vote or a match

  void (*read)(const char *address, ompw_check_site *site, unsigned rank);
  void (*write)(const char *address, ompw_check_site *site, unsigned rank, uint64_t value);
  // `bytes` is what a write stores, if that is known.
  void (*range)(const char *address, ompw_check_site *site, unsigned rank, size_t size,
                const void *bytes);
  // Atomic or volatile. `value` is the one that a swap expects, or that a store writes.
  void (*strong)(const char *address, ompw_check_site *site, unsigned rank, uint64_t value);
  void (*set_scope)(unsigned rank, int scope);
  void (*fence)(unsigned rank, int order, int scope);
  void (*lock)(const char *address, unsigned rank, bool takes);
  // With the flags that the thread's accesses get from here on: 0 once its part is added.
  void (*combine)(unsigned rank, unsigned flags);

  void (*begin_copy)(const char *address, ompw_check_site *site, unsigned rank, size_t size);
  void (*commit_copies)(unsigned rank);
  void (*await_copies)(unsigned rank, unsigned pending);

  // An access that the runtime makes for the call at that line.
  void (*use)(ompw_check_stage stage, const char *address, size_t size, unsigned flags,
              unsigned rank, const char *file, unsigned line);
  void (*fence_engines)(void);
  // The barrier is in the block with that rank in the cluster. A null one is the cluster's own.
  void (*signal)(ompw_check_signal signal, const void *barrier, unsigned block, unsigned rank);
  // For a team that has just begun, with the cluster's first one or null. Other teams find its
  // shared memory at these distances.
  void (*join_cluster)(ompw_check_team *first, ptrdiff_t static_offset, ptrdiff_t dynamic_offset);

  // The device's heap. `block` comes from malloc, with OMPW_CHECK_HEAP_MARGIN bytes to spare. The
  // second function takes it over, or returns false for one that it does not know.
  void (*note_block)(void *block, size_t size, bool is_written);
  bool (*free_block)(void *block, unsigned rank, ompw_check_site *site);
} ompw_checker;
enum { OMPW_CHECK_HEAP_MARGIN = 64 };

#endif
