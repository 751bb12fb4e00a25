// Gives functions the attributes that clang gives device code, and flang does not.
#include "ir.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

// Another thread may change a dummy argument while this one waits at a barrier. With `noalias`, the
// optimiser would carry the old value across.
static void allow_aliases(LLVMValueRef function) {
  unsigned noalias = LLVMGetEnumAttributeKindForName("noalias", strlen("noalias"));
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    LLVMRemoveEnumAttributeAtIndex(function, i + 1, noalias);
}

static bool calls_ompwarp(void) {
  FOR_FUNCTIONS(function) {
    if (starts_with(name_of(function), PROCEDURE_PREFIX) &&
        !starts_with(name_of(function), HOST_PREFIX))
      return true;
  }
  return false;
}

// Any call may lead to a barrier or a shuffle, so none may be copied into the branches around it.
// The optimiser takes the mark off again where it sees that there is none.
void mark_convergent(void) {
  if (ir.target == HOST && !calls_ompwarp())
    return;
  FOR_FUNCTIONS(function) {
    if (LLVMGetIntrinsicID(function))
      continue;
    add_attribute(function, "convergent");
    allow_aliases(function);
    FOR_INSTRUCTIONS(call, function) {
      if (LLVMIsACallInst(call) && !*callee_name(call))
        add_attribute(call, "convergent");
      // A call of the runtime needs a source position too, once the link inlines a region there.
      if (LLVMIsACallInst(call) && !LLVMInstructionGetDebugLoc(call)) {
        build_before(call);
        LLVMInstructionSetDebugLoc(call, LLVMGetCurrentDebugLocation2(ir.builder));
      }
    }
    // Only kernels are called from outside, so the link may drop a function once it is inlined.
    if (ir.target != HOST && !LLVMIsDeclaration(function) &&
        LLVMGetLinkage(function) == LLVMExternalLinkage)
      LLVMSetVisibility(function, LLVMHiddenVisibility);
    // The CPU device reads a thread's path from its frames, and guards its stack with one page.
    if (ir.target == CPU && !LLVMIsDeclaration(function)) {
      add_text_attribute(function, "frame-pointer", "all");
      add_text_attribute(function, "disable-tail-calls", "true");
      add_text_attribute(function, "probe-stack", "inline-asm");
    }
  }
}
