// The group classes and their partitions.
#ifndef OMPWARP_COOPERATIVE_GROUPS_GROUPS_H
#define OMPWARP_COOPERATIVE_GROUPS_GROUPS_H

#include <type_traits>

namespace cooperative_groups {

namespace detail {
#ifdef OMPWARP_HIP_H
using warp_mask = ompw_mask;
#else
using warp_mask = unsigned;
#endif

OMPW_INLINE ompw_dim3 to_dim3(ompw_index index) { return {index.x, index.y, index.z}; }
} // namespace detail

class grid_group {
public:
  OMPW_METHOD static bool is_valid() {
    return ompw_arch_grid_is_resident() || ompw_grid_blocks() == 1;
  }
  OMPW_METHOD static void sync(OMPW_SITE) { ompw_group_sync(ompw_this_grid(), site); }
  OMPW_METHOD static unsigned long long thread_rank() { return ompw_group_rank(ompw_this_grid()); }
  OMPW_METHOD static unsigned long long num_threads() { return ompw_group_size(ompw_this_grid()); }
  OMPW_METHOD static unsigned long long size() { return num_threads(); }
  OMPW_METHOD static unsigned long long block_rank() { return ompw_block_rank(); }
  OMPW_METHOD static unsigned long long num_blocks() { return ompw_grid_blocks(); }
  OMPW_METHOD static ompw_dim3 block_index() { return detail::to_dim3(ompw_block_idx()); }
  OMPW_METHOD static ompw_dim3 dim_blocks() { return detail::to_dim3(ompw_grid_dim()); }
  OMPW_METHOD static ompw_dim3 group_dim() { return dim_blocks(); }
  OMPW_METHOD static ompw_dim3 thread_index() {
    return detail::to_dim3(ompw_block_idx() * ompw_block_dim() + ompw_thread_idx());
  }
  OMPW_METHOD static ompw_dim3 dim_threads() {
    return detail::to_dim3(ompw_grid_dim() * ompw_block_dim());
  }
};

class thread_block {
public:
  OMPW_METHOD static void sync(OMPW_SITE) { ompw_syncthreads(site); }
  OMPW_METHOD static unsigned thread_rank() { return ompw_thread_rank(); }
  OMPW_METHOD static unsigned num_threads() { return ompw_block_threads(); }
  OMPW_METHOD static unsigned size() { return num_threads(); }
  OMPW_METHOD static ompw_dim3 group_index() { return detail::to_dim3(ompw_block_idx()); }
  OMPW_METHOD static ompw_dim3 thread_index() { return detail::to_dim3(ompw_thread_idx()); }
  OMPW_METHOD static ompw_dim3 dim_threads() { return detail::to_dim3(ompw_block_dim()); }
  OMPW_METHOD static ompw_dim3 group_dim() { return dim_threads(); }
  OMPW_METHOD static ompw_block_group native() { return ompw_this_thread_block(); }
};

class OMPW_NEEDS_CLUSTERS cluster_group {
public:
  struct arrival_token {};
  OMPW_METHOD static void sync(OMPW_SITE) { ompw_cluster_sync(site); }
  OMPW_METHOD static arrival_token barrier_arrive(OMPW_SITE) {
    ompw_cluster_arrive(site);
    return {};
  }
  OMPW_METHOD static void barrier_wait(arrival_token = {}, OMPW_SITE) { ompw_cluster_wait(site); }
  OMPW_METHOD static unsigned thread_rank() { return ompw_group_rank(ompw_this_cluster()); }
  OMPW_METHOD static unsigned num_threads() { return ompw_group_size(ompw_this_cluster()); }
  OMPW_METHOD static unsigned size() { return num_threads(); }
  OMPW_METHOD static unsigned block_rank() { return ompw_cluster_block_rank(); }
  OMPW_METHOD static unsigned num_blocks() { return ompw_cluster_blocks(); }
  OMPW_METHOD static ompw_dim3 block_index() { return detail::to_dim3(ompw_cluster_block_idx()); }
  OMPW_METHOD static ompw_dim3 dim_blocks() { return detail::to_dim3(ompw_cluster_dim()); }
  OMPW_METHOD static ompw_dim3 thread_index() {
    return detail::to_dim3(ompw_cluster_block_idx() * ompw_block_dim() + ompw_thread_idx());
  }
  OMPW_METHOD static ompw_dim3 dim_threads() {
    return detail::to_dim3(ompw_cluster_dim() * ompw_block_dim());
  }
  template <typename T> OMPW_METHOD static T *map_shared_rank(T *shared, unsigned rank, OMPW_SITE) {
    return static_cast<T *>(ompw_cluster_map((const void *)shared, rank, site));
  }
};

namespace detail {
// What tiles and coalesced groups have in common. Group::native() gives the C group.
template <typename Group, typename Mask> class lane_operations {
public:
  OMPW_METHOD void sync(OMPW_SITE) const { ompw_group_sync(lanes(), site); }
  OMPW_METHOD unsigned thread_rank() const { return ompw_group_rank(lanes()); }
  // This group's number among those that its parent was split into, and how many those are.
  OMPW_METHOD unsigned meta_group_rank() const { return meta_rank; }
  OMPW_METHOD unsigned meta_group_size() const { return meta_size; }

  template <typename T> OMPW_METHOD T shfl(T value, unsigned rank, OMPW_SITE) const {
    return ompw_group_shfl(lanes(), value, rank, site);
  }
  template <typename T> OMPW_METHOD T shfl_up(T value, unsigned delta, OMPW_SITE) const {
    return ompw_group_shfl_up(lanes(), value, delta, site);
  }
  template <typename T> OMPW_METHOD T shfl_down(T value, unsigned delta, OMPW_SITE) const {
    return ompw_group_shfl_down(lanes(), value, delta, site);
  }
  template <typename T> OMPW_METHOD T shfl_xor(T value, unsigned bits, OMPW_SITE) const {
    return ompw_group_shfl_xor(lanes(), value, bits, site);
  }

  OMPW_METHOD int any(int predicate, OMPW_SITE) const {
    return ompw_group_any(lanes(), predicate, site);
  }
  OMPW_METHOD int all(int predicate, OMPW_SITE) const {
    return ompw_group_all(lanes(), predicate, site);
  }
  OMPW_METHOD Mask ballot(int predicate, OMPW_SITE) const {
    return static_cast<Mask>(ompw_group_ballot(lanes(), predicate, site));
  }
  template <typename T> OMPW_METHOD Mask match_any(T value, OMPW_SITE) const {
    return static_cast<Mask>(ompw_group_match_any(lanes(), value, site));
  }
  template <typename T> OMPW_METHOD Mask match_all(T value, int &same, OMPW_SITE) const {
    return static_cast<Mask>(ompw_group_match_all(lanes(), value, &same, site));
  }

protected:
  OMPW_METHOD lane_operations(unsigned rank, unsigned size) : meta_rank(rank), meta_size(size) {}

private:
  OMPW_METHOD ompw_lane_group lanes() const { return static_cast<const Group *>(this)->native(); }
  unsigned meta_rank, meta_size;
};

template <unsigned Size> using tile_mask = std::conditional_t<(Size > 32), ompw_mask, warp_mask>;
} // namespace detail

class coalesced_group : public detail::lane_operations<coalesced_group, detail::warp_mask> {
public:
  OMPW_METHOD explicit coalesced_group(ompw_lane_group lanes, unsigned rank = 0, unsigned size = 1)
      : lane_operations(rank, size), group(lanes) {}
  OMPW_METHOD unsigned num_threads() const { return ompw_group_size(group); }
  OMPW_METHOD unsigned size() const { return num_threads(); }
  OMPW_METHOD ompw_lane_group native() const { return group; }

private:
  ompw_lane_group group;
};

template <unsigned Size, typename Parent = void>
class thread_block_tile
    : public detail::lane_operations<thread_block_tile<Size, Parent>, detail::tile_mask<Size>> {
  static_assert(Size >= 1 && Size <= 64 && (Size & (Size - 1)) == 0,
                "a tile has 1, 2, 4, 8, 16, 32 or 64 threads");

public:
  OMPW_METHOD thread_block_tile(ompw_lane_group lanes, unsigned rank, unsigned size)
      : thread_block_tile::lane_operations(rank, size), mask(lanes.mask), pair(lanes.pair) {}
  template <typename Other>
  OMPW_METHOD thread_block_tile(const thread_block_tile<Size, Other> &other)
      : thread_block_tile(other.native(), other.meta_group_rank(), other.meta_group_size()) {}

  static constexpr unsigned num_threads() { return Size; }
  static constexpr unsigned size() { return Size; }
  // Made again from the type, so that the size is a constant in any function that takes a tile.
  OMPW_METHOD ompw_lane_group native() const {
    return {mask, Size, true, Size > 32 && Size > ompw_arch_warp_size(), pair};
  }

private:
  ompw_mask mask;
  ompw_pair *pair;
};

// Any group, with its kind known only at run time.
class thread_group {
public:
  OMPW_METHOD thread_group(grid_group) : kind(grid) {}
  OMPW_METHOD thread_group(thread_block) : kind(block) {}
  OMPW_METHOD thread_group(const coalesced_group &group) : lanes(group.native()) {}
  template <unsigned Size, typename Parent>
  OMPW_METHOD thread_group(const thread_block_tile<Size, Parent> &tile) : lanes(tile.native()) {}

