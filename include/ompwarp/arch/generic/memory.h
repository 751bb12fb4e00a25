// Hinted accesses in portable C. A hint that asks for coherence becomes a relaxed atomic access at
// that scope. The others are dropped: release fences do not order x86's non-temporal stores.
#ifndef OMPWARP_ARCH_GENERIC_MEMORY_H
#define OMPWARP_ARCH_GENERIC_MEMORY_H

OMPW_INLINE void ompw_arch_before_access(const volatile void *address, unsigned size,
                                         ompw_site site) {
  (void)address, (void)size, (void)site;
}

// The memory may have any type.
typedef unsigned char __attribute__((may_alias)) ompw_any1;
typedef unsigned short __attribute__((may_alias)) ompw_any2;
typedef unsigned __attribute__((may_alias)) ompw_any4;
typedef unsigned long long __attribute__((may_alias)) ompw_any8;
typedef unsigned __attribute__((may_alias, ext_vector_type(4), aligned(8))) ompw_any16;

#define OMPW_DEFINE_HINTED_ACCESSES(size, T)                                                    \
  OMPW_INLINE T ompw_generic_load##size(const ompw_any##size *address, ompw_hint hint) {        \
    return ompw_hint_is_coherent(hint)                                                          \
               ? __scoped_atomic_load_n(address, __ATOMIC_RELAXED, ompw_hint_scope(hint))       \
               : *address;                                                                      \
  }                                                                                             \
  OMPW_INLINE void ompw_generic_store##size(ompw_any##size *address, T value, ompw_hint hint) { \
    if (ompw_hint_is_coherent(hint))                                                            \
      __scoped_atomic_store_n(address, value, __ATOMIC_RELAXED, ompw_hint_scope(hint));         \
    else                                                                                        \
      *address = value;                                                                         \
  }
OMPW_DEFINE_HINTED_ACCESSES(1, unsigned char)
OMPW_DEFINE_HINTED_ACCESSES(2, unsigned short)
OMPW_DEFINE_HINTED_ACCESSES(4, unsigned)
OMPW_DEFINE_HINTED_ACCESSES(8, unsigned long long)

OMPW_INLINE ompw_bytes16 ompw_generic_load(const void *address, unsigned size, ompw_hint hint) {
  switch (size) {
  case 1:
    return ompw_bytes_from(ompw_generic_load1((const ompw_any1 *)address, hint));
  case 2:
    return ompw_bytes_from(ompw_generic_load2((const ompw_any2 *)address, hint));
  case 4:
    return ompw_bytes_from(ompw_generic_load4((const ompw_any4 *)address, hint));
  case 8:
    return ompw_bytes_from(ompw_generic_load8((const ompw_any8 *)address, hint));
  default: // C has no 16-byte atomic here; a volatile access bypasses the same caches
    if (ompw_hint_is_coherent(hint))
      return *(const volatile ompw_any16 *)address;
    return *(const ompw_any16 *)address;
  }
}

OMPW_INLINE void ompw_generic_store(void *address, ompw_bytes16 value, unsigned size,
                                    ompw_hint hint) {
  if (size == 1)
    ompw_generic_store1((ompw_any1 *)address, (unsigned char)value.x, hint);
  else if (size == 2)
    ompw_generic_store2((ompw_any2 *)address, (unsigned short)value.x, hint);
  else if (size == 4)
    ompw_generic_store4((ompw_any4 *)address, value.x, hint);
  else if (size == 8)
    ompw_generic_store8((ompw_any8 *)address, ompw_bytes_low64(value), hint);
  else if (ompw_hint_is_coherent(hint))
    *(volatile ompw_any16 *)address = value;
  else
    *(ompw_any16 *)address = value;
}

OMPW_INLINE ompw_bytes16 ompw_arch_load(const void *address, unsigned size, ompw_hint hint) {
  return ompw_generic_load(address, size, hint);
}

OMPW_INLINE void ompw_arch_store(void *address, ompw_bytes16 value, unsigned size, ompw_hint hint) {
  ompw_generic_store(address, value, size, hint);
}

// Without a copy engine the copy is done at once, and there is nothing to wait for.
OMPW_INLINE void ompw_arch_copy_async(void *shared, const void *global, unsigned size,
                                      unsigned zeros) {
  if (zeros == 0) {
    ompw_generic_store(shared, ompw_generic_load(global, size, OMPW_HINT_ALL), size, OMPW_HINT_ALL);
    return;
  }
  for (unsigned i = 0; i < size; i++)
    ((ompw_any1 *)shared)[i] = i + zeros < size ? ((const ompw_any1 *)global)[i] : 0;
}
OMPW_INLINE void ompw_arch_copy_commit(void) {}
OMPW_INLINE void ompw_arch_copy_wait(unsigned pending) { (void)pending; }

#endif
