// What the simulator's tests share: bare kernels, and AMD builtins that the host pass ignores.
#ifndef AMDSIM_TEST_KERNEL_H
#define AMDSIM_TEST_KERNEL_H

#include "test.h"

#include <stdbool.h>
#include <stdint.h>

#define PRAGMA(...) _Pragma(#__VA_ARGS__)

// Runs the next statement in every work-item of exactly this grid.
#define KERNEL(groups, items, ...) \
  PRAGMA(omp target teams ompx_bare num_teams(groups) thread_limit(items) __VA_ARGS__)

#ifdef __AMDGCN__
#define ON_GPU(...) (__VA_ARGS__)
#define LDS __attribute__((address_space(3)))
#define LDS_VARIABLE static LDS __attribute__((loader_uninitialized))
#else
#define ON_GPU(...) 0
#define LDS
#define LDS_VARIABLE static
#endif

static inline int item(void) { return ON_GPU(__builtin_amdgcn_workitem_id_x()); }
static inline int group(void) { return ON_GPU(__builtin_amdgcn_workgroup_id_x()); }

static inline void barrier(void) {
  (void)ON_GPU(__builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"), __builtin_amdgcn_s_barrier(),
               __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup"));
}

#endif
