// Runs the benchmarks that the arguments name, or all of them. BENCH_CHECK=0 leaves the checks out.
#include "harness.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <thread>

namespace bench {

static int setting(const char *name, int otherwise) {
  const char *text = std::getenv(name);
  return text ? std::stoi(text) : otherwise;
}

[[noreturn]] static void fail(const std::string &message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  std::exit(EXIT_FAILURE);
}

#ifdef __CUDACC__
const std::string compiler = "nvcc";

unsigned multiprocessors() {
  int count;
  require_success(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0));
  return count;
}
static void *allocate(size_t bytes) {
  void *address;
  return cudaMalloc(&address, bytes) == cudaSuccess ? address : nullptr;
}
static void release(void *address) { require_success(cudaFree(address)); }
static void copy(void *to, const void *from, size_t bytes, bool) {
  require_success(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
}
#else
const std::string compiler = "llvm" + std::to_string(__clang_major__);

unsigned multiprocessors() {
  ompw_device_properties properties;
  if (!ompw_get_device_properties(omp_get_default_device(), &properties))
    fail("there is no device");
  return properties.multiprocessors;
}
static void *allocate(size_t bytes) { return omp_target_alloc(bytes, omp_get_default_device()); }
static void release(void *address) { omp_target_free(address, omp_get_default_device()); }
static void copy(void *to, const void *from, size_t bytes, bool to_device) {
  int device = omp_get_default_device(), host = omp_get_initial_device();
  if (omp_target_memcpy(to, from, bytes, 0, 0, to_device ? device : host,
                        to_device ? host : device) != 0)
    fail("a copy between the host and the device failed");
}
#endif

const size_t elements = size_t{1} << setting("BENCH_LOG_ELEMENTS", 28);

enum class Pattern : uint8_t { constant, random_words, random_floats };

__global__ void fill_words(uint32_t *words, size_t count, Pattern pattern, uint64_t seed) {
  size_t stride = (size_t)gridDim.x * blockDim.x;
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride)
    words[i] = pattern == Pattern::constant       ? (uint32_t)seed
               : pattern == Pattern::random_words ? random_word(seed, i)
                                                  : __float_as_uint(random_float(seed, i));
}

static uint64_t fill_memory(void *address, size_t bytes, Pattern pattern, uint64_t seed) {
  OMPW_LAUNCH(fill_words, multiprocessors() * 8, 256, 0, (uint32_t *)address,
              bytes / sizeof(uint32_t), pattern, seed);
  return seed;
}

static uint64_t new_seed() {
  static std::mt19937_64 seeds(std::random_device{}());
  return seeds();
}

Memory::Memory(size_t bytes) : address(allocate(bytes)), bytes(bytes) {
  if (!address)
    fail("cannot allocate " + std::to_string(bytes) + " bytes on the device");
}
Memory::~Memory() { release(address); }

void Memory::fill(uint32_t word) { fill_memory(address, bytes, Pattern::constant, word); }
uint64_t Memory::fill_random_words() {
  return fill_memory(address, bytes, Pattern::random_words, new_seed());
}
uint64_t Memory::fill_random_floats() {
  return fill_memory(address, bytes, Pattern::random_floats, new_seed());
}
void Memory::upload(const void *from) { copy(address, from, bytes, true); }

const void *Memory::download_bytes() const {
  // Reused, because touching a new gigabyte takes longer than the copy.
  static std::vector<char> staging;
  staging.resize(std::max(staging.size(), bytes));
  copy(staging.data(), address, bytes, false);
  return staging.data();
}

void in_parts(size_t count, const std::function<void(size_t, size_t, size_t)> &work) {
  std::vector<std::thread> threads;
  threads.reserve(PARTS);
  for (size_t part = 0; part < PARTS; part++)
    threads.emplace_back(work, part, count * part / PARTS, count * (part + 1) / PARTS);
  for (std::thread &thread : threads)
    thread.join();
}

// Repeats for at least this many runs and this much time.
static double median_microseconds(const std::function<void()> &run, size_t runs, double total) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> times;
  while (times.size() < runs || total > 0) {
    Clock::time_point start = Clock::now();
    run();
    times.push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count());
    total -= times.back();
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

void measure(const std::string &name, const std::string &variant,
             std::initializer_list<Memory *> outputs, const std::function<void()> &run,
             const std::function<bool()> &check, double microseconds) {
  constexpr size_t RUNS = 3;
  if (check && setting("BENCH_CHECK", 1)) {
    for (Memory *output : outputs)
      output->fill(POISON);
    run();
    if (!check())
      fail(name + " " + variant + ": wrong result");
  }
  median_microseconds(run, 1, microseconds / 4); // warms up
  std::printf("%s %s %.3f\n", name.c_str(), variant.c_str(),
              median_microseconds(run, RUNS, microseconds));
  std::fflush(stdout);
}

using Benchmarks = std::vector<std::pair<std::string, void (*)()>>;

static Benchmarks &benchmarks() {
  static Benchmarks all;
  return all;
}

bool add_benchmark(const char *name, void (*function)()) noexcept {
  benchmarks().emplace_back(name, function);
  return true;
}

} // namespace bench

int main(int argc, char **argv) {
  const bench::Benchmarks &all = bench::benchmarks();
  if (argc == 1)
    for (const auto &benchmark : all)
      benchmark.second();
  for (int i = 1; i < argc; i++) {
    auto found = std::find_if(all.begin(), all.end(),
                              [&](const auto &benchmark) { return benchmark.first == argv[i]; });
    if (found == all.end())
      bench::fail(std::string("there is no benchmark named ") + argv[i]);
    found->second();
  }
}
