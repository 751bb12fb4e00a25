// A map of data that is already present can still write to the device: it attaches a pointer, as
// for `map(s.p[:n])`, and flang sends an array's descriptor again. Doing that twice changes
// nothing, so this file remembers what was last written where.
#include "maps.h"

#include <omp.h>
#include <pthread.h>
#include <string.h>

typedef struct link {
  const ompw_device *device;
  const void *address;
  size_t size;
  uint64_t hash;
} link;

enum { MOST_LINKS = 512 };
static link links[MOST_LINKS];
static _Atomic unsigned link_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

bool ompw_is_descriptor(const ompw_offload_arguments *maps, unsigned i) {
  int64_t type = maps->types[i];
  if ((type & (OMPW_OFFLOAD_TYPE_ALWAYS | OMPW_OFFLOAD_TYPE_TO | OMPW_OFFLOAD_TYPE_FROM)) !=
      (OMPW_OFFLOAD_TYPE_ALWAYS | OMPW_OFFLOAD_TYPE_TO))
    return false;
  // It is the whole descriptor, or the part after the data's address, or the empty part before.
  bool has_pointer = maps->sizes[i] == 0;
  for (unsigned j = i + 1; j < maps->count; j++)
    has_pointer |= maps->types[j] & OMPW_OFFLOAD_TYPE_POINTEE && ompw_parent_of(type) < i &&
                   (uintptr_t)maps->pointers[i] - (uintptr_t)maps->bases[j] <= sizeof(void *);
  return has_pointer;
}

// Every launch hashes its descriptors, so this takes a word at a time.
static link link_to(const ompw_device *device, const void *address, size_t size) {
  uint64_t hash = 0;
  for (size_t i = 0; i < size; i += sizeof hash) {
    uint64_t word = 0;
    if (size - i >= sizeof word)
      memcpy(&word, (const char *)address + i, sizeof word);
    else
      memcpy(&word, (const char *)address + i, size - i);
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    hash ^= hash >> 32;
  }
  return (link){device, address, size, hash};
}

// Its address is null if the argument has none.
static link link_of(const ompw_device *device, const ompw_offload_arguments *maps, unsigned i) {
  int64_t type = maps->types[i];
  if (!ompw_is_mapped(type) || ompw_is_described(maps, i))
    return (link){0};
  if (type & OMPW_OFFLOAD_TYPE_POINTEE &&
      (type >> OMPW_OFFLOAD_MEMBER_SHIFT || omp_get_mapped_ptr(maps->bases[i], device->number)))
    return link_to(device, maps->bases[i], sizeof(void *));
  if (maps->sizes[i] > 0 && ompw_is_descriptor(maps, i))
    return link_to(device, maps->pointers[i], (size_t)maps->sizes[i]);
  return (link){0};
}

static link *find(link wanted) {
  for (link *known = links; known < links + link_count; known++)
    if (known->address == wanted.address && known->size == wanted.size &&
        known->device == wanted.device)
      return known;
  return NULL;
}

ompw_link_state ompw_check_links(const ompw_device *device, const ompw_offload_arguments *maps) {
  ompw_link_state state = OMPW_LINKED;
  for (unsigned i = 0; i < maps->count && state != OMPW_LINKED_OTHERWISE; i++) {
    link wanted = link_of(device, maps, i);
    if (!wanted.address)
      continue;
    pthread_mutex_lock(&lock);
    const link *known = find(wanted);
    if (!known || known->hash != wanted.hash)
      state = known ? OMPW_LINKED_OTHERWISE : OMPW_UNLINKED;
    pthread_mutex_unlock(&lock);
  }
  return state;
}

void ompw_note_links(const ompw_device *device, const ompw_offload_arguments *maps) {
  for (unsigned i = 0; i < maps->count; i++) {
    link made = link_of(device, maps, i);
    if (!made.address)
      continue;
    pthread_mutex_lock(&lock);
    link *known = find(made);
    if (!known && link_count == MOST_LINKS)
      link_count = 0;
    *(known ?: &links[link_count++]) = made;
    pthread_mutex_unlock(&lock);
  }
}

void ompw_forget_links(void) {
  if (!link_count)
    return;
  pthread_mutex_lock(&lock);
  link_count = 0;
  pthread_mutex_unlock(&lock);
}
