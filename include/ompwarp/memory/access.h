// Loads and stores with cache hints, and asynchronous copies to shared memory.
#ifndef OMPWARP_MEMORY_H
#define OMPWARP_MEMORY_H

#include "../arch/memory.h"

// The same bytes as a T and as words. A union, because clang would move a variable whose address is
// taken out of a GPU's registers.
#define OMPW_BYTES_OF(T)                                                                       \
  OMPW_STATIC_ASSERT(                                                                          \
      sizeof(T) == 1 || sizeof(T) == 2 || sizeof(T) == 4 || sizeof(T) == 8 || sizeof(T) == 16, \
      "a hinted access takes 1, 2, 4, 8 or 16 bytes: access the members one by one");          \
  union {                                                                                      \
    ompw_bytes16 bytes;                                                                        \
    T value;                                                                                   \
  }

#define OMPW_LOAD(hint, site, address)                                                   \
  __extension__({                                                                        \
    typedef __typeof_unqual__(*(address)) ompw_type;                                     \
    const volatile void *const ompw_address = (address);                                 \
    ompw_arch_before_access(ompw_address, sizeof(ompw_type), site);                      \
    OMPW_BYTES_OF(ompw_type)                                                             \
    ompw_loaded = {ompw_arch_load((const void *)ompw_address, sizeof(ompw_type), hint)}; \
    ompw_loaded.value;                                                                   \
  })

#define OMPW_STORE(hint, site, address, ...)                                           \
  __extension__({                                                                      \
    typedef __typeof_unqual__(*(address)) ompw_type;                                   \
    OMPW_BYTES_OF(ompw_type) ompw_stored = {ompw_bytes_from(0)};                       \
    ompw_stored.value = (__VA_ARGS__);                                                 \
    volatile void *const ompw_address = (address);                                     \
    ompw_arch_before_access(ompw_address, sizeof(ompw_type), site);                    \
    ompw_arch_store((void *)ompw_address, ompw_stored.bytes, sizeof(ompw_type), hint); \
  })

// Each takes a pointer to global memory, aligned to the size of what it points to.
#ifdef __cplusplus
// Loads what nothing writes during the kernel.
template <typename T> OMPW_API T ompw_ldg(const volatile T *address, OMPW_SITE) {
  return OMPW_LOAD(OMPW_HINT_READ_ONLY, site, address);
}
// Loads through every cache.
template <typename T> OMPW_API T ompw_ldca(const volatile T *address, OMPW_SITE) {
  return OMPW_LOAD(OMPW_HINT_ALL, site, address);
}
// Loads, caching only where the whole device sees it.
template <typename T> OMPW_API T ompw_ldcg(const volatile T *address, OMPW_SITE) {
  return OMPW_LOAD(OMPW_HINT_GLOBAL, site, address);
}
// Loads what is used once.
template <typename T> OMPW_API T ompw_ldcs(const volatile T *address, OMPW_SITE) {
  return OMPW_LOAD(OMPW_HINT_STREAM, site, address);
}
// Loads what is used for the last time.
template <typename T> OMPW_API T ompw_ldlu(const volatile T *address, OMPW_SITE) {
  return OMPW_LOAD(OMPW_HINT_LAST_USE, site, address);
}
// Loads from memory, past every cache.
template <typename T> OMPW_API T ompw_ldcv(const volatile T *address, OMPW_SITE) {
  return OMPW_LOAD(OMPW_HINT_VOLATILE, site, address);
}

