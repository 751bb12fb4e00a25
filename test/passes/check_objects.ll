; RUN: %opt -passes=ompwarp-check-objects %s | FileCheck %s

target triple = "x86_64-pc-linux-gnu"

; A shared variable gets a margin, and a literal is not listed.
; CHECK: @kernel.tile = internal global { [4 x i32], [128 x i8] } zeroinitializer, section ".ompw_shared"
; CHECK-DAG: c"tile\00"
; CHECK-DAG: c"table\00"
; CHECK: @ompw_check_variables = internal global [3 x
; CHECK-SAME: { ptr @kernel.tile, i64 16, ptr @{{[^,]*}}, i32 1, i32 128 }
; CHECK-SAME: { ptr @table, i64 8, ptr @{{[^,]*}}, i32 0, i32 0 }], section "ompw_checked"
@kernel.tile = internal global [4 x i32] undef, section ".ompw_shared"
@table = global [2 x i32] zeroinitializer
@literal = private constant [1 x i8] zeroinitializer

; CHECK: define weak hidden ptr @malloc(i64 %0)
; CHECK-NEXT: call ptr @__ompw_check_malloc(i64 %0)
declare ptr @malloc(i64)

; The program's own definition stays.
; CHECK: define void @free(ptr %block) {
; CHECK-NEXT: ret void
define void @free(ptr %block) {
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"openmp-device", i32 51}
