// reduce, the scans, invoke_one and memcpy_async. The six named operations on numbers go to the
// library's tuned collectives; any other operation or type goes by shuffles.
#ifndef OMPWARP_COOPERATIVE_GROUPS_ALGORITHMS_H
#define OMPWARP_COOPERATIVE_GROUPS_ALGORITHMS_H

namespace cooperative_groups {

#define OMPW_DEFINE_OPERATION(name, operation, result)          \
  template <typename T> struct name {                           \
    using value_type = T;                                       \
    static constexpr ompw_op op = operation;                    \
    OMPW_METHOD T operator()(T a, T b) const { return result; } \
  };
OMPW_DEFINE_OPERATION(plus, OMPW_OP_ADD, a + b)
OMPW_DEFINE_OPERATION(less, OMPW_OP_MIN, b < a ? b : a)
OMPW_DEFINE_OPERATION(greater, OMPW_OP_MAX, a < b ? b : a)
OMPW_DEFINE_OPERATION(bit_and, OMPW_OP_AND, (a & b))
OMPW_DEFINE_OPERATION(bit_or, OMPW_OP_OR, a | b)
OMPW_DEFINE_OPERATION(bit_xor, OMPW_OP_XOR, a ^ b)

namespace detail {
template <typename T, typename Operation, typename = void> constexpr bool is_tuned = false;
template <typename T, typename Operation>
constexpr bool is_tuned<T, Operation,
                        std::enable_if_t<std::is_same_v<decltype(Operation::op), const ompw_op>>> =
    std::is_same_v<T, typename Operation::value_type> && std::is_arithmetic_v<T> &&
    (sizeof(T) == 4 || sizeof(T) == 8);

template <typename Group> constexpr void require_lanes() {
  static_assert(!std::is_same_v<Group, thread_block>,
                "a block takes only plus, less, greater, bit_and, bit_or and bit_xor, on 32- and "
                "64-bit numbers: use a tile for other operations");
}
} // namespace detail

template <typename Group, typename T, typename Operation = plus<T>>
OMPW_INLINE T inclusive_scan(const Group &group, T value, Operation operation = {}, OMPW_SITE) {
  if constexpr (detail::is_tuned<T, Operation>) {
    return ompw_group_inclusive_scan(group.native(), value, Operation::op, site);
  } else {
    detail::require_lanes<Group>();
    for (unsigned step = 1; step < group.size(); step *= 2) {
      T below = group.shfl_up(value, step, site);
      if (group.thread_rank() >= step)
        value = operation(below, value);
    }
    return value;
  }
}

// As in CUDA, the first thread gets T{}, whatever the operation.
template <typename Group, typename T, typename Operation = plus<T>>
OMPW_INLINE T exclusive_scan(const Group &group, T value, Operation operation = {}, OMPW_SITE) {
  if constexpr (detail::is_tuned<T, Operation>)
    value = ompw_group_exclusive_scan(group.native(), value, Operation::op, site);
  else
    value = group.shfl_up(inclusive_scan(group, value, operation, site), 1, site);
  return group.thread_rank() == 0 ? T{} : value;
}

template <typename Group, typename T, typename Operation>
OMPW_INLINE T reduce(const Group &group, T value, Operation operation, OMPW_SITE) {
  if constexpr (detail::is_tuned<T, Operation>)
    return ompw_group_reduce(group.native(), value, Operation::op, site);
  else
    return group.shfl(inclusive_scan(group, value, operation, site),
                      ompw_group_size(group.native()) - 1, site);
}

// One thread of the group calls the function.
template <typename Group, typename Function, typename... Arguments>
OMPW_INLINE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
  if (group.thread_rank() == 0)
    function(static_cast<Arguments &&>(arguments)...);
}

// The group copies `bytes` bytes from global to shared memory, and later waits for them.
template <typename Group>
OMPW_INLINE void memcpy_async(const Group &group, void *to, const void *from, size_t bytes,
                              OMPW_SITE) {
  ompw_share_copy(to, from, bytes, (uintptr_t)to | (uintptr_t)from | bytes, group.thread_rank(),
                  group.size(), site);
  ompw_pipeline_commit();
}

// The same for as many elements as both sides have.
template <typename Group, typename T>
OMPW_INLINE void memcpy_async(const Group &group, T *to, size_t to_count, const T *from,
                              size_t from_count, OMPW_SITE) {
  memcpy_async(group, to, from, (to_count < from_count ? to_count : from_count) * sizeof(T), site);
}

template <unsigned Pending, typename Group>
OMPW_INLINE void wait_prior(const Group &group, OMPW_SITE) {
  ompw_pipeline_wait_prior(Pending);
  group.sync(site);
}

template <typename Group> OMPW_INLINE void wait(const Group &group, OMPW_SITE) {
  wait_prior<0>(group, site);
}

} // namespace cooperative_groups

#endif
