; RUN: %opt -passes=ompwarp-early-start %s | FileCheck %s --implicit-check-not=griddepcontrol \
; RUN:   --implicit-check-not=_early
target triple = "nvptx64-nvidia-cuda"

; CHECK: @plain_early =
; CHECK: @read_only_early =
; CHECK: @restricted_early =
; CHECK: @caller_early =
; CHECK: @llvm.compiler.used = {{.*}}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @unknown()

; CHECK-LABEL: @plain(
; CHECK: %cell = getelementptr
; CHECK-NEXT: asm sideeffect "griddepcontrol.wait;"
; CHECK-NEXT: %old = load
define ptx_kernel void @plain(ptr noalias %unused, ptr noalias byval(ptr) %values) #0 {
  %cells = load ptr, ptr %values
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %cell = getelementptr i32, ptr %cells, i32 %thread
  %old = load i32, ptr %cell
  store i32 %old, ptr %cells
  ret void
}

; CHECK-LABEL: @read_only(
; CHECK-NEXT: %local = alloca
; CHECK-NEXT: [[CLOCK:%.*]] = call i32 asm sideeffect "griddepcontrol.wait; mov.u32 $0, %clock_hi;"
; CHECK-NEXT: icmp eq i32 [[CLOCK]], -1
; CHECK: ret void
; CHECK: %value = load
define ptx_kernel void @read_only(ptr %from) #0 {
  %value = load i32, ptr %from, !invariant.load !{}
  %local = alloca i32
  store i32 %value, ptr %local
  ret void
}

; CHECK-LABEL: @restricted(
; CHECK-NEXT: griddepcontrol.wait; mov
define ptx_kernel void @restricted(ptr noalias readonly %from, ptr %to) #0 {
  %value = load i32, ptr %from
  store i32 %value, ptr %to
  ret void
}

; CHECK-LABEL: @caller(
; CHECK-NEXT: griddepcontrol.wait; mov
define ptx_kernel void @caller() #0 {
  call void @unknown()
  ret void
}

define ptx_kernel void @older_gpu(ptr %to) "kernel" "target-cpu"="sm_89" {
  store i32 1, ptr %to
  ret void
}

define ptx_kernel void @from_cuda(ptr %to) #0 "ompwarp-cuda" {
  store i32 1, ptr %to
  ret void
}

attributes #0 = { "kernel" "target-cpu"="sm_90a" }
