// The order that the program has given its queued work, whatever order it runs in. Each step gets a
// vector clock when it is added. All host threads count as one lane, the first.
//
// These records have a lock of their own, since work is added while a kernel runs.
#include "state.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// How many operations of each lane come before something.
struct ompw_clock {
  size_t size;
  unsigned long counts[];
};

typedef struct step {
  ompw_clock *clock;
  const char *origin;
} step;

typedef struct lane {
  const ompw_lane *key;
  unsigned long dropped, done, added; // the host has seen the end of the dropped steps
  step *steps;                        // the others, in a ring
  size_t room;
} lane;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static lane *lanes;
static size_t lane_count;
static ompw_clock *host;
static _Thread_local size_t running_lane;

static unsigned long count_in(const ompw_clock *clock, size_t number) {
  return clock && number < clock->size ? clock->counts[number] : 0;
}

// Frees the first.
static ompw_clock *join(ompw_clock *first, const ompw_clock *second) {
  ompw_clock *both = ompw_allocate(1, sizeof *both + lane_count * sizeof *both->counts);
  both->size = lane_count;
  for (size_t i = 0; i < lane_count; i++)
    both->counts[i] = count_in(count_in(first, i) > count_in(second, i) ? first : second, i);
  free(first);
  return both;
}

static size_t number_of(const ompw_lane *key) {
  for (size_t number = 0;; number++) {
    if (number == lane_count) {
      lanes = ompw_grow(lanes, lane_count++, sizeof *lanes);
      lanes[number] = (lane){.key = number ? key : NULL};
    }
    if (lanes[number].key == key)
      return number;
  }
}

// Steps count from 1.
static step *step_at(const lane *in, unsigned long count) { return &in->steps[count % in->room]; }

static const ompw_clock *clock_at(size_t number, unsigned long count) {
  return count > lanes[number].dropped ? step_at(&lanes[number], count)->clock : NULL;
}

static void make_room(lane *in) {
  if (in->added - in->dropped < in->room)
    return;
  lane old = *in;
  in->room = 2 * old.room ?: 4;
  in->steps = ompw_allocate(in->room, sizeof(step));
  for (unsigned long count = in->dropped + 1; count <= in->added; count++)
    *step_at(in, count) = *step_at(&old, count);
  free(old.steps);
}

void ompw_check_add_step(const ompw_lane *key, ompw_position after) {
  if (!ompw_is_checking)
    return;
  pthread_mutex_lock(&lock);
  size_t number = number_of(key), other = number_of(after.lane);
  lane *own = &lanes[number];
  ompw_clock *clock = join(join(NULL, host), clock_at(number, own->added));
  clock = join(clock, clock_at(other, after.count));
  make_room(own);
  clock->counts[number] = ++own->added;
  *step_at(own, own->added) = (step){clock, ompw_check_origin};
  pthread_mutex_unlock(&lock);
}

void ompw_check_begin_step(const ompw_lane *key) {
  if (!ompw_is_checking)
    return;
  pthread_mutex_lock(&lock);
  running_lane = number_of(key);
  pthread_mutex_unlock(&lock);
}

void ompw_check_end_step(void) {
  if (!running_lane)
    return;
  pthread_mutex_lock(&lock);
  lanes[running_lane].done++;
  running_lane = 0;
  pthread_mutex_unlock(&lock);
}

void ompw_check_reached(ompw_position position) {
  if (!ompw_check_is_unseen(position))
    return;
  pthread_mutex_lock(&lock);
  host = join(host, clock_at(number_of(position.lane), position.count));
  for (size_t number = 1; number < lane_count; number++)
    while (lanes[number].dropped < host->counts[number])
      free(step_at(&lanes[number], ++lanes[number].dropped)->clock);
  pthread_mutex_unlock(&lock);
}

void ompw_check_call_back(void) {
  if (!running_lane)
    return;
  pthread_mutex_lock(&lock);
  ompw_position before = {(ompw_lane *)lanes[running_lane].key, lanes[running_lane].done};
  pthread_mutex_unlock(&lock);
  ompw_check_reached(before);
}

bool ompw_check_is_unseen(ompw_position position) {
  if (!ompw_is_checking || !position.lane)
    return false;
  pthread_mutex_lock(&lock);
  bool is_unseen = count_in(host, number_of(position.lane)) < position.count;
  pthread_mutex_unlock(&lock);
  return is_unseen;
}

void ompw_place_operation(ompw_operation *operation) {
  pthread_mutex_lock(&lock);
  operation->lane = running_lane;
  if (running_lane) {
    const step *own = step_at(&lanes[running_lane], lanes[running_lane].done + 1);
    operation->clock = join(NULL, own->clock);
    operation->origin = own->origin;
  } else {
    number_of(NULL);
    host = join(host, NULL);
    host->counts[0]++;
    operation->clock = join(NULL, host);
    operation->origin = ompw_check_origin;
  }
  operation->count = operation->clock->counts[running_lane];
  pthread_mutex_unlock(&lock);
  ompw_place_among_tasks(operation);
}

unsigned long ompw_count_host_operations(void) {
  pthread_mutex_lock(&lock);
  unsigned long count = count_in(host, 0);
  pthread_mutex_unlock(&lock);
  return count;
}

bool ompw_precedes(const ompw_operation *first, const ompw_operation *second) {
  return first->lane == second->lane ? !ompw_tasks_overlap(first, second)
                                     : first->count <= count_in(second->clock, first->lane);
}

bool ompw_is_settled(const ompw_operation *operation) {
  pthread_mutex_lock(&lock);
  bool is_settled =
      !ompw_may_overlap_task(operation) && operation->count <= count_in(host, operation->lane);
  for (size_t number = 1; is_settled && number < lane_count; number++)
    is_settled =
        lanes[number].done == lanes[number].added ||
        operation->count <= count_in(clock_at(number, lanes[number].done + 1), operation->lane);
  pthread_mutex_unlock(&lock);
  return is_settled;
}

bool ompw_others_have_work(const ompw_operation *operation) {
  bool have_work = false;
  pthread_mutex_lock(&lock);
  for (size_t number = 1; number < lane_count; number++)
    have_work |= number != operation->lane && lanes[number].done != lanes[number].added;
  pthread_mutex_unlock(&lock);
  return have_work;
}
