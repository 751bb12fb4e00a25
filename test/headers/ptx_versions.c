// ptxas takes every instruction of arch/nvptx for each set of features, at the PTX version of the
// oldest toolkit. Unoptimised, a primitive holds the assembly for all its orders, modes and sizes.
// Extracting them makes static variables external, and PTX has no dots in such names.
//
// DEFINE: %{arch} =
// DEFINE: %{check} = clang -fopenmp --offload-arch=%{arch} --offload-device-only -nogpulib \
// DEFINE:   --cuda-path=%cuda -Wno-unknown-cuda-version -I%root/include -femit-all-decls \
// DEFINE:   -c -emit-llvm %s -o - | llvm-extract --rfunc='nvptx64|ompw_(ptx|gpu)_' -S \
// DEFINE:   | sed -E 's/(@[a-z_]*)[.](str|counter)[.]?/\1_\2/g' \
// DEFINE:   | llc -O0 -mcpu=%{arch} -mattr=+ptx80 -o %t.ptx && ptxas -O0 -c -arch=%{arch} %t.ptx -o %t.o
// REQUIRES: llvm22
// REDEFINE: %{arch} = sm_70
// RUN: %{check}
// REDEFINE: %{arch} = sm_75
// RUN: %{check}
// REDEFINE: %{arch} = sm_80
// RUN: %{check}
// REDEFINE: %{arch} = sm_90
// RUN: %{check}
// RUN: FileCheck %s --input-file=%t.ptx
// CHECK: .version 8.0
// CHECK-DAG: atom.acq_rel.sys.add.noftz.bf16x2
// CHECK-DAG: cp.async.wait_group 7
// CHECK-DAG: cp.async.bulk.tensor.5d
// CHECK-DAG: mma.sync.aligned.m16n8k8.row.col.f64
// CHECK-DAG: redux.sync.xor
// CHECK-DAG: tanh.approx.f32
#include <ompwarp/arch/cpu/bare.h>

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#pragma omp begin declare target
#include <ompwarp/arch/approx.h>
#include <ompwarp/arch/barrier.h>
#include <ompwarp/arch/half_atomic.h>
#include <ompwarp/arch/integer.h>
#include <ompwarp/arch/matrix.h>
#include <ompwarp/arch/reduce.h>
#pragma omp end declare target
