// AMD: hinted accesses, on global instead of flat addresses. A hint that asks for coherence becomes
// a relaxed atomic access at that scope, for which the compiler knows each generation's cache bits.
#ifndef OMPWARP_ARCH_AMDGCN_MEMORY_H
#define OMPWARP_ARCH_AMDGCN_MEMORY_H

#define OMPW_AMD_GLOBAL __attribute__((address_space(1)))

// The memory may have any type.
typedef OMPW_AMD_GLOBAL unsigned char __attribute__((may_alias)) ompw_global1;
typedef OMPW_AMD_GLOBAL unsigned short __attribute__((may_alias)) ompw_global2;
typedef OMPW_AMD_GLOBAL unsigned __attribute__((may_alias)) ompw_global4;
typedef OMPW_AMD_GLOBAL unsigned long long __attribute__((may_alias)) ompw_global8;
typedef OMPW_AMD_GLOBAL ompw_bytes16 __attribute__((may_alias, aligned(8))) ompw_global16;

#define OMPW_AMD_DEFINE_COHERENT(size, T)                                                          \
  OMPW_INLINE T ompw_amd_coherent_load##size(const ompw_global##size *address, ompw_scope scope) { \
    return __scoped_atomic_load_n(address, __ATOMIC_RELAXED, scope);                               \
  }                                                                                                \
  OMPW_INLINE void ompw_amd_coherent_store##size(ompw_global##size *address, T value,              \
                                                 ompw_scope scope) {                               \
    __scoped_atomic_store_n(address, value, __ATOMIC_RELAXED, scope);                              \
  }
OMPW_AMD_DEFINE_COHERENT(1, unsigned char)
OMPW_AMD_DEFINE_COHERENT(2, unsigned short)
OMPW_AMD_DEFINE_COHERENT(4, unsigned)
OMPW_AMD_DEFINE_COHERENT(8, unsigned long long)

// There is no atomic access of 16 bytes. A volatile one has the bits of system scope, so assembly
// gives those of device scope where they differ. The compiler cannot see that such an access is
// outstanding, so it waits at once, as a volatile one does.
#if defined(__gfx942__)
#define OMPW_AMD_DEVICE_LOAD16 "global_load_dwordx4 %0, %1, off sc1\n\ts_waitcnt vmcnt(0)"
#define OMPW_AMD_DEVICE_STORE16 \
  "global_store_dwordx4 %0, %1, off sc1\n\ts_waitcnt vmcnt(0)\n\ts_nop 0"
#elif defined(__GFX11__)
#define OMPW_AMD_DEVICE_LOAD16 "global_load_b128 %0, %1, off glc\n\ts_waitcnt vmcnt(0)"
#define OMPW_AMD_DEVICE_STORE16 "global_store_b128 %0, %1, off\n\ts_waitcnt_vscnt null, 0"
#elif defined(__GFX12__)
#define OMPW_AMD_DEVICE_LOAD16 "global_load_b128 %0, %1, off scope:SCOPE_DEV\n\ts_wait_loadcnt 0"
#define OMPW_AMD_DEVICE_STORE16 "global_store_b128 %0, %1, off scope:SCOPE_DEV\n\ts_wait_storecnt 0"
#endif

OMPW_INLINE ompw_bytes16 ompw_amd_coherent_load16(const ompw_global16 *address, ompw_scope scope) {
#ifdef OMPW_AMD_DEVICE_LOAD16
  if (scope == OMPW_SCOPE_DEVICE) {
    ompw_bytes16 value;
    __asm__ volatile(OMPW_AMD_DEVICE_LOAD16 : "=&v"(value) : "v"(address) : "memory");
    return value;
  }
#endif
  (void)scope;
  return *(const volatile ompw_global16 *)address;
}

OMPW_INLINE void ompw_amd_coherent_store16(ompw_global16 *address, ompw_bytes16 value,
                                           ompw_scope scope) {
#ifdef OMPW_AMD_DEVICE_STORE16
  if (scope == OMPW_SCOPE_DEVICE) {
    __asm__ volatile(OMPW_AMD_DEVICE_STORE16 : : "v"(address), "v"(value) : "memory");
    return;
  }
#endif
  (void)scope;
  *(volatile ompw_global16 *)address = value;
}

OMPW_INLINE bool ompw_amd_streams(ompw_hint hint) {
  return hint == OMPW_HINT_STREAM || hint == OMPW_HINT_LAST_USE;
}

// Before a hint is known, LLVM 22 would merge a non-temporal access with the plain one in the other
// branch, and drop its mark. This stands in the way until then.
OMPW_INLINE void ompw_amd_keep_apart(ompw_hint hint) {
  if (!__builtin_constant_p(hint))
    __asm__ volatile("" : : : "memory");
}

#define OMPW_AMD_DEFINE_HINTED(size, T)                                        \
  OMPW_INLINE T ompw_amd_load##size(const void *flat, ompw_hint hint) {        \
    const ompw_global##size *address = (const ompw_global##size *)flat;        \
    if (ompw_hint_is_coherent(hint))                                           \
      return ompw_amd_coherent_load##size(address, ompw_hint_scope(hint));     \
    if (!ompw_amd_streams(hint))                                               \
      return *address;                                                         \
    ompw_amd_keep_apart(hint);                                                 \
    T value = __builtin_nontemporal_load(address);                             \
    ompw_amd_keep_apart(hint);                                                 \
    return value;                                                              \
  }                                                                            \
  OMPW_INLINE void ompw_amd_store##size(void *flat, T value, ompw_hint hint) { \
    ompw_global##size *address = (ompw_global##size *)flat;                    \
    if (ompw_hint_is_coherent(hint)) {                                         \
      ompw_amd_coherent_store##size(address, value, ompw_hint_scope(hint));    \
    } else if (ompw_amd_streams(hint)) {                                       \
      ompw_amd_keep_apart(hint);                                               \
      __builtin_nontemporal_store(value, address);                             \
      ompw_amd_keep_apart(hint);                                               \
    } else {                                                                   \
      *address = value;                                                        \
    }                                                                          \
  }
OMPW_AMD_DEFINE_HINTED(1, unsigned char)
OMPW_AMD_DEFINE_HINTED(2, unsigned short)
OMPW_AMD_DEFINE_HINTED(4, unsigned)
OMPW_AMD_DEFINE_HINTED(8, unsigned long long)
OMPW_AMD_DEFINE_HINTED(16, ompw_bytes16)

#pragma omp begin declare variant match(device = {arch(amdgcn)})

OMPW_INLINE ompw_bytes16 ompw_arch_load(const void *address, unsigned size, ompw_hint hint) {
  if (size == 16)
    return ompw_amd_load16(address, hint);
  return ompw_bytes_from(size == 1   ? ompw_amd_load1(address, hint)
                         : size == 2 ? ompw_amd_load2(address, hint)
                         : size == 4 ? ompw_amd_load4(address, hint)
                                     : ompw_amd_load8(address, hint));
}

OMPW_INLINE void ompw_arch_store(void *address, ompw_bytes16 value, unsigned size, ompw_hint hint) {
  if (size == 1)
    ompw_amd_store1(address, (unsigned char)value.x, hint);
  else if (size == 2)
    ompw_amd_store2(address, (unsigned short)value.x, hint);
  else if (size == 4)
    ompw_amd_store4(address, value.x, hint);
  else if (size == 8)
    ompw_amd_store8(address, ompw_bytes_low64(value), hint);
  else
    ompw_amd_store16(address, value, hint);
}

#pragma omp end declare variant

#endif
