// The table of collectives. A kernel is a chain of calls, each depending on the one before. It runs
// on a full GPU, where throughput counts, and with one block a multiprocessor, where latency does.
#ifdef __CUDACC__
#include "rivals.h"
#else
#include "ompwarp_collectives.h"
#endif

namespace bench::collectives {

// Each group has its own counter, on a cache line of its own.
constexpr unsigned COUNTER_SPACING = 32, RESIDENT = 2048 / THREADS;
// The blocks for each multiprocessor of a full GPU: three times what it can hold.
constexpr unsigned FULL_LOAD = 3 * RESIDENT;

// The calls in one pass of a chain's loop. With a single one, the loop's own three instructions are
// a tenth of the time of the shortest collectives.
constexpr int UNROLLED = 4;

template <typename J, typename Collective, typename T = typename J::Type>
__global__ void __launch_bounds__(THREADS, RESIDENT)
    chain(const T *input, T *output, T *counters, int calls) {
  unsigned rank = blockIdx.x * THREADS + threadIdx.x;
  T own = input[threadIdx.x], value = own;
  T *counter = counters + (size_t)(rank / J::size * COUNTER_SPACING);
  Collective collective;
#pragma unroll 1
  for (; calls != 0; calls -= UNROLLED)
#pragma unroll
    for (int call = 0; call < UNROLLED; call++)
      value = J::next(collective(value, counter), own);
  output[rank] = value;
}

// All integers share some ones and some zeros, which `and` and `or` must keep.
template <typename T> std::vector<T> make_input() {
  std::vector<T> input(THREADS);
  for (size_t i = 0; i < THREADS; i++) {
    uint64_t bits = (uint64_t)random_word(1, i) << 32 | random_word(THREADS + 1, i);
    if constexpr (std::is_floating_point_v<T>)
      input[i] = random_float(1, i) - T(0.25);
    else
      input[i] = (T)((bits | 0x0101010101010101) & ~0x1010101010101010);
  }
  return input;
}

template <typename J, typename T>
std::vector<T> chain_on_host(const std::vector<T> &own, int calls) {
  std::vector<T> values = own;
  for (int first = 0; first < THREADS; first += J::size) {
    T counter = 0;
    for (int call = 0; call < calls; call++) {
      T results[J::size], running = J::kind == ATOMIC ? counter : J::identity;
      for (int i = 0; i < J::size; i++) {
        T through = J()(running, values[first + i]);
        results[i] = J::kind == INCLUSIVE ? through : running;
        running = through;
      }
      counter = running;
      if (J::kind == REDUCE || J::kind == BROADCAST)
        std::fill_n(results, J::size, J::kind == REDUCE ? running : values[first + BROADCAST_RANK]);
      for (int i = 0; i < J::size; i++)
        values[first + i] = J::next(results[i], own[first + i]);
    }
  }
  return values;
}

template <typename T> struct Arena {
  unsigned threads = multiprocessors() * FULL_LOAD * THREADS;
  std::vector<T> own = make_input<T>();
  Buffer<T> input{THREADS}, output{threads}, counters{threads};

  Arena() { input.upload(own.data()); }

  // launch(blocks, calls) runs a chain; expect(own, calls) is what each of its blocks must give.
  void compare(const std::string &name, const std::string &variant, int calls,
               const std::function<void(unsigned, int)> &launch,
               std::vector<T> (*expect)(const std::vector<T> &, int)) {
    auto check = [&] {
      constexpr int CHECKED_CALLS = 8;
      counters.fill(0);
      output.fill(POISON);
      launch(threads / THREADS, CHECKED_CALLS);
      std::vector<T> expected = expect(own, CHECKED_CALLS);
      const T *actual = output.download();
      for (unsigned i = 0; i < threads; i++) {
        T wanted = expected[i % THREADS];
        if (actual[i] != wanted && !(std::is_floating_point_v<T> && near(actual[i], wanted, 1e-5)))
          return false;
      }
      return true;
    };
    unsigned blocks = threads / THREADS;
    measure("throughput/" + name, variant, {}, [&] { launch(blocks, calls); }, check, 0);
    measure(
        "latency/" + name, variant, {}, [&] { launch(blocks / FULL_LOAD, 3 * calls); }, nullptr, 0);
  }
};

template <typename J, typename Collective, typename T>
void launch_chain(const Arena<T> &arena, unsigned blocks, int calls) {
  OMPW_LAUNCH((chain<J, Collective>), blocks, THREADS, 0, arena.input.data(), arena.output.data(),
              arena.counters.data(), calls);
}

template <typename J, typename T> void run_job(Arena<T> &arena) {
  // Enough calls for a millisecond or more, next to which a launch is short.
  bool cheap = J::kind == BROADCAST || (J::kind == REDUCE && J::scope == WARP);
  int calls = J::kind == ATOMIC ? 600 : cheap ? 9000 : 2240;
  for_each_contestant<J>([&](const std::string &variant, auto *collective) {
    using Collective = std::remove_pointer_t<decltype(collective)>;
    auto launch = [&](unsigned blocks, int count) {
      launch_chain<J, Collective>(arena, blocks, count);
    };
    arena.compare(J::name(), variant, calls, launch, chain_on_host<J, T>);
  });
}

template <Scope scope, Op op, typename T> void run_folds(Arena<T> &arena) {
  run_job<Job<scope, REDUCE, op, T>>(arena);
  run_job<Job<scope, INCLUSIVE, op, T>>(arena);
  run_job<Job<scope, EXCLUSIVE, op, T>>(arena);
}

template <Scope scope, typename T> void run_type() {
  Arena<T> arena;
  run_folds<scope, ADD>(arena);
  run_folds<scope, MIN>(arena);
  run_folds<scope, MAX>(arena);
  if constexpr (std::is_integral_v<T>) {
    run_folds<scope, AND>(arena);
    run_folds<scope, OR>(arena);
    run_folds<scope, XOR>(arena);
  }
  run_job<Job<scope, BROADCAST, ADD, T>>(arena);
  run_job<Job<scope, ATOMIC, ADD, T>>(arena);
}

template <Scope scope> void run_scope() {
  run_type<scope, int>();
  run_type<scope, long long>();
  run_type<scope, float>();
  run_type<scope, double>();
}

BENCHMARK(warp) { run_scope<WARP>(); }
BENCHMARK(block) { run_scope<BLOCK>(); }

} // namespace bench::collectives
