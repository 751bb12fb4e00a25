// CUB's operations and helper types.
#ifndef OMPWARP_CUB_OPERATIONS_H
#define OMPWARP_CUB_OPERATIONS_H

#include "../cooperative_groups.h"

#include <functional>

// The release whose interface this follows.
#define CUB_VERSION 200700

namespace cub {

struct NullType {};

template <typename K, typename V> struct KeyValuePair {
  using Key = K;
  using Value = V;
  Key key;
  Value value;
  KeyValuePair() = default;
  OMPW_METHOD KeyValuePair(const Key &first, const Value &second) : key(first), value(second) {}
};

#define OMPW_DEFINE_CUB_OPERATION(name, result)                                    \
  struct name {                                                                    \
    template <typename T> OMPW_METHOD T operator()(const T &a, const T &b) const { \
      return result;                                                               \
    }                                                                              \
  };
OMPW_DEFINE_CUB_OPERATION(Sum, a + b)
OMPW_DEFINE_CUB_OPERATION(Min, b < a ? b : a)
OMPW_DEFINE_CUB_OPERATION(Max, a < b ? b : a)
OMPW_DEFINE_CUB_OPERATION(ArgMin,
                          b.value < a.value || (a.value == b.value && b.key < a.key) ? b : a)
OMPW_DEFINE_CUB_OPERATION(ArgMax,
                          b.value > a.value || (a.value == b.value && b.key < a.key) ? b : a)

} // namespace cub

// The names that later releases of CUB take from <cuda/functional>.
namespace cuda {
template <typename = void> struct minimum : cub::Min {};
template <typename = void> struct maximum : cub::Max {};
namespace std {
using ::std::plus;
}
} // namespace cuda

namespace cub::detail {
namespace groups = ::cooperative_groups;

template <typename Operation> constexpr bool is_sum = std::is_same_v<Operation, Sum>;
template <typename T> constexpr bool is_sum<std::plus<T>> = true;

// The same operation as cooperative groups name it, where they have a tuned form.
template <typename T, typename Operation> OMPW_INLINE auto for_groups(Operation operation) {
  if constexpr (!groups::detail::is_tuned<T, groups::plus<T>>)
    return operation;
  else if constexpr (is_sum<Operation>)
    return groups::plus<T>();
  else if constexpr (std::is_base_of_v<Min, Operation>)
    return groups::less<T>();
  else if constexpr (std::is_base_of_v<Max, Operation>)
    return groups::greater<T>();
  else
    return operation;
}

template <typename T, typename Operation>
constexpr bool is_tuned =
    groups::detail::is_tuned<T, decltype(for_groups<T>(std::declval<Operation>()))>;

// Memory for values that no constructor has made.
template <typename T, int COUNT> struct slots {
  alignas(T) char bytes[COUNT * sizeof(T)];
  OMPW_METHOD T &operator[](unsigned index) { return reinterpret_cast<T *>(bytes)[index]; }
};

// The caller's shared memory, or else the class's own.
template <typename Storage> class with_storage {
protected:
  Storage &storage;

  OMPW_METHOD static Storage &own_storage() {
    OMPW_SHARED(Storage, memory);
    return memory;
  }

public:
  using TempStorage = Storage;
  OMPW_METHOD explicit with_storage(Storage &memory) : storage(memory) {}
  OMPW_METHOD with_storage() : storage(own_storage()) {}
};

// The lane `delta` below gives its value, of any type.
template <typename Tile, typename T>
OMPW_INLINE T from_below(const Tile &tile, T value, unsigned delta, ompw_site site) {
  return tile.shfl_up(*reinterpret_cast<slots<T, 1> *>(&value), delta, site)[0];
}

template <typename Tile, typename T>
OMPW_INLINE T from_lane(const Tile &tile, T value, unsigned lane, ompw_site site) {
  return tile.shfl(*reinterpret_cast<slots<T, 1> *>(&value), lane, site)[0];
}

// An inclusive scan of the first `count` lanes; the others keep their values.
template <typename Tile, typename T, typename Operation>
OMPW_INLINE T scan_first(const Tile &tile, T value, Operation operation, unsigned count,
                         ompw_site site) {
  for (unsigned step = 1; step < tile.size(); step *= 2) {
    T below = from_below(tile, value, step, site);
    if (tile.thread_rank() >= step && tile.thread_rank() < count)
      value = operation(below, value);
  }
  return value;
}

template <typename Tile, typename T, typename Operation>
OMPW_INLINE T scan_lanes(const Tile &tile, T value, Operation operation, ompw_site site) {
  if constexpr (is_tuned<T, Operation>)
    return groups::inclusive_scan(tile, value, for_groups<T>(operation), site);
  else
    return scan_first(tile, value, operation, tile.size(), site);
}

template <unsigned LANES> OMPW_INLINE auto own_tile(ompw_site site) {
  return groups::tiled_partition<LANES>(groups::this_thread_block(), site);
}

template <typename T, int COUNT, typename Operation>
OMPW_INLINE T fold_items(T (&items)[COUNT], Operation operation) {
  T total = items[0];
  for (int i = 1; i < COUNT; i++)
    total = operation(total, items[i]);
  return total;
}

} // namespace cub::detail

#endif
