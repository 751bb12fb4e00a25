// The kernels of ported.f90 in CUDA C, with the same tiles and the same way to time them.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int N = 4096, TILE = 16, RUNS = 21, TINY_RUNS = 2001;

__global__ void product(float *c, const float *a, const float *b, int n) {
  __shared__ float as[TILE][TILE], bs[TILE][TILE];
  int x = threadIdx.x, y = threadIdx.y, i = blockIdx.x * TILE + x, j = blockIdx.y * TILE + y;
  float sum = 0;
  for (int first = 0; first < n; first += TILE) {
    as[y][x] = a[(first + y) * n + i];
    bs[y][x] = b[j * n + first + x];
    __syncthreads();
    for (int k = 0; k < TILE; k++)
      sum += as[k][x] * bs[y][k];
    __syncthreads();
  }
  c[j * n + i] = sum;
}

__global__ void transpose(float *out, const float *in, int n) {
  __shared__ float tile[32][33];
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  for (int j = 0; j < 32; j += 8)
    tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * n + x];
  __syncthreads();
  x = blockIdx.y * 32 + threadIdx.x, y = blockIdx.x * 32 + threadIdx.y;
  for (int j = 0; j < 32; j += 8)
    out[(y + j) * n + x] = tile[threadIdx.x][threadIdx.y + j];
}

__global__ void stencil(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y * blockDim.y + threadIdx.y;
  int at = j * n + i;
  if (i > 0 && i < n - 1 && j > 0 && j < n - 1)
    out[at] = 0.25f * (in[at - 1] + in[at + 1] + in[at - n] + in[at + n]);
}

__global__ void tiny(float *out, const float *in) { out[threadIdx.x] = in[threadIdx.x]; }

static float input(int i, int j) { return (float)((i + 3 * j) % 8); }

// Times each launch with its wait, and then checks one element of the result.
template <typename Launch>
static void measure(const char *name, int runs, const float *result, int at, float expected,
                    Launch launch) {
  std::vector<double> times;
  for (int run = 0; run < runs; run++) {
    auto start = std::chrono::steady_clock::now();
    launch();
    cudaStreamSynchronize(0);
    times.push_back(
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
            .count());
  }
  float seen = -1;
  if (cudaMemcpy(&seen, result + at, sizeof seen, cudaMemcpyDeviceToHost) || seen != expected) {
    fprintf(stderr, "%s: wrong result\n", name);
    exit(EXIT_FAILURE);
  }
  std::sort(times.begin(), times.end());
  printf("ported/%s nvcc %.3f\n", name, times[runs / 2]);
}

int main() {
  std::vector<float> values(N * N);
  for (int at = 0; at < N * N; at++)
    values[at] = input(at % N, at / N);
  float *a, *c, dot = 0;
  cudaMalloc(&a, N * N * sizeof *a);
  cudaMalloc(&c, N * N * sizeof *c);
  cudaMemcpy(a, values.data(), N * N * sizeof *a, cudaMemcpyHostToDevice);
  for (int k = 0; k < N; k++)
    dot += input(7, k) * input(k, 2);
  const int at = 2 * N + 7;
  measure("product", RUNS, c, at, dot,
          [&] { product<<<dim3(N / TILE, N / TILE), dim3(TILE, TILE)>>>(c, a, a, N); });
  measure("transpose", 10 * RUNS, c, at, input(2, 7),
          [&] { transpose<<<dim3(N / 32, N / 32), dim3(32, 8)>>>(c, a, N); });
  measure("stencil", 10 * RUNS, c, at, (input(6, 2) + input(8, 2) + input(7, 1) + input(7, 3)) / 4,
          [&] { stencil<<<dim3(N / 32, N / 8), dim3(32, 8)>>>(c, a, N); });
  measure("tiny", TINY_RUNS, c, 7, input(7, 0), [&] { tiny<<<1, 32>>>(c, a); });
}
