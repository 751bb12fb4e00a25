// The checker's records. One lock guards them all, and a kernel holds it while it runs.
#ifndef OMPWARP_PLUGINS_CHECK_STATE_H
#define OMPWARP_PLUGINS_CHECK_STATE_H

#include "check.h"
#include "table.h"

#include <ompwarp/abi/cpu.h>

#pragma GCC visibility push(hidden)

// One access: from the top, when it was made, the thread's rank, its place, and whether it is an
// atomic write. Time advances at each synchronisation and whenever another team runs, so it also
// tells the team. A moment is a stamp with nothing but a time, and later stamps are greater.
typedef uint64_t ompw_stamp;
enum {
  OMPW_STAMP_UPDATES = 1,
  OMPW_PLACE_SHIFT = 1,
  OMPW_RANK_SHIFT = 18,
  OMPW_TIME_SHIFT = 29,
  OMPW_MOST_PLACES = 1 << (OMPW_RANK_SHIFT - OMPW_PLACE_SHIFT),
  OMPW_RANKS = 1 << (OMPW_TIME_SHIFT - OMPW_RANK_SHIFT),
};
// The stamp of an asynchronous copy that nobody has waited for is later than all others, and has a
// rank that no thread has. The real one is in the low bits of its time.
#define OMPW_IN_FLIGHT \
  (-((ompw_stamp)OMPW_RANKS << OMPW_TIME_SHIFT) | (ompw_stamp)(OMPW_RANKS - 1) << OMPW_RANK_SHIFT)

static inline unsigned ompw_rank_of(ompw_stamp stamp) {
  return (stamp >> (stamp >= OMPW_IN_FLIGHT ? OMPW_TIME_SHIFT : OMPW_RANK_SHIFT)) % OMPW_RANKS;
}

// What is known of a few bytes. `last` and `other` are reads or atomics: the latest, and an earlier
// one that does not come before it, from as far away as there is one.
typedef struct ompw_cell {
  ompw_stamp write, last, other;
} ompw_cell;

// The cells of 4096 bytes of an object, plus 1 + the logarithm of the bytes that each covers.
typedef uintptr_t ompw_page;
enum { OMPW_PAGE_SHIFT = 12, OMPW_PAGE_SIZE = 1 << OMPW_PAGE_SHIFT, OMPW_PAGE_TAG = 15 };

// The tag of a page whose cells have this size; one that no page has, if none can.
static inline uint8_t ompw_tag_for(unsigned size) {
  return __builtin_popcount(size) == 1 && size <= OMPW_PAGE_SIZE
             ? (uint8_t)(__builtin_ctz(size) + 1)
             : OMPW_PAGE_TAG;
}

// Which threads can reach an object: all, a team's, or those of one parallel region.
typedef enum ompw_reach_kind { OMPW_GLOBAL, OMPW_TEAM, OMPW_REGION, OMPW_REACHES } ompw_reach_kind;

// A variable, an allocation or some frames of a stack. Records are used again but never freed.
typedef struct ompw_object {
  char *start;
  size_t size; // 0 while no access to it is valid
  ompw_page *pages;
  ompw_reach_kind reach;
  enum {
    OMPW_MAPPED,
    OMPW_ALLOCATED,
    OMPW_HOST_MEMORY, // pinned or managed
    OMPW_HEAP_BLOCK,
    OMPW_VARIABLE,
    OMPW_SHARED,
    OMPW_DYNAMIC_SHARED,
    OMPW_FRAMES,
  } kind;
  size_t extent;    // the bytes that its pages are for
  char *low, *high; // with its margins
  void *block;      // to be freed with it, if any
  bool starts_unwritten, is_freed;
  bool is_alias;             // of a shared object, for the other teams of a cluster
  char *name, *origin, *end; // of the program's; what made it; what freed it
  struct ompw_object *next;
} ompw_object;

// A site, or a call that copies, as stamps number them.
typedef struct ompw_place {
  const char *file;
  unsigned line; // 0 if `file` is a whole text
  unsigned flags;
  unsigned first; // the first place on this line
} ompw_place;

