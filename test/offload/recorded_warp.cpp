// CUDA's warp functions and atomics give what NVIDIA hardware gave under nvcc, also on wave64.
// RUN: %cxx %s -o %t && %run %t
#include <ompwarp/cuda.h>

#include "../record/warp_cases.h"
#include "test.h"

int main() {
  word results[CASE_THREADS * (CASES + 1)] = {0}, *memory = results;
#pragma omp target data map(memory[ : CASE_THREADS * (CASES + 1)]) use_device_ptr(memory)
  OMPW_LAUNCH(run_cases, 1, CASE_THREADS, 0, memory);

  int recorded = 0;
#define RECORDED(name, digest) \
  recorded++;                  \
  CHECK_EQ(digest_of(results, CASE_##name), digest);
#include "../record/warp_recorded.h"
  CHECK_EQ(recorded, CASES);
  return test_finish();
}
