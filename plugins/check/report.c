// Messages: "ompwarp: FILE:LINE: block (x,y,z), thread (x,y,z): KIND: WHAT. CURE".
#include "../cpu/cpu.h"
#include "state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TEXT_SIZE = 1024, TEXTS = 48 };
// Each stands where a race has the line of its second access.
enum { UNWRITTEN = OMPW_MOST_PLACES, OUTSIDE, FREED, UNMAPPED, MISALIGNED, UNFENCED };

static ompw_table reported;

__attribute__((format(printf, 1, 2))) static const char *text(const char *format, ...) {
  static char texts[TEXTS][TEXT_SIZE];
  static unsigned next;
  char *result = texts[next++ % TEXTS];
  va_list list;
  va_start(list, format);
  vsnprintf(result, TEXT_SIZE, format, list);
  va_end(list);
  return result;
}

// It runs after the program's own handlers, and ends the process before libomptarget's.
static void fail_at_exit(void) {
  fflush(NULL);
  fprintf(stderr, "ompwarp: --check found %zu fault%s.\n", reported.count,
          reported.count == 1 ? "" : "s");
  ompw_cpu_remove_files();
  _exit(EXIT_FAILURE);
}

__attribute__((destructor)) static void finish(void) {
  if (reported.count)
    fail_at_exit();
}

static bool is_reported(unsigned first, unsigned second) {
  return ompw_look_up(&reported, first < second ? first : second, first < second ? second : first);
}

static bool is_new(const ompw_access *access, unsigned second) {
  unsigned first = ompw_place_of(access->stamp)->first;
  if (access->flags & OMPW_CHECK_SILENT || is_reported(first, second))
    return false;
  *ompw_entry(&reported, first < second ? first : second, first < second ? second : first) = true;
  return true;
}

static const char *name_index(const char *what, unsigned number, const unsigned size[3]) {
  unsigned x = size[1] * size[2] > 1 ? size[0] : UINT32_MAX, y = size[1] ?: 1;
  return text("%s (%u,%u,%u)", what, number % x, number / x % y, number / x / y);
}

static const char *name_thread(const ompw_operation *operation, unsigned team, unsigned rank) {
  if (rank > OMPW_CHECK_LEADER)
    return name_index("block", team, operation->grid);
  return text("%s, %s", name_index("block", team, operation->grid),
              name_index("thread", rank % OMPW_CHECK_LEADER, operation->block));
}

static const char *name_place(ompw_stamp stamp) {
  const ompw_place *place = ompw_place_of(stamp);
  return place->line ? text("%s:%u", place->file, place->line) : place->file;
}

static const char *name_kind(unsigned flags) {
  bool writes = flags & OMPW_CHECK_WRITES;
  if (flags & OMPW_CHECK_COMBINES)
    return "reduction";
  const char *how = flags & OMPW_CHECK_NARROW     ? "block-scope atomic "
                    : flags & OMPW_CHECK_ATOMIC   ? "atomic "
                    : flags & OMPW_CHECK_VOLATILE ? "volatile "
                    : flags & OMPW_CHECK_ASYNC    ? "asynchronous "
                                                  : "";
  return text("%s%s", how,
              writes && flags & OMPW_CHECK_READS ? "update"
              : writes                           ? "write"
                                                 : "read");
}

static const char *name_object(const ompw_object *object) {
  static const char *const kinds[] = {
      [OMPW_MAPPED] = "the mapped data",
      [OMPW_ALLOCATED] = "the allocation",
      [OMPW_HOST_MEMORY] = "the host memory",
      [OMPW_HEAP_BLOCK] = "a block of the device's heap",
      [OMPW_VARIABLE] = "the variable",
      [OMPW_SHARED] = "the shared variable",
      [OMPW_DYNAMIC_SHARED] = "the dynamic shared memory",
  };
  size_t size = object->kind == OMPW_DYNAMIC_SHARED ? object->size : object->extent;
  return text("%s%s%s (%zu bytes%s)", kinds[object->kind],
              object->name ? text(" '%s'", object->name) : "",
              object->is_alias ? " of another block" : "", size,
              object->origin ? text(", from %s", object->origin) : "");
}

static const char *name_byte(const ompw_access *access, const ompw_object *object,
                             const char *address) {
  const char *pointer = access->site ? access->site->pointer : NULL;
  if (object->kind == OMPW_FRAMES)
    return pointer ? text("the variable '%s'", pointer) : "a variable from outside the region";
  return text("byte %td of %s%s", address - object->start, name_object(object),
              pointer && !object->name ? text(" through '%s'", pointer) : "");
}

