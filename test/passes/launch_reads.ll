; RUN: %opt -passes=ompwarp-launch-reads %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @only_reads
; CHECK-NOT: {{alloca|memcpy}}
; CHECK: getelementptr inbounds i8, ptr %values, i64 8
; CHECK: load ptr addrspace(1), ptr %place
define ptr @only_reads(i64 %index, ptr noalias readonly byval([9 x i64]) align 8 %values) "kernel" {
  %own = alloca [8 x ptr], align 8
  %from = getelementptr inbounds i8, ptr %values, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %own, ptr align 8 %from, i64 64, i1 false)
  %place = getelementptr ptr, ptr %own, i64 %index
  %pointer = load ptr, ptr %place
  ret ptr %pointer
}

; CHECK-LABEL: @also_writes
; CHECK: call void @llvm.memcpy
; CHECK: load ptr, ptr %own
define ptr @also_writes(i64 %index, ptr noalias readonly byval([8 x i64]) align 8 %values) "kernel" {
  %own = alloca [8 x ptr], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %own, ptr align 8 %values, i64 64, i1 false)
  %place = getelementptr ptr, ptr %own, i64 %index
  store ptr null, ptr %place
  %pointer = load ptr, ptr %own
  ret ptr %pointer
}
