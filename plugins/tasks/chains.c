// Runs a long row of dependent target tasks as one task of libomp's.
//
// libomp starts a task only after the host has seen the end of the one before, which takes about
// 20 us. Here one helper thread launches them all, and waits after the last. libomp's task has the
// dependences of every member, and takes no more members once another task depends on it. So all
// orders that the program asked for hold.
#include "tasks.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
  MOST_DEPENDENCES = 32,
  TRAILS = 4,
  SHORTEST_ROW = 4, // a smaller graph of tasks keeps all of its concurrency
  LONGEST_CHAIN = 1024,
};

typedef struct dependence_set {
  size_t count;
  ompw_dependence items[MOST_DEPENDENCES];
} dependence_set;

// What a task must have in common with a chain to be its sibling.
typedef struct family {
  const void *parent;
  unsigned long taskgroups;
  int device, default_device;
} family;

typedef struct chain {
  _Atomic unsigned holders;
  pthread_mutex_t lock;
  pthread_cond_t has_room;
  bool takes_members, is_open, is_running;
  ompw_task *first, *last; // that have not run
  size_t length;
  // The thread that adds tasks frees those that have run: the two would fight for malloc's lock.
  ompw_task *spent;
  ompw_offload_task *head; // libomp's, which lasts while the chain is open
} chain;

typedef struct head_task {
  ompw_offload_task task;
  chain *members;
} head_task;

// A row of the thread's tasks, each of which depends on the one before.
typedef struct trail {
  family family;
  unsigned long length, last_used;
  dependence_set last, all;
  chain *chain; // its newest, whose head has the dependences of `all` as they then were
  dependence_set covered;
} trail;

static void free_tasks(ompw_task *first) {
  for (ompw_task *next; first; first = next) {
    next = first->next;
    ompw_free_task(first);
  }
}

static void release(chain *members) {
  if (members && !--members->holders) {
    free_tasks(members->spent);
    free(members);
  }
}

// `spent` is the list that this gave last.
static ompw_task *take_members(chain *members, ompw_task *spent, bool closes_if_empty) {
  pthread_mutex_lock(&members->lock);
  ompw_task *first = members->first, *unclaimed = members->spent;
  members->first = NULL;
  members->spent = spent;
  members->length = 0;
  members->is_running = true;
  members->is_open &= first || !closes_if_empty;
  pthread_cond_signal(&members->has_room);
  pthread_mutex_unlock(&members->lock);
  free_tasks(unclaimed);
  return first;
}

static void run_members(chain *members, int32_t thread) {
  ompw_host_thread *self = OMPW_THE(ompw_this_thread)();
  bool was_in_chain = self->in_chain;
  self->in_chain = true;
  for (ompw_task *batch = take_members(members, NULL, true); batch;) {
    for (ompw_task *task = batch; task; task = task->next) {
      ompw_run_task(task, thread);
      ompw_end_task(task, thread);
    }
    batch = take_members(members, batch, false);
    if (batch)
      continue;
    ompw_insist(OMPW_THE(ompw_await_chain)(), "a `nowait` region");
    batch = take_members(members, NULL, true);
  }
  self->in_chain = was_in_chain;
}

// A lone task leaves its region with libomptarget, which libomp then polls. The thread may be one
// of the program's, with a queue that is not meant for this task.
static int32_t run_head(int32_t thread, ompw_offload_task *head) {
  chain *members = ((head_task *)head)->members;
  ompw_host_thread *self = OMPW_THE(ompw_this_thread)();
  ompw_queue queue = self->queue;
  self->queue = NULL;
  ompw_tasks.running++;
  if (members->takes_members)
    run_members(members, thread);
  else
    ompw_run_task(members->first, thread);
  ompw_tasks.running--;
  self->queue = queue;
  return 0;
}

// libomp calls this again and again while the device has the task's work in hand.
static int32_t end_head(int32_t thread, ompw_offload_task *head) {
  ompw_tasks.activity++;
  void **work = __kmpc_omp_get_target_async_handle_ptr(thread);
  if (work && *work)
    return 0;
  chain *members = ((head_task *)head)->members;
  if (members->first) {
    ompw_end_task(members->first, thread);
    ompw_free_task(members->first);
  }
  release(members);
  ompw_tasks.unfinished--;
  return 0;
}

