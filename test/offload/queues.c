// Queues, events and graphs, and what plain regions do under ompw_use_queue.
// RUN: %cc %s -o %t && %run %t
// RUN: %if cpu %{ %run OMPWARP_SEED=1 %t && %run OMPWARP_SEED=2 %t %}
// RUN: %run --prints 'finished 7' %t exit
// RUN: %run --stops --prints 'ompw_queue_wait: this queue has been destroyed' %t queue
// RUN: %run --stops --prints 'is for a queue that has been destroyed.*ompw_use_queue' %t in_use
// RUN: %run --stops --prints 'ompw_event_wait: this event has been destroyed' %t event
// RUN: %run --stops --prints 'ompw_graph_run: this graph has been destroyed' %t graph
// RUN: %run --stops --prints 'ompw_queue_create: there is no device' %t host
// RUN: %run --stops --prints 'graph cannot hold the kernel.*copies a result back' %t result
// RUN: %run --stops --prints 'target update: a graph cannot hold' %t update
// RUN: %run --stops --prints 'ompw_queue_wait: a graph cannot hold a wait' %t wait
// RUN: %run --stops --prints 'nothing follows its last work' %t unjoined
// RUN: %run --stops --prints 'has been unmapped since' %t unmapped
// RUN: %run --stops --prints 'ompwarp.* the kernel fails \(.*queues.c:[0-9]+\) failed' %t fault
// RUN: %if cpu %{ %run --stops --prints 'for device 0, and its queue is one of device 1' %t device %}
#include <assert.h>
#include <ompwarp.h>
#include <stdlib.h>

#include "test.h"

enum { N = 200 };
#define MODE(name) test_mode(argc, argv, name)

// The steps do not commute, so a result shows their order.
static unsigned stepped(unsigned value, unsigned term) { return value * 3 + term; }

static void step(unsigned *cells, unsigned term) {
  cells[ompw_thread_rank()] = stepped(cells[ompw_thread_rank()], term);
}

static unsigned *new_cells(ompw_queue queue) {
  unsigned *cells = omp_target_alloc(N * sizeof *cells, omp_get_default_device());
  ompw_fill_on(queue, cells, 0, N * sizeof *cells);
  return cells;
}

static void expect_cells(ompw_queue queue, unsigned *cells, unsigned value) {
  unsigned seen[N];
  ompw_copy_on(queue, seen, cells, sizeof seen);
  ompw_queue_wait(queue);
  for (int i = 0; i < N; i++)
    CHECK_EQ(seen[i], value);
  omp_target_free(cells, omp_get_default_device());
}

typedef struct page {
  unsigned words[1022];
} page;

// With the pointer, its arguments take 4 KiB.
static void step_by_page(unsigned *cells, page terms) {
  step(cells, terms.words[1021 - ompw_thread_rank()] - ompw_thread_rank());
}

static void check_order(ompw_queue queue) {
  unsigned *cells = new_cells(queue), expected = 0;
  page terms;
  for (unsigned round = 1; round < 6; round++) {
    for (unsigned i = 0; i < N; i++)
      terms.words[1021 - i] = round + i;
    OMPW_LAUNCH_ON(queue, step_by_page, 1, N, 0, cells, terms);
    OMPW_LAUNCH_ON(queue, step, 1, N, 0, cells, 7);
    expected = stepped(stepped(expected, round), 7);
  }
  expect_cells(queue, cells, expected);
}

static void check_events(ompw_queue first, ompw_queue second) {
  unsigned *cells = new_cells(first), expected = 0;
  ompw_event start = ompw_queue_mark(first);
  for (unsigned round = 0; round < 8; round++) {
    ompw_queue own = round % 2 ? second : first, other = round % 2 ? first : second;
    OMPW_LAUNCH_ON(own, step, 1, N, 0, cells, round);
    ompw_event done = ompw_queue_mark(own);
    ompw_queue_after(other, done);
    ompw_event_destroy(done);
    expected = stepped(expected, round);
  }
  ompw_event end = ompw_queue_mark(first);
  double seconds = ompw_event_seconds(start, end);
  CHECK(seconds > 0 && seconds < 100);
  ompw_event_wait(end);
  ompw_event_destroy(start);
  ompw_event_destroy(end);
  expect_cells(second, cells, expected);
}

static void await_flag(unsigned *cells) {
  while (!ompw_atomic_load(cells, OMPW_ACQUIRE, OMPW_SCOPE_DEVICE)) // ompwarp: unchecked
    ompw_nanosleep(1000);
}

// The first kernel ends only if the second can run beside it. Loading a kernel may wait for the
// device, so `step` has run before.
static void check_overlap(ompw_queue first, ompw_queue second) {
  unsigned *cells = new_cells(first);
  ompw_queue_wait(first);
  OMPW_LAUNCH_ON(first, await_flag, 1, 1, 0, cells);
  OMPW_LAUNCH_ON(second, step, 1, N, 0, cells, 5);
  ompw_queue_wait(first);
  expect_cells(second, cells, 5);
}

