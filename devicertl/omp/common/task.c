// Explicit tasks. The thread that makes one runs it at once, so dependences are met by program
// order and there is never anything to wait for.
#include "range.h"

// The head of a task as the compiler lays it out; its private variables follow.
typedef struct task task;
typedef int32_t task_function(int32_t gtid, task *self);
struct task {
  void *shared;
  task_function *body;
  int32_t part;
  task_function *destructors;
};

// Copies the private variables of a taskloop's pattern into one of its tasks.
typedef void task_copy_function(task *copy, task *pattern, int32_t has_last_iteration);

enum { FLAG_FINAL = 1 << 1, FLAG_DESTRUCTORS = 1 << 3 };
enum { TASKLOOP_GRAINSIZE = 1, TASKLOOP_NUM_TASKS = 2 };

// The runtime's own record, just before the task.
typedef struct __attribute__((aligned(16))) record {
  size_t task_size, shared_size;
  int32_t flags;
  uint8_t parent_flags; // ompw_rt_task_flags() outside the task
  bool resume;          // an untied task has asked to be run again, for its next part
  bool running;
} record;

static inline record *record_of(task *self) { return (record *)self - 1; }

static inline task *new_task(const ompw_ident *where, int32_t flags, size_t task_size,
                             size_t shared_size) {
  // flang takes the shared variables to follow at this distance, as they do in libomp.
  size_t padded = __builtin_align_up(task_size, sizeof(void *));
  record *head = ompw_rt_allocate(sizeof(record) + padded + shared_size);
  if (!head)
    ompw_rt_stop("the device heap has no room for a task; give tasks smaller private variables",
                 where);
  *head = (record){.task_size = padded, .shared_size = shared_size, .flags = flags};
  task *self = (task *)(head + 1);
  self->shared = (char *)self + padded;
  self->part = 0;
  return self;
}

static inline void delete_task(int32_t gtid, task *self) {
  if (record_of(self)->flags & FLAG_DESTRUCTORS)
    self->destructors(gtid, self);
  ompw_rt_free(record_of(self));
}

static inline void begin_task(task *self) {
  record *head = record_of(self);
  head->parent_flags = (uint8_t)ompw_rt_task_flags();
  head->running = true;
  ompw_rt_set_task_flags(head->parent_flags | OMPW_TASK_EXPLICIT |
                         (head->flags & FLAG_FINAL ? OMPW_TASK_FINAL : 0));
}

static inline void finish_task(int32_t gtid, task *self) {
  record *head = record_of(self);
  while (head->resume) {
    head->resume = false;
    self->body(gtid, self);
  }
  ompw_rt_set_task_flags(head->parent_flags);
  delete_task(gtid, self);
}

static inline void run_task(int32_t gtid, task *self) {
  record_of(self)->resume = true;
  if (!record_of(self)->running) {
    begin_task(self);
    finish_task(gtid, self);
  }
}

OMPW_ENTRY task *__kmpc_omp_task_alloc(const ompw_ident *where, int32_t gtid, int32_t flags,
                                       size_t task_size, size_t shared_size, task_function *body) {
  task *self = new_task(where, flags, task_size, shared_size);
  self->body = body;
  return self;
}

OMPW_ENTRY int32_t __kmpc_omp_task(const ompw_ident *where, int32_t gtid, task *self) {
  run_task(gtid, self);
  return 0;
}

OMPW_ENTRY int32_t __kmpc_omp_task_with_deps(const ompw_ident *where, int32_t gtid, task *self,
                                             int32_t count, void *dependences,
                                             int32_t unaliased_count, void *unaliased) {
  run_task(gtid, self);
  return 0;
}

// With a false `if` clause, the compiler calls the body between these two.
OMPW_ENTRY void __kmpc_omp_task_begin_if0(const ompw_ident *where, int32_t gtid, task *self) {
  begin_task(self);
}

OMPW_ENTRY void __kmpc_omp_task_complete_if0(const ompw_ident *where, int32_t gtid, task *self) {
  finish_task(gtid, self);
}

