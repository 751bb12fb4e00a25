// One entry of the table of collectives, and its arithmetic on the host and for the rivals.
#ifndef BENCH_COLLECTIVES_JOB_H
#define BENCH_COLLECTIVES_JOB_H

#include "../harness.h"

#include <limits>
#include <type_traits>

namespace bench::collectives {

constexpr int THREADS = 256, BROADCAST_RANK = 3;

enum Scope : uint8_t { WARP, BLOCK };
enum Kind : uint8_t { REDUCE, INCLUSIVE, EXCLUSIVE, BROADCAST, ATOMIC };
enum Op : uint8_t { ADD, MIN, MAX, AND, OR, XOR };

template <Scope scope_, Kind kind_, Op op_, typename T> struct Job {
  using Type = T;
  static constexpr Scope scope = scope_;
  static constexpr Kind kind = kind_;
  static constexpr Op op = op_;
  static constexpr int size = scope == WARP ? 32 : THREADS;
  static constexpr bool is_real = std::is_floating_point_v<T>;

  using Limits = std::numeric_limits<T>;
  static constexpr T identity = op == MIN   ? (is_real ? Limits::infinity() : Limits::max())
                                : op == MAX ? (is_real ? -Limits::infinity() : Limits::min())
                                : op == AND ? T(-1)
                                            : T(0);

  // For floats these are the fastest forms, though the one for doubles mishandles a NaN.
  __host__ __device__ T operator()(T a, T b) const {
    if constexpr (op == ADD && is_real)
      return a + b;
    else if constexpr (op == ADD)
      return (T)((std::make_unsigned_t<T>)a + (std::make_unsigned_t<T>)b);
    else if constexpr (std::is_same_v<T, float>)
      return op == MIN ? fminf(a, b) : fmaxf(a, b);
    else if constexpr (op == MIN || op == MAX)
      return (op == MIN ? a < b : b < a) ? a : b;
    else
      return op == AND ? a & b : op == OR ? a | b : a ^ b;
  }

  // The next call's argument: it depends on the last result, and differs between threads.
  __host__ __device__ static T next(T result, T own) {
    if constexpr (is_real)
      return result * (T(0.5) / THREADS) + own;
    else
      return result ^ own;
  }

  static std::string name() {
    const char *scopes[] = {"warp", "block"}, *ops[] = {"add", "min", "max", "and", "or", "xor"};
    const char *kinds[] = {"reduce", "inclusive_scan", "exclusive_scan", "broadcast", "atomic"};
    return std::string(scopes[scope]) + "_" + kinds[kind] + "/" +
           (kind == BROADCAST ? "" : std::string(ops[op]) + "_") + (is_real ? "f" : "i") +
           std::to_string(sizeof(T) * 8);
  }
};

} // namespace bench::collectives

#endif
