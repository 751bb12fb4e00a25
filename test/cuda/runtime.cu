// CUDA's runtime: memory, streams, events, graphs, queries and errors, and OpenMP regions among
// them.
// RUN: %cxx -fopenmp %s -o %t && %run --prints 'CUDA error 1: .*runtime.cu:[0-9]+: the block' %t
// RUN: %if cpu %{ %run OMPWARP_SEED=1 %t %}
// RUN: %if nvidia %{ %run --prints 'the kernel step \(.*runtime.cu:[0-9]+\) failed' %t fault %}
#include <cooperative_groups.h>
#include <cuda_runtime.h>
#include <vector>

#include "test.h"

#define OK(call) CHECK_EQ(call, cudaSuccess)
#define FAILS(call, error) (CHECK_EQ(call, error), CHECK_EQ(cudaGetLastError(), error))

constexpr int N = 96;
constexpr size_t BYTES = N * sizeof(unsigned);

static __host__ __device__ unsigned stepped(unsigned value, unsigned term) {
  return value * 3 + term;
}

__global__ void step(unsigned *cells, unsigned term) {
  cells[threadIdx.x] = stepped(cells[threadIdx.x], term);
}

static unsigned *new_cells() {
  unsigned *cells;
  OK(cudaMalloc(&cells, BYTES));
  OK(cudaMemset(cells, 0, BYTES));
  CHECK_EQ((uintptr_t)cells % 256, 0);
  return cells;
}

static void expect(unsigned *cells, unsigned value) {
  std::vector<unsigned> seen(N);
  OK(cudaMemcpy(seen.data(), cells, BYTES, cudaMemcpyDeviceToHost));
  CHECK(seen == std::vector<unsigned>(N, value));
  OK(cudaFree(cells));
}

static void check_memory() {
  unsigned *pinned, *managed, *mapped, own[N];
  OK(cudaMallocHost(&pinned, BYTES));
  OK(cudaMallocManaged(&managed, BYTES));
  OK(cudaHostGetDevicePointer(&mapped, pinned, 0));
  OK(cudaMemset(managed, 0, BYTES));
  CHECK_EQ(managed[N - 1], 0);
  OK(cudaMemPrefetchAsync(managed, BYTES, 0));
  OK(cudaMemcpyAsync(pinned, managed, BYTES, cudaMemcpyDefault));
  step<<<1, N>>>(mapped, 4);
  step<<<1, N>>>(managed, 5);
  OK(cudaDeviceSynchronize());
  CHECK(pinned[N - 1] == 4 && managed[N - 1] == 5);

  // Pageable memory may change as soon as the call returns.
  unsigned *cells = new_cells();
  std::fill(own, own + N, 6);
  OK(cudaMemcpyAsync(cells, own, BYTES, cudaMemcpyHostToDevice));
  std::fill(own, own + N, 7);
  cudaPointerAttributes facts;
  for (auto [pointer, type] : {std::pair(cells, cudaMemoryTypeDevice),
                               {pinned, cudaMemoryTypeHost},
                               {managed, cudaMemoryTypeManaged},
                               {own, cudaMemoryTypeUnregistered}}) {
    OK(cudaPointerGetAttributes(&facts, pointer + 1));
    CHECK_EQ(facts.type, type);
  }
  OK(cudaHostRegister(own, BYTES, cudaHostRegisterDefault));
  FAILS(cudaHostRegister(own, BYTES, 0), cudaErrorHostMemoryAlreadyRegistered);
  OK(cudaHostUnregister(own));
  expect(cells, 6);
  OK(cudaFreeHost(pinned));
  OK(cudaFree(managed));

  char box[3][4][5], *rows;
  size_t pitch;
  OK(cudaMallocPitch(&rows, &pitch, 5, 12));
  OK(cudaMemset2D(rows, pitch, 'a', 5, 12));
  OK(cudaMemcpy2D(rows + 5 * pitch + 1, pitch, "bc-de", 3, 2, 2, cudaMemcpyHostToDevice));
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(rows, pitch, 5, 4);
  copy.dstPtr = make_cudaPitchedPtr(box, 5, 5, 4);
  copy.extent = make_cudaExtent(5, 4, 3);
  copy.kind = cudaMemcpyDeviceToHost;
  OK(cudaMemcpy3D(&copy));
  CHECK(memcmp(box[1], "aaaaaabcaaadeaaaaaaa", 20) == 0 && box[2][3][4] == 'a');
  size_t available, total;
  OK(cudaMemGetInfo(&available, &total));
  CHECK(available > 0 && available < total);
  omp_target_free(rows, 0);
  OK(cudaFree(omp_target_alloc(8, 0)));
}

