// A histogram of the low byte of each word. Each block counts in shared memory first.
#include "../harness.h"

#include <array>

namespace bench::histogram {

constexpr unsigned BINS = 256, THREADS = BINS, BLOCKS_PER_MULTIPROCESSOR = 8;

__global__ void histogram_kernel(const uint4 *input, unsigned count, unsigned *bins) {
  __shared__ unsigned counts[BINS];
  counts[threadIdx.x] = 0;
  __syncthreads();
  for (unsigned i = blockIdx.x * THREADS + threadIdx.x; i < count; i += gridDim.x * THREADS) {
    uint4 x = __ldg(input + i);
    atomicAdd(&counts[x.x % BINS], 1U);
    atomicAdd(&counts[x.y % BINS], 1U);
    atomicAdd(&counts[x.z % BINS], 1U);
    atomicAdd(&counts[x.w % BINS], 1U);
  }
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

static void launch_histogram(const unsigned *input, unsigned blocks, unsigned *bins) {
  OMPW_LAUNCH(histogram_kernel, blocks, THREADS, 0, (const uint4 *)input, (unsigned)(elements / 4),
              bins);
}

#ifdef _OPENMP
// The same algorithm. Atomics on the global bins, or an array reduction, are many times slower.
static void standard_histogram(const unsigned *input, unsigned blocks, unsigned *bins) {
  unsigned count = (unsigned)elements;
#pragma omp target teams num_teams(blocks) thread_limit(THREADS) is_device_ptr(input, bins)
  {
    unsigned counts[BINS];
#pragma omp parallel
    {
#pragma omp for
      for (unsigned bin = 0; bin < BINS; bin++)
        counts[bin] = 0;
      unsigned threads = omp_get_num_threads(), stride = omp_get_num_teams() * threads;
      for (unsigned i = omp_get_team_num() * threads + omp_get_thread_num(); i < count;
           i += stride) {
#pragma omp atomic
        counts[input[i] % BINS]++;
      }
#pragma omp barrier
#pragma omp for
      for (unsigned bin = 0; bin < BINS; bin++) {
#pragma omp atomic
        bins[bin] += counts[bin];
      }
    }
  }
}
#endif

BENCHMARK(histogram) {
  unsigned blocks = multiprocessors() * BLOCKS_PER_MULTIPROCESSOR;
  Buffer<unsigned> input(elements), bins(BINS);
  uint64_t seed = input.fill_random_words();
  auto check = [&] {
    std::array<unsigned, BINS> counts[PARTS] = {};
    in_parts(elements, [&](size_t part, size_t begin, size_t end) {
      for (size_t i = begin; i < end; i++)
        counts[part][random_word(seed, i) % BINS]++;
    });
    const unsigned *actual = bins.download();
    return all_of(BINS, [&](size_t bin) {
      unsigned expected = 0;
      for (const auto &part : counts)
        expected += part[bin];
      return actual[bin] == expected;
    });
  };
  // The kernels add to the bins, so the checked run starts from zero, in place of poison.
  bins.fill(0);
  measure(
      "histogram", compiler, {}, [&] { launch_histogram(input.data(), blocks, bins.data()); },
      check);
#ifdef _OPENMP
  bins.fill(0);
  measure(
      "histogram", "standard-" + compiler, {},
      [&] { standard_histogram(input.data(), blocks, bins.data()); }, check);
#endif
}

} // namespace bench::histogram
