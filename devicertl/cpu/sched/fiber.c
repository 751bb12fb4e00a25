// The pool of fibers, and what AddressSanitizer must be told about them.
#include "fiber.h"

#include "../base/memory.h"
#include "../base/report.h"
#include "../base/state.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

enum {
  GUARD_SIZE = 64 << 10,
  SLAB_FIBERS = 64,
  KEPT_SLABS = OMPW_CPU_MAX_THREADS / SLAB_FIBERS + 1,
  // A guard made with mprotect costs two of the process's 65530 mappings.
  PROTECTED_SLABS = 8192 / SLAB_FIBERS,
  // Stacks start at different offsets in their pages, or all would share a few cache sets.
  COLOURS = 32,
  INSTALL_GUARD = 102, // MADV_GUARD_INSTALL, of Linux 6.13, which costs no mapping
};

typedef struct slab {
  struct slab *older;
  char *memory;
  size_t size;
  unsigned made;
  ompw_fiber fibers[SLAB_FIBERS];
} slab;

typedef struct pool {
  slab *newest;
  unsigned slabs, fibers_in_use;
  ompw_fiber *free_fibers;
} pool;

// Host threads that launch have the device to themselves, so they can share one.
static pool *own_pool(void) {
  static pool of_launchers;
  static _Thread_local pool of_helper;
  return ompw_cpu_kernel.is_helper ? &of_helper : &of_launchers;
}

static _Atomic unsigned slabs_made; // in all pools

static void add_slab(pool *own, size_t size) {
  char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED)
    ompw_cpu_refuse("no memory for the stacks of more than %u threads (%s); lower "
                    "OMPWARP_STACK_SIZE or OMPWARP_MULTIPROCESSORS",
                    own->fibers_in_use, strerror(errno));
  madvise(memory, size, MADV_NOHUGEPAGE);
  // A trial (check/trial.h) has no helpers, and reads all of its memory.
  if (ompw_cpu_kernel.is_helper)
    madvise(memory, size, MADV_DONTFORK);
  slab *added = ompw_cpu_allocate(1, sizeof(slab));
  *added = (slab){.older = own->newest, .memory = memory, .size = size};
  own->newest = added;
  ++own->slabs;
  ++slabs_made;
}

// A stack with no guard is still checked each time that its thread is suspended.
static void install_guard(char *guard) {
  if (madvise(guard, GUARD_SIZE, INSTALL_GUARD) != 0 && slabs_made <= PROTECTED_SLABS)
    mprotect(guard, GUARD_SIZE, PROT_NONE);
}

static ompw_fiber *make_fiber(pool *own, size_t stack_size) {
  size_t stride = GUARD_SIZE + stack_size;
  if (!own->newest || own->newest->made == SLAB_FIBERS)
    add_slab(own, SLAB_FIBERS * stride);
  size_t number = own->newest->made++;
  char *guard = own->newest->memory + number * stride;
  install_guard(guard);
  ompw_fiber *fiber = &own->newest->fibers[number];
  fiber->bottom = guard + GUARD_SIZE;
  fiber->top = guard + stride - number % COLOURS * OMPW_CACHE_LINE;
  return fiber;
}

ompw_fiber *ompw_cpu_take_fiber(size_t stack_size, void (*entry)(void)) {
  pool *own = own_pool();
  ompw_fiber *fiber = own->free_fibers;
  if (fiber)
    own->free_fibers = fiber->next_free;
  else
    fiber = make_fiber(own, stack_size);
  // Its frames may hold addresses of the thread-local variables of the thread that last ran it.
  if (fiber->owner != &ompw_cpu_current)
    ompw_cpu_make_context(&fiber->context, fiber->bottom, fiber->top, entry);
  fiber->owner = &ompw_cpu_current;
  ++own->fibers_in_use;
  return fiber;
}

void ompw_cpu_release_fiber(ompw_fiber *fiber) {
  pool *own = own_pool();
  fiber->next_free = own->free_fibers;
  own->free_fibers = fiber;
  --own->fibers_in_use;
}

static void keep_slabs(unsigned kept) {
  pool *own = own_pool();
  if (own->fibers_in_use || own->slabs <= kept)
    return;
  for (; own->slabs > kept; --own->slabs) {
    slab *dropped = own->newest;
    own->newest = dropped->older;
    --slabs_made;
    munmap(dropped->memory, dropped->size);
    ompw_cpu_free(dropped);
  }
  own->free_fibers = NULL;
  for (slab *each = own->newest; each; each = each->older)
    for (unsigned number = each->made; number--;) {
      each->fibers[number].next_free = own->free_fibers;
      own->free_fibers = &each->fibers[number];
    }
}

void ompw_cpu_trim_fibers(void) { keep_slabs(KEPT_SLABS); }
__attribute__((destructor)) void ompw_cpu_drop_fibers(void) { keep_slabs(0); }

bool ompw_cpu_is_guard(const ompw_fiber *fiber, const void *address) {
  return fiber->bottom && (uintptr_t)fiber->bottom - 1 - (uintptr_t)address < GUARD_SIZE;
}

bool ompw_cpu_is_stack(const void *address) {
  for (const slab *each = own_pool()->newest; each; each = each->older)
    if ((uintptr_t)address - (uintptr_t)each->memory < each->size)
      return true;
  return false;
}

OMPW_OPTIONAL void __sanitizer_start_switch_fiber(void **fake_stack, const void *bottom,
                                                  size_t size);
OMPW_OPTIONAL void __sanitizer_finish_switch_fiber(void *fake_stack, const void **old_bottom,
                                                   size_t *old_size);

// The sanitizer tells the bounds of a host thread's stack when the thread leaves it.
static _Thread_local const void *host_bottom;
static _Thread_local size_t host_size;
static _Thread_local bool leaving_host;

static void finish_sanitized_switch(void *fake_stack) {
  __sanitizer_finish_switch_fiber(fake_stack, leaving_host ? &host_bottom : NULL,
                                  leaving_host ? &host_size : NULL);
}

__attribute__((noinline)) static void switch_sanitized(ompw_fiber *from, ompw_fiber *to) {
  leaving_host = !from->bottom;
  __sanitizer_start_switch_fiber(&from->fake_stack, to->bottom ? to->bottom : host_bottom,
                                 to->bottom ? (size_t)(to->top - to->bottom) : host_size);
  ompw_cpu_switch_context(&from->context, &to->context);
  finish_sanitized_switch(from->fake_stack);
}

void ompw_cpu_switch_fiber(ompw_fiber *from, ompw_fiber *to) {
  if (__builtin_expect(__sanitizer_start_switch_fiber != NULL, false))
    switch_sanitized(from, to);
  else
    ompw_cpu_switch_context(&from->context, &to->context);
}

void ompw_cpu_enter_fiber(void) {
  if (__sanitizer_finish_switch_fiber)
    finish_sanitized_switch(NULL);
}
