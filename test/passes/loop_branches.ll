; RUN: %opt -passes=ompwarp-loop-branches %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: %none = icmp eq i32 %count, 0
; CHECK: br i1 %none, label %end, label %loop
; CHECK: %last = icmp ne i32 %next, %count
; CHECK: br i1 %last, label %loop, label %end
define void @count(i32 %count) {
start:
  %none = icmp eq i32 %count, 0
  br i1 %none, label %end, label %loop
loop:
  %i = phi i32 [ 0, %start ], [ %next, %loop ]
  %next = add i32 %i, 1
  %last = icmp eq i32 %next, %count
  br i1 %last, label %end, label %loop
end:
  ret void
}
