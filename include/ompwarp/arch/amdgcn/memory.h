// AMD: the portable accesses, on global instead of flat addresses.
#ifndef OMPWARP_ARCH_AMDGCN_MEMORY_H
#define OMPWARP_ARCH_AMDGCN_MEMORY_H

// The round trip tells the compiler which address space the pointer is in.
#define OMPW_AMD_GLOBAL(address) ((void *)(__attribute__((address_space(1))) void *)(address))

#pragma omp begin declare variant match(device = {arch(amdgcn)})

OMPW_INLINE ompw_bytes16 ompw_arch_load(const void *address, unsigned size, ompw_hint hint) {
  return ompw_generic_load(OMPW_AMD_GLOBAL(address), size, hint);
}

OMPW_INLINE void ompw_arch_store(void *address, ompw_bytes16 value, unsigned size, ompw_hint hint) {
  ompw_generic_store(OMPW_AMD_GLOBAL(address), value, size, hint);
}

#pragma omp end declare variant

#endif
