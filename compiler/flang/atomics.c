// flang gives the atomic update of a complex number the size of a pointer, which is half of a
// complex(8).
#include "ir.h"

enum { SIZE, OBJECT, BUFFER }; // the operands of __atomic_load and __atomic_compare_exchange

void resize_atomics(void) {
  FOR_FUNCTIONS(function)
    FOR_INSTRUCTIONS(call, function) {
      if (!starts_with(callee_name(call), "__atomic_") || LLVMGetNumArgOperands(call) <= BUFFER)
        continue;
      LLVMValueRef size = LLVMGetOperand(call, SIZE);
      LLVMValueRef buffer = find_variable(LLVMGetOperand(call, BUFFER));
      unsigned long long bytes;
      if (LLVMIsAConstantInt(size) && LLVMIsAAllocaInst(buffer) && find_size(buffer, &bytes))
        LLVMSetOperand(call, SIZE, LLVMConstInt(LLVMTypeOf(size), bytes, false));
    }
}
