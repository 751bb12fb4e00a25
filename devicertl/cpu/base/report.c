// Messages: "ompwarp: FILE:LINE: block (x,y,z), thread (x,y,z): CAUSE".
#include "report.h"

#include "state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TEXT_SIZE = 1024, TEXTS = 128, MAX_WARNINGS = 64 };

__attribute__((format(printf, 1, 2))) static const char *text(const char *format, ...) {
  static char texts[TEXTS][TEXT_SIZE];
  static _Atomic unsigned next;
  char *result = texts[next++ % TEXTS];
  va_list list;
  va_start(list, format);
  vsnprintf(result, TEXT_SIZE, format, list);
  va_end(list);
  return result;
}

ompw_site ompw_cpu_site_of(const ompw_ident *where) {
  return (ompw_site){where ? where->source : NULL, OMPW_IN_IDENT, 0};
}

bool ompw_cpu_same_site(ompw_site a, ompw_site b) {
  if (a.line != b.line || a.column != b.column)
    return false;
  // An OpenMP barrier that does not say where it is may be any other.
  if (!a.file || !b.file)
    return true;
  return a.file == b.file || strcmp(a.file, b.file) == 0;
}

// Null unless the code was built with -g.
static const char *name_ident(const char *source) {
  const char *function = source && *source ? strchr(source + 1, ';') : NULL;
  const char *line = function ? strchr(function + 1, ';') : NULL;
  long number = line ? strtol(line + 1, NULL, 10) : 0;
  return number ? text("%.*s:%ld", (int)(function - source - 1), source + 1, number) : NULL;
}

// A kernel's symbol is __omp_offloading_DEVICE_FILE_FUNCTION_lLINE.
static const char *name_region(void) {
  const ompw_cpu_launch *launch = ompw_cpu_kernel.launch;
  if (!launch)
    return "CPU device";
  const char *place = name_ident(launch->source);
  if (place)
    return place;
  int start = 0;
  sscanf(launch->name, "__omp_offloading_%*[^_]_%*[^_]_%n", &start);
  const char *function = launch->name + start, *line = NULL;
  for (const char *found = function; (found = strstr(found, "_l")); ++found)
    line = found;
  if (!line)
    return "CPU device";
  return text("the region at line %ld of %.*s (-g adds the file)", strtol(line + 2, NULL, 10),
              (int)(line - function), function);
}

const char *ompw_cpu_name_site(ompw_site site) {
  if (site.line == OMPW_IN_IDENT)
    return name_ident(site.file) ?: text("an OpenMP construct in %s", name_region());
  return site.file && site.line ? text("%s:%u", site.file, site.line) : name_region();
}

static const char *name_index(const char *what, unsigned number, ompw_uint3 size) {
  ompw_uint3 index = ompw_cpu_unflatten(number, size);
  return text("%s (%u,%u,%u)", what, index.x, index.y, index.z);
}

const char *ompw_cpu_name_thread(const ompw_thread *thread) {
  return name_index("thread", thread->rank, ompw_cpu_kernel.block);
}

static const char *name_team(unsigned number) {
  return name_index("block", number, ompw_cpu_kernel.grid);
}

static const char *name_place(ompw_place place) {
  return text("%s: %s, %s", ompw_cpu_name_site(place.site), name_team(place.team),
              name_index("thread", place.rank, ompw_cpu_kernel.block));
}

// stderr is unbuffered, and fprintf would make up for that with more stack than a thread may have.
static void print(const char *place, const char *message) {
  fflush(stdout);
  const char *parts[] = {"ompwarp: ", place, ": ", message, "\n"};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; ++i)
    fputs(parts[i], stderr);
}

// Every check ends here, which makes it the place for a breakpoint. exit() would unload the image
// and the stack under the running thread.
__attribute__((noinline, noreturn)) static void ompw_cpu_exit(void) {
  if (ompw_cpu_kernel.launch && ompw_cpu_kernel.launch->queued)
    fputs(ompw_cpu_kernel.launch->queued, stderr);
  fflush(NULL);
  _exit(EXIT_FAILURE);
}

__attribute__((format(printf, 2, 0))) static void print_list(const char *place, const char *format,
                                                             va_list list) {
  static char message[4 * TEXT_SIZE];
  flockfile(stderr);
  vsnprintf(message, sizeof message, format, list);
  print(place, message);
  funlockfile(stderr);
}

__attribute__((noreturn, format(printf, 2, 0))) static void stop(const char *place,
                                                                 const char *format, va_list list) {
  flockfile(stderr); // no other core gets to speak
  print_list(place, format, list);
  ompw_cpu_exit();
}

bool ompw_cpu_should_warn(ompw_place place, const void *kind) {
  static struct {
    ompw_site site;
    const void *kind;
  } given[MAX_WARNINGS];
  static unsigned count;
  if (!ompw_cpu_kernel.settings.checks || ompw_cpu_in_trial)
    return false;
  flockfile(stderr);
  bool is_new = count < MAX_WARNINGS;
  for (unsigned i = 0; is_new && i < count; ++i)
    is_new = given[i].kind != kind || !ompw_cpu_same_site(given[i].site, place.site);
  if (is_new)
    given[count++] = (typeof(*given)){place.site, kind};
  funlockfile(stderr);
  return is_new;
}

void ompw_cpu_warn(ompw_place place, const char *format, ...) {
  va_list list;
  va_start(list, format);
  print_list(text("%s: warning", name_place(place)), format, list);
  va_end(list);
  if (ompw_cpu_kernel.settings.checks == OMPW_CPU_STOP_AT_WARNINGS)
    ompw_cpu_exit();
}

void ompw_cpu_fail(const ompw_thread *thread, ompw_site site, const char *format, ...) {
  va_list list;
  va_start(list, format);
  stop(name_place((ompw_place){site, thread->team->number, thread->rank}), format, list);
}

void ompw_cpu_fail_team(const ompw_team *team, const char *format, ...) {
  va_list list;
  va_start(list, format);
  stop(text("%s: %s", name_region(), name_team(team->number)), format, list);
}

void ompw_cpu_refuse(const char *format, ...) {
  va_list list;
  va_start(list, format);
  stop(name_region(), format, list);
}

void ompw_cpu_report_overflow(void) {
  const ompw_thread *self = ompw_cpu_current;
  ompw_cpu_fail(self, self->site,
                "stack overflow: a thread has %zu KiB; set OMPWARP_STACK_SIZE to more, as in "
                "OMPWARP_STACK_SIZE=%zuK",
                ompw_cpu_kernel.settings.stack_size >> 10,
                4 * ompw_cpu_kernel.settings.stack_size >> 10);
}

void ompw_cpu_name_fault(const void *address) {
  const ompw_thread *self = ompw_cpu_current;
  print(name_place(ompw_cpu_place_of(self)),
        text("illegal or misaligned access (address %p) at or after this line", address));
}

void ompw_cpu_name_running_thread(void) {
  const ompw_thread *self = ompw_cpu_current;
  if (self)
    print(name_region(), text("the report is about %s, %s", name_team(self->team->number),
                              ompw_cpu_name_thread(self)));
}

// For the condition of a debugger's breakpoint. Blocks and threads count with x varying fastest.
__attribute__((used)) bool ompw_is_at(unsigned block, unsigned thread) {
  const ompw_thread *self = ompw_cpu_current;
  return self && self->team->number == block && self->rank == thread;
}
