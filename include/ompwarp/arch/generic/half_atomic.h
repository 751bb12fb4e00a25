// Atomic addition of half and bfloat16 by compare-and-swap, which works on every kind of memory.
#ifndef OMPWARP_ARCH_GENERIC_HALF_ATOMIC_H
#define OMPWARP_ARCH_GENERIC_HALF_ATOMIC_H

OMPW_ARCH_HALF_ATOMIC(ompw_arch_half_atomic_add, unsigned short) {
  unsigned short old = __scoped_atomic_load_n(address, __ATOMIC_RELAXED, scope);
  OMPW_KEEP_PRIVATE(old)
  while (!__scoped_atomic_compare_exchange_n(
      address, &old, (unsigned short)ompw_arch_half_binary(format, OMPW_HALF_ADD, old, value),
      false, order, __ATOMIC_RELAXED, scope)) {
  }
  return old;
}

OMPW_ARCH_HALF_ATOMIC(ompw_arch_pair_atomic_add, unsigned) {
  return ompw_generic_pair_atomic_add(format, address, value, order, scope);
}

#endif
