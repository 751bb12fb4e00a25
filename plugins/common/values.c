// Sends the aggregates that a kernel reads from its launch (<ompwarp/abi/values.h>).
#include "internal.h"

#include <string.h>

// The launch environment is the kernel's first parameter, and no argument.
static unsigned argument_of(const ompw_launch *launch, ompw_value_place place) {
  const ompw_offload_arguments *arguments = &launch->arguments;
  for (unsigned i = 0, parameter = 0; i < arguments->count; i++)
    if (arguments->types[i] & OMPW_OFFLOAD_TYPE_PARAMETER && ++parameter == place.parameter &&
        arguments->types[i] & OMPW_OFFLOAD_TYPE_PRIVATE && arguments->sizes[i] >= place.size)
      return i;
  ompw_fail("%s was compiled for other arguments than it gets. Its variables must have the same "
            "types on the host and on the device.",
            launch->name);
}

void ompw_place_values(const ompw_launch *launch, char *parameters, unsigned moved[]) {
  const ompw_value_table *table = launch->kernel->values;
  for (unsigned i = 0; i < table->count; i++) {
    ompw_value_place place = table->places[i];
    moved[i] = argument_of(launch, place);
    memcpy(parameters + place.offset, launch->arguments.pointers[moved[i]], place.size);
  }
}

static void *lengthened(char **next, const void *list, size_t count, size_t new_count) {
  void *copy = list ? memcpy(*next, list, count * sizeof(void *)) : NULL;
  *next += new_count * sizeof(void *);
  return copy;
}

void *ompw_spread_values(ompw_launch *launch) {
  enum { LISTS = 6, WORD = sizeof(void *) };
  const ompw_value_table *table = launch->kernel->values;
  if (!table)
    return NULL;
  ompw_offload_arguments *arguments = &launch->arguments;
  size_t words = table->total_size / WORD, old = arguments->count, taken = 1;
  for (unsigned i = 0; i < old; i++)
    taken += !!(arguments->types[i] & OMPW_OFFLOAD_TYPE_PARAMETER);
  size_t count = old + words - taken;

  void **buffer = ompw_allocate(words + LISTS * count, WORD);
  unsigned moved[table->count];
  ompw_place_values(launch, (char *)buffer, moved);
  char *next = (char *)(buffer + words);
  arguments->bases = lengthened(&next, arguments->bases, old, count);
  arguments->pointers = lengthened(&next, arguments->pointers, old, count);
  arguments->sizes = lengthened(&next, arguments->sizes, old, count);
  arguments->types = lengthened(&next, arguments->types, old, count);
  arguments->names = lengthened(&next, arguments->names, old, count);
  arguments->mappers = lengthened(&next, arguments->mappers, old, count);
  arguments->count = (uint32_t)count;
  for (size_t i = 0; i < table->count + count - old; i++) {
    bool is_new = i >= table->count;
    size_t index = is_new ? old + i - table->count : moved[i];
    arguments->bases[index] = arguments->pointers[index] =
        is_new ? buffer[taken + i - table->count] : NULL;
    arguments->sizes[index] = WORD;
    arguments->types[index] = OMPW_OFFLOAD_TYPE_LITERAL | OMPW_OFFLOAD_TYPE_PARAMETER;
  }
  return buffer;
}
