// The examples in CUDA's spelling, which both compilers build.
#include "product.h"

#include "../../examples/attention.h"
#include "../../examples/wmma_product.h"

namespace bench {

template <typename T, typename Sum> static void measure_wmma(const char *name) {
  Product<T, Sum> product(4096);
  product.measure(name, compiler, [&] {
    launch_wmma_product(product.a.data(), product.b.data(), product.c.data(), product.side,
                        product.side, product.side);
  });
}

BENCHMARK(wmma) {
  measure_wmma<half, float>("wmma_half");
  measure_wmma<double, double>("wmma_double");
}

BENCHMARK(attention) {
  const int length = scaled(4096), heads = length / 128;
  const size_t rows = (size_t)heads * length, size = rows * FEATURES;
  const Factors<half> inputs(3 * size, 1);
  Buffer<float> out(size);
  const half *all = inputs.data();
  // One row in 61 is computed again, which reaches every block.
  auto check = [&] {
    const float *actual = out.download();
    return all_of(size, [&](size_t i) { return std::isfinite(actual[i]); }) &&
           all_of(rows / 61, [&](size_t sample) {
             size_t row = 61 * sample;
             double expected[FEATURES];
             attend(expected, (int)(row % length), length,
                    [&](size_t matrix, int index, int feature) {
                      return inputs[matrix * size + (row / length * length + index) * FEATURES +
                                    feature];
                    });
             return std::equal(expected, expected + FEATURES, actual + row * FEATURES,
                               [](double wanted, float seen) { return near(seen, wanted, 2e-4); });
           });
  };
  measure(
      "matrix/attention", compiler, {&out},
      [&] { launch_attention(all, all + size, all + 2 * size, out.data(), heads, length); }, check);
}

} // namespace bench
