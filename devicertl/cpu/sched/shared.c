// The variables of the section .ompw_shared, and the dynamic buffer.
#include "shared.h"

#include "../base/memory.h"
#include "../base/report.h"
#include "../base/state.h"

#include <sys/mman.h>

enum {
  FENCE = 256, // bytes after the dynamic part that no thread may write
  THOROUGH_TEAMS = 16384,
};

__attribute__((visibility("default"),
               aligned(128))) char __ompw_dynamic_shared[OMPW_CPU_MAX_SHARED + FENCE];

OMPW_OPTIONAL void __asan_poison_memory_region(const volatile void *start, size_t size);
OMPW_OPTIONAL void __asan_unpoison_memory_region(const volatile void *start, size_t size);

static char *static_start(void) {
  return __ehdr_start + ompw_cpu_this_image.shared.offset + ompw_cpu_kernel.shared_offset;
}
static char *dynamic_start(void) { return __ompw_dynamic_shared + ompw_cpu_kernel.shared_offset; }
static size_t static_size(void) { return ompw_cpu_this_image.shared.size; }
static size_t dynamic_size(void) { return ompw_cpu_kernel.launch->dynamic_shared; }

static char poison_at(const char *address) {
  return (char)(OMPW_CPU_POISON >> 8 * ((uintptr_t)address % sizeof(uint32_t)));
}

static void poison(char *start, size_t size) {
  char *end = start + size;
  for (; start < end && (uintptr_t)start % sizeof(uint32_t); ++start)
    *start = poison_at(start);
  for (; (size_t)(end - start) >= sizeof(ompw_chunk); start += sizeof(ompw_chunk))
    *(ompw_chunk *)start = (ompw_chunk){0} + OMPW_CPU_POISON;
  for (; start < end; ++start)
    *start = poison_at(start);
}

// It keeps the distance between the two parts, and the alignment of each.
ptrdiff_t ompw_cpu_own_shared(void) {
  enum { ALIGNMENT = 1 << 16 };
  static _Thread_local ptrdiff_t offset;
  if (offset)
    return offset;
  char *variables = __ehdr_start + ompw_cpu_this_image.shared.offset,
       *buffer = __ompw_dynamic_shared;
  char *low = static_size() && variables < buffer ? variables : buffer;
  char *high =
      variables > buffer ? variables + static_size() : buffer + sizeof __ompw_dynamic_shared;
  char *copy = mmap(NULL, (size_t)(high - low) + ALIGNMENT, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (copy == MAP_FAILED)
    ompw_cpu_refuse("no memory for the shared variables of another core; set OMPWARP_CORES=1");
  return offset = (ptrdiff_t)__builtin_align_up((uintptr_t)copy - (uintptr_t)low, ALIGNMENT);
}

void ompw_cpu_open_shared(void) {
  size_t size = dynamic_size();
  poison(dynamic_start() + size, FENCE);
  if (__asan_poison_memory_region) {
    __asan_unpoison_memory_region(dynamic_start(), size);
    __asan_poison_memory_region(dynamic_start() + size, sizeof __ompw_dynamic_shared - size);
  }
}

// Widens the span to hold every byte of the section that is not poison.
static void note_writes(ompw_cpu_span *written) {
  const char *bytes = static_start();
  size_t first = 0, end = static_size();
  size_t known_first = written->size ? written->offset : end;
  while (first < known_first && bytes[first] == poison_at(&bytes[first]))
    ++first;
  while (end > first && end > written->offset + written->size &&
         bytes[end - 1] == poison_at(&bytes[end - 1]))
    --end;
  *written = end > first ? (ompw_cpu_span){first, end - first} : (ompw_cpu_span){0, 0};
}

// The section also holds the variables of all other kernels. A very large grid would spend its time
// on those, so it keeps to the part that its teams have been seen to write.
void ompw_cpu_poison_shared(unsigned earlier_teams) {
  ompw_cpu_span span = {0, static_size()};
  if (earlier_teams >= THOROUGH_TEAMS) {
    if (earlier_teams % THOROUGH_TEAMS == 0)
      note_writes(&ompw_cpu_kernel.written_shared);
    span = ompw_cpu_kernel.written_shared;
  }
  poison(static_start() + span.offset, span.size);
  poison(dynamic_start(), dynamic_size());
}

void ompw_cpu_check_shared_bounds(const ompw_team *team) {
  if (!ompw_cpu_kernel.settings.checks)
    return;
  const char *fence = dynamic_start() + dynamic_size();
  uint32_t intact =
      __builtin_rotateright32(OMPW_CPU_POISON, 8 * (dynamic_size() % sizeof(uint32_t)));
  ompw_chunk damage = {0};
  for (size_t offset = 0; offset < FENCE; offset += sizeof(ompw_chunk))
    damage |= *(const ompw_chunk *)(fence + offset) ^ intact;
  if (__builtin_reduce_or(damage))
    ompw_cpu_fail_team(team,
                       "a thread wrote past the %zu bytes of dynamic shared memory that the launch "
                       "asked for; -fsanitize=address shows where",
                       dynamic_size());
}

// A saved copy keeps the alignment of both parts, up to that of an allocation.
enum { SAVED_ALIGNMENT = 16 };
static size_t saved_static(void) { return (uintptr_t)static_start() % SAVED_ALIGNMENT; }
static size_t saved_dynamic(void) {
  return __builtin_align_up(saved_static() + static_size(), SAVED_ALIGNMENT);
}
static size_t saved_size(void) { return saved_dynamic() + dynamic_size(); }

void ompw_cpu_save_shared(ompw_team *team) {
  if (!team->shared)
    team->shared = ompw_cpu_allocate(1, saved_size());
  ompw_cpu_copy_unchecked(team->shared + saved_static(), static_start(), static_size());
  ompw_cpu_copy_unchecked(team->shared + saved_dynamic(), dynamic_start(), dynamic_size());
}

void ompw_cpu_restore_shared(const ompw_team *team) {
  ompw_cpu_copy_unchecked(static_start(), team->shared + saved_static(), static_size());
  ompw_cpu_copy_unchecked(dynamic_start(), team->shared + saved_dynamic(), dynamic_size());
}

ptrdiff_t ompw_cpu_saved_offset(const char *saved, bool is_dynamic) {
  return is_dynamic ? saved + saved_dynamic() - dynamic_start()
                    : saved + saved_static() - static_start();
}

void *ompw_cpu_in_saved(const char *saved, const void *address) {
  bool is_static = (uintptr_t)address - (uintptr_t)static_start() < static_size();
  return (char *)address + ompw_cpu_saved_offset(saved, !is_static);
}

void ompw_cpu_poison_saved(char *saved) { poison(saved, saved_size()); }

bool ompw_cpu_is_saved_poison(const char *saved) {
  for (const char *at = saved, *end = saved + saved_size(); at < end; ++at)
    if (*at != poison_at(at))
      return false;
  return true;
}

bool ompw_cpu_in_shared(const volatile void *address) {
  return (uintptr_t)address - (uintptr_t)static_start() < static_size() ||
         (uintptr_t)address - (uintptr_t)dynamic_start() < sizeof __ompw_dynamic_shared;
}