// The default stream takes turns with blocking ones, and with OpenMP's constructs.
static void check_streams() {
  cudaStream_t blocking, independent;
  cudaEvent_t start, end;
  OK(cudaStreamCreate(&blocking));
  OK(cudaStreamCreateWithFlags(&independent, cudaStreamNonBlocking));
  OK(cudaEventCreate(&start));
  OK(cudaEventCreate(&end));
  unsigned *cells = new_cells(), value = 0, calls = 0;
  OK(cudaEventRecord(start));
  for (unsigned i = 0; i < 6; i++) {
    step<<<1, N, 0, i % 2 ? 0 : i % 4 ? blocking : cudaStreamPerThread>>>(cells, i);
    value = stepped(value, i);
  }
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++)
    cells[i] = stepped(cells[i], 9);
  step<<<1, N, 0, blocking>>>(cells, 1);
  OK(cudaEventRecord(end, blocking));
  OK(cudaStreamWaitEvent(independent, end));
  ompw_use_queue(independent);
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++)
    cells[i] = stepped(cells[i], 2);
  ompw_use_queue(NULL);
  OK(cudaLaunchHostFunc(independent, [](void *count) { ++*(unsigned *)count; }, &calls));
  OK(cudaEventRecord(end, independent));
  while (cudaEventQuery(end) == cudaErrorNotReady)
    continue;
  float milliseconds = 0;
  OK(cudaEventElapsedTime(&milliseconds, start, end));
  CHECK(milliseconds > 0 && calls == 1);
  OK(cudaStreamQuery(independent));
  value = stepped(stepped(stepped(value, 9), 1), 2);

  cudaGraph_t graph;
  cudaGraphExec_t program;
  cudaStreamCaptureStatus status;
  OK(cudaStreamBeginCapture(blocking, cudaStreamCaptureModeGlobal));
  step<<<1, N, 0, blocking>>>(cells, 8);
  OK(cudaStreamIsCapturing(blocking, &status));
  CHECK_EQ(status, cudaStreamCaptureStatusActive);
  OK(cudaStreamEndCapture(blocking, &graph));
  OK(cudaGraphInstantiate(&program, graph, NULL, NULL, 0));
  OK(cudaGraphDestroy(graph));
  OK(cudaGraphLaunch(program, blocking));
  OK(cudaGraphLaunch(program, 0));
  OK(cudaGraphExecDestroy(program));
  expect(cells, stepped(stepped(value, 8), 8));

  OK(cudaStreamDestroy(blocking));
  OK(cudaEventDestroy(start));
  FAILS(cudaStreamSynchronize(blocking), cudaErrorInvalidResourceHandle);
  FAILS(cudaEventRecord(start), cudaErrorInvalidResourceHandle);
  ompw_queue_destroy(independent);
}

// Each block takes over its neighbour's value through the last word of its shared memory.
__global__ void rotate(unsigned *cells, int words) {
  extern __shared__ unsigned buffer[];
  if (threadIdx.x == 0)
    buffer[words - 1] = cells[(blockIdx.x + 1) % gridDim.x * N / 2] + 1;
  cooperative_groups::this_grid().sync();
  cells[blockIdx.x * N / 2 + threadIdx.x] = buffer[words - 1];
}

static void check_kernels() {
  cudaDeviceProp device;
  cudaFuncAttributes needs;
  int count, blocks, grid, block;
  OK(cudaGetDeviceCount(&count));
  OK(cudaGetDeviceProperties(&device, 0));
  OK(cudaFuncGetAttributes(&needs, rotate));
  CHECK(device.warpSize == 32 && device.maxThreadsDim[2] >= 64 && device.major >= 7);
  CHECK(device.sharedMemPerBlock == 48 << 10 && needs.maxThreadsPerBlock >= 256);
  OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, step));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, step, block, 0));
  CHECK(block >= 64 && grid == blocks * device.multiProcessorCount && blocks > 0);

  unsigned *cells = new_cells(), term = 5;
  int words = (needs.maxDynamicSharedSizeBytes - 64) / sizeof(unsigned);
  CHECK(words * sizeof(unsigned) > device.sharedMemPerBlock);
  OK(cudaFuncSetAttribute(rotate, cudaFuncAttributeMaxDynamicSharedMemorySize, words * 4));
  OK(cudaFuncSetCacheConfig(step, cudaFuncCachePreferL1));
  void *for_step[] = {&cells, &term}, *for_rotate[] = {&cells, &words};
  OK(cudaLaunchKernel((const void *)step, 1, N, for_step));
  OK(cudaLaunchCooperativeKernel(rotate, 2, N / 2, for_rotate, words * 4));
  FAILS(cudaLaunchCooperativeKernel(rotate, 1 << 20, N, for_rotate),
        cudaErrorCooperativeLaunchTooLarge);
  expect(cells, 6);
  FAILS(cudaSetDevice(count), cudaErrorInvalidDevice);
}

static void check_errors() {
  unsigned *cells = new_cells(), own[N + 1];
  step<<<1, 2048>>>(cells, 1);
  CHECK_EQ(cudaPeekAtLastError(), cudaErrorInvalidValue);
  CHECK_EQ(cudaGetLastError(), cudaErrorInvalidValue);
  OK(cudaGetLastError());
  FAILS(cudaMemcpy(own, cells, sizeof own, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
  FAILS(cudaMemcpyToSymbol(own, cells, 4), cudaErrorInvalidSymbol);
  FAILS(cudaFree(cells + 1), cudaErrorInvalidValue);
  void *huge;
  FAILS(cudaMalloc(&huge, SIZE_MAX), cudaErrorMemoryAllocation);
  CHECK(strcmp(cudaGetErrorName(cudaErrorNotReady), "cudaErrorNotReady") == 0);
  CHECK(strcmp(cudaGetErrorString(cudaErrorMemoryAllocation), "out of memory") == 0);
  expect(cells, 0);
}

int main(int argc, char **argv) {
  if (test_mode(argc, argv, "fault")) {
    step<<<1, 1>>>(nullptr, 0);
    return cudaDeviceSynchronize() != cudaErrorIllegalAddress ||
           cudaGetLastError() != cudaErrorIllegalAddress;
  }
  check_errors();
  check_memory();
  check_streams();
  check_kernels();
  OK(cudaGetLastError());
  return test_finish();
}
