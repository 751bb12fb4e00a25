// The atomics on complex numbers. flang gives an update the size of a pointer, which is half of a
// complex(8), and calls functions that a GPU has under other names.
#include "ir.h"

#include <stdio.h>

enum { SIZE, OBJECT, BUFFER }; // the operands of __atomic_load and its kin

static void call_own_library(LLVMValueRef call) {
  unsigned count = LLVMGetNumArgOperands(call);
  LLVMValueRef arguments[count];
  build_before(call);
  for (unsigned i = 0; i < count; i++) {
    arguments[i] = LLVMGetOperand(call, i);
    if (LLVMGetTypeKind(LLVMTypeOf(arguments[i])) == LLVMPointerTypeKind)
      arguments[i] = LLVMBuildPointerCast(ir.builder, arguments[i], ir.pointer, "");
  }
  char name[MAX_NAME];
  snprintf(name, sizeof name, "__ompw%s", callee_name(call) + 1);
  LLVMValueRef replacement = build_call(name, LLVMTypeOf(call), arguments, count);
  if (LLVMGetFirstUse(call))
    LLVMReplaceAllUsesWith(call, replacement);
  LLVMInstructionEraseFromParent(call);
}

void repair_atomics(void) {
  FOR_FUNCTIONS(function)
    FOR_INSTRUCTIONS(call, function) {
      if (!starts_with(callee_name(call), "__atomic_") || LLVMGetNumArgOperands(call) <= BUFFER)
        continue;
      LLVMValueRef size = LLVMGetOperand(call, SIZE);
      LLVMValueRef buffer = find_variable(LLVMGetOperand(call, BUFFER));
      unsigned long long bytes;
      if (LLVMIsAConstantInt(size) && LLVMIsAAllocaInst(buffer) && find_size(buffer, &bytes))
        LLVMSetOperand(call, SIZE, LLVMConstInt(LLVMTypeOf(size), bytes, false));
      if (ir.target == NVIDIA || ir.target == AMD)
        call_own_library(call);
    }
}
