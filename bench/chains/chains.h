// A chain of short kernels, each of which depends on the one before. chains.c and chains.cu run it
// in each of their ways, and print the microseconds for one kernel.
#ifndef BENCH_CHAINS_H
#define BENCH_CHAINS_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { KERNELS = 5000, THREADS = 65536, BLOCK = 256, REPEATS = 7 };
// The pipeline copies each part in, runs a kernel on it and copies it out, on one of three queues.
enum { QUEUES = 3, PARTS = 24, PART = 1 << 20 };

// With a pointer, the arguments take 264 bytes.
typedef struct terms {
  float values[64];
} terms;

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec * 1e-3;
}

static int by_size(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// `run` returns when its work has ended, and `take` gives the amount by which each element has
// grown since it was last called. Prints the median, divided by the `steps` that add 1 each.
static void measure(const char *name, const char *variant, void (*run)(void), float (*take)(void),
                    int steps) {
  double times[REPEATS + 1];
  for (int i = 0; i <= REPEATS; i++) {
    double start = microseconds();
    run();
    times[i] = microseconds() - start;
    if (take() != (float)steps) {
      fprintf(stderr, "%s %s: wrong result\n", name, variant);
      exit(EXIT_FAILURE);
    }
  }
  qsort(times + 1, REPEATS, sizeof *times, by_size);
  printf("chain/%s %s %.3f\n", name, variant, times[1 + REPEATS / 2] / steps);
}

// Returns the value that all have, or -1, and clears them.
static float take_from(float *values, size_t count) {
  float first = values[0];
  for (size_t i = count; i-- > 0; values[i] = 0)
    first = values[i] == first ? first : -1;
  return first;
}

#endif
