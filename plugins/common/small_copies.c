// Keeps small firstprivate structs, arrays and complex numbers alive until an AMD GPU reads them.
//
// libomptarget gathers these in a vector, which it frees before a queued copy starts. A larger one
// is copied straight from the program's memory.
#include "internal.h"

#include <string.h>

enum { MOST_GATHERED = 1024, PADDED_BYTES = MOST_GATHERED + sizeof(int64_t) };

// A lambda is followed by its members, and is not gathered.
static bool is_small_copy(const ompw_offload_arguments *arguments, uint32_t index) {
  return (arguments->types[index] & ~OMPW_OFFLOAD_TYPE_IMPLICIT) ==
             OMPW_OFFLOAD_TYPE_FIRSTPRIVATE &&
         arguments->sizes[index] <= MOST_GATHERED &&
         arguments->bases[index] == arguments->pointers[index] &&
         (index + 1 == arguments->count ||
          !(arguments->types[index + 1] >> OMPW_OFFLOAD_MEMBER_SHIFT));
}

void *ompw_pad_small_copies(ompw_offload_arguments *arguments) {
  size_t copies = 0, list_bytes = arguments->count * sizeof *arguments->sizes;
  for (uint32_t i = 0; i < arguments->count; i++)
    copies += is_small_copy(arguments, i);
  if (!copies)
    return NULL;
  char *memory = ompw_allocate(1, list_bytes + copies * PADDED_BYTES), *next = memory + list_bytes;
  arguments->sizes = memcpy(memory, arguments->sizes, list_bytes);
  for (uint32_t i = 0; i < arguments->count; i++) {
    if (!is_small_copy(arguments, i))
      continue;
    memcpy(next, arguments->pointers[i], (size_t)arguments->sizes[i]);
    arguments->bases[i] = arguments->pointers[i] = next;
    arguments->sizes[i] = PADDED_BYTES;
    next += PADDED_BYTES;
  }
  // The task of a nowait region then waits for the copies before it returns.
  arguments->flags &= ~(uint64_t)OMPW_OFFLOAD_FLAG_NOWAIT;
  return memory;
}
