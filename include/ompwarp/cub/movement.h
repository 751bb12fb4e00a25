// CUB's ways to move a block's items: loads, stores, exchanges, and differences of neighbours.
#ifndef OMPWARP_CUB_MOVEMENT_H
#define OMPWARP_CUB_MOVEMENT_H

#include "operations.h"

namespace cub {
namespace detail {

// Where a thread's item stands in the tile, when GROUP threads take turns: 1 is a blocked
// arrangement, 32 a warp-striped one, and the whole block a striped one.
template <int GROUP, int COUNT> OMPW_INLINE int place_of(int rank, int item) {
  return rank / GROUP * GROUP * COUNT + item * GROUP + rank % GROUP;
}

template <int GROUP, typename In, typename T, int COUNT>
OMPW_INLINE void load_items(int rank, In in, T (&items)[COUNT], int valid = __INT_MAX__) {
#pragma unroll
  for (int i = 0; i < COUNT; i++)
    if (int place = place_of<GROUP, COUNT>(rank, i); valid == __INT_MAX__ || place < valid)
      items[i] = in[place];
}

template <int GROUP, typename In, typename T, int COUNT, typename Other>
OMPW_INLINE void load_items(int rank, In in, T (&items)[COUNT], int valid, Other other) {
  for (T &item : items)
    item = other;
  load_items<GROUP>(rank, in, items, valid);
}

template <int GROUP, typename Out, typename T, int COUNT>
OMPW_INLINE void store_items(int rank, Out out, T (&items)[COUNT], int valid = __INT_MAX__) {
#pragma unroll
  for (int i = 0; i < COUNT; i++)
    if (int place = place_of<GROUP, COUNT>(rank, i); valid == __INT_MAX__ || place < valid)
      out[place] = items[i];
}

// A slot is left out after every 32, so that a warp's lanes reach different banks.
template <typename T, int SIZE> struct padded_tile {
  slots<T, SIZE + SIZE / 32> items;
  OMPW_METHOD T &operator[](int place) { return items[place + place / 32]; }
};

template <int THREADS> constexpr int warp_group = THREADS < 32 ? THREADS : 32;

} // namespace detail

#define OMPW_DEFINE_CUB_DIRECT(name, group, ...)                 \
  template <__VA_ARGS__ typename... Rest>                        \
  OMPW_INLINE void LoadDirect##name(int rank, Rest &&...rest) {  \
    detail::load_items<group>(rank, rest...);                    \
  }                                                              \
  template <__VA_ARGS__ typename... Rest>                        \
  OMPW_INLINE void StoreDirect##name(int rank, Rest &&...rest) { \
    detail::store_items<group>(rank, rest...);                   \
  }
OMPW_DEFINE_CUB_DIRECT(Blocked, 1, )
OMPW_DEFINE_CUB_DIRECT(WarpStriped, 32, )
OMPW_DEFINE_CUB_DIRECT(Striped, THREADS, int THREADS, )

template <typename T, int X, int COUNT, bool = false, int Y = 1, int Z = 1, int = 0>
class BlockExchange : public detail::with_storage<detail::padded_tile<T, X * Y * Z * COUNT>> {
  static constexpr int THREADS = X * Y * Z, WARP = detail::warp_group<THREADS>;

public:
  using BlockExchange::with_storage::with_storage;

  // From one arrangement to another; see detail::place_of.
  template <int FROM, int TO, typename Out>
  OMPW_METHOD void Rearrange(const T (&in)[COUNT], Out (&out)[COUNT], OMPW_SITE) {
    int rank = ompw_thread_rank();
#pragma unroll
    for (int i = 0; i < COUNT; i++)
      this->storage[detail::place_of<FROM, COUNT>(rank, i)] = in[i];
    if (FROM <= WARP && TO <= WARP && THREADS % 32 == 0)
      detail::own_tile<32>(site).sync(site);
    else
      ompw_syncthreads(site);
#pragma unroll
    for (int i = 0; i < COUNT; i++)
      out[i] = this->storage[detail::place_of<TO, COUNT>(rank, i)];
  }

#define OMPW_DEFINE_CUB_EXCHANGE(name, from, to)                            \
  template <typename Out>                                                   \
  OMPW_METHOD void name(const T(&in)[COUNT], Out(&out)[COUNT], OMPW_SITE) { \
    Rearrange<from, to>(in, out, site);                                     \
  }                                                                         \
  OMPW_METHOD void name(T(&items)[COUNT], OMPW_SITE) { name(items, items, site); }
  OMPW_DEFINE_CUB_EXCHANGE(StripedToBlocked, THREADS, 1)
  OMPW_DEFINE_CUB_EXCHANGE(BlockedToStriped, 1, THREADS)
  OMPW_DEFINE_CUB_EXCHANGE(WarpStripedToBlocked, WARP, 1)
  OMPW_DEFINE_CUB_EXCHANGE(BlockedToWarpStriped, 1, WARP)
};

