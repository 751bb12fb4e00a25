// The solver example: 100 sweeps of a plate of 2048 by 2048.
#include "../harness.h"

#include "../../examples/jacobi.h"

namespace bench::jacobi {

constexpr int SWEEPS = 100, THREADS = 256;

static std::vector<float> sweep_on_host(std::vector<float> from, size_t side) {
  std::vector<float> to = from;
  for (int sweep = 0; sweep < SWEEPS; sweep++) {
    in_parts(side - 2, [&](size_t, size_t begin, size_t end) {
      for (size_t y = begin + 1; y <= end; y++)
        for (size_t at = y * side + 1; at < (y + 1) * side - 1; at++)
          to[at] = ((from[at - 1] + from[at + 1]) + (from[at - side] + from[at + side])) * 0.25f;
    });
    from.swap(to);
  }
  return from;
}

BENCHMARK(jacobi) {
  const size_t side = (size_t)std::sqrt(elements / 64), size = side * side;
  Buffer<float> plate(size), spare(size);
  plate.fill_random_floats();
  const float *values = plate.download();
  std::vector<float> start(values, values + size);
  spare.upload(start.data());
  auto check = [&] {
    std::vector<float> expected = sweep_on_host(start, side);
    return std::equal(expected.begin(), expected.end(), plate.download());
  };
  measure(
      "jacobi", compiler, {},
      [&] { launch_jacobi(plate.data(), spare.data(), side, SWEEPS, THREADS); }, check);
}

} // namespace bench::jacobi
