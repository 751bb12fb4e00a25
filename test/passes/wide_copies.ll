; RUN: %opt -passes=ompwarp-wide-copies %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @small
; CHECK: load <4 x i32>, {{.*}} align 16
; CHECK: load i32, {{.*}} align 4
; CHECK: store <4 x i32>
; CHECK: store i32
; CHECK-NEXT: ret
define void @small(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 32 %to, ptr align 16 %from, i64 20, i1 false)
  ret void
}

; CHECK-LABEL: @large
; CHECK-COUNT-8: store <2 x i32>
; CHECK: icmp ne i64 {{.*}}, 960
; CHECK: getelementptr {{.*}} %to, i64 960
; CHECK: store i16
; CHECK-NEXT: ret
define void @large(ptr %to) {
  call void @llvm.memset.p0.i64(ptr align 8 %to, i8 1, i64 962, i1 false)
  ret void
}

; CHECK-LABEL: @left_alone
; CHECK-COUNT-2: call void @llvm.memset
define void @left_alone(ptr %to, i64 %bytes) {
  call void @llvm.memset.p0.i64(ptr align 8 %to, i8 1, i64 %bytes, i1 false)
  call void @llvm.memset.p0.i64(ptr align 8 %to, i8 1, i64 16, i1 true)
  ret void
}
