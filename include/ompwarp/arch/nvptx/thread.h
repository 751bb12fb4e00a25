// NVIDIA: what gpu/thread.h leaves to the vendor.
#ifndef OMPWARP_ARCH_NVPTX_THREAD_H
#define OMPWARP_ARCH_NVPTX_THREAD_H

#include "hardware.h"
#include "../gpu/thread.h"

// The driver's assertion handler prints the position, block and thread, and ends the kernel.
OMPW_EXTERN void ompw_ptx_assert_fail(const char *message, const char *file, unsigned line,
                                      const char *function,
                                      size_t character_size) __asm__("__assertfail");

// What instructions take for an address in shared memory.
OMPW_INLINE unsigned ompw_ptx_shared_address(const void *address) {
  return (unsigned)(uintptr_t)(const OMPW_GPU_SHARED void *)address;
}

// Waits for all but `pending` batches. That is an immediate, and to wait for more is always right.
#define OMPW_PTX_WAIT_CASE(instruction, count)                   \
  case count:                                                    \
    __asm__ volatile(instruction " " #count ";" : : : "memory"); \
    break
#define OMPW_PTX_WAIT(instruction, pending)  \
  do {                                       \
    switch ((pending) < 7 ? (pending) : 7) { \
      OMPW_PTX_WAIT_CASE(instruction, 0);    \
      OMPW_PTX_WAIT_CASE(instruction, 1);    \
      OMPW_PTX_WAIT_CASE(instruction, 2);    \
      OMPW_PTX_WAIT_CASE(instruction, 3);    \
      OMPW_PTX_WAIT_CASE(instruction, 4);    \
      OMPW_PTX_WAIT_CASE(instruction, 5);    \
      OMPW_PTX_WAIT_CASE(instruction, 6);    \
      OMPW_PTX_WAIT_CASE(instruction, 7);    \
    }                                        \
  } while (0)

#pragma omp begin declare variant match(device = {arch(nvptx64)})

OMPW_INLINE ompw_target ompw_arch_target(void) { return OMPW_TARGET_NVIDIA; }

OMPW_INLINE __attribute__((noreturn)) void ompw_arch_stop(const char *message, ompw_site site) {
  ompw_ptx_assert_fail(message, site.file, site.line, "ompwarp", 1);
  __builtin_trap();
}

OMPW_INLINE bool ompw_arch_is_shared(const volatile void *address) {
  return __nvvm_isspacep_shared((const void *)address);
}

OMPW_INLINE long long ompw_arch_clock(void) { return __nvvm_read_ptx_sreg_clock64(); }

OMPW_INLINE long long ompw_arch_wall_clock(void) {
  long long nanoseconds;
  __asm__ volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
  return nanoseconds;
}

#pragma omp end declare variant

#endif