// `lower` and `upper` point into the pattern, and each task has its own bounds at the same place.
// flang's are among the shared variables.
OMPW_ENTRY void __kmpc_taskloop_5(const ompw_ident *where, int32_t gtid, task *pattern,
                                  int32_t condition, int64_t *lower, int64_t *upper, int64_t step,
                                  int32_t no_group, int32_t clause, uint64_t clause_value,
                                  int32_t strict, task_copy_function *copy_privates) {
  int64_t distance = step > 0 ? *upper - *lower : *lower - *upper;
  uint64_t count = distance < 0 ? 0 : (uint64_t)distance / (uint64_t)(step > 0 ? step : -step) + 1;
  bool exact_grain = clause == TASKLOOP_GRAINSIZE && strict && clause_value;
  uint64_t tasks = 1;
  if (clause == TASKLOOP_NUM_TASKS && clause_value)
    tasks = clause_value;
  else if (clause == TASKLOOP_GRAINSIZE && clause_value && clause_value < count)
    tasks = (exact_grain ? count + clause_value - 1 : count) / clause_value;
  tasks = ompw_smaller(ompw_smaller(tasks, count), UINT32_MAX);

  const record *head = record_of(pattern);
  for (unsigned i = 0; i < tasks; i++) {
    ompw_range range = exact_grain ? ompw_clip(i * clause_value, clause_value, count)
                                   : ompw_block(count, i, (unsigned)tasks);
    task *self = new_task(where, head->flags, head->task_size, head->shared_size);
    __builtin_memcpy(self, pattern, head->task_size + head->shared_size);
    self->shared = (char *)self + head->task_size;
    int64_t first = *lower + (int64_t)range.offset * step;
    *(int64_t *)((char *)self + ((char *)lower - (char *)pattern)) = first;
    *(int64_t *)((char *)self + ((char *)upper - (char *)pattern)) =
        first + (int64_t)(range.size - 1) * step;
    if (copy_privates)
      copy_privates(self, pattern, i + 1 == tasks);
    run_task(gtid, self);
  }
  delete_task(gtid, pattern);
}

OMPW_ENTRY void __kmpc_taskloop(const ompw_ident *where, int32_t gtid, task *pattern,
                                int32_t condition, int64_t *lower, int64_t *upper, int64_t step,
                                int32_t no_group, int32_t clause, uint64_t clause_value,
                                task_copy_function *copy_privates) {
  __kmpc_taskloop_5(where, gtid, pattern, condition, lower, upper, step, no_group, clause,
                    clause_value, false, copy_privates);
}

OMPW_ENTRY int32_t __kmpc_omp_taskwait(const ompw_ident *where, int32_t gtid) { return 0; }
OMPW_ENTRY void __kmpc_omp_taskwait_deps_51(const ompw_ident *where, int32_t gtid, int32_t count,
                                            void *dependences, int32_t unaliased_count,
                                            void *unaliased, int32_t no_wait) {}
OMPW_ENTRY void __kmpc_omp_wait_deps(const ompw_ident *where, int32_t gtid, int32_t count,
                                     void *dependences, int32_t unaliased_count, void *unaliased) {}
OMPW_ENTRY void __kmpc_taskgroup(const ompw_ident *where, int32_t gtid) {}
OMPW_ENTRY void __kmpc_end_taskgroup(const ompw_ident *where, int32_t gtid) {}
OMPW_ENTRY int32_t __kmpc_omp_reg_task_with_affinity(const ompw_ident *where, int32_t gtid,
                                                     task *self, int32_t count, void *places) {
  return 0;
}

OMPW_ENTRY int32_t __kmpc_omp_taskyield(const ompw_ident *where, int32_t gtid, int32_t end_part) {
  ompw_rt_yield();
  return 0;
}

// All tasks of a group run on one thread, one after the other, so they reduce into the original.
OMPW_ENTRY void *__kmpc_taskred_init(int32_t gtid, int32_t count, void *items) { return NULL; }
OMPW_ENTRY void *__kmpc_taskred_modifier_init(const ompw_ident *where, int32_t gtid,
                                              int32_t worksharing, int32_t count, void *items) {
  return NULL;
}
OMPW_ENTRY void __kmpc_task_reduction_modifier_fini(const ompw_ident *where, int32_t gtid,
                                                    int32_t worksharing) {}
OMPW_ENTRY void *__kmpc_task_reduction_get_th_data(int32_t gtid, void *group, void *original) {
  return original;
}

OMPW_ENTRY int omp_in_final(void) { return (ompw_rt_task_flags() & OMPW_TASK_FINAL) != 0; }
OMPW_ENTRY int omp_in_explicit_task(void) {
  return (ompw_rt_task_flags() & OMPW_TASK_EXPLICIT) != 0;
}
OMPW_ENTRY int omp_get_max_task_priority(void) { return 0; }