static void check_pinned(ompw_queue queue) {
  omp_alloctrait_t pinned = {omp_atk_pinned, omp_atv_true};
  omp_allocator_handle_t allocators[] = {omp_init_allocator(omp_default_mem_space, 1, &pinned),
                                         llvm_omp_target_host_mem_alloc};
  for (int kind = 0; kind < 2; kind++) {
    unsigned *host = omp_alloc(N * sizeof *host, allocators[kind]), *cells = new_cells(queue);
    for (int i = 0; i < N; i++)
      host[i] = 4;
    ompw_copy_on(queue, cells, host, N * sizeof *host);
    OMPW_LAUNCH_ON(queue, step, 1, N, 0, cells, 1);
    ompw_copy_on(queue, host, cells, N * sizeof *host);
    if (TEST_TARGET == TEST_CPU) // a missing wait shows
      CHECK_EQ(host[0], 4);
    ompw_queue_wait(queue);
    CHECK_EQ(host[N - 1], 13);
    if (kind == 1) { // a region that writes where the host can see it is waited for
      ompw_use_queue(queue);
#pragma omp target is_device_ptr(host)
      host[0] = 99;
      CHECK_EQ(host[0], 99);
      ompw_use_queue(NULL);
    }
    omp_free(host, allocators[kind]);
    expect_cells(queue, cells, 13);
  }
  omp_destroy_allocator(allocators[0]);
}

typedef struct grid {
  unsigned *cells;
  int size;
} grid;

static void plain_step(unsigned *cells, unsigned term) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++)
    cells[i] = stepped(cells[i], term);
}

// Five steps, each with another kind of argument. Returns what they make of `value`.
static unsigned plain_steps(grid *whole, unsigned *total, unsigned value) {
  unsigned *cells = whole->cells, table[3] = {1, 2, 3};
  struct {
    unsigned terms[40];
  } own = {{[39] = 9}};
  plain_step(cells, 8);
#pragma omp target data map(cells[ : N])
#pragma omp target teams distribute parallel for firstprivate(own) map(cells[ : N])
  for (int i = 0; i < N; i++)
    cells[i] = stepped(cells[i], own.terms[39 - i / N]);
#pragma omp target map(to : table[1 : 2])
  for (int i = 0; i < N; i++)
    cells[i] = stepped(cells[i], table[2]), table[1] = 0;
#pragma omp target teams distribute parallel for map(whole[ : 1], whole->cells[ : N])
  for (int i = 0; i < N; i++)
    whole->cells[i] = stepped(whole->cells[i], (unsigned)whole->size);
#pragma omp target teams distribute parallel for num_teams(3) reduction(+ : total[ : 1]) nowait
  for (int i = 0; i < N; i++)
    total[0] += cells[i] = stepped(cells[i], 0);
  table[2] = own.terms[39] = 0; // the regions have their own copies
  return stepped(stepped(stepped(stepped(stepped(value, 8), 9), 3), N), 0);
}

static void check_plain(ompw_queue queue) {
  unsigned cells[N] = {0}, total = 0, value = 0, expected_total = 0, sum = 0;
  grid whole = {cells, N};
  unsigned *on_device;
#pragma omp target enter data map(to : cells, whole, whole.cells[ : N], total)
  on_device = omp_get_mapped_ptr(cells, omp_get_default_device());
  ompw_use_queue(queue);
  for (int round = 0; round < 2; round++)
    expected_total += N * (value = plain_steps(&whole, &total, value));
  if (TEST_TARGET == TEST_CPU)
    CHECK(on_device[0] != value);
#pragma omp target teams distribute parallel for reduction(+ : sum)
  for (int i = 0; i < N; i++)
    sum += cells[i];
  CHECK_EQ(sum, N * value);

  plain_step(cells, 1);
#pragma omp target update from(cells)
  CHECK_EQ(cells[N - 1], value = stepped(value, 1));
  plain_step(cells, 2);
  omp_target_memcpy(&sum, on_device, sizeof sum, 0, 0, omp_get_initial_device(),
                    omp_get_default_device());
  CHECK_EQ(sum, value = stepped(value, 2));

  ompw_graph_begin(queue);
  plain_steps(&whole, &total, 0);
  ompw_graph graph = ompw_graph_end(queue);
  for (int round = 0; round < 3; round++) {
    ompw_graph_run(graph, queue);
    value = stepped(stepped(stepped(stepped(stepped(value, 8), 9), 3), N), 0);
    expected_total += N * value;
  }
  ompw_graph_destroy(graph);
  // The regions are waited for even by a thread that has left the queue, or never had it.
  plain_step(cells, 3);
  ompw_use_queue(NULL);
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == omp_get_num_threads() - 1) {
#pragma omp target exit data map(release : whole.cells[ : N], whole)
#pragma omp target exit data map(from : cells, total)
  }
  CHECK_EQ(cells[0], stepped(value, 3));
  CHECK_EQ(total, expected_total);
}

