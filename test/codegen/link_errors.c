// What ompwarp's GPU runtime lacks is a link error that names the entry point.
// REQUIRES: llvm22
// RUN: not %cc --offload=sm_90 %s -o %t 2>&1 | FileCheck %s
// RUN: not %cc --offload=gfx90a %s -o %t 2>&1 | FileCheck %s
// CHECK-DAG: {{[Uu]ndefined.*}}__kmpc_copyprivate
// CHECK-DAG: {{[Uu]ndefined.*}}__kmpc_doacross_wait
// CHECK-DAG: {{[Uu]ndefined.*}}__kmpc_task_allow_completion_event
// CHECK-DAG: {{[Uu]ndefined.*}}__kmpc_error
// CHECK-DAG: {{[Uu]ndefined.*}}omp_set_default_allocator
#include <omp.h>

int main(void) {
  int cells[8] = {0};

#pragma omp target parallel
  {
    int value;
#pragma omp single copyprivate(value)
    value = cells[0];
    cells[1] = value;
  }

#pragma omp target parallel for ordered(1)
  for (int i = 1; i < 8; i++) {
#pragma omp ordered depend(sink : i - 1)
    cells[i] += cells[i - 1];
#pragma omp ordered depend(source)
  }

#pragma omp target
  {
    omp_event_handle_t event;
#pragma omp task detach(event)
    cells[0]++;
  }

#pragma omp target
  {
#pragma omp error at(execution) severity(warning) message("reached")
  }

#pragma omp target
  omp_set_default_allocator(omp_low_lat_mem_alloc);
}
