// Many correct kernels read such a lane, and even compute with the value, in lanes whose results
// they drop. The value is 0, as GPUs mostly give. To find out whether it matters, trials run the
// rest of the kernel with other values. If those change what it leaves in memory, halving the
// number of changed reads finds one that is to blame.
#include "absent.h"

#include "../base/memory.h"
#include "../base/report.h"
#include "../base/state.h"
#include "trial.h"

// One is negative and a NaN, the other large in every type, so a minimum or a maximum shows too.
static const unsigned other_values[] = {OMPW_CPU_POISON, 0x7f7f7f7f};

// What the trials and the real run tell each other.
typedef struct inquiry {
  unsigned value;
  uint64_t changed_reads, reads; // the first ones get that value
  bool is_guilty;
  struct {
    ompw_place place;
    unsigned lane, source_lane;
    bool is_named;
  } last_changed;
} inquiry;

static inquiry *current; // only in a trial

// Each returns true in a trial, which is to go on with the kernel.

static bool run_with(inquiry *shared, uint64_t changed_reads, uint64_t *outcome) {
  shared->changed_reads = changed_reads;
  shared->reads = 0;
  return ompw_cpu_run_trial(outcome);
}

static bool find_culprit(inquiry *shared, uint64_t usual, uint64_t harmful) {
  uint64_t outcome;
  for (uint64_t harmless = 0; harmful - harmless > 1;) {
    uint64_t middle = harmless + (harmful - harmless) / 2;
    if (run_with(shared, middle, &outcome))
      return true;
    *(outcome == usual ? &harmless : &harmful) = middle;
  }
  if (run_with(shared, harmful, &outcome))
    return true;
  shared->is_guilty = true;
  return false;
}

static bool investigate(inquiry *shared) {
  uint64_t usual, outcome;
  if (run_with(shared, 0, &usual))
    return true;
  uint64_t reads = shared->reads;
  for (size_t i = 0; usual != OMPW_TRIAL_FAILED && i < sizeof other_values / sizeof *other_values;
       ++i) {
    shared->value = other_values[i];
    if (run_with(shared, reads, &outcome))
      return true;
    if (outcome != usual)
      return find_culprit(shared, usual, reads);
  }
  return false;
}

typedef struct kernel_record {
  struct kernel_record *older;
  const char *name;
  uint64_t launches; // with such reads
  bool is_reported;
} kernel_record;

static kernel_record *record_of_kernel(void) {
  static kernel_record *newest;
  const char *name = ompw_cpu_kernel.launch->name;
  for (kernel_record *record = newest; record; record = record->older)
    if (record->name == name)
      return record;
  kernel_record *added = ompw_cpu_allocate(1, sizeof *added);
  *added = (kernel_record){.older = newest, .name = name};
  return newest = added;
}

// Trials take time, so a kernel has them in its launches 1, 2, 4, 8 and so on.
__attribute__((noinline)) static void judge_launch(void) {
  ompw_cpu_kernel.has_read_absent = true;
  kernel_record *record = record_of_kernel();
  if (record->is_reported || __builtin_popcountll(++record->launches) != 1)
    return;
  inquiry found = {0}, *shared = ompw_cpu_begin_trials(&found, sizeof found);
  if (shared) {
    current = shared;
    if (investigate(shared))
      return;
    ompw_cpu_end_trials();
  }
  if (!found.is_guilty)
    return;
  record->is_reported = true;
  ompw_cpu_warn(found.last_changed.place,
                "the result depends on a value that lane %u shuffles from lane %u, which %s. It is "
                "0 here and unspecified on a GPU; use it only where that lane takes part",
                found.last_changed.lane, found.last_changed.source_lane,
                found.last_changed.is_named ? "has ended or never existed" : "is outside the mask");
}

unsigned ompw_cpu_read_absent(const ompw_thread *lane) {
  if (!ompw_cpu_kernel.has_read_absent && ompw_cpu_kernel.settings.checks &&
      !ompw_cpu_kernel.crew->has_helpers)
    judge_launch();
  if (!current || current->reads++ >= current->changed_reads)
    return 0;
  ompw_mask named = lane->mask | ~lane->warp->existing;
  current->last_changed =
      (typeof(current->last_changed)){ompw_cpu_place_of(lane), ompw_first_lane(lane->bit),
                                      lane->source_lane, named >> lane->source_lane & 1};
  return current->value;
}
