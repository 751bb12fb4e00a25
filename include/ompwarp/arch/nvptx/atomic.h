// NVIDIA: atom, ld and st with an order and a scope. They are assembly, because clang's scoped
// builtins drop both on this target.
#ifndef OMPWARP_ARCH_NVPTX_ATOMIC_H
#define OMPWARP_ARCH_NVPTX_ATOMIC_H

// PTX spells a sequentially consistent access as fence.sc followed by an acquiring one.
OMPW_INLINE void ompw_ptx_fence_if_seq_cst(ompw_order order, ompw_scope scope) {
  if (order == OMPW_SEQ_CST)
    ompw_arch_fence(order, scope);
}

#define OMPW_PTX_ATOM(order_text, scope_text, text, reg, ...) \
  __asm__ volatile("atom" order_text scope_text text          \
                   : "=" reg(old)                             \
                   : "l"(address), __VA_ARGS__                \
                   : "memory")
#define OMPW_PTX_LOAD(order_text, scope_text, text, reg)        \
  __asm__ volatile("ld" order_text scope_text text " %0, [%1];" \
                   : "=" reg(value)                             \
                   : "l"(address)                               \
                   : "memory")
#define OMPW_PTX_STORE_ORDERED(order_text, scope_text, text, reg) \
  __asm__ volatile("st" order_text scope_text text " [%0], %1;"   \
                   :                                              \
                   : "l"(address), reg(value)                     \
                   : "memory")

// A function body. `plain` is the same atomic at CUDA's default order and scope, as a builtin: from
// that the compiler can tell shared from global memory, which assembly hides.
#define OMPW_PTX_ATOM_BODY(type, plain, ...)                          \
  {                                                                   \
    if (order == OMPW_RELAXED && scope == OMPW_SCOPE_DEVICE)          \
      return plain;                                                   \
    ompw_##type old;                                                  \
    ompw_ptx_fence_if_seq_cst(order, scope);                          \
    if (order == OMPW_RELAXED) {                                      \
      OMPW_PTX_SCOPED(scope, OMPW_PTX_ATOM, ".relaxed", __VA_ARGS__); \
    } else if (order == OMPW_RELEASE) {                               \
      OMPW_PTX_SCOPED(scope, OMPW_PTX_ATOM, ".release", __VA_ARGS__); \
    } else if (order == OMPW_ACQ_REL) {                               \
      OMPW_PTX_SCOPED(scope, OMPW_PTX_ATOM, ".acq_rel", __VA_ARGS__); \
    } else {                                                          \
      OMPW_PTX_SCOPED(scope, OMPW_PTX_ATOM, ".acquire", __VA_ARGS__); \
    }                                                                 \
    return old;                                                       \
  }