  OMPW_METHOD void sync(OMPW_SITE) const {
    if (kind == grid)
      grid_group::sync(site);
    else if (kind == block)
      thread_block::sync(site);
    else
      ompw_group_sync(lanes, site);
  }
  OMPW_METHOD unsigned long long thread_rank() const {
    return kind == grid    ? grid_group::thread_rank()
           : kind == block ? thread_block::thread_rank()
                           : ompw_group_rank(lanes);
  }
  OMPW_METHOD unsigned long long num_threads() const {
    return kind == grid    ? grid_group::size()
           : kind == block ? thread_block::size()
                           : ompw_group_size(lanes);
  }
  OMPW_METHOD unsigned long long size() const { return num_threads(); }

  OMPW_METHOD ompw_lane_group tile(unsigned size, ompw_site site) const {
    return kind == some_lanes ? ompw_tiled_partition(lanes, size, site)
                              : ompw_tiled_partition(ompw_this_thread_block(), size, site);
  }

private:
  enum { grid, block, some_lanes } kind = some_lanes;
  ompw_lane_group lanes = {};
};

OMPW_INLINE grid_group this_grid() { return {}; }
OMPW_INLINE OMPW_NEEDS_CLUSTERS cluster_group this_cluster() { return {}; }
OMPW_INLINE thread_block this_thread_block() { return {}; }

OMPW_INLINE coalesced_group coalesced_threads(OMPW_SITE) {
#ifdef OMPWARP_HIP_H
  return coalesced_group(ompw_coalesced_threads(site));
#else
  return coalesced_group(ompw_lanes_of(ompw_warp32_widen(ompw_warp32_activemask(site), site), 32));
#endif
}

template <unsigned Size, typename Parent>
OMPW_INLINE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent, OMPW_SITE) {
  static_assert(!std::is_same_v<Parent, coalesced_group>,
                "the lanes of a coalesced group are no tile: write tiled_partition(group, size)");
  return {ompw_tiled_partition(parent.native(), Size, site), parent.thread_rank() / Size,
          (parent.size() + Size - 1) / Size};
}

