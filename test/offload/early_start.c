// A queued kernel may start while the one before it is ending, and must still see all its results.
// Each step reads what other blocks wrote in the last, also by loads that count on no writer.
// REQUIRES: nvidia
// RUN: %cc %s -o %t && %run %t
#include <ompwarp.h>

#include "test.h"

enum {
  BLOCKS = 96,
  THREADS = 256,
  CELLS = BLOCKS * THREADS,
  SHIFT = 5 * THREADS + 1,
  ROUNDS = 300
};
static unsigned first[CELLS], second[CELLS];

// As a library's kernel may. Only the next one's own wait then keeps the order.
static void let_next_start(void) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  __asm__ volatile("griddepcontrol.launch_dependents;");
#endif
  ompw_nanosleep(2000);
}

static unsigned own_cell(void) { return ompw_block_idx().x * THREADS + ompw_thread_idx().x; }
static void step(const unsigned *from, unsigned *to) {
  unsigned value = from[(own_cell() + SHIFT) % CELLS];
  let_next_start();
  to[own_cell()] = value + 1;
}
static void restricted_step(const unsigned *restrict from, unsigned *restrict to) {
  unsigned value = from[(own_cell() + SHIFT) % CELLS];
  let_next_start();
  to[own_cell()] = value + 1;
}

static void four_steps(unsigned *a, unsigned *b) {
  OMPW_LAUNCH(step, BLOCKS, THREADS, 0, a, b);
  OMPW_LAUNCH(restricted_step, BLOCKS, THREADS, 0, b, a);
  for (int turn = 0; turn < 2; turn++) {
    const unsigned *from = turn ? b : a;
    unsigned *to = turn ? a : b;
#pragma omp target teams distribute parallel for is_device_ptr(from, to)
    for (unsigned i = 0; i < CELLS; i++)
      to[i] = ompw_ldg(&from[(i + SHIFT) % CELLS]) + 1;
  }
}

// Lasts until many steps are queued, so that they follow each other closely.
static void hold_queue(unsigned *cells) {
  for (int i = 0; i < 20; i++)
    ompw_nanosleep(1000000);
  cells[own_cell()] = 1000 * own_cell();
}

int main(void) {
  int device = omp_get_default_device();
  ompw_queue queue = ompw_queue_create(device);
#pragma omp target data map(from : first) map(alloc : second)
  {
    unsigned *a = omp_get_mapped_ptr(first, device), *b = omp_get_mapped_ptr(second, device);
    ompw_use_queue(queue);
    ompw_graph_begin(queue);
    for (int round = 0; round < ROUNDS; round++)
      four_steps(a, b);
    ompw_graph graph = ompw_graph_end(queue);
    OMPW_LAUNCH(hold_queue, BLOCKS, THREADS, 0, a);
    for (int round = 0; round < ROUNDS; round++)
      four_steps(a, b);
    ompw_graph_run(graph, queue);
    ompw_queue_wait(queue);
    ompw_graph_destroy(graph);
    ompw_use_queue(NULL);
  }
  ompw_queue_destroy(queue);
  for (unsigned i = 0, steps = 8 * ROUNDS; i < CELLS; i++)
    CHECK_EQ(first[i], 1000 * ((i + steps * SHIFT) % CELLS) + steps);
  return test_finish();
}