#define OMPW_CUB_WAYS(way)                                                             \
  way##_DIRECT, way##_STRIPED, way##_VECTORIZE, way##_TRANSPOSE, way##_WARP_TRANSPOSE, \
      way##_WARP_TRANSPOSE_TIMESLICED
enum BlockLoadAlgorithm { OMPW_CUB_WAYS(BLOCK_LOAD) };
enum BlockStoreAlgorithm { OMPW_CUB_WAYS(BLOCK_STORE) };

namespace detail {
template <typename T, int THREADS, int COUNT, int WAY> struct transfer {
  static constexpr bool TRANSPOSES = WAY >= BLOCK_LOAD_TRANSPOSE && COUNT > 1;
  // The arrangement in which the threads reach memory.
  static constexpr int GROUP = WAY == BLOCK_LOAD_STRIPED || WAY == BLOCK_LOAD_TRANSPOSE ? THREADS
                               : TRANSPOSES ? warp_group<THREADS>
                                            : 1;
  using exchange = BlockExchange<T, THREADS, COUNT>;
  using base =
      with_storage<std::conditional_t<TRANSPOSES, typename exchange::TempStorage, NullType>>;
};
} // namespace detail

template <typename T, int X, int COUNT, BlockLoadAlgorithm WAY = BLOCK_LOAD_DIRECT, int Y = 1,
          int Z = 1, int = 0>
class BlockLoad : public detail::transfer<T, X * Y * Z, COUNT, WAY>::base {
  using way = detail::transfer<T, X * Y * Z, COUNT, WAY>;

public:
  using way::base::base;

  // `rest` may be how many items are valid, and then a value for the others.
  template <typename In, typename... Rest>
  OMPW_METHOD void Load(In in, T (&items)[COUNT], Rest... rest) {
    detail::load_items<way::GROUP>(ompw_thread_rank(), in, items, rest...);
    if constexpr (way::TRANSPOSES)
      typename way::exchange(this->storage).template Rearrange<way::GROUP, 1>(items, items);
  }
};

template <typename T, int X, int COUNT, BlockStoreAlgorithm WAY = BLOCK_STORE_DIRECT, int Y = 1,
          int Z = 1, int = 0>
class BlockStore : public detail::transfer<T, X * Y * Z, COUNT, WAY>::base {
  using way = detail::transfer<T, X * Y * Z, COUNT, WAY>;

public:
  using way::base::base;

  template <typename Out, typename... Valid>
  OMPW_METHOD void Store(Out out, T (&items)[COUNT], Valid... valid) {
    if constexpr (way::TRANSPOSES)
      typename way::exchange(this->storage).template Rearrange<1, way::GROUP>(items, items);
    detail::store_items<way::GROUP>(ompw_thread_rank(), out, items, valid...);
  }
};

template <typename T, int X, int Y = 1, int Z = 1, int = 0>
class BlockAdjacentDifference : public detail::with_storage<detail::slots<T, X * Y * Z>> {
  // STEP leads to the neighbour. The item without one is copied, unless `beyond` stands in.
  template <int STEP, int COUNT, typename Out, typename Operation>
  OMPW_METHOD void subtract(T (&in)[COUNT], Out (&out)[COUNT], Operation operation, T *beyond,
                            ompw_site site) {
    constexpr int FIRST = STEP < 0 ? COUNT - 1 : 0, LAST = COUNT - 1 - FIRST;
    unsigned rank = ompw_thread_rank(), neighbour = rank + STEP;
    this->storage[rank] = in[FIRST];
    ompw_syncthreads(site);
    for (int i = FIRST; i != LAST; i += STEP)
      out[i] = operation(in[i], in[i + STEP]);
    if (neighbour < X * Y * Z)
      out[LAST] = operation(in[LAST], this->storage[neighbour]);
    else
      out[LAST] = beyond ? operation(in[LAST], *beyond) : in[LAST];
  }

public:
  using BlockAdjacentDifference::with_storage::with_storage;

#define OMPW_DEFINE_CUB_DIFFERENCE(name, step)                                             \
  template <int COUNT, typename Out, typename Operation>                                   \
  OMPW_METHOD void name(T(&in)[COUNT], Out(&out)[COUNT], Operation operation, OMPW_SITE) { \
    subtract<step>(in, out, operation, nullptr, site);                                     \
  }                                                                                        \
  template <int COUNT, typename Out, typename Operation>                                   \
  OMPW_METHOD void name(T(&in)[COUNT], Out(&out)[COUNT], Operation operation, T beyond,    \
                        OMPW_SITE) {                                                       \
    subtract<step>(in, out, operation, &beyond, site);                                     \
  }
  OMPW_DEFINE_CUB_DIFFERENCE(SubtractLeft, -1)
  OMPW_DEFINE_CUB_DIFFERENCE(SubtractRight, 1)
};

} // namespace cub

#endif