// stderr is unbuffered, and fprintf would make up for that with more stack than a thread may have.
static void print(const ompw_access *access, const char *kind, const char *what, const char *cure) {
  const ompw_check_team *team = ompw_running.team;
  const char *thread =
      access->site ? text(": %s", name_thread(team->operation, team->number, access->rank)) : "";
  const char *parts[] = {"ompwarp: ",
                         name_place(access->stamp),
                         thread,
                         ": ",
                         kind,
                         ": this ",
                         name_kind(access->flags),
                         " ",
                         what,
                         ". ",
                         cure,
                         "\n"};
  fflush(stdout);
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
    fputs(parts[i], stderr);
}

// Every report ends here, which makes it the place for a breakpoint.
__attribute__((noinline)) static void ompw_check_report(const ompw_access *access, const char *kind,
                                                        const char *what, const char *cure) {
  print(access, kind, what, cure);
  if (ompw_cpu_get_settings()->checks == OMPW_CPU_STOP_AT_WARNINGS)
    fail_at_exit();
}

// Whether the thread's team has read a flag that the other's wrote afterwards, or a count that it
// may have added to.
static bool came_with_flag(ompw_stamp earlier, const ompw_turn *turn) {
  ompw_stamp flag = ompw_running.team->flag_write;
  const ompw_turn *writer =
      flag >> OMPW_TIME_SHIFT >= earlier >> OMPW_TIME_SHIFT ? ompw_turn_at(flag) : NULL;
  if (!writer || turn->team == ompw_running.team->start)
    return writer && writer->team == turn->team && ompw_rank_of(flag) == ompw_rank_of(earlier);
  return writer->team == turn->team ||
         (flag & OMPW_STAMP_UPDATES && writer->team != ompw_running.team->start);
}

static const char *cure_race(const ompw_access *access, ompw_stamp earlier, const ompw_turn *turn) {
  const ompw_check_team *team = ompw_running.team;
  unsigned other = ompw_place_of(earlier)->flags;
  ompw_distance distance = ompw_distance_to(earlier, access->rank, access->object->reach);
  if (other & OMPW_CHECK_ENGINE &&
      (other & OMPW_CHECK_WRITES || !(access->flags & OMPW_CHECK_ENGINE)))
    return "Wait for that one first: on its barrier if it is a load, else with ompw_bulk_wait or "
           "ompw_warpgroup_wait. Another thread also needs a barrier after such a wait.";
  if (access->flags & OMPW_CHECK_ENGINE)
    return "Start this one only after a barrier at which that thread has arrived.";
  if (earlier >= OMPW_IN_FLIGHT)
    return "Commit that copy and wait for it; another thread also needs a barrier after the wait.";
  if (distance == OMPW_OTHER_QUEUE && turn->operation->lane == team->operation->lane)
    return "`nowait` lets the two regions overlap: add `depend` clauses, or a `taskwait` between "
           "them.";
  if (distance == OMPW_OTHER_QUEUE)
    return "They are on different queues: wait for the first, or make the second follow its event.";
  if (access->flags & other & OMPW_CHECK_COMBINES)
    return "Each team reduces by itself: put the reduction on `teams` too.";
  if (access->flags & other & OMPW_CHECK_ATOMIC)
    return "The scope is too narrow for two blocks: use atomics of device scope.";
  if (ompw_is_published(earlier, access->rank, true))
    return text(
        "A flag orders them, but nothing acquires it: put %s after the read of the flag, or "
        "give that read acquire order.",
        distance == OMPW_OTHER_TEAM ? "a fence of device scope" : "a fence");
  if (came_with_flag(earlier, turn) &&
      ompw_place_of(team->flag_read) != ompw_place_of(access->stamp))
    return text(
        "If the flag written at %s and read at %s is to order them, put a fence%s before that "
        "write and after that read.",
        name_place(team->flag_write), name_place(team->flag_read),
        distance == OMPW_OTHER_TEAM ? " of device scope" : "");
  if (access->flags & other & OMPW_CHECK_VOLATILE && distance == OMPW_OTHER_LANE)
    return "Lanes do not run in lock step: put __syncwarp between them.";
  if (access->object->reach == OMPW_TEAM && distance == OMPW_OTHER_TEAM)
    return "Put a sync of the cluster between them, or use atomics.";
  if (!team->operation->is_bare && access->object->reach != OMPW_TEAM)
    return distance == OMPW_OTHER_TEAM ? "No barrier orders teams: use a reduction or `atomic`, or "
                                         "end the region between them."
                                       : "Make the variable private, use a reduction or `atomic`, "
                                         "or put a barrier between them.";
  return distance == OMPW_OTHER_TEAM
             ? "No barrier orders blocks: use atomics, a grid sync or two kernels."
         : distance == OMPW_OTHER_WARP
             ? "Put a barrier between them, or use atomics."
             : "Put a barrier or __syncwarp between them, or use atomics.";
}

