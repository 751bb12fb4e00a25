// What the benchmarks of the CPU device share.
#ifndef BENCH_CPU_MEASURE_H
#define BENCH_CPU_MEASURE_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Processor time of the whole process.
static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void require(bool condition, const char *what) {
  if (condition)
    return;
  fprintf(stderr, "bench/cpu: %s\n", what);
  exit(EXIT_FAILURE);
}

// The most memory that has been resident so far.
static double peak_mebibytes(void) {
  FILE *status = fopen("/proc/self/status", "r");
  require(status, "cannot read /proc/self/status");
  char line[256];
  double kibibytes = 0;
  const char label[] = "VmHWM:";
  while (fgets(line, sizeof line, status))
    if (strncmp(line, label, strlen(label)) == 0)
      kibibytes = strtod(line + strlen(label), NULL);
  fclose(status);
  return kibibytes / 1024;
}

#endif
