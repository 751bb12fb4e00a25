// The chain with ompwarp.
#include "chains.h"

#include <omp.h>
#include <ompwarp.h>

#define TEXT(...) #__VA_ARGS__
#define NAME_OF(version) "llvm" TEXT(version)
#define VARIANT NAME_OF(__clang_major__)

static float mapped[THREADS], *cells, *parts, *pinned;
static ompw_queue queues[QUEUES];
static ompw_graph graph;

static void step(float *values) { values[ompw_block_idx().x * BLOCK + ompw_thread_idx().x] += 1; }
static void step_by(float *values, terms by) {
  values[ompw_block_idx().x * BLOCK + ompw_thread_idx().x] += by.values[63];
}

static float take_cells(void) {
#pragma omp target update from(mapped)
  float growth = take_from(mapped, THREADS);
#pragma omp target update to(mapped)
  return growth;
}

static void loops(void) {
  for (int kernel = 0; kernel < KERNELS; kernel++) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < THREADS; i++)
      mapped[i] += 1;
  }
}

static void launches(void) {
  for (int i = 0; i < KERNELS; i++)
    OMPW_LAUNCH_ON(queues[0], step, THREADS / BLOCK, BLOCK, 0, cells);
}

static void launch_on(void) {
  launches();
  ompw_queue_wait(queues[0]);
}

static void large_arguments(void) {
  terms by = {{[63] = 1}};
  for (int i = 0; i < KERNELS; i++) {
    by.values[0] = (float)i;
    OMPW_LAUNCH_ON(queues[0], step_by, THREADS / BLOCK, BLOCK, 0, cells, by);
  }
  ompw_queue_wait(queues[0]);
}

static void plain(void) {
  ompw_use_queue(queues[0]);
  loops();
  ompw_use_queue(NULL);
  ompw_queue_wait(queues[0]);
}

static void replay(void) {
  ompw_graph_run(graph, queues[0]);
  ompw_queue_wait(queues[0]);
}

static void measure_graph(const char *name, void (*record)(void)) {
  ompw_use_queue(queues[0]);
  ompw_graph_begin(queues[0]);
  record();
  graph = ompw_graph_end(queues[0]);
  ompw_use_queue(NULL);
  measure(name, VARIANT, replay, take_cells, KERNELS);
  ompw_graph_destroy(graph);
}

static void nowait_loops(int count) {
  for (int kernel = 0; kernel < count; kernel++) {
#pragma omp target teams distribute parallel for nowait depend(inout : mapped)
    for (int i = 0; i < THREADS; i++)
      mapped[i] += 1;
  }
#pragma omp taskwait
}

static void nowait(void) { nowait_loops(KERNELS); }

static void launch_async(void) {
  for (int i = 0; i < KERNELS; i++)
    OMPW_LAUNCH_ASYNC((depend(inout : mapped)), step, THREADS / BLOCK, BLOCK, 0, cells);
#pragma omp taskwait
}

static void pipeline(void) {
  for (size_t i = 0; i < PARTS; i++) {
    ompw_queue own = queues[i % QUEUES];
    float *part = parts + i % QUEUES * PART;
    ompw_copy_on(own, part, pinned + i * PART, PART * sizeof(float));
    OMPW_LAUNCH_ON(own, step, PART / BLOCK, BLOCK, 0, part);
    ompw_copy_on(own, pinned + i * PART, part, PART * sizeof(float));
  }
  for (int i = 0; i < QUEUES; i++)
    ompw_queue_wait(queues[i]);
}

static float take_pinned(void) { return take_from(pinned, (size_t)PARTS * PART); }

static double resident_pages(void) {
  char line[128], *second;
  FILE *file = fopen("/proc/self/statm", "r");
  if (!file || !fgets(line, sizeof line, file) || fclose(file) || strtod(line, &second) == 0)
    exit(EXIT_FAILURE);
  return strtod(second, NULL);
}

static void queued_loops(int count) {
  ompw_use_queue(queues[0]);
  for (int done = 0; done < count; done += KERNELS)
    loops();
  ompw_use_queue(NULL);
}

// Nothing waits between the launches.
static void measure_memory(const char *name, void (*run)(int count)) {
  enum { LAUNCHES = 1000000 };
  run(LAUNCHES / 10);
  double early = resident_pages();
  run(LAUNCHES - LAUNCHES / 10);
  printf("memory/%s %s %.4f\n", name, VARIANT, resident_pages() / early);
  if (take_cells() != LAUNCHES)
    exit(EXIT_FAILURE);
}

int main(void) {
  int device = omp_get_default_device();
  for (int i = 0; i < QUEUES; i++)
    queues[i] = ompw_queue_create(device);
#pragma omp target enter data map(to : mapped)
  cells = omp_get_mapped_ptr(mapped, device);
  measure("waiting", VARIANT, loops, take_cells, KERNELS);
  measure("launch_on", VARIANT, launch_on, take_cells, KERNELS);
  measure("large_arguments", VARIANT, large_arguments, take_cells, KERNELS);
  measure("plain", VARIANT, plain, take_cells, KERNELS);
  measure_graph("launch_graph", launches);
  measure_graph("plain_graph", loops);
  measure("nowait", VARIANT, nowait, take_cells, KERNELS);
  measure("launch_async", VARIANT, launch_async, take_cells, KERNELS);

  omp_alloctrait_t trait = {omp_atk_pinned, omp_atv_true};
  parts = omp_target_alloc(sizeof(float) * QUEUES * PART, device);
  pinned = omp_calloc((size_t)PARTS * PART, sizeof(float),
                      omp_init_allocator(omp_default_mem_space, 1, &trait));
  measure("pipeline", VARIANT, pipeline, take_pinned, 1);

  const char *checks = getenv("BENCH_CHECK"); // the first round
  if (__clang_major__ >= 20 && (!checks || *checks == '1')) {
    measure_memory("queue", queued_loops);
    measure_memory("nowait", nowait_loops);
  }
}