static void check_graph(ompw_queue first, ompw_queue second, bool joins) {
  unsigned *cells = new_cells(first), *other = new_cells(first), expected = 0;
  ompw_graph_begin(first);
  OMPW_LAUNCH_ON(first, step, 1, N, 0, cells, 1);
  ompw_event fork = ompw_queue_mark(first);
  ompw_queue_after(second, fork);
  ompw_copy_on(second, other, cells, N * sizeof *cells);
  OMPW_LAUNCH_ON(second, step, 1, N, 0, other, 2);
  ompw_event join = ompw_queue_mark(second);
  if (joins)
    ompw_queue_after(first, join);
  ompw_copy_on(first, cells, other, N * sizeof *cells);
  ompw_graph graph = ompw_graph_end(first);
  for (int round = 0; round < 3; round++) {
    ompw_graph_run(graph, second);
    expected = stepped(stepped(expected, 1), 2);
  }
  ompw_graph_destroy(graph);
  ompw_event_destroy(fork);
  ompw_event_destroy(join);
  expect_cells(second, cells, expected);
  expect_cells(second, other, expected);
}

// Each has a queue of its own, and all add to one more. All map the same table for a while.
static void check_threads(ompw_queue common) {
  enum { THREADS = 4, ROUNDS = 10 };
  static unsigned terms[20000] = {[19999] = 6};
  unsigned *shared = new_cells(common), expected = 0;
#pragma omp parallel for num_threads(THREADS)
  for (int thread = 0; thread < THREADS; thread++) {
    ompw_queue queue = ompw_queue_create(omp_get_default_device());
    unsigned *cells = new_cells(queue), value = 0;
    ompw_use_queue(queue);
    for (int round = 0; round < ROUNDS; round++) {
      OMPW_LAUNCH_ON(common, step, 1, N, 0, shared, 1);
#pragma omp target teams distribute parallel for map(to : terms)
      for (int i = 0; i < N; i++)
        cells[i] = stepped(cells[i], terms[19999]);
      value = stepped(value, 6);
    }
    ompw_use_queue(NULL);
    expect_cells(queue, cells, value);
    ompw_queue_destroy(queue);
  }
  for (int i = 0; i < THREADS * ROUNDS; i++)
    expected = stepped(expected, 1);
  expect_cells(common, shared, expected);
}

static void fails(int value) { assert(value == 0); }
static void says(int value) { printf("finished %d\n", value); }

static void misuse(int argc, char **argv, ompw_queue queue) {
  unsigned cells[N] = {0}, *memory = new_cells(queue);
  ompw_event event = ompw_queue_mark(queue);
  ompw_queue gone = ompw_queue_create(MODE("host") ? omp_get_initial_device() : MODE("device"));
  if (MODE("device"))
    OMPW_LAUNCH_ON(gone, step, 1, N, 0, memory, 0);
  ompw_use_queue(gone);
  ompw_queue_destroy(gone);
  ompw_event_destroy(event);
  ompw_queue_mark(ompw_queue_create(0)); // these must not take the old handles
  if (MODE("queue"))
    ompw_queue_wait(gone);
  if (MODE("in_use"))
    plain_step(memory, 0);
  if (MODE("event"))
    ompw_event_wait(event);

  ompw_use_queue(queue);
#pragma omp target data map(cells) if (!MODE("result"))
  {
    ompw_graph_begin(queue);
#pragma omp target
    cells[0] = 1;
#pragma omp target update from(cells) if (MODE("update"))
    if (MODE("wait"))
      ompw_queue_wait(queue);
    ompw_graph graph = ompw_graph_end(queue);
    if (MODE("graph"))
      ompw_graph_destroy(graph);
#pragma omp target exit data map(delete : cells) if (MODE("unmapped"))
    ompw_graph_run(graph, queue);
  }
  OMPW_LAUNCH_ON(queue, step, 1, N, 0, memory, 0);
  OMPW_LAUNCH_ON(queue, fails, 1, 1, 0, MODE("fault"));
  OMPW_LAUNCH_ON(queue, step, 1, N, 0, memory, 0);
  ompw_queue_wait(queue);
}

int main(int argc, char **argv) {
  ompw_queue first = ompw_queue_create(omp_get_default_device());
  ompw_queue second = ompw_queue_create(omp_get_default_device());
  if (MODE("exit")) {
    OMPW_LAUNCH_ON(first, says, 1, 1, 0, 7);
    return 0;
  }
  if (argc > 1) {
    check_graph(first, second, !MODE("unjoined"));
    misuse(argc, argv, first);
    return 0;
  }
  CHECK(ompw_queue_native(first) != ompw_queue_native(second));
  check_order(first);
  check_events(first, second);
  check_overlap(first, second);
  check_pinned(first);
  check_plain(first);
  check_graph(first, second, true);
  check_threads(second);
  ompw_queue_destroy(first);
  ompw_queue_destroy(second);
  return test_finish();
}
