// The matrix product example, on squares of 2048 by 2048.
#include "../harness.h"

#include "../../examples/matmul.h"

namespace bench::matmul {

BENCHMARK(matmul) {
  const size_t side = (size_t)std::sqrt(elements / 64);
  Buffer<float> a(side * side), b(side * side), c(side * side);
  uint64_t a_seed = a.fill_random_floats(), b_seed = b.fill_random_floats();
  // One column of each row is computed again; a row's sum, from the sums of b's rows, covers the
  // rest.
  auto check = [&] {
    std::vector<double> b_sums(side);
    for (size_t i = 0; i < side * side; i++)
      b_sums[i / side] += random_float(b_seed, i);
    const float *actual = c.download();
    return all_of(side, [&](size_t row) {
      size_t column = random_word(0, row) % side;
      double element = 0, expected_sum = 0, sum = 0;
      for (size_t k = 0; k < side; k++) {
        double factor = random_float(a_seed, row * side + k);
        element += factor * random_float(b_seed, k * side + column);
        expected_sum += factor * b_sums[k];
        sum += actual[row * side + k];
      }
      return near(actual[row * side + column], element, element * 1e-5) &&
             near(sum, expected_sum, expected_sum * 1e-6);
    });
  };
  int size = (int)side;
  measure(
      "matmul", compiler, {&c},
      [&] { launch_matmul(a.data(), b.data(), c.data(), size, size, size); }, check);
}

} // namespace bench::matmul
