// Misuse is a compile error that names the cure.
// RUN: not %cxx --offload=cpu --offload-host-only -fsyntax-only -ferror-limit=0 %s 2>&1 | FileCheck %s
// RUN: not env OMPWARP_NO_PLUGIN=1 %cxx --offload=cpu --offload-host-only -fsyntax-only \
// RUN:   -ferror-limit=0 %s 2>&1 | FileCheck %s --check-prefix=PLAIN
#include <ompwarp/cuda.h>

// CHECK-DAG: error: {{.*}}include only one
#include <ompwarp/hip.h>

// PLAIN: error: __shared__ needs ompwarp's clang plugin{{.*}}OMPW_SHARED(float, tile, [32][33]);
__shared__ int at_file_scope;

// CHECK-DAG: error: statement expression not allowed at file scope
OMPW_SHARED(int, also_at_file_scope);

// CHECK-DAG: error: __managed__ is for variables at file scope that are neither const
__managed__ const int managed = 1;

struct owner {
  owner(const owner &);
};

void kernel(int *cell, float3 *vector, owner object) {
  // CHECK-DAG: error: a load cannot release
  ompw_atomic_load(cell, OMPW_RELEASE, OMPW_SCOPE_DEVICE);
  // CHECK-DAG: error: a store cannot acquire
  ompw_atomic_store(cell, 1, OMPW_ACQUIRE, OMPW_SCOPE_DEVICE);
  // CHECK-DAG: error: {{.*}}a hinted access takes 1, 2, 4, 8 or 16 bytes
  ompw_ldg(vector);
  // CHECK-DAG: error: {{.*}}only a trivially copyable type can be shuffled
  ompw_shfl(object, 0);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}}error: expected addressable lvalue in 'map' clause
#pragma omp target map(make_int2(1, 2).x)
  *cell = 1;
}
