// AMD: atomics that are right on every kind of memory.
//
// PCIe carries only integer addition, exchange and compare-and-swap, which generic/ gives. Any
// other instruction may be dropped in silence on fine-grained host or peer memory, and clang 19 and
// 22 make different assumptions about that. So the choice between it and a loop is made here.
#ifndef OMPWARP_ARCH_AMDGCN_ATOMIC_H
#define OMPWARP_ARCH_AMDGCN_ATOMIC_H

// On these two, every instruction works below system scope. For the others, a program may define
// OMPW_AMD_COARSE_GRAINED to promise that it uses those scopes only on coarse-grained memory.
#if defined(__gfx942__) || defined(__GFX12__) || defined(OMPW_AMD_COARSE_GRAINED)
#define OMPW_AMD_NATIVE_BELOW_SYSTEM true
#else
#define OMPW_AMD_NATIVE_BELOW_SYSTEM false
#endif

OMPW_INLINE bool ompw_amd_is_native(const void *address, ompw_scope scope) {
  return (OMPW_AMD_NATIVE_BELOW_SYSTEM && scope != OMPW_SCOPE_SYSTEM) ||
         ompw_arch_is_shared(address);
}

// Some builtins take no order, or only a literal one. Fences around a relaxed access give it.
#define OMPW_AMD_FENCED(access)                         \
  __extension__({                                       \
    if (order != OMPW_RELAXED && order != OMPW_ACQUIRE) \
      ompw_arch_fence(order, scope);                    \
    const __auto_type ompw_old = (access);              \
    if (order != OMPW_RELAXED && order != OMPW_RELEASE) \
      ompw_arch_fence(OMPW_ACQUIRE, scope);             \
    ompw_old;                                           \
  })

#define OMPW_AMD_DEFINE_INTEGER(op, type, word, native, replacement) \
  OMPW_ARCH_ATOMIC(op, type) {                                       \
    if (ompw_amd_is_native(address, scope))                          \
      return native;                                                 \
    OMPW_RETURN_UPDATE(type, word, replacement)                      \
  }
