; An aligned pointer into shared memory keeps its address space, and its low bits are taken off.
; RUN: %opt -passes='ompwarp-pointer-masks,infer-address-spaces' %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@buffer = external addrspace(3) global [0 x i8]

; CHECK: [[LOW:%.*]] = and i64 %{{.*}}, 1023
; CHECK: sub i64 0, [[LOW]]
; CHECK: store i64 0, ptr addrspace(3)
define ptx_kernel void @aligned(i64 %index, i64 %slack) {
  %start = getelementptr i8, ptr addrspacecast (ptr addrspace(3) @buffer to ptr), i64 %slack
  %aligned = call ptr @llvm.ptrmask.p0.i64(ptr %start, i64 -1024)
  %field = getelementptr i8, ptr %aligned, i64 4096
  %element = getelementptr i64, ptr %field, i64 %index
  store i64 0, ptr %element
  ret void
}
