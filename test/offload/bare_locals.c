// clang puts a local whose address escapes in the OpenMP runtime's memory, which LLVM 19 does not
// set up for a launch. It must work all the same in a function that the launching file cannot see.
// LLVM 19 has no link-time optimisation for unoptimised NVIDIA code, and so no repair.
// REQUIRES: llvm19 && gpu && O2
// RUN: %cc -DOTHER_FILE -c %s -o %t.o
// RUN: %cc %s %t.o -o %t 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: %run %t
// CHECK: warning: {{.*}}with_region{{.*}} leads to a parallel region
#include <ompwarp.h>

enum { THREADS = 128 };

#pragma omp begin declare target
unsigned called_by_name(unsigned **addresses);
extern unsigned (*called_by_pointer)(unsigned **addresses);
void with_region(unsigned **addresses);
#pragma omp end declare target

#ifdef OTHER_FILE

#pragma omp begin declare target
static unsigned change_through(unsigned **addresses, unsigned *local) {
  unsigned *volatile *own = &addresses[ompw_thread_rank()];
  *own = local;
  ompw_syncthreads();
  **own += ompw_thread_rank();
  return *local;
}

unsigned called_by_name(unsigned **addresses) {
  unsigned local = 1000;
  return change_through(addresses, &local);
}

static unsigned pointed_to(unsigned **addresses) {
  unsigned local = 20000;
  return change_through(addresses, &local);
}
unsigned (*called_by_pointer)(unsigned **) = pointed_to;

void with_region(unsigned **addresses) {
  unsigned local = 0;
#pragma omp parallel
  change_through(addresses, &local);
}
#pragma omp end declare target

#else

#include "test.h"

#pragma omp begin declare target
static unsigned *addresses[THREADS], results[THREADS];
#pragma omp end declare target

static void kernel(void) {
  results[ompw_thread_rank()] = called_by_name(addresses) + called_by_pointer(addresses);
}

void never_called(void) { OMPW_LAUNCH(with_region, 1, 1, 0, (unsigned **)NULL); }

int main(void) {
  OMPW_LAUNCH(kernel, 1, THREADS, 0);
#pragma omp target
  for (unsigned rank = 0; rank < THREADS; rank++)
    CHECK_EQ(results[rank], 21000 + 2 * rank);
  return test_finish();
}

#endif