typedef struct ompw_clock ompw_clock;
typedef struct ompw_release ompw_release;

// A kernel or a transfer.
typedef struct ompw_operation {
  struct ompw_operation *newer;
  size_t lane; // 0 for the host
  unsigned long count;
  unsigned long waits; // for tasks, before it; 0 unless it is a kernel of the host's lane
  ompw_loose_task task;
  ompw_clock *clock; // while it runs
  const char *origin;
  ompw_stamp start, phase; // the latter is when its teams started, or had ended
  ompw_stamp horizon;      // everything earlier comes before it
  ompw_stamp engine_fence; // the last proxy fence
  bool is_transfer, is_bare, is_running, follows_all;
  unsigned grid[3], block[3], warp_size, dynamic_shared;
  const ompw_checked_image *image;
  unsigned teams, arrived;               // at the grid sync to come
  const ompw_release *arriving, *passed; // all that comes before that one, and before the last
  ompw_check_team *root;
  ompw_object *frames;
  char *stack_top;
} ompw_operation;

// From `start` until the next turn, this team ran.
typedef struct ompw_turn {
  ompw_stamp start, team; // a team is known by its own start
  ompw_operation *operation;
  unsigned number;
} ompw_turn;

// What a thread or a team has learnt and can pass on through flags (flags.c).
enum {
  OMPW_ACQUIRED,
  OMPW_SEEN_IN_BLOCK, // by a relaxed read, for a later fence to acquire
  OMPW_SEEN,
  OMPW_FENCED_IN_BLOCK, // for a later relaxed write to release
  OMPW_FENCED,
  OMPW_VIEW_PARTS,
};
typedef struct ompw_view {
  const ompw_release *parts[OMPW_VIEW_PARTS];
} ompw_view;

typedef struct ompw_copy {
  const char *address;
  ompw_check_site *site;
  unsigned size, batch;
} ompw_copy;

// A thread's, in flight.
typedef struct ompw_copies {
  ompw_copy *list;
  unsigned count, room, batches;
} ompw_copies;

enum { OMPW_TEAM_RANKS = OMPW_CHECK_LEADER + 1, OMPW_TEAM_WARPS = OMPW_CHECK_LEADER / 32 + 1 };

struct ompw_check_team {
  ompw_operation *operation;
  unsigned number, size;
  ompw_stamp start, barrier, region;
  bool has_run, has_views, has_copies;
  struct ompw_check_cluster *cluster; // null if it is alone
  ompw_stamp cluster_start;
  ptrdiff_t saved_offsets[2]; // to its static and its dynamic aliases
  ompw_view view;
  ompw_stamp flag_write, flag_read; // of the last flag that came to it from another thread

  // The rest serves one team after another. Old times in it are before `start`, and do no harm.
  ompw_stamp whole_syncs[OMPW_TEAM_WARPS], any_syncs[OMPW_TEAM_WARPS];
  ompw_stamp (*lane_clocks)[64]; // by rank and lane: when that lane's accesses last reached it
  ompw_view views[OMPW_TEAM_RANKS];
  struct {
    bool is_narrow; // its next atomic
    unsigned added_flags;
    ompw_copies copies;
  } threads[OMPW_TEAM_RANKS];
  ompw_object frames;
  ompw_page **shared_pages; // of each shared object, while another team has them
  size_t shared_count;
  ompw_check_team *next_spare;
};

// What the common case of an access needs.
typedef struct ompw_bounds {
  ompw_stamp written; // a lower stamp is no write
  ompw_stamp horizon; // a lower one comes before this thread
  ompw_stamp turn;    // one from here on is this team's
} ompw_bounds;

extern struct ompw_running {
  ompw_stamp now, phase, barrier, lane_sync; // the last of each
  ompw_bounds bounds[OMPW_REACHES];
  ompw_stamp warp_bits;
  unsigned combining; // threads
  ompw_check_team *team;
} ompw_running;

