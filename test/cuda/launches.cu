// <<<>>> in every spelling, with every kind of argument, and CUDA's variables.
// RUN: %cxx %s %S/Inputs/other.cu -o %t && %run %t
// RUN: %run --stops --prints 'the host has called only_on_device' %t host
#include <cuda.h>

#include <array>
#include <ostream>

#include "Inputs/other.cuh"
#include "test.h"

#if !defined(__CUDACC__) || !defined(__NVCC__) || defined(_OPENMP)
#error "a CUDA file is compiled as by nvcc"
#endif

__managed__ int seen = -1;
static __device__ __managed__ long counts[4] = {1, 2, 3, 4};

static int result() {
  CHECK_EQ(cudaDeviceSynchronize(), cudaSuccess);
  return seen;
}

__global__ void store(int value, const int *more = NULL, int factor = 1) {
#if __CUDA_ARCH__ >= 700
  seen = (value + (more ? *more : 0)) * factor;
#endif
}

template <typename T, int N> __global__ void scale(T value) { seen = value * N; }
__global__ void overloaded(float) { seen = 1; }
__global__ void overloaded(const char *) { seen = 2; }
template <typename... T> __global__ void add(T... terms) { seen = (0 + ... + terms); }
template <typename... T> static void add_all(T... terms) { add<<<1, 1>>>(terms...); }
template <typename F> __global__ void call(F function) { seen = function(threadIdx.x + 5); }

namespace inner {
struct point {
  int x, y;
};
static __global__ void __launch_bounds__(64) by_point(point at) { seen = at.x * 10 + at.y; }
} // namespace inner

// The host converts and copies these, and no device could.
struct buffer {
  int *const *place;
  operator int *() const { return *place; }
};

struct counted {
  static inline int copies = 0, ends = 0;
  int value;
  explicit counted(int first) : value(first) {}
  counted(const counted &other) : value(other.value + 100) { copies++; }
  ~counted() { ends++; }
};
__global__ void take(counted own) {
  own.value += threadIdx.x;
  atomicAdd(&seen, own.value);
}

__global__ void pick(const __grid_constant__ std::array<int, 1023> table, int index) {
  seen = table[index];
}

template <typename T> struct shown;
template <typename T> std::ostream &operator<<(std::ostream &, const shown<T> &);
template <typename T> struct shown {
  // clang-format off
  friend std::ostream &operator<<<T>(std::ostream &, const shown<T> &);
  // clang-format on
};

#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

static void check_spellings() {
  store<<<1, 1>>>(3);
  CHECK_EQ(result(), 3);
  // clang-format off
  scale<short, 2><<<dim3(1), 1 >> 0, 0, 0>>>(4);
  CHECK_EQ(result(), 8);
  store << < 1,
      std::array<std::array<int, 1>, 1>().size() >> > (5, 0, 2);
  // clang-format on
  CHECK_EQ(result(), 10);
  LAUNCH((scale<int, 3>), 5);
  CHECK_EQ(result(), 15);
  overloaded<<<1, 1>>>("");
  CHECK_EQ(result(), 2);
  add_all(1, 2L, (char)3, 4.0);
  CHECK_EQ(result(), 10);
  inner::by_point<<<1, 1>>>({1, 7});
  CHECK_EQ(result(), 17);
  void (*kernels[])(int) = {scale<int, 5>, scale<int, 7>};
  kernels[seen % 2]<<<1, 1>>>(3);
  CHECK_EQ(result(), 21);
  [](auto value) { store<<<1, 1>>>(value); }(6);
  CHECK_EQ(result(), 6);
  OMPW_LAUNCH(store, 1, 1, 0, 8, NULL);
  CHECK_EQ(seen, 8);
}

static void check_arguments() {
  int offset = 30, *memory;
  call<<<1, 1>>>([=] __host__ __device__(int index) { return index + offset; });
  CHECK_EQ(result(), 35);
  cudaMalloc(&memory, sizeof *memory);
  cudaMemcpy(memory, &offset, sizeof offset, cudaMemcpyHostToDevice);
  store<<<1, 1>>>(1, buffer{&memory});
  CHECK_EQ(result(), 31);

  counted object(1);
  seen = 0;
  take<<<1, 3>>>(object);
  CHECK(result() == 3 * 101 + 3 && counted::copies == 1 && counted::ends == 1);
  std::array<int, 1023> table = {};
  table[1022] = 77;
  pick<<<1, 1>>>(table, 1022);
  CHECK_EQ(result(), 77);
  // An argument may launch too.
  store<<<1, 1>>>((scale<int, 2><<<1, 2>>>(9), result() + 1));
  CHECK_EQ(result(), 19);
}

static __constant__ int factor;
__device__ int total;
__shared__ int tile[64];
__device__ __shared__ int first;
namespace {
struct settings {
  int term;
};
__constant__ settings chosen;
} // namespace

__device__ int only_on_device(int value) {
#ifdef __NVPTX__
  asm("add.s32 %0, %0, 1;" : "+r"(value));
  return value;
#else
  return value + 1;
#endif
}

static __device__ int2 pair_of(int value) { return make_int2(value, only_on_device(value)); }

__global__ void use_variables() {
  extern __shared__ int rest[];
  register int rank = threadIdx.x;
  tile[rank] = rest[63 - rank] = rank * factor;
  if (rank == 0)
    first = chosen.term;
  __syncthreads();
  atomicAdd(&total, tile[63 - rank] - rest[rank] + pair_of(first).y + tile[1]);
  if (rank < 4 && blockIdx.x == 0)
    counts[rank] *= 2;
}

static void check_variables() {
  int value = 3;
  settings own = {10};
  CHECK_EQ(cudaMemcpyToSymbol(factor, &value, sizeof value), cudaSuccess);
  CHECK_EQ(cudaMemcpyToSymbol(chosen, &own, sizeof own), cudaSuccess);
  set_other_factor(9);
  use_variables<<<2, 64, 64 * sizeof(int)>>>();
  CHECK_EQ(cudaMemcpyFromSymbol(&value, total, sizeof value), cudaSuccess);
  CHECK_EQ(value, 2 * 64 * (11 + 3));
  cudaDeviceSynchronize();
  CHECK_EQ(counts[3], 8);
  in_other_file<<<1, 1>>>(4);
  CHECK_EQ(result(), 36);
  in_header<int><<<1, 1>>>(2);
  CHECK_EQ(result(), 3);

  factor = 5;
#pragma omp target update to(factor)
#pragma omp target map(from : value)
  value = pair_of(factor + own.term).y;
  CHECK_EQ(value, 16);
}

int main(int argc, char **argv) {
  if (test_mode(argc, argv, "host"))
    return only_on_device(argc);
  CHECK_EQ(seen, -1);
  check_spellings();
  check_arguments();
  check_variables();
  int threads = 0;
#pragma omp parallel num_threads(3)
  store<<<1, 1>>>(++threads);
  CHECK(threads == 1 && result() == 1);
  return test_finish();
}