// Stores through every cache.
template <typename T>
OMPW_API void ompw_stwb(volatile T *address, __remove_cv(T) value, OMPW_SITE) {
  OMPW_STORE(OMPW_HINT_ALL, site, address, value);
}
// Stores, caching only where the whole device sees it.
template <typename T>
OMPW_API void ompw_stcg(volatile T *address, __remove_cv(T) value, OMPW_SITE) {
  OMPW_STORE(OMPW_HINT_GLOBAL, site, address, value);
}
// Stores what is used once.
template <typename T>
OMPW_API void ompw_stcs(volatile T *address, __remove_cv(T) value, OMPW_SITE) {
  OMPW_STORE(OMPW_HINT_STREAM, site, address, value);
}
// Stores to memory, past every cache.
template <typename T>
OMPW_API void ompw_stwt(volatile T *address, __remove_cv(T) value, OMPW_SITE) {
  OMPW_STORE(OMPW_HINT_VOLATILE, site, address, value);
}
#else
#define ompw_ldg(address) OMPW_LOAD(OMPW_HINT_READ_ONLY, OMPW_HERE, address)
#define ompw_ldca(address) OMPW_LOAD(OMPW_HINT_ALL, OMPW_HERE, address)
#define ompw_ldcg(address) OMPW_LOAD(OMPW_HINT_GLOBAL, OMPW_HERE, address)
#define ompw_ldcs(address) OMPW_LOAD(OMPW_HINT_STREAM, OMPW_HERE, address)
#define ompw_ldlu(address) OMPW_LOAD(OMPW_HINT_LAST_USE, OMPW_HERE, address)
#define ompw_ldcv(address) OMPW_LOAD(OMPW_HINT_VOLATILE, OMPW_HERE, address)
#define ompw_stwb(address, ...) OMPW_STORE(OMPW_HINT_ALL, OMPW_HERE, address, __VA_ARGS__)
#define ompw_stcg(address, ...) OMPW_STORE(OMPW_HINT_GLOBAL, OMPW_HERE, address, __VA_ARGS__)
#define ompw_stcs(address, ...) OMPW_STORE(OMPW_HINT_STREAM, OMPW_HERE, address, __VA_ARGS__)
#define ompw_stwt(address, ...) OMPW_STORE(OMPW_HINT_VOLATILE, OMPW_HERE, address, __VA_ARGS__)
#endif

// Starts a copy of 4, 8 or 16 aligned bytes from global to shared memory. The last `zeros` of them
// are not read, and become zero.
OMPW_API void ompw_pipeline_memcpy_async(void *shared, const void *global, size_t size,
                                         size_t zeros, OMPW_SITE) {
  if ((size != 4 && size != 8 && size != 16) || (ompw_arch_checks() && zeros > size))
    ompw_arch_stop("an asynchronous copy takes 4, 8 or 16 bytes, and at most as many zeros.", site);
  if (ompw_arch_target() == OMPW_TARGET_CPU && !ompw_arch_is_shared(shared))
    ompw_arch_stop("an asynchronous copy must go to shared memory.", site);
  ompw_arch_before_access(shared, (unsigned)size, site);
  ompw_arch_before_access(global, (unsigned)size, site);
  ompw_arch_copy_async(shared, global, (unsigned)size, (unsigned)zeros);
}
OMPW_API void ompw_pipeline_memcpy_async(void *shared, const void *global, size_t size, OMPW_SITE) {
  ompw_pipeline_memcpy_async(shared, global, size, 0, site);
}

OMPW_INLINE bool ompw_is_in_global(const void *address) {
#ifdef OMPW_ARCH_GPU
  if (ompw_gpu_is_on_stack(address))
    return false;
#endif
  return !ompw_arch_is_shared(address);
}

// One of `threads` takes its part in a copy, which is asynchronous if it can be. The addresses and
// the size are multiples of the lowest bit of `alignment`.
OMPW_INLINE void ompw_share_copy(void *to, const void *from, size_t bytes, size_t alignment,
                                 size_t rank, size_t threads, ompw_site site) {
  size_t piece = alignment % 16 == 0 ? 16 : alignment % 8 == 0 ? 8 : 4;
  if (alignment % 4 != 0 || !ompw_arch_is_shared(to) || !ompw_is_in_global(from))
    for (size_t at = rank; at < bytes; at += threads)
      ((char *)to)[at] = ((const char *)from)[at];
  else
    for (size_t at = rank * piece; at < bytes; at += threads * piece)
      ompw_pipeline_memcpy_async((char *)to + at, (const char *)from + at, piece, site);
}

// Closes a batch of the caller's copies.
OMPW_API void ompw_pipeline_commit(void) { ompw_arch_copy_commit(); }
// Waits for all but the caller's latest `pending` batches.
OMPW_API void ompw_pipeline_wait_prior(size_t pending) { ompw_arch_copy_wait((unsigned)pending); }

#ifndef __cplusplus
#define ompw_pipeline_memcpy_async(...) ompw_pipeline_memcpy_async(__VA_ARGS__, OMPW_HERE)
#endif

#endif