// host.c
extern struct ompw_check_options {
  bool is_strict, shares_memory;
} ompw_check_options;
// The text of the call that this host thread is in, or null.
extern _Thread_local const char *ompw_check_origin;
void ompw_lock_checker(void);
void ompw_unlock_checker(void);

// intercept.c: stands between libomptarget and the C library, for a CPU device's memory.
void ompw_intercept_memory(int device);

// objects.c
ompw_object *ompw_new_object(ompw_object fields);
void ompw_delete_object(ompw_object *object);
// Also by an address in its margins, and for a while after it was freed.
ompw_object *ompw_find_object(const void *address);
// An image's variables, if they are new.
void ompw_add_variables(const ompw_checked_image *image);
void *ompw_allocate_device_memory(size_t size);
bool ompw_free_device_memory(void *memory);
void ompw_note_block(void *block, size_t size, bool is_written);
bool ompw_free_block(void *block, unsigned rank, ompw_check_site *site);
// Gives the shared objects this team's cells, and its launch's size.
void ompw_lend_shared(ompw_check_team *team);
void ompw_visit_shared(void (*visit)(ompw_object *object));
// Another object with the same cells, that far away. Its owner sets its pages to null.
ompw_object *ompw_add_alias(const ompw_object *object, ptrdiff_t distance);
void ompw_erase_object(ompw_object *object);

// clusters.c
void ompw_join_cluster(ompw_check_team *first, ptrdiff_t static_offset, ptrdiff_t dynamic_offset);
void ompw_leave_cluster(void);

// poison.c: memory between two margins, which holds OMPW_CPU_POISON.
void ompw_make_poisoned(ompw_object *object);
// Gives back what it can. The addresses stay taken until the second call.
void ompw_shrink_poisoned(const ompw_object *object);
void ompw_free_poisoned(const ompw_object *object);

// shadow.c
ompw_page *ompw_new_pages(size_t extent);
void ompw_free_pages(ompw_page *pages, size_t extent);
// Cells for the start of a range, none of which reaches outside it, and how many bytes each covers.
typedef struct ompw_cells {
  ompw_cell *first;
  size_t count, width;
} ompw_cells;
ompw_cells ompw_cells_at(ompw_object *object, size_t offset, size_t size);

// places.c
extern ompw_place *ompw_places;
unsigned ompw_place_of_site(ompw_check_site *site, unsigned added_flags);
unsigned ompw_place_of_call(const char *origin, unsigned flags);
static inline const ompw_place *ompw_place_of(ompw_stamp stamp) {
  return &ompw_places[(stamp >> OMPW_PLACE_SHIFT) % OMPW_MOST_PLACES];
}

// queues.c
// Gives the calling thread's operation its lane, its clock and its origin.
void ompw_place_operation(ompw_operation *operation);
// `second` must be running.
bool ompw_precedes(const ompw_operation *first, const ompw_operation *second);
// Whether it comes before all that has yet to run.
bool ompw_is_settled(const ompw_operation *operation);
bool ompw_others_have_work(const ompw_operation *operation);
unsigned long ompw_count_host_operations(void);

// tasks.c
void ompw_place_among_tasks(ompw_operation *operation);
bool ompw_tasks_overlap(const ompw_operation *first, const ompw_operation *second);
// Whether it may have no order with a task that has yet to run, or with a later region.
bool ompw_may_overlap_task(const ompw_operation *operation);

// teams.c
ompw_stamp ompw_tick(void);
// Makes its root the running team.
ompw_operation *ompw_begin_operation(ompw_operation fields);
void ompw_end_operation(void);
void ompw_pass_league(unsigned teams, char *stack);
ompw_check_team *ompw_begin_team(unsigned number);
// Null if no team is to run.
void ompw_enter_team(ompw_check_team *team);
void ompw_end_team(void);
void ompw_fork(unsigned size, char *stack, char *top, bool goes_on);
void ompw_pass_barrier(void);
void ompw_sync_lanes(unsigned first_rank, uint64_t lanes, bool is_whole_warp);
// Null if its operation is settled.
const ompw_turn *ompw_turn_at(ompw_stamp stamp);
// How far the running thread is from an access, if only barriers, syncs and queues count.
typedef enum ompw_distance {
  OMPW_ORDERED,
  OMPW_OTHER_LANE,
  OMPW_OTHER_WARP,
  OMPW_OTHER_TEAM,
  OMPW_OTHER_QUEUE,
} ompw_distance;
ompw_distance ompw_distance_to(ompw_stamp stamp, unsigned rank, ompw_reach_kind reach);

