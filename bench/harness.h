// What a benchmark needs, the same under nvcc and ompwarp: device buffers, seeded inputs, and
// measure(), which checks a result and prints its time. bench/nvcc/ gives nvcc the ompw_ names.
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <ompwarp/cooperative_groups.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

namespace bench {

// The compiler of this program: nvcc, llvm19 or llvm22.
extern const std::string compiler;
// The elements of a large input: 2^28, or 2^BENCH_LOG_ELEMENTS.
extern const size_t elements;

unsigned multiprocessors();

// Well-mixed bits for element `index` of the input `seed`. Checks compute them again on the host.
__host__ __device__ inline uint32_t random_word(uint64_t seed, size_t index) {
  uint64_t bits = (seed + index) * 0x9e3779b97f4a7c15ULL;
  bits = (bits ^ (bits >> 32)) * 0xbf58476d1ce4e5b9ULL;
  return (uint32_t)(bits >> 32);
}
// From 0 up to 1, in steps of 2^-24.
__host__ __device__ inline float random_float(uint64_t seed, size_t index) {
  return (float)(random_word(seed, index) >> 8) * 0x1p-24f;
}

class Memory {
public:
  explicit Memory(size_t bytes);
  ~Memory();
  Memory(const Memory &) = delete;
  Memory &operator=(const Memory &) = delete;

  // Sets every 32-bit word: to one value, or to a new random input, whose seed is returned.
  void fill(uint32_t word);
  uint64_t fill_random_words();
  uint64_t fill_random_floats();
  void upload(const void *from);

protected:
  const void *download_bytes() const;
  void *address;
  size_t bytes;
};

template <typename T> class Buffer : public Memory {
public:
  explicit Buffer(size_t count) : Memory(count * sizeof(T)) {}
  T *data() const { return static_cast<T *>(address); }
  // A host copy, which lasts until the next download of any buffer.
  const T *download() const { return static_cast<const T *>(download_bytes()); }
};

constexpr uint32_t POISON = 0xffffffff;

// Poisons `outputs`, calls `run` and stops the program unless `check`, if there is one, holds. Then
// repeats `run`, which returns when the device has finished, for at least `microseconds`, and
// prints "NAME VARIANT MEDIAN_MICROSECONDS".
void measure(const std::string &name, const std::string &variant,
             std::initializer_list<Memory *> outputs, const std::function<void()> &run,
             const std::function<bool()> &check, double microseconds = 20000);

#ifdef __CUDACC__
// Measures a device-wide routine of CUB, as routine(storage, bytes), with its storage ready.
template <typename Routine>
void measure_cub(const std::string &name, std::initializer_list<Memory *> outputs,
                 const std::function<bool()> &check, Routine routine) {
  size_t bytes = 0;
  require_success(routine(nullptr, bytes));
  Buffer<char> storage(bytes);
  auto run = [&] {
    require_success(routine(storage.data(), bytes));
    wait_for_kernels();
  };
  measure(name, "cub", outputs, run, check);
}
#endif

// Calls work(part, begin, end) for PARTS slices of 0..count, each on a host thread.
constexpr size_t PARTS = 16;
void in_parts(size_t count, const std::function<void(size_t, size_t, size_t)> &work);

template <typename T, typename Term> T sum_over(size_t count, Term term) {
  T sums[PARTS], total = 0;
  in_parts(count, [&](size_t part, size_t begin, size_t end) {
    T sum = 0;
    for (size_t i = begin; i < end; i++)
      sum += term(i);
    sums[part] = sum;
  });
  for (T sum : sums)
    total += sum;
  return total;
}

template <typename Predicate> bool all_of(size_t count, Predicate holds) {
  return sum_over<size_t>(count, [&](size_t i) { return !holds(i); }) == 0;
}

// False for a NaN, which is what poison reads as.
inline bool near(double actual, double expected, double tolerance) {
  return std::fabs(actual - expected) <= tolerance;
}

bool add_benchmark(const char *name, void (*function)()) noexcept;

} // namespace bench

// BENCHMARK(name) { ... } defines a function that main() calls.
#define BENCHMARK(name)                                                           \
  static void benchmark_##name();                                                 \
  static const bool added_##name = bench::add_benchmark(#name, benchmark_##name); \
  static void benchmark_##name()

#endif
