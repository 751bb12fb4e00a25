// The prefix sum example.
#include "../harness.h"

#include "../../examples/prefix_sum.h"

#ifdef __CUDACC__
#include <cub/device/device_scan.cuh>
#endif

namespace bench::scan {

BENCHMARK(prefix_sum) {
  Buffer<unsigned> input(elements), output(elements);
  Buffer<prefix_sum::State> states(prefix_sum::tiles_for(elements) + 1);
  uint64_t seed = input.fill_random_words();
  auto check = [&] {
    const unsigned *sums = output.download();
    return all_of(elements, [&](size_t i) {
      return sums[i] == (i == 0 ? 0 : sums[i - 1]) + random_word(seed, i);
    });
  };
  auto run = [&] {
    prefix_sum::launch_prefix_sum(input.data(), elements, output.data(), states.data());
  };
  measure("prefix_sum", compiler, {&output, &states}, run, check);
#ifdef __CUDACC__
  measure_cub("prefix_sum", {&output}, check, [&](void *storage, size_t &bytes) {
    return cub::DeviceScan::InclusiveSum(storage, bytes, input.data(), output.data(),
                                         (int)elements);
  });
#endif
}

} // namespace bench::scan
