// NVIDIA: ld and st with cache operators, and cp.async.
#ifndef OMPWARP_ARCH_NVPTX_MEMORY_H
#define OMPWARP_ARCH_NVPTX_MEMORY_H

// Returns what one load of `size` bytes from `address` gives.
#define OMPW_PTX_RETURN_LOAD(instruction)                                                    \
  do {                                                                                       \
    unsigned x, y, z, w;                                                                     \
    unsigned long long wide;                                                                 \
    if (size == 16) {                                                                        \
      __asm__ volatile(instruction ".v4.b32 {%0, %1, %2, %3}, [%4];"                         \
                       : "=r"(x), "=r"(y), "=r"(z), "=r"(w)                                  \
                       : "l"(address)                                                        \
                       : "memory");                                                          \
      return (ompw_bytes16){x, y, z, w};                                                     \
    }                                                                                        \
    if (size == 8) {                                                                         \
      __asm__ volatile(instruction ".b64 %0, [%1];" : "=l"(wide) : "l"(address) : "memory"); \
      return ompw_bytes_from(wide);                                                          \
    }                                                                                        \
    if (size == 4)                                                                           \
      __asm__ volatile(instruction ".b32 %0, [%1];" : "=r"(x) : "l"(address) : "memory");    \
    else if (size == 2)                                                                      \
      __asm__ volatile(instruction ".u16 %0, [%1];" : "=r"(x) : "l"(address) : "memory");    \
    else                                                                                     \
      __asm__ volatile(instruction ".u8 %0, [%1];" : "=r"(x) : "l"(address) : "memory");     \
    return ompw_bytes_from(x);                                                               \
  } while (0)

// One store of the first `size` bytes of `value` to `address`.
#define OMPW_PTX_STORE(instruction)                                                       \
  do {                                                                                    \
    unsigned x = value.x, y = value.y, z = value.z, w = value.w;                          \
    if (size == 16)                                                                       \
      __asm__ volatile(instruction ".v4.b32 [%0], {%1, %2, %3, %4};"                      \
                       :                                                                  \
                       : "l"(address), "r"(x), "r"(y), "r"(z), "r"(w)                     \
                       : "memory");                                                       \
    else if (size == 8)                                                                   \
      __asm__ volatile(instruction ".b64 [%0], %1;"                                       \
                       :                                                                  \
                       : "l"(address), "l"(ompw_bytes_low64(value))                       \
                       : "memory");                                                       \
    else if (size == 4)                                                                   \
      __asm__ volatile(instruction ".b32 [%0], %1;" : : "l"(address), "r"(x) : "memory"); \
    else if (size == 2)                                                                   \
      __asm__ volatile(instruction ".u16 [%0], %1;" : : "l"(address), "r"(x) : "memory"); \
    else                                                                                  \
      __asm__ volatile(instruction ".u8 [%0], %1;" : : "l"(address), "r"(x) : "memory");  \
  } while (0)

#pragma omp begin declare variant match(device = {arch(nvptx64)})

OMPW_INLINE ompw_bytes16 ompw_arch_load(const void *address, unsigned size, ompw_hint hint) {
  switch (hint) {
  case OMPW_HINT_READ_ONLY: // LLVM 22 turns __nvvm_ldg_* into loads that may lose the .nc
    OMPW_PTX_RETURN_LOAD("ld.global.nc");
  case OMPW_HINT_ALL:
    OMPW_PTX_RETURN_LOAD("ld.global.ca");
  case OMPW_HINT_GLOBAL:
    OMPW_PTX_RETURN_LOAD("ld.global.cg");
  case OMPW_HINT_STREAM:
    OMPW_PTX_RETURN_LOAD("ld.global.cs");
  case OMPW_HINT_LAST_USE:
    OMPW_PTX_RETURN_LOAD("ld.global.lu");
  default:
    OMPW_PTX_RETURN_LOAD("ld.global.cv");
  }
}

OMPW_INLINE void ompw_arch_store(void *address, ompw_bytes16 value, unsigned size, ompw_hint hint) {
  if (hint == OMPW_HINT_GLOBAL)
    OMPW_PTX_STORE("st.global.cg");
  else if (hint == OMPW_HINT_STREAM)
    OMPW_PTX_STORE("st.global.cs");
  else if (hint == OMPW_HINT_VOLATILE)
    OMPW_PTX_STORE("st.global.wt");
  else
    OMPW_PTX_STORE("st.global.wb");
}

#if OMPW_PTX_HAS_ASYNC_COPY
#define OMPW_PTX_COPY(cache, bytes)                                                \
  __asm__ volatile("cp.async." #cache ".shared.global [%0], [%1], " #bytes ", %2;" \
                   :                                                               \
                   : "r"(offset), "l"(global), "r"(size - zeros)                   \
                   : "memory")

OMPW_INLINE void ompw_arch_copy_async(void *shared, const void *global, unsigned size,
                                      unsigned zeros) {
  unsigned offset = ompw_ptx_shared_address(shared);
  if (size == 16)
    OMPW_PTX_COPY(cg, 16);
  else if (size == 8)
    OMPW_PTX_COPY(ca, 8);
  else
    OMPW_PTX_COPY(ca, 4);
}

OMPW_INLINE void ompw_arch_copy_commit(void) {
  __asm__ volatile("cp.async.commit_group;" : : : "memory");
}

OMPW_INLINE void ompw_arch_copy_wait(unsigned pending) {
  OMPW_PTX_WAIT("cp.async.wait_group", pending);
}
#endif

#pragma omp end declare variant

#endif
