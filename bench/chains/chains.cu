// The chain in CUDA.
#include "chains.h"

static float *cells, *parts, *pinned, seen[THREADS];
static cudaStream_t streams[QUEUES];
static cudaGraphExec_t graph;

__global__ void step(float *values) { values[blockIdx.x * BLOCK + threadIdx.x] += 1; }
__global__ void step_by(float *values, terms by) {
  values[blockIdx.x * BLOCK + threadIdx.x] += by.values[63];
}

static float take_cells() {
  cudaMemcpy(seen, cells, sizeof seen, cudaMemcpyDeviceToHost);
  cudaMemset(cells, 0, sizeof seen);
  cudaDeviceSynchronize();
  return take_from(seen, THREADS);
}

static void launch_all() {
  for (int i = 0; i < KERNELS; i++)
    step<<<THREADS / BLOCK, BLOCK, 0, streams[0]>>>(cells);
}

static void stream() {
  launch_all();
  cudaStreamSynchronize(streams[0]);
}

static void large_arguments() {
  terms by = {};
  by.values[63] = 1;
  for (int i = 0; i < KERNELS; i++) {
    by.values[0] = (float)i;
    step_by<<<THREADS / BLOCK, BLOCK, 0, streams[0]>>>(cells, by);
  }
  cudaStreamSynchronize(streams[0]);
}

static void replay() {
  cudaGraphLaunch(graph, streams[0]);
  cudaStreamSynchronize(streams[0]);
}

static void pipeline() {
  for (size_t i = 0; i < PARTS; i++) {
    cudaStream_t own = streams[i % QUEUES];
    float *part = parts + i % QUEUES * PART;
    cudaMemcpyAsync(part, pinned + i * PART, PART * sizeof(float), cudaMemcpyHostToDevice, own);
    step<<<PART / BLOCK, BLOCK, 0, own>>>(part);
    cudaMemcpyAsync(pinned + i * PART, part, PART * sizeof(float), cudaMemcpyDeviceToHost, own);
  }
  for (cudaStream_t each : streams)
    cudaStreamSynchronize(each);
}

int main() {
  for (cudaStream_t &each : streams)
    cudaStreamCreateWithFlags(&each, cudaStreamNonBlocking);
  cudaMalloc(&cells, sizeof seen);
  take_cells();
  measure("stream", "nvcc", stream, take_cells, KERNELS);
  measure("large_arguments", "nvcc", large_arguments, take_cells, KERNELS);

  cudaGraph_t recorded;
  cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal);
  launch_all();
  cudaStreamEndCapture(streams[0], &recorded);
  cudaGraphInstantiate(&graph, recorded, 0);
  measure("graph", "nvcc", replay, take_cells, KERNELS);

  cudaMalloc(&parts, sizeof(float) * QUEUES * PART);
  cudaMallocHost(&pinned, sizeof(float) * PARTS * PART);
  auto take_pinned = [] { return take_from(pinned, (size_t)PARTS * PART); };
  take_pinned();
  measure("pipeline", "nvcc", pipeline, take_pinned, 1);
}
