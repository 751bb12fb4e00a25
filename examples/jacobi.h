// Jacobi's method for steady heat flow in a square plate whose edges keep their temperatures. One
// launch makes all the sweeps, with a grid sync after each.
#ifndef JACOBI_H
#define JACOBI_H

#include <ompwarp/cooperative_groups.h>

// Both plates start with the same values. `sweeps` is even, so `plate` ends with the result.
__global__ void jacobi_kernel(float *plate, float *spare, unsigned side, int sweeps) {
  cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  for (int sweep = 0; sweep < sweeps; sweep++) {
    const float *from = sweep % 2 == 0 ? plate : spare;
    float *to = sweep % 2 == 0 ? spare : plate;
    for (unsigned y = blockIdx.x + 1; y < side - 1; y += gridDim.x)
      for (unsigned x = threadIdx.x + 1; x < side - 1; x += blockDim.x) {
        unsigned at = y * side + x;
        to[at] = ((from[at - 1] + from[at + 1]) + (from[at - side] + from[at + side])) * 0.25f;
      }
    grid.sync();
  }
}

static void launch_jacobi(float *plate, float *spare, unsigned side, int sweeps, int threads) {
  unsigned blocks = OMPW_RESIDENT_BLOCKS(jacobi_kernel, threads, 0, plate, spare, side, sweeps);
  OMPW_LAUNCH_COOPERATIVE(jacobi_kernel, min(blocks, side), threads, 0, plate, spare, side, sweeps);
}

#endif
