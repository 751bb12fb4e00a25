// A tree of all that a kernel may access. What is freed stays in it for a while.
#include "state.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FREED = 4096, MOST_FREED_BYTES = 32 << 20, LARGEST_COUNTED = 1 << 20 };

static void *root;
static ompw_object *spares;
static ompw_object **shared_objects;
static size_t shared_count;
static ompw_check_team *borrower; // of their pages

// Two that overlap are the same.
static int compare(const void *first, const void *second) {
  const ompw_object *a = first, *b = second;
  return ((uintptr_t)a->low >= (uintptr_t)b->high) - ((uintptr_t)b->low >= (uintptr_t)a->high);
}

static ompw_object *find_overlap(const ompw_object *range) {
  ompw_object **node = tfind(range, &root, compare);
  return node ? *node : NULL;
}

ompw_object *ompw_find_object(const void *address) {
  return find_overlap(&(ompw_object){.low = (char *)address, .high = (char *)address + 1});
}

ompw_object *ompw_new_object(ompw_object fields) {
  ompw_object *object = spares ?: ompw_allocate(1, sizeof *object);
  spares = object->next;
  *object = fields;
  object->extent = fields.extent ?: fields.size;
  object->pages = ompw_new_pages(object->extent);
  return object;
}

static void close_object(ompw_object *object) {
  ompw_free_pages(object->pages, object->extent);
  object->pages = NULL;
  object->size = 0;
}

void ompw_delete_object(ompw_object *object) {
  close_object(object);
  free(object->name);
  free(object->origin);
  free(object->end);
  *object = (ompw_object){.next = spares};
  spares = object;
}

void ompw_erase_object(ompw_object *object) {
  tdelete(object, &root, compare);
  ompw_delete_object(object);
}

// Code that the checker does not see may have freed what was there.
static ompw_object *insert(ompw_object fields) {
  for (ompw_object *stale; (stale = find_overlap(&fields));)
    ompw_erase_object(stale);
  ompw_object *object = ompw_new_object(fields);
  if (!tsearch(object, &root, compare))
    ompw_fail("out of host memory.");
  return object;
}

static char *copy_text(const char *text) { return text ? strdup(text) : NULL; }

static size_t held_bytes(const ompw_object *object) {
  return object->extent < LARGEST_COUNTED ? object->extent : LARGEST_COUNTED;
}

static void retire(ompw_object *object, char *end) {
  static ompw_object *oldest, **last = &oldest;
  static size_t count, bytes;
  close_object(object);
  object->is_freed = true;
  object->end = end;
  object->next = NULL;
  *last = object;
  last = &object->next;
  bytes += held_bytes(object);
  for (count++; count > MOST_FREED || bytes > MOST_FREED_BYTES; count--) {
    ompw_object *gone = oldest;
    oldest = gone->next;
    bytes -= held_bytes(gone);
    if (gone->kind == OMPW_HEAP_BLOCK)
      free(gone->block);
    else
      ompw_free_poisoned(gone);
    ompw_erase_object(gone);
  }
}

void *ompw_allocate_device_memory(size_t size) {
  ompw_object fields = {.size = size, .kind = OMPW_MAPPED, .starts_unwritten = true};
  ompw_lock_checker();
  ompw_make_poisoned(&fields);
  if (fields.start)
    insert(fields)->origin = copy_text(ompw_check_origin);
  ompw_unlock_checker();
  return fields.start;
}

bool ompw_free_device_memory(void *memory) {
  ompw_lock_checker();
  ompw_object *object = ompw_find_object(memory);
  bool is_ours = object && object->block && object->kind != OMPW_HEAP_BLOCK;
  if (is_ours && object->is_freed)
    ompw_fail("%s frees device memory that %s has freed already. Free it once.",
              ompw_check_origin ?: "a call", object->end ?: "another");
  if (is_ours) {
    ompw_shrink_poisoned(object);
    retire(object, copy_text(ompw_check_origin));
  }
  ompw_unlock_checker();
  return is_ours;
}

void ompw_check_note_allocation(ompw_allocation allocation) {
  if (!ompw_is_checking)
    return;
  ompw_lock_checker();
  ompw_object *object = ompw_find_object(allocation.start);
  if (!object || !object->block) {
    object = insert((ompw_object){.low = allocation.start,
                                  .high = allocation.start + allocation.size,
                                  .origin = copy_text(ompw_check_origin)});
  }
  // It may be a part of what libomptarget gave.
  close_object(object);
  object->start = allocation.start;
  object->size = object->extent = allocation.size;
  object->pages = ompw_new_pages(allocation.size);
  object->kind = allocation.kind == OMPW_DEVICE_MEMORY ? OMPW_ALLOCATED : OMPW_HOST_MEMORY;
  object->starts_unwritten &= object->kind == OMPW_ALLOCATED;
  ompw_unlock_checker();
}

