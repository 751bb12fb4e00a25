#include "lanes.h"

#include "../check/check.h"
#include "../cpu/cpu.h"

#include <pthread.h>
#include <time.h>

// A late lane starts by itself when no call has come for this long: the host may be polling memory,
// or a kernel may be waiting for one on another queue.
enum { PATIENCE_NANOSECONDS = 500000000, LONGEST_LANE = 1024 };

struct ompw_lane {
  ompw_lane *older;
  bool is_late, is_running, has_thread;
  ompw_step *first, *last;
  unsigned long added;
  _Atomic unsigned long done;
  pthread_cond_t has_work;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t progress = PTHREAD_COND_INITIALIZER;
static ompw_lane *newest;
static long long last_call;

long long __ompw_host_nanoseconds(void);

bool ompw_is_reached(ompw_position position) {
  return !position.lane || position.lane->done >= position.count;
}

static bool can_run(const ompw_lane *lane) {
  return lane->first && !lane->is_running && ompw_is_reached(lane->first->after);
}

static void run_first(ompw_lane *lane) {
  ompw_step *step = lane->first;
  lane->first = step->next;
  lane->is_running = true;
  pthread_mutex_unlock(&lock);
  ompw_check_begin_step(lane);
  step->run(step);
  ompw_check_end_step();
  pthread_mutex_lock(&lock);
  lane->is_running = false;
  lane->done++;
  pthread_cond_broadcast(&progress);
}

static void *serve(void *argument) {
  ompw_lane *lane = argument;
  pthread_mutex_lock(&lock);
  for (;;) {
    long long early =
        lane->is_late ? last_call + PATIENCE_NANOSECONDS - __ompw_host_nanoseconds() : 0;
    if (!lane->first) {
      pthread_cond_wait(&lane->has_work, &lock);
    } else if (early > 0) {
      pthread_mutex_unlock(&lock);
      nanosleep(&(struct timespec){.tv_nsec = early}, NULL);
      pthread_mutex_lock(&lock);
    } else if (can_run(lane)) {
      run_first(lane);
    } else {
      pthread_cond_wait(&progress, &lock);
    }
  }
}

// SplitMix64.
static uint64_t next_random(void) {
  static uint64_t count;
  uint64_t bits = ompw_cpu_get_settings()->seed + ++count * 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31;
}

// The late lane whose first step the caller is to run for the sake of `wanted`, if any. With a seed
// that is any of those that can run.
static ompw_lane *choose(ompw_lane *wanted) {
  while (wanted->first && !wanted->is_running && !ompw_is_reached(wanted->first->after))
    wanted = wanted->first->after.lane;
  if (!wanted->is_late || !can_run(wanted))
    return NULL;
  unsigned choices = 0;
  for (ompw_lane *lane = newest; ompw_cpu_get_settings()->shuffled && lane; lane = lane->older)
    if (lane->is_late && can_run(lane) && next_random() % ++choices == 0)
      wanted = lane;
  return wanted;
}

static bool reach(ompw_position position, bool blocks) {
  if (ompw_is_reached(position))
    return true;
  pthread_mutex_lock(&lock);
  for (bool goes_on = true; goes_on && !ompw_is_reached(position); goes_on = blocks) {
    ompw_lane *lane = choose(position.lane);
    if (lane) {
      last_call = __ompw_host_nanoseconds();
      run_first(lane);
    } else if (blocks) {
      pthread_cond_wait(&progress, &lock);
    }
  }
  pthread_mutex_unlock(&lock);
  return blocks;
}

bool ompw_reach(ompw_position position, bool blocks) {
  bool is_reached = reach(position, blocks);
  if (is_reached)
    ompw_check_reached(position);
  return is_reached;
}

ompw_lane *ompw_new_lane(bool is_late) {
  ompw_lane *lane = ompw_allocate(1, sizeof *lane);
  lane->is_late = is_late;
  pthread_cond_init(&lane->has_work, NULL);
  pthread_mutex_lock(&lock);
  lane->older = newest;
  newest = lane;
  pthread_mutex_unlock(&lock);
  return lane;
}

ompw_position ompw_add_step(ompw_lane *lane, ompw_step *step) {
  step->next = NULL;
  pthread_mutex_lock(&lock);
  if (!lane->first)
    pthread_cond_signal(&lane->has_work);
  *(lane->first ? &lane->last->next : &lane->first) = step;
  lane->last = step;
  ompw_check_add_step(lane, step->after);
  ompw_position end = {lane, ++lane->added};
  last_call = __ompw_host_nanoseconds();
  bool needs_thread = !lane->has_thread;
  lane->has_thread = true;
  pthread_mutex_unlock(&lock);
  if (needs_thread)
    ompw_start_thread(serve, lane);
  if (end.count - lane->done > LONGEST_LANE)
    ompw_reach((ompw_position){lane, end.count - LONGEST_LANE / 2}, true);
  return end;
}

ompw_position ompw_end_of(ompw_lane *lane) {
  pthread_mutex_lock(&lock);
  ompw_position end = {lane, lane->added};
  pthread_mutex_unlock(&lock);
  return end;
}
