// The dot products of the rows of two int8 matrices, a warp for each row.
#include "../harness.h"

namespace bench::int8_dot {

constexpr int THREADS = 256, WARPS = THREADS / 32, COLUMNS = 4096;
constexpr int VECTORS = COLUMNS / sizeof(int4), WORDS = COLUMNS / sizeof(int);

__global__ void int8_dot_kernel(const int4 *left, const int4 *right, int *dots) {
  unsigned row = blockIdx.x * WARPS + threadIdx.x / 32, lane = threadIdx.x % 32;
  int sum = 0;
#pragma unroll 4
  for (unsigned step = 0; step < VECTORS / 32; step++) {
    size_t i = (size_t)row * VECTORS + step * 32 + lane;
    int4 a = __ldg(left + i), b = __ldg(right + i);
    sum = __dp4a(a.w, b.w, __dp4a(a.z, b.z, __dp4a(a.y, b.y, __dp4a(a.x, b.x, sum))));
  }
  for (int step = 16; step > 0; step /= 2)
    sum += __shfl_down_sync(0xffffffff, sum, step);
  if (lane == 0)
    dots[row] = sum;
}

static void launch(const int4 *left, const int4 *right, int *dots) {
  OMPW_LAUNCH(int8_dot_kernel, (unsigned)(elements / COLUMNS / WARPS), THREADS, 0, left, right,
              dots);
}

BENCHMARK(int8_dot) {
  size_t rows = elements / COLUMNS;
  Buffer<int4> left(rows * VECTORS), right(rows * VECTORS);
  Buffer<int> dots(rows);
  uint64_t left_seed = left.fill_random_words(), right_seed = right.fill_random_words();
  auto exact_dot = [&](size_t row) {
    int sum = 0;
    for (size_t i = row * WORDS; i < (row + 1) * WORDS; i++) {
      uint32_t a = random_word(left_seed, i), b = random_word(right_seed, i);
      for (int shift = 0; shift < 32; shift += 8)
        sum += (int8_t)(a >> shift) * (int8_t)(b >> shift);
    }
    return sum;
  };
  auto check = [&] {
    const int *result = dots.download();
    return all_of(rows, [&](size_t row) { return result[row] == exact_dot(row); });
  };
  measure(
      "int8_dot", compiler, {&dots}, [&] { launch(left.data(), right.data(), dots.data()); },
      check);
}

} // namespace bench::int8_dot