#define OMPW_AMD_DEFINE_FETCH(op, type, word, replacement) \
  OMPW_AMD_DEFINE_INTEGER(op, type, word,                  \
                          __scoped_atomic_fetch_##op(address, value, order, scope), replacement)
#define OMPW_AMD_DEFINE_WRAPPING(op, size, replacement)                                      \
  OMPW_AMD_DEFINE_INTEGER(op, u##size, u##size,                                              \
                          OMPW_AMD_FENCED(__builtin_amdgcn_atomic_##op##size(                \
                              (uint##size##_t *)address, value, __ATOMIC_RELAXED, "agent")), \
                          replacement)

// Floats that are not negative have the order of signed integers, and the others the reverse of
// that of unsigned ones. So one integer instruction does it, -0 included, unless the memory holds a
// NaN that wins as an integer; then it has changed nothing, and the loop takes over.
#define OMPW_AMD_DEFINE_EXTREME(op, reverse, size, winning_sign, replaces)                  \
  OMPW_ARCH_ATOMIC(op, f##size) {                                                           \
    ompw_i##size own = __builtin_bit_cast(ompw_i##size, value);                             \
    if (ompw_amd_is_native(address, scope) && !__builtin_isnan(value)) {                    \
      ompw_i##size found =                                                                  \
          own >= 0 ? __scoped_atomic_fetch_##op((ompw_i##size *)address, own, order, scope) \
                   : (ompw_i##size)__scoped_atomic_fetch_##reverse(                         \
                         (ompw_u##size *)address, (ompw_u##size)own, order, scope);         \
      ompw_f##size old = __builtin_bit_cast(ompw_f##size, found);                           \
      if (!__builtin_isnan(old) || (found < 0) != (winning_sign))                           \
        return old;                                                                         \
    }                                                                                       \
    OMPW_RETURN_UPDATE(f##size, u##size, old != old || (replaces) ? value : old)            \
  }

#define OMPW_AMD_DEFINE_ATOMICS(size)                                            \
  OMPW_AMD_DEFINE_FETCH(min, i##size, u##size, value < old ? value : old)        \
  OMPW_AMD_DEFINE_FETCH(min, u##size, u##size, value < old ? value : old)        \
  OMPW_AMD_DEFINE_FETCH(max, i##size, u##size, value > old ? value : old)        \
  OMPW_AMD_DEFINE_FETCH(max, u##size, u##size, value > old ? value : old)        \
  OMPW_AMD_DEFINE_FETCH(and, u##size, u##size, (old & value))                    \
  OMPW_AMD_DEFINE_FETCH(or, u##size, u##size, old | value)                       \
  OMPW_AMD_DEFINE_FETCH(xor, u##size, u##size, old ^ value)                      \
  OMPW_AMD_DEFINE_WRAPPING(inc, size, old >= value ? 0 : old + 1)                \
  OMPW_AMD_DEFINE_WRAPPING(dec, size, old == 0 || old > value ? value : old - 1) \
  OMPW_AMD_DEFINE_EXTREME(min, max, size, true, OMPW_FLOAT_IS_BELOW(value, old)) \
  OMPW_AMD_DEFINE_EXTREME(max, min, size, false, OMPW_FLOAT_IS_BELOW(old, value))

// Each generation's float addition in global memory, or the portable loop where it has none.
#define OMPW_AMD_ADD_BY_COMPILER(type) \
  __scoped_atomic_fetch_add((OMPW_AMD_GLOBAL ompw_##type *)address, value, order, scope)
#define OMPW_AMD_ADD_BY_BUILTIN(type) \
  OMPW_AMD_FENCED(                    \
      __builtin_amdgcn_global_atomic_fadd_##type((OMPW_AMD_GLOBAL ompw_##type *)address, value))
#define OMPW_AMD_ADD_BY_LOOP(type) ompw_generic_atomic_add_##type(address, value, order, scope)
#if defined(__gfx942__)
#define OMPW_AMD_ADD_f32 OMPW_AMD_ADD_BY_COMPILER
#define OMPW_AMD_ADD_f64 OMPW_AMD_ADD_BY_COMPILER
#elif defined(__gfx90a__)
#define OMPW_AMD_ADD_f32 OMPW_AMD_ADD_BY_BUILTIN
#define OMPW_AMD_ADD_f64 OMPW_AMD_ADD_BY_BUILTIN
#elif defined(__GFX12__)
#define OMPW_AMD_ADD_f32 OMPW_AMD_ADD_BY_COMPILER
#define OMPW_AMD_ADD_f64 OMPW_AMD_ADD_BY_LOOP
#elif defined(__GFX11__)
#define OMPW_AMD_ADD_f32 OMPW_AMD_ADD_BY_BUILTIN
#define OMPW_AMD_ADD_f64 OMPW_AMD_ADD_BY_LOOP
#else
#define OMPW_AMD_ADD_f32 OMPW_AMD_ADD_BY_LOOP
#define OMPW_AMD_ADD_f64 OMPW_AMD_ADD_BY_LOOP
#endif

// Whether the instruction gives NVIDIA's sum, which flushes subnormal floats in global memory. That
// of gfx90a flushes too. Elsewhere the addend must be so large that a subnormal is lost beside it
// and that no sum with it is subnormal.
OMPW_INLINE bool ompw_amd_adds_alike_f32(float value) {
#ifdef __gfx90a__
  (void)value;
  return true;
#else
  return !(__builtin_fabsf(value) < 0x1p-101f);
#endif
}
OMPW_INLINE bool ompw_amd_adds_alike_f64(double value) {
  (void)value;
  return true;
}

#define OMPW_AMD_DEFINE_ADD(type)                                                            \
  OMPW_ARCH_ATOMIC(add_fast, type) {                                                         \
    if (ompw_arch_is_shared(address))                                                        \
      return __scoped_atomic_fetch_add((OMPW_GPU_SHARED ompw_##type *)address, value, order, \
                                       scope);                                               \
    return OMPW_AMD_ADD_##type(type);                                                        \
  }                                                                                          \
  OMPW_ARCH_ATOMIC(add, type) {                                                              \
    if (ompw_arch_is_shared(address) ||                                                      \
        (ompw_amd_is_native(address, scope) && ompw_amd_adds_alike_##type(value)))           \
      return ompw_arch_atomic_add_fast_##type(address, value, order, scope);                 \
    return OMPW_AMD_ADD_BY_LOOP(type);                                                       \
  }

#pragma omp begin declare variant match(device = {arch(amdgcn)})
OMPW_AMD_DEFINE_ATOMICS(32)
OMPW_AMD_DEFINE_ATOMICS(64)
OMPW_AMD_DEFINE_ADD(f32)
OMPW_AMD_DEFINE_ADD(f64)
#pragma omp end declare variant

#endif
