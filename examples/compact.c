// Usage: compact [COUNT]
#include "compact.h"
#include "example.h"

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(int argc, char **argv) {
  unsigned count = size_argument(argc, argv, 1, 10000, INT_MAX), kept = 0, expected = 0;
  int *input = allocate(count, sizeof(int)), *output = allocate(count, sizeof(int));
  for (unsigned i = 0; i < count; i++)
    input[i] = scattered(i);

#pragma omp target data map(to : input[ : count]) map(from : output[ : count], kept) \
    use_device_ptr(input, output) use_device_addr(kept)
  launch_compact(input, count, output, &kept);

  for (unsigned i = 0; i < count; i++)
    if (input[i] > 0)
      input[expected++] = input[i];
  qsort(input, expected, sizeof(int), compare);
  qsort(output, expected, sizeof(int), compare);
  size_t wrong = kept != expected;
  for (unsigned i = 0; i < expected; i++)
    wrong += output[i] != input[i];
  free(input), free(output);
  return verdict("compact", wrong);
}
