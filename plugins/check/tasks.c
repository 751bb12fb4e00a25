// Regions with `nowait` and no `depend`. Until the host next waits for tasks in any way, such a
// region has no order with another of its kind, nor with a region that the host starts after it.
//
// Only kernels are judged so: libomptarget's reference counts order the copies of their maps.
#include "state.h"

static _Atomic unsigned long waits = 1, last_loose; // the value of `waits` when one was last made

// The program calls this after each construct that may wait for tasks.
void ompw_check_pass_wait(void) { waits++; }

ompw_loose_task ompw_check_make_task(void) {
  if (!ompw_is_checking)
    return (ompw_loose_task){0};
  last_loose = waits;
  return (ompw_loose_task){last_loose, ompw_count_host_operations()};
}

void ompw_place_among_tasks(ompw_operation *operation) {
  if (operation->lane || operation->is_transfer)
    return;
  operation->task = ompw_this_thread()->loose_task;
  operation->waits = operation->task.waits ?: waits;
}

bool ompw_tasks_overlap(const ompw_operation *first, const ompw_operation *second) {
  return first->waits && first->waits == second->waits &&
         (first->task.waits || (second->task.waits && first->count > second->task.earlier));
}

bool ompw_may_overlap_task(const ompw_operation *operation) {
  return operation->waits == waits && operation->waits == last_loose;
}
