// Usage: prefix_sum [COUNT]
#include "prefix_sum.h"
#include "example.h"

#include <vector>

int main(int argc, char **argv) {
  unsigned count = size_argument(argc, argv, 1, 30001, INT_MAX);
  unsigned padded = (count + 3) / 4 * 4, state_count = prefix_sum::tiles_for(padded) + 1;
  std::vector<unsigned> numbers(padded), sums(padded);
  std::vector<prefix_sum::State> scratch(state_count);
  for (unsigned i = 0; i < count; i++)
    numbers[i] = scattered(i);
  unsigned *input = numbers.data(), *output = sums.data();
  prefix_sum::State *states = scratch.data();

#pragma omp target data map(to : input[ : padded]) map(from : output[ : padded]) \
    map(alloc : states[ : state_count]) use_device_ptr(input, output, states)
  prefix_sum::launch_prefix_sum(input, padded, output, states);

  size_t wrong = 0;
  for (unsigned i = 0, expected = 0; i < count; i++) {
    expected += input[i];
    wrong += output[i] != expected;
  }
  return verdict("prefix_sum", wrong);
}
