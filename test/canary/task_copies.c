// A `nowait` region still sees a later value of its firstprivate structure.
// RUN: env OMPWARP_NO_PLUGIN=1 %cc --offload=cpu %s -o %t
// RUN: env OMP_TARGET_OFFLOAD=mandatory %t
#include <omp.h>

int main(void) {
  struct {
    int values[4];
  } own = {{1}};
  int seen = 0;
  omp_event_handle_t changed = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
  {
#pragma omp task detach(changed) depend(out : seen)
    {
    }
#pragma omp target nowait depend(inout : seen) firstprivate(own) map(seen)
    seen = own.values[0];
    own.values[0] = 2;
    omp_fulfill_event(changed);
  }
  return seen != 2;
}
