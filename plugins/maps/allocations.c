// A tree of the allocations that the program has made through OpenMP's or CUDA's routines.
#include "../check/check.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

static void *root;
static _Atomic size_t host_allocations, device_bytes[OMPW_MAX_DEVICES];
static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;

// Two that overlap are the same.
static int compare(const void *first, const void *second) {
  const ompw_allocation *a = first, *b = second;
  return ((uintptr_t)a->start >= (uintptr_t)b->start + b->size) -
         ((uintptr_t)b->start >= (uintptr_t)a->start + a->size);
}

static ompw_allocation *find(const void *start, size_t size) {
  ompw_allocation **node =
      tfind(&(ompw_allocation){.start = (char *)start, .size = size}, &root, compare);
  return node ? *node : NULL;
}

// `sign` is 1 or -1.
static void count(const ompw_allocation *known, size_t sign) {
  if (known->kind == OMPW_DEVICE_MEMORY)
    device_bytes[known->device % OMPW_MAX_DEVICES] += sign * known->size;
  else
    host_allocations += sign;
}

size_t ompw_allocated_bytes(int device) { return device_bytes[device]; }

static void erase(ompw_allocation *known) {
  count(known, -1);
  tdelete(known, &root, compare);
  free(known);
}

void ompw_note_allocation(ompw_allocation allocation) {
  if (!allocation.start || !allocation.size)
    return;
  ompw_check_note_allocation(allocation);
  ompw_allocation *added = ompw_allocate(1, sizeof *added);
  *added = allocation;
  pthread_rwlock_wrlock(&lock);
  // Code without ompwarp may have freed what was there.
  for (ompw_allocation *stale; (stale = find(added->start, added->size));)
    erase(stale);
  count(added, 1);
  if (!tsearch(added, &root, compare))
    ompw_fail("out of host memory.");
  pthread_rwlock_unlock(&lock);
}

bool ompw_find_allocation(const void *address, ompw_allocation *found) {
  pthread_rwlock_rdlock(&lock);
  const ompw_allocation *known = find(address, 1);
  if (known)
    *found = *known;
  pthread_rwlock_unlock(&lock);
  return known != NULL;
}

bool ompw_forget_allocation(const void *start, ompw_allocation *found) {
  pthread_rwlock_wrlock(&lock);
  ompw_allocation *known = find(start, 1);
  bool is_start = known && known->start == start;
  if (is_start) {
    *found = *known;
    erase(known);
  }
  pthread_rwlock_unlock(&lock);
  if (is_start)
    ompw_check_forget_allocation(*found);
  return is_start;
}

bool ompw_reaches_host(const ompw_offload_arguments *arguments) {
  for (unsigned i = 0; host_allocations && i < arguments->count; i++) {
    ompw_allocation found;
    if (ompw_find_allocation(arguments->pointers[i], &found) && found.kind != OMPW_DEVICE_MEMORY)
      return true;
  }
  return false;
}
