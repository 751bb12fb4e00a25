// What the recorder and the test both print, so that diff can compare them.
#ifndef OMPWARP_RECORD_REPORT_H
#define OMPWARP_RECORD_REPORT_H

#include "inputs.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

// Evaluates one function on the first `count` inputs, into `results`.
typedef void runner(int number, int count);

static arguments inputs[DEEP_COUNT];
static uint64_t results[DEEP_COUNT];

// The inputs depend only on the parameters' types, so neighbours in the list often share them.
static inline void prepare(int number, int count) {
  static int prepared_number, prepared_count;
  if (count != prepared_count ||
      memcmp(functions[number].parameters, functions[prepared_number].parameters,
             sizeof functions[number].parameters) != 0)
    for (int i = 0; i < count; ++i)
      inputs[i] = make_arguments(number, i);
  prepared_number = number;
  prepared_count = count;
}

// A NaN may carry any sign and payload, so each becomes all ones.
static inline uint64_t canonical(const value_type *type, uint64_t bits) {
  for (int part = 0; type->exponent_bits && part < type->count; ++part)
    if ((bits >> part * type->width & low_bits(type->width - 1)) > infinity_bits(type))
      bits |= low_bits(type->width) << part * type->width;
  return bits;
}

static inline uint32_t digest(int number, int count) {
  uint64_t sum = 0;
  for (int i = 0; i < count; ++i) {
    sum ^= canonical(functions[number].result, results[i]);
    sum = next_random(&sum);
  }
  return (uint32_t)sum;
}

static inline void print_call(FILE *file, int number, int index) {
  fprintf(file, "%s(", functions[number].name);
  for (int i = 0; i < MAX_ARITY && functions[number].parameters[i]; ++i)
    fprintf(file, "%s%" PRIx64, i ? "," : "", inputs[index].of[i]);
  fprintf(file, ") %" PRIx64, canonical(functions[number].result, results[index]));
}

// The body of results.inc.
static inline void print_digests(runner *run) {
  for (int number = 0; IS_EXACT(family_of(number)); ++number) {
    prepare(number, DEEP_COUNT);
    run(number, DEEP_COUNT);
    printf("RECORDED(%s, 0x%08" PRIx32 ", 0x%08" PRIx32 ")\n", functions[number].name,
           digest(number, QUICK_COUNT), digest(number, DEEP_COUNT));
  }
}

// Every call of one function, one a line. Returns an exit status.
static inline int print_calls(runner *run, const char *name) {
  for (int number = 0; number < FUNCTION_COUNT; ++number) {
    if (strcmp(functions[number].name, name) != 0)
      continue;
    prepare(number, DEEP_COUNT);
    run(number, DEEP_COUNT);
    for (int i = 0; i < DEEP_COUNT; ++i) {
      print_call(stdout, number, i);
      putchar('\n');
    }
    return 0;
  }
  fprintf(stderr, "no function is called %s: results.inc lists the names\n", name);
  return 1;
}

#endif
