; A function's size of clusters goes to the kernel that leads to it, in the place of clang's limit,
; and the function's own check of it is then gone.
; REQUIRES: llvm22
; RUN: %opt -passes='ompwarp-cluster-sizes' %s | FileCheck %s --implicit-check-not=maxclusterrank
; RUN: %opt -passes='ompwarp-cluster-sizes,default<O2>' %s | FileCheck %s --check-prefix=INLINED
; RUN: sed 's/i32 4, i32 2/i32 4, i32 3/' %s | not %opt -passes=ompwarp-cluster-sizes 2>&1 | grep '1 to 8 blocks'
; RUN: sed 's/sm_90/sm_80/' %s | not %opt -passes=ompwarp-cluster-sizes 2>&1 | grep 'has no clusters'
target triple = "nvptx64-nvidia-cuda"

declare void @__ompw_cluster_dims(i32, i32, i32)

; CHECK-LABEL: define void @clustered
; CHECK: call void @__assertfail
define void @clustered() alwaysinline "target-cpu"="sm_90" {
  call void @__ompw_cluster_dims(i32 4, i32 2, i32 1)
  ret void
}

; INLINED-LABEL: define {{.*}}@__omp_offloading_1_2_main_l3
; INLINED-NOT: __assertfail
; INLINED: ret void
; CHECK: "nvvm.cluster_dim"="4,2,1"
define weak_odr void @__omp_offloading_1_2_main_l3() "target-cpu"="sm_90" "nvvm.maxclusterrank"="16" {
  call void @clustered()
  ret void
}