#define OMPW_PTX_DEFINE_ATOMIC(op, type, ptx_type, reg, plain) \
  OMPW_ARCH_ATOMIC(op, type)                                   \
  OMPW_PTX_ATOM_BODY(type, plain, "." #op "." #ptx_type " %0, [%1], %2;", reg, reg(value))
#define OMPW_PTX_PLAIN(builtin) \
  __scoped_atomic_##builtin(address, value, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE)

#define OMPW_PTX_DEFINE_ATOMICS(bits, reg, real_reg)                                      \
  OMPW_PTX_DEFINE_ATOMIC(add, u##bits, u##bits, reg, OMPW_PTX_PLAIN(fetch_add))           \
  OMPW_PTX_DEFINE_ATOMIC(add, f##bits, f##bits, real_reg, OMPW_PTX_PLAIN(fetch_add))      \
  OMPW_PTX_DEFINE_ATOMIC(min, i##bits, s##bits, reg, OMPW_PTX_PLAIN(fetch_min))           \
  OMPW_PTX_DEFINE_ATOMIC(min, u##bits, u##bits, reg, OMPW_PTX_PLAIN(fetch_min))           \
  OMPW_PTX_DEFINE_ATOMIC(max, i##bits, s##bits, reg, OMPW_PTX_PLAIN(fetch_max))           \
  OMPW_PTX_DEFINE_ATOMIC(max, u##bits, u##bits, reg, OMPW_PTX_PLAIN(fetch_max))           \
  OMPW_PTX_DEFINE_ATOMIC(and, u##bits, b##bits, reg, OMPW_PTX_PLAIN(fetch_and))           \
  OMPW_PTX_DEFINE_ATOMIC(or, u##bits, b##bits, reg, OMPW_PTX_PLAIN(fetch_or))             \
  OMPW_PTX_DEFINE_ATOMIC(xor, u##bits, b##bits, reg, OMPW_PTX_PLAIN(fetch_xor))           \
  OMPW_PTX_DEFINE_ATOMIC(exch, u##bits, b##bits, reg, OMPW_PTX_PLAIN(exchange_n))         \
  OMPW_ARCH_ATOMIC_CAS(u##bits)                                                           \
  OMPW_PTX_ATOM_BODY(u##bits, ompw_ptx_plain_cas##bits(address, expected, value),         \
                     ".cas.b" #bits " %0, [%1], %2, %3;", reg, reg(expected), reg(value)) \
  OMPW_ARCH_ATOMIC_LOAD(u##bits) {                                                        \
    ompw_u##bits value;                                                                   \
    ompw_ptx_fence_if_seq_cst(order, scope);                                              \
    if (order == OMPW_RELAXED) {                                                          \
      OMPW_PTX_SCOPED(scope, OMPW_PTX_LOAD, ".relaxed", ".b" #bits, reg);                 \
    } else {                                                                              \
      OMPW_PTX_SCOPED(scope, OMPW_PTX_LOAD, ".acquire", ".b" #bits, reg);                 \
    }                                                                                     \
    return value;                                                                         \
  }                                                                                       \
  OMPW_ARCH_ATOMIC_STORE(u##bits) {                                                       \
    ompw_ptx_fence_if_seq_cst(order, scope);                                              \
    if (order == OMPW_RELEASE) {                                                          \
      OMPW_PTX_SCOPED(scope, OMPW_PTX_STORE_ORDERED, ".release", ".b" #bits, reg);        \
    } else {                                                                              \
      OMPW_PTX_SCOPED(scope, OMPW_PTX_STORE_ORDERED, ".relaxed", ".b" #bits, reg);        \
    }                                                                                     \
  }

#define OMPW_PTX_DEFINE_PLAIN_CAS(bits)                                                           \
  OMPW_INLINE ompw_u##bits ompw_ptx_plain_cas##bits(ompw_u##bits *address, ompw_u##bits expected, \
                                                    ompw_u##bits value) {                         \
    ompw_u##bits seen = expected;                                                                 \
    OMPW_KEEP_PRIVATE(seen)                                                                       \
    __scoped_atomic_compare_exchange_n(address, &seen, value, false, __ATOMIC_RELAXED,            \
                                       __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);                  \
    return seen;                                                                                  \
  }
OMPW_PTX_DEFINE_PLAIN_CAS(32)
OMPW_PTX_DEFINE_PLAIN_CAS(64)

// LLVM would make this one a loop on the whole word.
#define OMPW_PTX_CAS16 ".cas.b16 %0, [%1], %2, %3;"
OMPW_INLINE ompw_u16 ompw_ptx_plain_cas16(ompw_u16 *address, ompw_u16 expected, ompw_u16 value) {
  ompw_u16 old;
  OMPW_PTX_ATOM("", "", OMPW_PTX_CAS16, "h", "h"(expected), "h"(value));
  return old;
}

#pragma omp begin declare variant match(device = {arch(nvptx64)})
OMPW_PTX_DEFINE_ATOMICS(32, "r", "f")
OMPW_PTX_DEFINE_ATOMICS(64, "l", "d")
OMPW_ARCH_ATOMIC_CAS(u16) {
  OMPW_PTX_ATOM_BODY(u16, ompw_ptx_plain_cas16(address, expected, value), OMPW_PTX_CAS16, "h",
                     "h"(expected), "h"(value));
}
OMPW_PTX_DEFINE_ATOMIC(inc, u32, u32, "r", __nvvm_atom_inc_gen_ui(address, value))
OMPW_PTX_DEFINE_ATOMIC(dec, u32, u32, "r", __nvvm_atom_dec_gen_ui(address, value))
#pragma omp end declare variant

#endif
