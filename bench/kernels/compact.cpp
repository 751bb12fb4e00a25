// The compaction example. Half of the input is kept.
#include "../harness.h"

#ifdef __CUDACC__
#include <cub/device/device_select.cuh>
#define inline __global__ // C has no mark for a kernel
#endif
#include "../../examples/compact.h"
#undef inline

namespace bench::compact {

struct IsPositive {
  __device__ bool operator()(int value) const { return value > 0; }
};

#ifdef _OPENMP
static void standard_compact(const int *input, int count, int *output, unsigned *kept) {
  OMPW_LAUNCH(compact_clear, 1, 1, 0, kept);
#pragma omp target teams distribute parallel for is_device_ptr(input, output, kept)
  for (int i = 0; i < count; i++)
    if (input[i] > 0) {
      unsigned place;
#pragma omp atomic capture
      place = (*kept)++;
      output[place] = input[i];
    }
}
#endif

BENCHMARK(compact) {
  Buffer<int> input(elements), output(elements);
  Buffer<unsigned> kept(1);
  uint64_t seed = input.fill_random_words();
  // The order is free, so this compares the count, and a sum of hashes.
  auto check = [&] {
    auto is_kept = [&](size_t i) { return (int)random_word(seed, i) > 0; };
    auto hash = [](unsigned value) { return (uint64_t)random_word(0, value); };
    size_t count = sum_over<size_t>(elements, is_kept);
    if (*kept.download() != count)
      return false;
    const int *actual = output.download();
    return sum_over<uint64_t>(count, [&](size_t i) { return hash(actual[i]); }) ==
           sum_over<uint64_t>(elements,
                              [&](size_t i) { return is_kept(i) * hash(random_word(seed, i)); });
  };
  measure(
      "compact", compiler, {&output, &kept},
      [&] { launch_compact(input.data(), elements, output.data(), kept.data()); }, check);
#ifdef __CUDACC__
  measure_cub("compact", {&output, &kept}, check, [&](void *storage, size_t &bytes) {
    return cub::DeviceSelect::If(storage, bytes, input.data(), output.data(), kept.data(),
                                 (int)elements, IsPositive());
  });
#else
  measure(
      "compact", "standard-" + compiler, {&output, &kept},
      [&] { standard_compact(input.data(), (int)elements, output.data(), kept.data()); }, check);
#endif
}

} // namespace bench::compact