OMPW_INLINE thread_block_tile<1> this_thread(OMPW_SITE) {
  return tiled_partition<1>(this_thread_block(), site);
}

OMPW_INLINE coalesced_group tiled_partition(const thread_group &parent, unsigned size, OMPW_SITE) {
  ompw_lane_group tile = parent.tile(size, site);
  return coalesced_group(tile, static_cast<unsigned>(parent.thread_rank() / size),
                         static_cast<unsigned>((parent.size() + size - 1) / size));
}

template <typename Parent, typename Label>
OMPW_INLINE coalesced_group labeled_partition(const Parent &parent, Label label, OMPW_SITE) {
  return coalesced_group(ompw_labeled_partition(parent.native(), (unsigned long long)label, site));
}

template <typename Parent>
OMPW_INLINE coalesced_group binary_partition(const Parent &parent, bool side, OMPW_SITE) {
  return coalesced_group(ompw_binary_partition(parent.native(), side, site));
}

template <typename Group> OMPW_INLINE void sync(const Group &group, OMPW_SITE) { group.sync(site); }
template <typename Group> OMPW_INLINE auto thread_rank(const Group &group) {
  return group.thread_rank();
}
template <typename Group> OMPW_INLINE auto group_size(const Group &group) { return group.size(); }

} // namespace cooperative_groups

#endif
