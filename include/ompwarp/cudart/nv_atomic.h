// nvcc's built-in atomics, which have an order and a scope.
#ifndef OMPWARP_CUDART_NV_ATOMIC_H
#define OMPWARP_CUDART_NV_ATOMIC_H

#include <ompwarp.h>

constexpr ompw_order __NV_ATOMIC_RELAXED = OMPW_RELAXED, __NV_ATOMIC_CONSUME = OMPW_ACQUIRE,
                     __NV_ATOMIC_ACQUIRE = OMPW_ACQUIRE, __NV_ATOMIC_RELEASE = OMPW_RELEASE,
                     __NV_ATOMIC_ACQ_REL = OMPW_ACQ_REL, __NV_ATOMIC_SEQ_CST = OMPW_SEQ_CST;
constexpr ompw_scope __NV_THREAD_SCOPE_THREAD = OMPW_SCOPE_BLOCK,
                     __NV_THREAD_SCOPE_BLOCK = OMPW_SCOPE_BLOCK,
                     __NV_THREAD_SCOPE_CLUSTER = OMPW_SCOPE_DEVICE,
                     __NV_THREAD_SCOPE_DEVICE = OMPW_SCOPE_DEVICE,
                     __NV_THREAD_SCOPE_SYSTEM = OMPW_SCOPE_SYSTEM;

#define OMPW_ORDER_AND_SCOPE ompw_order order, ompw_scope scope = OMPW_SCOPE_SYSTEM, OMPW_SITE
#define OMPW_DEFINE_NV_ATOMIC(name, operation)                                     \
  template <typename T, typename V>                                                \
  OMPW_INLINE auto __nv_atomic_##name(T *address, V value, OMPW_ORDER_AND_SCOPE) { \
    return ompw_atomic_##operation(address, value, order, scope, site);            \
  }
#define OMPW_DEFINE_NV_UPDATE(name) \
  OMPW_DEFINE_NV_ATOMIC(name, name) OMPW_DEFINE_NV_ATOMIC(fetch_##name, name)
OMPW_DEFINE_NV_UPDATE(add)
OMPW_DEFINE_NV_UPDATE(sub)
OMPW_DEFINE_NV_UPDATE(and)
OMPW_DEFINE_NV_UPDATE(or)
OMPW_DEFINE_NV_UPDATE(xor)
OMPW_DEFINE_NV_UPDATE(min)
OMPW_DEFINE_NV_UPDATE(max)
OMPW_DEFINE_NV_ATOMIC(exchange_n, exch)
OMPW_DEFINE_NV_ATOMIC(store_n, store)

template <typename T> OMPW_INLINE auto __nv_atomic_load_n(T *address, OMPW_ORDER_AND_SCOPE) {
  return ompw_atomic_load(address, order, scope, site);
}

// The order of a failure may be no stronger than that of a success, which so serves for both.
template <typename T, typename V>
OMPW_INLINE bool __nv_atomic_compare_exchange_n(T *address, T *expected, V value, bool,
                                                ompw_order success, ompw_order,
                                                ompw_scope scope = OMPW_SCOPE_SYSTEM, OMPW_SITE) {
  T wanted = *expected;
  *expected = ompw_atomic_cas(address, wanted, value, success, scope, site);
  return __builtin_memcmp(expected, &wanted, sizeof(T)) == 0;
}

OMPW_INLINE void __nv_atomic_thread_fence(ompw_order order, ompw_scope scope = OMPW_SCOPE_SYSTEM) {
  ompw_fence(order, scope);
}

#endif
