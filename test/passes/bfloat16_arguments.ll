; RUN: %opt -passes=ompwarp-bfloat16-arguments %s | llc -mcpu=sm_90 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare void @take(bfloat, {i32, [1 x bfloat]})

; 2 and 1.
; CHECK-DAG: mov.{{[bu]}}16 %rs{{[0-9]+}}, {{16384|0x4000}};
; CHECK-DAG: mov.{{[bu]}}16 %rs{{[0-9]+}}, {{16256|0x3F80}};
; CHECK-DAG: st.param.b16 [param0{{.*}}], %rs
; CHECK-DAG: st.param.b16 [param1+4], %rs
define void @give() {
  call void @take(bfloat 2.0, {i32, [1 x bfloat]} {i32 7, [1 x bfloat] [bfloat 1.0]})
  ret void
}