void ompw_check_forget_allocation(ompw_allocation allocation) {
  if (!ompw_is_checking)
    return;
  ompw_lock_checker();
  ompw_object *object = ompw_find_object(allocation.start);
  if (object && !object->block)
    ompw_erase_object(object);
  ompw_unlock_checker();
}

void ompw_note_block(void *block, size_t size, bool is_written) {
  for (size_t i = 0; !is_written && i < size; i += sizeof(uint32_t))
    *(uint32_t *)((char *)block + i) = OMPW_CPU_POISON;
  insert((ompw_object){.start = block,
                       .size = size,
                       .kind = OMPW_HEAP_BLOCK,
                       .low = block,
                       .high = (char *)block + size + OMPW_CHECK_HEAP_MARGIN,
                       .block = block,
                       .starts_unwritten = !is_written});
}

bool ompw_free_block(void *block, unsigned rank, ompw_check_site *site) {
  ompw_lock_checker();
  ompw_object *object = ompw_find_object(block);
  char *end = NULL;
  if (object && site) {
    // To all else that a thread may do with a block, its end is like a write.
    if (object->extent)
      ompw_check_range(block, site, rank, object->extent, NULL);
    if (asprintf(&end, "the call at %s:%u", site->file, site->line) < 0)
      ompw_fail("out of host memory.");
  }
  if (object && object->kind == OMPW_HEAP_BLOCK && !object->is_freed)
    retire(object, end);
  else
    free(end);
  ompw_unlock_checker();
  return object;
}

static void add_shared(ompw_object *object) {
  object->reach = OMPW_TEAM;
  object->starts_unwritten = true;
  shared_objects = ompw_grow(shared_objects, shared_count, sizeof *shared_objects);
  shared_objects[shared_count++] = object;
}

void ompw_add_variables(const ompw_checked_image *image) {
  if (ompw_find_object(image->dynamic_shared))
    return;
  add_shared(insert((ompw_object){.start = image->dynamic_shared,
                                  .kind = OMPW_DYNAMIC_SHARED,
                                  .extent = OMPW_CPU_MAX_SHARED,
                                  .low = image->dynamic_shared,
                                  .high = image->dynamic_shared + OMPW_CPU_MAX_SHARED + 1}));
  for (const ompw_check_variable *each = image->variables; each < image->variables_end; each++) {
    ompw_object fields = {.start = each->address,
                          .size = each->size,
                          .kind = each->is_shared ? OMPW_SHARED : OMPW_VARIABLE,
                          .low = each->address,
                          .high = each->address + each->size + each->margin};
    if (!each->size || find_overlap(&fields)) // several files may define it
      continue;
    fields.name = copy_text(each->name);
    ompw_object *object = insert(fields);
    if (each->is_shared)
      add_shared(object);
  }
}

// One team after another mostly has the same record, and then nothing moves.
void ompw_lend_shared(ompw_check_team *team) {
  static unsigned dynamic_size;
  static size_t known_count;
  if (team == borrower && team->operation->dynamic_shared == dynamic_size &&
      known_count == shared_count)
    return;
  dynamic_size = team->operation->dynamic_shared;
  known_count = shared_count;
  for (size_t i = 0; i < shared_count; i++) {
    ompw_object *object = shared_objects[i];
    if (object->kind == OMPW_DYNAMIC_SHARED)
      object->size = dynamic_size;
    if (!borrower || borrower == team)
      continue;
    if (i == borrower->shared_count)
      borrower->shared_pages =
          ompw_grow(borrower->shared_pages, borrower->shared_count++, sizeof(ompw_page *));
    borrower->shared_pages[i] = object->pages;
    object->pages = i < team->shared_count ? team->shared_pages[i] : ompw_new_pages(object->extent);
  }
  borrower = team;
}

void ompw_visit_shared(void (*visit)(ompw_object *object)) {
  for (size_t i = 0; i < shared_count; i++)
    visit(shared_objects[i]);
}

ompw_object *ompw_add_alias(const ompw_object *object, ptrdiff_t distance) {
  ompw_object fields = *object;
  fields.low = fields.start += distance;
  fields.high =
      object->kind == OMPW_DYNAMIC_SHARED ? fields.start + fields.size : fields.high + distance;
  fields.name = copy_text(object->name);
  fields.is_alias = true;
  ompw_object *alias = insert(fields);
  ompw_free_pages(alias->pages, alias->extent);
  alias->pages = object->pages;
  return alias;
}
