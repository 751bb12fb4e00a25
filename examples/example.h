// What the examples' host code shares: sizes from the command line, inputs and the verdict.
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// The program's argument number `position`, from 1 to `limit`, or `otherwise` if there is none.
static inline int size_argument(int argc, char **argv, int position, int otherwise, int limit) {
  if (position >= argc)
    return otherwise;
  char *end;
  long size = strtol(argv[position], &end, 10);
  if (*end != '\0' || size < 1 || size > limit) {
    fprintf(stderr, "%s: '%s' is not a size from 1 to %d\n", argv[0], argv[position], limit);
    exit(EXIT_FAILURE);
  }
  return (int)size;
}

// Zeroed memory that lasts until the program frees it.
static inline void *allocate(size_t count, size_t size) {
  void *memory = calloc(count, size);
  if (!memory) {
    fputs("out of memory\n", stderr);
    exit(EXIT_FAILURE);
  }
  return memory;
}

// The same scattered numbers from -1000 to 1000 on every run.
static inline int scattered(size_t index) {
  unsigned bits = (unsigned)index * 0x9e3779b1U;
  return (int)((bits ^ bits >> 15) * 0x85ebca6bU % 2001) - 1000;
}

// The program's exit status.
static inline int verdict(const char *name, size_t wrong) {
  if (wrong == 0)
    printf("%s: correct\n", name);
  else
    printf("%s: %zu wrong results\n", name, wrong);
  return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
