// The cost of a launch and a wait.
#include "../harness.h"

namespace bench::empty {

__global__ void empty_kernel() {}

static void launch_empty() { OMPW_LAUNCH(empty_kernel, 1, 32, 0); }

BENCHMARK(empty) {
  measure("empty", compiler, {}, launch_empty, nullptr);
#ifdef _OPENMP
  auto standard = [] {
#pragma omp target teams num_teams(1) thread_limit(32)
#pragma omp parallel
    {
    }
  };
  measure("empty", "standard-" + compiler, {}, standard, nullptr);
#endif
}

} // namespace bench::empty