// flags.c
// An atomic's two halves. `address` is a flag of the running team's alone unless it is global.
typedef struct ompw_flag_use {
  const void *address;
  unsigned rank;
  int order;
  bool is_global, is_narrow;
} ompw_flag_use;
void ompw_read_flag(ompw_flag_use use);
void ompw_write_flag(ompw_flag_use use, bool also_reads);
void ompw_pass_fence(unsigned rank, int order, int scope);
void ompw_meet_grid(unsigned rank, bool arrives);
void ompw_signal(ompw_check_signal signal, const void *barrier, unsigned block, unsigned rank);
void ompw_use_lock(const char *address, unsigned rank, bool takes);
// At a barrier, and when some lanes meet with a sync or without one.
void ompw_pool_team_views(void);
void ompw_pool_lane_views(unsigned first_rank, uint64_t lanes, bool syncs);
// Whether flags bring an access before the running thread. With `trusts_seen`, also those that it
// has read and not acquired.
bool ompw_is_published(ompw_stamp stamp, unsigned rank, bool trusts_seen);
void ompw_forget_flags(void);

// access.c
typedef struct ompw_access {
  const char *address;
  size_t size;
  unsigned rank, flags;
  ompw_stamp stamp;
  const void *bytes;     // that a write stores, if they are known
  ompw_check_site *site; // null for a transfer
  ompw_object *object;
} ompw_access;
// With its object, which is null if the access is not to be judged.
ompw_access ompw_describe_access(const char *address, ompw_check_site *site, unsigned rank,
                                 size_t size, const void *bytes);
void ompw_judge(const ompw_access *access);
void ompw_check_read(const char *address, ompw_check_site *site, unsigned rank);
void ompw_check_write(const char *address, ompw_check_site *site, unsigned rank, uint64_t value);
void ompw_check_range(const char *address, ompw_check_site *site, unsigned rank, size_t size,
                      const void *bytes);
void ompw_check_strong(const char *address, ompw_check_site *site, unsigned rank, uint64_t value);

// bounds.c: the object that holds all of the access. If there is none, that may be a report.
ompw_object *ompw_locate_access(const ompw_access *access);

// clusters.c: the address of shared memory that all teams of the cluster agree on.
const char *ompw_address_in_cluster(const ompw_access *access);

// engines.c
void ompw_check_use(ompw_check_stage stage, const char *address, size_t size, unsigned flags,
                    unsigned rank, const char *file, unsigned line);
void ompw_fence_engines(void);

// copies.c
// The two ends of an asynchronous access.
void ompw_start_access(const ompw_access *access);
void ompw_end_access(const ompw_access *access);
void ompw_begin_copy(const char *address, ompw_check_site *site, unsigned rank, size_t size);
void ompw_commit_copies(unsigned rank);
void ompw_await_copies(unsigned rank, unsigned pending);
void ompw_land_copies(void); // all of the team's

// report.c. Each fault is reported once for its lines.
bool ompw_is_race_known(const ompw_access *access, ompw_stamp earlier);
void ompw_report_race(const ompw_access *access, const char *address, ompw_stamp earlier);
void ompw_report_unwritten(const ompw_access *access, const char *address);
void ompw_report_outside(const ompw_access *access, const ompw_object *object);
void ompw_report_unmapped(const ompw_access *access);
void ompw_report_unfenced(const ompw_access *access, ompw_stamp write);
void ompw_report_misaligned(const ompw_access *access);

#pragma GCC visibility pop

#endif
