// Atomics in portable C: clang's scoped builtins, and compare-and-swap loops for the rest.
#ifndef OMPWARP_ARCH_GENERIC_ATOMIC_H
#define OMPWARP_ARCH_GENERIC_ATOMIC_H

// The order of the load that a failed compare-and-swap amounts to.
OMPW_INLINE ompw_order ompw_failure_order(ompw_order order) {
  return order == OMPW_RELEASE ? OMPW_RELAXED : order == OMPW_ACQ_REL ? OMPW_ACQUIRE : order;
}

#define OMPW_DEFINE_BUILTIN_ATOMIC(op, builtin, type) \
  OMPW_ARCH_ATOMIC(op, type) { return __scoped_atomic_##builtin(address, value, order, scope); }
#define OMPW_DEFINE_INTEGER_ATOMICS(type, signed_type)                                  \
  OMPW_DEFINE_BUILTIN_ATOMIC(add, fetch_add, type)                                      \
  OMPW_DEFINE_BUILTIN_ATOMIC(min, fetch_min, type)                                      \
  OMPW_DEFINE_BUILTIN_ATOMIC(max, fetch_max, type)                                      \
  OMPW_DEFINE_BUILTIN_ATOMIC(min, fetch_min, signed_type)                               \
  OMPW_DEFINE_BUILTIN_ATOMIC(max, fetch_max, signed_type)                               \
  OMPW_DEFINE_BUILTIN_ATOMIC(and, fetch_and, type)                                      \
  OMPW_DEFINE_BUILTIN_ATOMIC(or, fetch_or, type)                                        \
  OMPW_DEFINE_BUILTIN_ATOMIC(xor, fetch_xor, type)                                      \
  OMPW_DEFINE_BUILTIN_ATOMIC(exch, exchange_n, type)                                    \
  OMPW_ARCH_ATOMIC_LOAD(type) { return __scoped_atomic_load_n(address, order, scope); } \
  OMPW_ARCH_ATOMIC_STORE(type) { __scoped_atomic_store_n(address, value, order, scope); }
OMPW_DEFINE_INTEGER_ATOMICS(u32, i32)
OMPW_DEFINE_INTEGER_ATOMICS(u64, i64)

#define OMPW_DEFINE_CAS(type)                                               \
  OMPW_ARCH_ATOMIC_CAS(type) {                                              \
    ompw_##type seen = expected;                                            \
    OMPW_KEEP_PRIVATE(seen)                                                 \
    __scoped_atomic_compare_exchange_n(address, &seen, value, false, order, \
                                       ompw_failure_order(order), scope);   \
    return seen;                                                            \
  }
OMPW_DEFINE_CAS(u16)
OMPW_DEFINE_CAS(u32)
OMPW_DEFINE_CAS(u64)

#define OMPW_DEFINE_LOOP_ATOMICS(word, real)                                                     \
  OMPW_ARCH_ATOMIC(inc, word) { OMPW_RETURN_UPDATE(word, word, old >= value ? 0 : old + 1); }    \
  OMPW_ARCH_ATOMIC(dec, word) {                                                                  \
    OMPW_RETURN_UPDATE(word, word, old == 0 || old > value ? value : old - 1);                   \
  }                                                                                              \
  OMPW_ARCH_ATOMIC(min, real) {                                                                  \
    OMPW_RETURN_UPDATE(real, word, old != old || OMPW_FLOAT_IS_BELOW(value, old) ? value : old); \
  }                                                                                              \
  OMPW_ARCH_ATOMIC(max, real) {                                                                  \
    OMPW_RETURN_UPDATE(real, word, old != old || OMPW_FLOAT_IS_BELOW(old, value) ? value : old); \
  }                                                                                              \
  OMPW_ARCH_ATOMIC(add, real) {                                                                  \
    return ompw_generic_atomic_add_##real(address, value, order, scope);                         \
  }                                                                                              \
  OMPW_ARCH_ATOMIC(add_fast, real) {                                                             \
    return ompw_arch_atomic_add_##real(address, value, order, scope);                            \
  }
OMPW_DEFINE_LOOP_ATOMICS(u32, f32)
OMPW_DEFINE_LOOP_ATOMICS(u64, f64)

OMPW_INLINE float ompw_flush_subnormal(float value) {
  return __builtin_fabsf(value) < __FLT_MIN__ ? __builtin_copysignf(0, value) : value;
}

// NVIDIA's float atomic flushes subnormal operands and results in global memory, not in shared.
OMPW_INLINE float ompw_atomic_sum(const float *address, float a, float b) {
  if (ompw_arch_is_shared(address))
    return a + b;
  return ompw_flush_subnormal(ompw_flush_subnormal(a) + ompw_flush_subnormal(b));
}

OMPW_INLINE float ompw_generic_atomic_add_f32(float *address, float value, ompw_order order,
                                              ompw_scope scope) {
  OMPW_RETURN_UPDATE(f32, u32, ompw_atomic_sum(address, old, value));
}

OMPW_INLINE double ompw_generic_atomic_add_f64(double *address, double value, ompw_order order,
                                               ompw_scope scope) {
  OMPW_RETURN_UPDATE(f64, u64, old + value);
}

#endif
