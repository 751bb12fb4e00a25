; RUN: %opt -passes=ompwarp-idle-fences %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare void @unknown()

; CHECK-LABEL: @no_copies(
; CHECK-NEXT: "fence.proxy.async.shared::cta;"
; CHECK-NEXT: ret
define ptx_kernel void @no_copies() "kernel" {
  call void asm sideeffect "fence.proxy.async.shared::cta; // arrival", ""()
  call void asm sideeffect "fence.proxy.async.shared::cta;", ""()
  ret void
}

; CHECK-LABEL: @copies(
; CHECK-NEXT: // arrival
define ptx_kernel void @copies() "kernel" {
  call void asm sideeffect "fence.proxy.async.shared::cta; // arrival", ""()
  call void asm sideeffect "cp.async.bulk.tensor.2d", ""()
  ret void
}

; CHECK-LABEL: @may_copy(
; CHECK-NEXT: // arrival
define ptx_kernel void @may_copy() "kernel" {
  call void asm sideeffect "fence.proxy.async.shared::cta; // arrival", ""()
  call void @unknown()
  ret void
}
