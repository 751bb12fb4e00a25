// Each instance of a template of device variables has storage of its own, which the host can fill.
// RUN: %cxx -DOTHER_FILE -c %s -o %t.o && %cxx %s %t.o -o %t && %run %t
template <typename T> static __constant__ T own_weight;

#ifdef OTHER_FILE

cudaError_t set_other_weight(double value) {
  return cudaMemcpyToSymbol(own_weight<double>, &value, sizeof value);
}

#else
#include "test.h"

cudaError_t set_other_weight(double value);

template <typename T> __constant__ T weights[3];
template <int N> __constant__ int preset[2] = {N, 2 * N};
template <typename T> __constant__ const T fixed[2] = {5, 6};
template <typename T> __device__ T total;
template <typename T> static __device__ T own_total;

template <typename T> __global__ void weigh(int count) {
  for (int i = 0; i < count; i++)
    total<T> += weights<T>[i];
  own_total<T> = own_weight<T> + fixed<T>[count - 2] + preset<sizeof(T)>[count - 3] +
                 preset<sizeof(T)>[count - 2];
}

template <typename T> static void check(T first) {
  T given[3] = {first, 10, 20}, sum = 0;
  int thousand = 1000;
  CHECK_EQ(cudaMemcpyToSymbol(weights<T>, given, sizeof given), cudaSuccess);
  CHECK_EQ(cudaMemcpyToSymbol(own_weight<T>, given, sizeof(T)), cudaSuccess);
  CHECK_EQ(cudaMemcpyToSymbol(preset<sizeof(T)>, &thousand, sizeof thousand), cudaSuccess);
  CHECK_EQ(set_other_weight(99), cudaSuccess);
  weigh<T><<<1, 1>>>(3);
  CHECK_EQ(cudaMemcpyFromSymbol(&sum, total<T>, sizeof sum), cudaSuccess);
  CHECK_SAME(sum, first + 30);
  CHECK_EQ(cudaMemcpyFromSymbol(&sum, own_total<T>, sizeof sum), cudaSuccess);
  CHECK_SAME(sum, first + 6 + 1000 + 2 * sizeof(T));
}

int main() {
  check<double>(1.5);
  check<short>(7);
  return test_finish();
}

#endif
