; Only the functions that lead to a parallel region hear that they do.
; RUN: %opt -passes=ompwarp-called-regions -S %s | FileCheck %s --implicit-check-not=reaches_region
target triple = "nvptx64-nvidia-cuda"

declare i1 @__ompw_reaches_region()
declare void @__kmpc_parallel_60()

define void @forks() {
  call void @__kmpc_parallel_60()
  ret void
}

; CHECK-LABEL: @calls_fork
; CHECK: ret i1 true
define i1 @calls_fork() {
  %answer = call i1 @__ompw_reaches_region()
  call void @forks()
  ret i1 %answer
}

; CHECK-LABEL: @alone
; CHECK: ret i1 false
define i1 @alone() {
  %answer = call i1 @__ompw_reaches_region()
  ret i1 %answer
}
