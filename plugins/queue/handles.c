// A handle has its slot's number, and how often that slot had been used before.
#include "engine.h"

#include <string.h>

enum { KIND_BITS = 4, USE_SHIFT = 32 };

typedef struct slot {
  uintptr_t handle; // its kind is 0 while the slot is free
  union {
    void *object;
    size_t next_free;
  };
} slot;

static slot *slots;
static size_t slot_count, first_free; // which is the count if there is none
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void *ompw_make_handle(ompw_handle_kind kind, void *object) {
  pthread_mutex_lock(&lock);
  if (first_free == slot_count) {
    slots = ompw_grow(slots, slot_count, sizeof *slots);
    slots[slot_count] = (slot){slot_count << KIND_BITS, {.next_free = slot_count + 1}};
    slot_count++;
  }
  slot *taken = &slots[first_free];
  first_free = taken->next_free;
  uintptr_t handle = taken->handle += (1ULL << USE_SHIFT) + kind;
  taken->object = object;
  pthread_mutex_unlock(&lock);
  return (void *)handle;
}

int ompw_open_handle(ompw_handle_kind kind, const void *handle, bool drops, void *object) {
  size_t number = (uint32_t)(uintptr_t)handle >> KIND_BITS;
  pthread_mutex_lock(&lock);
  bool is_open = number < slot_count && slots[number].handle == (uintptr_t)handle &&
                 (uintptr_t)handle % (1 << KIND_BITS) == kind;
  if (is_open)
    memcpy(object, &slots[number].object, sizeof(void *));
  if (is_open && drops) {
    slots[number] = (slot){(uintptr_t)handle - kind, {.next_free = first_free}};
    first_free = number;
  }
  pthread_mutex_unlock(&lock);
  return is_open
             ? 0
             : ompw_refuse(OMPW_INVALID_HANDLE, "this %s has been destroyed, or was never made.",
                           kind == OMPW_EVENT_HANDLE ? "event" : "graph");
}
