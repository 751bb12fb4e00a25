; RUN: %opt -passes=ompwarp-flat-branches %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @else_if(
; CHECK-NOT: br i1
; CHECK: [[SECOND:%.*]] = select i1 %{{.*}}, i1 %below, i1 false
; CHECK: select i1 [[SECOND]], i32 %less, i32
; CHECK-NOT: br i1
; CHECK: ret
define i32 @else_if(i32 %a, i32 %b) #0 {
entry:
  %same = icmp eq i32 %a, %b
  br i1 %same, label %end, label %differ
differ:
  %below = icmp slt i32 %a, %b
  br i1 %below, label %lower, label %higher
lower:
  %less = sub i32 %b, %a
  br label %end
higher:
  %more = sub i32 %a, %b
  br label %end
end:
  %result = phi i32 [ 7, %entry ], [ %less, %lower ], [ %more, %higher ]
  ret i32 %result
}

; CHECK-LABEL: @cases(
; CHECK-NOT: switch
; CHECK: [[FIVE:%.*]] = icmp eq i32 %a, 5
; CHECK: [[NINE:%.*]] = icmp eq i32 %a, 9
; CHECK: [[EITHER:%.*]] = select i1 [[FIVE]], i1 true, i1 [[NINE]]
; CHECK: select i1 [[EITHER]], i32 %next, i32 %b
define i32 @cases(i32 %a, i32 %b) #0 {
entry:
  switch i32 %a, label %end [ i32 5, label %count
                              i32 9, label %count ]
count:
  %next = add i32 %b, 1
  br label %end
end:
  %result = phi i32 [ %b, %entry ], [ %next, %count ]
  ret i32 %result
}

; CHECK-LABEL: @guarded_load(
; CHECK: switch
define i32 @guarded_load(i32 %a, ptr %from) #0 {
entry:
  switch i32 %a, label %end [ i32 5, label %read
                              i32 9, label %read ]
read:
  %value = load i32, ptr %from
  br label %end
end:
  %result = phi i32 [ 0, %entry ], [ %value, %read ]
  ret i32 %result
}

; CHECK-LABEL: @holds_loop(
; CHECK: switch
define i32 @holds_loop(i32 %a) #0 {
entry:
  switch i32 %a, label %end [ i32 5, label %loop
                              i32 9, label %loop ]
loop:
  %i = phi i32 [ 0, %entry ], [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %again = icmp slt i32 %next, %a
  br i1 %again, label %loop, label %end
end:
  %result = phi i32 [ 0, %entry ], [ %next, %loop ]
  ret i32 %result
}

attributes #0 = { "ompwarp-cuda" }
