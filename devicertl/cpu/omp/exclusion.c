// Locks, reductions and the rest of what devicertl/omp leaves to the device.
#include "../base/memory.h"
#include "../base/report.h"
#include "../sched/kernel.h"

#include <stdlib.h>

typedef unsigned long long lock_word;

void ompw_rt_yield(void) { ompw_cpu_yield(); }
void *ompw_rt_allocate(size_t size) { return malloc(size); }
void ompw_rt_free(void *memory) { ompw_cpu_free(memory); }

void ompw_rt_outer_barrier(const ompw_ident *where) {
  ompw_cpu_barrier(false, ompw_cpu_site_of(where));
}

// Its address, less the bits that alignment fixes.
unsigned long long ompw_rt_thread_key(void) {
  return (uintptr_t)ompw_cpu_self() / _Alignof(ompw_thread);
}

void ompw_rt_acquire(lock_word *lock, const ompw_ident *where) {
  ompw_thread *self = ompw_cpu_self();
  lock_word key = ompw_rt_thread_key();
  for (lock_word holder; (holder = __sync_val_compare_and_swap(lock, 0, key));) {
    self->site = ompw_cpu_site_of(where);
    if (holder == key)
      ompw_cpu_fail(self, self->site, "deadlock: this thread waits for a lock that it holds");
    self->history.address = lock;
    self->history.value = holder;
    ompw_cpu_yield();
  }
}

// Each thread adds its own part to the result, in the order in which they run. The compiler emits
// the barrier after a reduction itself.
enum { COMBINE_DIRECTLY = 1 };

static lock_word *reduction_lock(lock_word *of_device) {
  ompw_thread *self = ompw_cpu_self();
  return ompw_cpu_reduces_in_team(self) ? &self->team->reduction_lock : of_device;
}

OMPW_ENTRY int32_t __kmpc_reduce_nowait(const ompw_ident *where, int32_t gtid, int32_t count,
                                        size_t size, void *parts, void (*combine)(void *, void *),
                                        lock_word *lock) {
  ompw_rt_acquire(reduction_lock(lock), where);
  return COMBINE_DIRECTLY;
}

OMPW_ENTRY void __kmpc_end_reduce_nowait(const ompw_ident *where, int32_t gtid, lock_word *lock) {
  __atomic_store_n(reduction_lock(lock), 0, __ATOMIC_RELEASE);
}

OMPW_ENTRY __typeof__(__kmpc_reduce_nowait) __kmpc_reduce
    __attribute__((alias("__kmpc_reduce_nowait")));
OMPW_ENTRY __typeof__(__kmpc_end_reduce_nowait) __kmpc_end_reduce
    __attribute__((alias("__kmpc_end_reduce_nowait")));

OMPW_ENTRY void __kmpc_copyprivate(const ompw_ident *where, int32_t gtid, size_t size, void *values,
                                   void (*copy)(void *to, void *from), int32_t is_source) {
  ompw_thread *self = ompw_cpu_self();
  if (!ompw_cpu_in_block(self))
    return;
  if (is_source)
    self->team->copyprivate = values;
  ompw_rt_outer_barrier(where);
  if (!is_source)
    copy(values, self->team->copyprivate);
  ompw_rt_outer_barrier(where);
}

// Only a leader runs at level 0.
bool ompw_rt_begin_sequential(void) { return true; }
void ompw_rt_end_sequential(void) {}