bool ompw_is_race_known(const ompw_access *access, ompw_stamp earlier) {
  return is_reported(ompw_place_of(access->stamp)->first, ompw_place_of(earlier)->first);
}

void ompw_report_race(const ompw_access *access, const char *address, ompw_stamp earlier) {
  const ompw_check_team *team = ompw_running.team;
  const ompw_place *place = ompw_place_of(earlier);
  if (!is_new(access, place->first))
    return;
  ompw_turn turn = earlier >= OMPW_IN_FLIGHT
                       ? (ompw_turn){0, team->start, team->operation, team->number}
                       : *ompw_turn_at(earlier);
  const char *cure = cure_race(access, earlier, &turn);
  const char *other = turn.operation->is_transfer
                          ? text("by %s", place->file)
                          : text("at %s by %s", name_place(earlier),
                                 name_thread(turn.operation, turn.number, ompw_rank_of(earlier)));
  ompw_check_report(access, "race",
                    text("of %s has no order with the %s %s",
                         name_byte(access, access->object, address), name_kind(place->flags),
                         other),
                    cure);
}

void ompw_report_unwritten(const ompw_access *access, const char *address) {
  const ompw_object *object = access->object;
  if (is_new(access, UNWRITTEN))
    ompw_check_report(
        access, "unwritten memory",
        text("of %s finds nothing written", name_byte(access, object, address)),
        !access->site                 ? "Copy only what has been written."
        : object->reach == OMPW_TEAM  ? "Shared memory starts undefined in each block: write it "
                                        "first, and put a barrier between."
        : object->kind == OMPW_MAPPED ? "`alloc` and `from` copy nothing to the device: map it "
                                        "`to` or `tofrom`, or write it first."
                                      : "Fill it or copy to it first.");
}

void ompw_report_outside(const ompw_access *access, const ompw_object *object) {
  if (!is_new(access, object->is_freed ? FREED : OUTSIDE))
    return;
  const char *where = text("of %zu byte%s at %s", access->size, access->size == 1 ? "" : "s",
                           name_byte(access, object, access->address));
  if (object->is_freed && object->is_alias)
    ompw_check_report(access, "use after free", text("%s comes after that block has ended", where),
                      "Sync the cluster before its blocks end.");
  else if (object->is_freed)
    ompw_check_report(access, "use after free",
                      text("%s comes after %s has %s it", where, object->end ?: "the program",
                           object->kind == OMPW_MAPPED ? "unmapped" : "freed"),
                      "Keep the memory until its last use.");
  else
    ompw_check_report(access, "out of bounds", text("%s does not lie within it", where),
                      object->kind == OMPW_MAPPED ? "Check the index, or map a longer section."
                      : object->kind == OMPW_DYNAMIC_SHARED
                          ? "Check the index, or ask for more in the launch."
                          : "Check the index and the size.");
}

void ompw_report_unmapped(const ompw_access *access) {
  const char *pointer = access->site->pointer;
  if (is_new(access, UNMAPPED))
    ompw_check_report(
        access, "not device memory",
        text("of address %p%s reaches nothing that is mapped or allocated for the device",
             (const void *)access->address, pointer ? text(" through '%s'", pointer) : ""),
        (uintptr_t)access->address < OMPW_PAGE_SIZE
            ? "The pointer is null: map what it is to point at."
            : "If it is a host pointer, map what it points at; else check the index.");
}

void ompw_report_unfenced(const ompw_access *access, ompw_stamp write) {
  if (is_new(access, UNFENCED))
    ompw_check_report(access, "missing proxy fence",
                      text("of %s may not see the write at %s",
                           name_byte(access, access->object, access->address), name_place(write)),
                      "Call ompw_bulk_fence after that write, before the barrier.");
}

void ompw_report_misaligned(const ompw_access *access) {
  if (!is_new(access, MISALIGNED))
    return;
  const ompw_object *object = ompw_find_object(access->address);
  ompw_check_report(access, "misaligned access",
                    text("at %s needs a multiple of %u",
                         object ? name_byte(access, object, access->address)
                                : text("address %p", (const void *)access->address),
                         access->site->misaligned + 1),
                    "Align the data, or access its elements one by one.");
}