// `kept` gets the chain if it is to take members.
static int32_t start_chain(ompw_task *task, int32_t thread, const ompw_dependence *dependences,
                           size_t count, chain **kept) {
  const ompw_ident *location = task->location;
  chain *members = ompw_allocate(1, sizeof *members);
  ompw_offload_task *head = OMPW_ORIGINAL(__kmpc_omp_target_task_alloc)(
      location, thread, task->flags | OMPW_OFFLOAD_TASK_HAS_DESTRUCTORS, sizeof(head_task), 0,
      run_head, task->device);
  head->destructors = end_head;
  ((head_task *)head)->members = members;
  *members = (chain){.holders = kept ? 2 : 1,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .has_room = PTHREAD_COND_INITIALIZER,
                     .takes_members = kept,
                     .is_open = kept,
                     .first = task,
                     .last = task,
                     .head = head};
  if (kept) {
    release(*kept);
    *kept = members;
  }
  ompw_follow_task();
  if (!count)
    return OMPW_ORIGINAL(__kmpc_omp_task)(location, thread, head);
  ompw_dependence list[count]; // libomp edits it
  memcpy(list, dependences, sizeof list);
  return OMPW_ORIGINAL(__kmpc_omp_task_with_deps)(location, thread, head, (int32_t)count, list, 0,
                                                  NULL);
}

static bool join(chain *members, ompw_task *task) {
  pthread_mutex_lock(&members->lock);
  while (members->is_running && members->length >= LONGEST_CHAIN)
    pthread_cond_wait(&members->has_room, &members->lock);
  bool joins = members->is_open && !__kmpc_task_get_successors(members->head);
  if (joins) {
    *(members->first ? &members->last->next : &members->first) = task;
    members->last = task;
    members->length++;
  }
  ompw_task *spent = members->spent;
  members->spent = NULL;
  pthread_mutex_unlock(&members->lock);
  free_tasks(spent);
  return joins;
}

static ompw_dependence *find(dependence_set *set, intptr_t address) {
  for (size_t i = 0; i < set->count; i++)
    if (set->items[i].address == address)
      return &set->items[i];
  return NULL;
}

// Returns false if they do not fit.
static bool merge(dependence_set *set, const ompw_dependence *items, size_t count) {
  for (size_t i = 0; i < count; i++) {
    ompw_dependence *known = find(set, items[i].address);
    if (known)
      known->kind |= items[i].kind;
    else if (set->count < MOST_DEPENDENCES)
      set->items[set->count++] = items[i];
    else
      return false;
  }
  return true;
}

static bool conflicts(dependence_set *set, const ompw_dependence *items, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const ompw_dependence *known = find(set, items[i].address);
    if (known && (known->kind | items[i].kind) & OMPW_DEPENDENCE_OUT)
      return true;
  }
  return false;
}

static bool covers(dependence_set *set, const ompw_dependence *items, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const ompw_dependence *known = find(set, items[i].address);
    if (!known || items[i].kind & ~known->kind & OMPW_DEPENDENCE_OUT)
      return false;
  }
  return true;
}

// Only `in`, `out` and `inout`.
static bool are_simple(const ompw_dependence *items, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!items[i].address || items[i].kind & ~(OMPW_DEPENDENCE_IN | OMPW_DEPENDENCE_OUT))
      return false;
  return count > 0 && count <= MOST_DEPENDENCES;
}

static bool is_same(family a, family b) {
  return a.parent == b.parent && a.taskgroups == b.taskgroups && a.device == b.device &&
         a.default_device == b.default_device;
}

// Adds a task to the trail whose last one it depends on, or else starts the least recent one anew.
static trail *extend_trail(family own, const ompw_dependence *items, size_t count) {
  static _Thread_local trail trails[TRAILS];
  static _Thread_local unsigned long clock;
  trail *found = NULL, *oldest = trails;
  for (trail *each = trails; each < trails + TRAILS; each++) {
    oldest = each->last_used < oldest->last_used ? each : oldest;
    if (is_same(each->family, own) && conflicts(&each->last, items, count) &&
        (!found || each->last_used > found->last_used))
      found = each;
  }
  if (!found || !merge(&found->all, items, count)) {
    found = found ?: oldest;
    found->family = own;
    found->length = found->all.count = found->covered.count = 0;
    merge(&found->all, items, count);
  }
  found->length++;
  found->last_used = ++clock;
  found->last.count = 0;
  merge(&found->last, items, count);
  return found;
}

int32_t ompw_defer_task(ompw_task *task, int32_t thread, const ompw_dependence *dependences,
                        size_t count) {
  if (!are_simple(dependences, count) || !OMPW_THE(ompw_find_device)(task->device))
    return start_chain(task, thread, dependences, count, NULL);
  family own = {__kmpc_omp_get_target_async_handle_ptr(thread),
                OMPW_THE(ompw_this_thread)()->taskgroups, task->device, omp_get_default_device()};
  trail *row = extend_trail(own, dependences, count);
  if (row->length <= SHORTEST_ROW || !own.parent)
    return start_chain(task, thread, dependences, count, NULL);
  if (covers(&row->covered, dependences, count) && join(row->chain, task))
    return 0;
  row->covered = row->all;
  return start_chain(task, thread, row->covered.items, row->covered.count, &row->chain);
}
