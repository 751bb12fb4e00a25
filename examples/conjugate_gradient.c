// Usage: conjugate_gradient [SIDE]
//
// Solves Poisson's equation on a square by conjugate gradients, in plain OpenMP. An iteration is
// five short kernels, so their launches set the pace. The lines that name ompw_ put them on a
// queue, and then in a graph.
#include "example.h"

#include <math.h>
#include <omp.h>
#include <ompwarp.h>

// Iterations between two looks at the residual.
enum { BATCH = 16 };
typedef enum way { WAITING, QUEUE, GRAPH } way;

// The vectors have a border of zeros. The scalars stay on the device too, so that no region has a
// result for the host.
typedef struct solver {
  int side;
  double *x, *r, *p, *ap, *dots;
} solver;
enum { RESIDUAL, CURVATURE, NEXT_RESIDUAL, DOTS };

static double laplacian(const double *v, int at, int width) {
  return 4 * v[at] - v[at - 1] - v[at + 1] - v[at - width] - v[at + width];
}

static void iterate(solver s) {
  int side = s.side, width = side + 2, size = width * width;
  double *x = s.x, *r = s.r, *p = s.p, *ap = s.ap, *dots = s.dots;
#pragma omp target teams distribute parallel for collapse(2)
  for (int row = 1; row <= side; row++)
    for (int column = 1; column <= side; column++)
      ap[row * width + column] = laplacian(p, row * width + column, width);
#pragma omp target teams distribute parallel for reduction(+ : dots[CURVATURE])
  for (int i = 0; i < size; i++)
    dots[CURVATURE] += p[i] * ap[i];
  double *next = dots + NEXT_RESIDUAL;
#pragma omp target teams distribute parallel for reduction(+ : next[0])
  for (int i = 0; i < size; i++) {
    double step = dots[CURVATURE] > 0 ? dots[RESIDUAL] / dots[CURVATURE] : 0;
    x[i] += step * p[i];
    r[i] -= step * ap[i];
    next[0] += r[i] * r[i];
  }
#pragma omp target teams distribute parallel for
  for (int i = 0; i < size; i++)
    p[i] = r[i] + (dots[RESIDUAL] > 0 ? dots[NEXT_RESIDUAL] / dots[RESIDUAL] : 0) * p[i];
#pragma omp target
  dots[RESIDUAL] = dots[NEXT_RESIDUAL], dots[CURVATURE] = dots[NEXT_RESIDUAL] = 0;
}

static void iterate_batch(solver s) {
  for (int i = 0; i < BATCH; i++)
    iterate(s);
}

// Returns the microseconds for one iteration. The data is on the device.
static double solve(solver s, way how) {
  ompw_queue queue = ompw_queue_create(omp_get_default_device());
  ompw_graph batch = NULL;
  ompw_use_queue(how == WAITING ? NULL : queue);
  double *dots = s.dots, enough = dots[RESIDUAL] * 1e-22, start = omp_get_wtime();
  if (how == GRAPH) {
    ompw_graph_begin(queue);
    iterate_batch(s);
    batch = ompw_graph_end(queue);
  }
  int iterations = 0;
  for (; dots[RESIDUAL] > enough; iterations += BATCH) {
    if (how == GRAPH)
      ompw_graph_run(batch, queue);
    else
      iterate_batch(s);
#pragma omp target update from(dots[RESIDUAL])
  }
  double seconds = omp_get_wtime() - start;
  if (batch)
    ompw_graph_destroy(batch);
  ompw_use_queue(NULL);
  ompw_queue_destroy(queue);
  return seconds * 1e6 / iterations;
}

int main(int argc, char **argv) {
  int side = size_argument(argc, argv, 1, 6, 4096), width = side + 2, size = width * width;
  double *exact = allocate(size, sizeof(double));
  for (int i = 0; i < side * side; i++)
    exact[(1 + i / side) * width + 1 + i % side] = scattered(i) / 1000.0;

  size_t wrong = 0;
  for (way how = WAITING; how <= GRAPH; how++) {
    double *all = allocate(4 * size + DOTS, sizeof(double));
    solver s = {side, all, all + size, all + 2 * size, all + 3 * size, all + 4 * size};
    for (int i = 0; i < side * side; i++) {
      int at = (1 + i / side) * width + 1 + i % side;
      s.r[at] = s.p[at] = laplacian(exact, at, width);
      s.dots[RESIDUAL] += s.r[at] * s.r[at];
    }
    double time;
#pragma omp target data map(all[ : 4 * size + DOTS])
    time = solve(s, how);
    printf("%s: %.1f us an iteration\n", (const char *[]){"waiting", "queue", "graph"}[how], time);
    for (int i = 0; i < size; i++)
      wrong += !(fabs(s.x[i] - exact[i]) < 1e-5);
    free(all);
  }
  free(exact);
  return verdict("conjugate_gradient", wrong);
}
