// The examples in C, and under nvcc the same products by cuBLAS. A bfloat16 product is short, so
// each run puts ten on a queue.
#include "product.h"

#ifdef __CUDACC__
#include <cublas_v2.h>
#else
#include "../../examples/double_product.h"
#include "../../examples/hopper_product.h"
#endif

namespace bench {

constexpr int BATCH = 10;
using Bfloat16Product = Product<nv_bfloat16, nv_bfloat16>;

#ifdef __CUDACC__

// cuBLAS goes column after column, so it makes C' = B A'.
template <typename T, typename Scale>
static void measure_cublas(const std::string &name, Product<T, T> &product, cudaDataType type,
                           cublasComputeType_t sums, int batch) {
  cublasHandle_t handle;
  const Scale one = 1, zero = 0;
  const int n = product.side;
  if (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
    require_success(cudaErrorInitializationError);
  product.measure(name, "cublas", [&] {
    for (int i = 0; i < batch; i++)
      if (cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, &one, product.b.data(), type, n,
                       product.a.data(), type, n, &zero, product.c.data(), type, n, sums,
                       CUBLAS_GEMM_DEFAULT) != CUBLAS_STATUS_SUCCESS)
        require_success(cudaErrorLaunchFailure);
    wait_for_kernels();
  });
  cublasDestroy(handle);
}

static void measure_bfloat16(const std::string &name, Bfloat16Product &product) {
  measure_cublas<nv_bfloat16, float>(name, product, CUDA_R_16BF, CUBLAS_COMPUTE_32F, BATCH);
}

static void measure_double(Product<double, double> &product) {
  measure_cublas<double, double>("double", product, CUDA_R_64F, CUBLAS_COMPUTE_64F, 1);
}

#else

// 128 blocks share these squares' tiles evenly.
static void measure_bfloat16(const std::string &name, Bfloat16Product &product) {
  const int n = product.side, blocks = (int)std::min(128U, multiprocessors() / 2 * 2);
  hopper_plan plan =
      plan_hopper_product(product.a.data(), product.b.data(), product.c.data(), n, n, n, blocks);
  ompw_queue queue = ompw_queue_create(omp_get_default_device());
  product.measure(name, compiler, [&] {
    ompw_use_queue(queue);
    for (int i = 0; i < BATCH; i++)
      launch_hopper_product(plan);
    ompw_use_queue(nullptr);
    ompw_queue_wait(queue);
  });
  ompw_queue_destroy(queue);
  free_hopper_plan(plan);
}

static void measure_double(Product<double, double> &product) {
  const int n = product.side;
  double_plan plan =
      plan_double_product(product.a.data(), product.b.data(), product.c.data(), n, n, n);
  product.measure("double", compiler, [&] { launch_double_product(plan); });
  free_double_plan(plan);
}

#endif

BENCHMARK(bfloat16_product) {
  for (int side : {2048, 4096, 8192}) {
    Bfloat16Product product(side);
    measure_bfloat16("bfloat16_" + std::to_string(side), product);
  }
}

BENCHMARK(double_product) {
  Product<double, double> product(4096);
  measure_double(product);
}

} // namespace bench
