// Usage: jacobi [SIDE]
#include "jacobi.h"
#include "example.h"

#include <cmath>
#include <vector>

// The temperature at the edges. It satisfies the equation, so it is also the solution inside.
static float exact(unsigned x, unsigned y, unsigned side) {
  float u = (float)x / (float)side, v = (float)y / (float)side;
  return 1 + u * u - v * v;
}

int main(int argc, char **argv) {
  unsigned side = size_argument(argc, argv, 1, 7, 256), size = side * side;
  // The error shrinks by cos(pi / side) a sweep, so these leave about exp(-pi^2) of it.
  int sweeps = (int)(2 * size), threads = 64;
  std::vector<float> first(size);
  for (unsigned y = 0; y < side; y++)
    for (unsigned x = 0; x < side; x++)
      if (x == 0 || y == 0 || x == side - 1 || y == side - 1)
        first[y * side + x] = exact(x, y, side);
  std::vector<float> second = first;
  float *plate = first.data(), *spare = second.data();

#pragma omp target data map(tofrom : plate[ : size]) map(to : spare[ : size]) \
    use_device_ptr(plate, spare)
  launch_jacobi(plate, spare, side, sweeps, threads);

  size_t wrong = 0;
  for (unsigned at = 0; at < size; at++)
    wrong += !(std::fabs(plate[at] - exact(at % side, at / side, side)) < 2e-3f);
  return verdict("jacobi", wrong);
}
