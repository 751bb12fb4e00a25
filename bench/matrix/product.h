// Measures a product C = A B' of squares, row after row, with random factors from -1 to 1.
#ifndef BENCH_MATRIX_PRODUCT_H
#define BENCH_MATRIX_PRODUCT_H

#include "../harness.h"

namespace bench {

template <typename T> __host__ __device__ T random_factor(uint64_t seed, size_t index) {
  return (T)(2 * random_float(seed, index) - 1);
}

template <typename T> __global__ void fill_factors(T *factors, size_t count, uint64_t seed) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count;
       i += (size_t)gridDim.x * blockDim.x)
    factors[i] = random_factor<T>(seed, i);
}

template <typename T> class Factors : public Buffer<T> {
public:
  Factors(size_t count, uint64_t seed) : Buffer<T>(count), seed(seed << 40) {
    T *factors = this->data();
    OMPW_LAUNCH(fill_factors<T>, multiprocessors() * 8, 256, 0, factors, count, seed << 40);
  }
  double operator[](size_t index) const { return (float)random_factor<T>(seed, index); }

private:
  uint64_t seed;
};

// The sides shrink with BENCH_LOG_ELEMENTS.
inline int scaled(int side) {
  return std::max(256, (int)(side * std::sqrt((double)elements / (1 << 28))));
}

template <typename T, typename Sum> struct Product {
  const int side;
  const size_t size = (size_t)side * side;
  const Factors<T> a{size, 1}, b{size, 2};
  Buffer<Sum> c{size};

  explicit Product(int full_side) : side(scaled(full_side)) {}

  // One element of each row is computed again, and no other may be left as poison.
  bool is_right() const {
    const double precision = sizeof(Sum) == 2 ? 0x1p-8 : 0, noise = sizeof(Sum) == 8 ? 1e-13 : 1e-6;
    const Sum *actual = c.download();
    if (!all_of(size, [&](size_t i) { return std::isfinite((float)actual[i]); }))
      return false;
    return all_of(side, [&](size_t row) {
      size_t column = random_word(0, row) % side;
      double expected = 0;
      for (int k = 0; k < side; k++)
        expected += a[row * side + k] * b[column * side + k];
      double seen = sizeof(Sum) == 8 ? (double)actual[row * side + column]
                                     : (float)actual[row * side + column];
      return near(seen, expected, std::fabs(expected) * precision + noise * side);
    });
  }

  void measure(const std::string &name, const std::string &variant,
               const std::function<void()> &run) {
    bench::measure("matrix/" + name, variant, {&c}, run, [&] { return is_right(); }, 100000);
  }
};

} // namespace bench

#endif
