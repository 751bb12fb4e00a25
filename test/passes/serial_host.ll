; RUN: %opt -passes=ompwarp-serial-host %s | FileCheck %s
; RUN: grep -v '^@__ompw_without_openmp' %s | %opt -passes=ompwarp-serial-host | not grep push_num_threads
target triple = "x86_64-pc-linux-gnu"

@__ompw_without_openmp = internal constant i8 0

; CHECK: [[THREAD:%.+]] = call i32 @__kmpc_global_thread_num(ptr %place)
; CHECK-NEXT: call void @__kmpc_push_num_threads(ptr %place, i32 [[THREAD]], i32 1)
; CHECK-NEXT: @__kmpc_fork_call
define void @work(ptr %place, ptr %body) {
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr %place, i32 0, ptr %body)
  ret void
}

declare void @__kmpc_fork_call(ptr, i32, ptr, ...)
