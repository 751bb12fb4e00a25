// A function pointer that the host took leads to the device's copy, in a launch and in a region.
// RUN: %cxx -DOTHER_FILE -c %s -o %t.o
// RUN: %cxx %s %t.o -o %t
// RUN: %run %t
// RUN: %run --stops --prints 'a function that only the host has' %t host-only
#include "test.h"

#include <array>
#include <ompwarp/cuda.h>
#include <vector>

enum { THREADS = 64, RANKS = THREADS * (THREADS - 1) / 2 };
using Kernel = void (*)(int *);

__global__ void elsewhere(int *out);
Kernel private_elsewhere();

#ifdef OTHER_FILE

__global__ void elsewhere(int *out) { atomicAdd(out, 5); }
static __global__ void ranks(int *out) { atomicAdd(out, 6); }
Kernel private_elsewhere() { return ranks; }

#else

// On the host each of these would add for one thread only.
static __global__ void ranks(int *out) { atomicAdd(out, (int)threadIdx.x); }
static void unmarked(int *out) { atomicAdd(out, 4); }

template <int N> __global__ void reversed(int *out) {
  __shared__ int cells[THREADS];
  cells[threadIdx.x] = (int)threadIdx.x * N;
  __syncthreads();
  atomicAdd(out, cells[THREADS - 1 - threadIdx.x]);
}

static int *sum;

template <typename Launch> static int result(Launch launch) {
  int value = 0, device = omp_get_default_device(), host = omp_get_initial_device();
  omp_target_memcpy(sum, &value, sizeof value, 0, 0, device, host);
  launch();
  omp_target_memcpy(&value, sum, sizeof value, 0, 0, host, device);
  return value;
}

static void launch(Kernel kernel) { OMPW_LAUNCH(kernel, 1, THREADS, 0, sum); }
static int launched(Kernel kernel) {
  return result([=] { launch(kernel); });
}

static const Kernel table[] = {reversed<2>, &reversed<3>};
static void launch_from_table(int index) { OMPW_LAUNCH(table[index], 1, THREADS, 0, sum); }

struct Job {
  Kernel kernel = reversed<7>;
  void start() { OMPW_LAUNCH(kernel, 1, THREADS, 0, sum); }
};
static void launch_member(Job job) {
  const Job *next = &job;
  OMPW_LAUNCH((*next->kernel), 1, THREADS, 0, sum);
}

static void launch_later(Kernel kernel) {
  OMPW_LAUNCH_ASYNC((), kernel, 1, THREADS, 0, sum);
#pragma omp taskwait
}

static void check_launches() {
  std::vector<Kernel> kernels = {ranks, unmarked, elsewhere, private_elsewhere()};
  CHECK_EQ(launched(kernels[0]), RANKS);
  CHECK_EQ(launched(kernels[1]), 4 * THREADS);
  CHECK_EQ(launched(kernels[2]), 5 * THREADS);
  CHECK_EQ(launched(kernels[3]), 6 * THREADS);
  for (int i = 0; i < 2; i++)
    CHECK_EQ(result([=] { launch_from_table(i); }), (i + 2) * RANKS);
  CHECK_EQ(result([] { launch_member(Job()); }), 7 * RANKS);
  CHECK_EQ(result([] { Job().start(); }), 7 * RANKS);
  CHECK_EQ(result([] { launch_later(ranks); }), RANKS);
}

#pragma omp begin declare target
static int where_plus(int x) { return test_where() + x; }
static int where_times(int x) { return test_where() * x; }
struct Step {
  int (*function)(int);
  __attribute__((noinline)) int operator()(int x) const { return function(x); }
};
struct Shape {
  virtual int corners() const { return 0; }
};
struct Square : Shape {
  int corners() const override { return 4; }
};
#pragma omp end declare target

int where_minus(int x) { return test_where() - x; }
#pragma omp declare target to(where_minus) indirect

static int host_only(int x) { return x; }

static void check_regions(int (*function)(int)) {
  std::array<Step, 2> steps = {{{where_times}, {where_minus}}};
#pragma omp target
  {
    CHECK_EQ(function(10), TEST_TARGET + 10);
    CHECK_EQ(steps[0](10), TEST_TARGET * 10);
    CHECK_EQ(steps[1](10), TEST_TARGET - 10);
    // The device's own address stays as it is.
    CHECK_EQ(Step{where_times}(3), TEST_TARGET * 3);
    Square square;
    Shape *volatile shape = &square;
    CHECK_EQ(shape->corners(), 4);
  }
}

int main(int argc, char **argv) {
  sum = (int *)omp_target_alloc(sizeof *sum, omp_get_default_device());
  check_launches();
  check_regions(test_mode(argc, argv, "host-only") ? host_only : where_plus);
  return test_finish();
}

#endif
