// SPMD kernels in which the runtime's state folds away; codegen/nvptx_runtime.test reads their PTX.
// REQUIRES: llvm22 && nvidia && O2
// RUN: %cc %s -o %t && %run %t
#include <test.h>

// What the headers ask: 0 when the team is the whole block.
unsigned __ompw_partial_team(void);

int main(int argc, char **argv) {
  (void)argv;
  int values[300];
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 299 + argc; i++)
    values[i] = i;
#pragma omp target teams num_teams(1) thread_limit(128)
#pragma omp parallel num_threads(128)
  {
#pragma omp barrier
#ifdef __NVPTX__
    CHECK_EQ(__ompw_partial_team(), 0);
#endif
    CHECK_EQ(values[omp_get_thread_num() + omp_get_num_threads()], omp_get_thread_num() + 128);
  }
  return test_finish();
}
