// A parallel region with a false `if` clause, on the host. Inside `teams`, libomp's own way to run
// one fails an assertion at a `distribute` loop, so here it asks for a team of one thread.
#include "ir.h"

// The operands of __kmpc_fork_call_if.
enum { PLACE, COUNT, BODY, CONDITION, CAPTURES, FIXED_OPERANDS = CONDITION };

void repair_serial_regions(void) {
  LLVMValueRef fork = LLVMGetNamedFunction(ir.module, "__kmpc_fork_call_if");
  if (!fork)
    return;
  LLVMTypeRef number = LLVMInt32TypeInContext(ir.context),
              nothing = LLVMVoidTypeInContext(ir.context);
  LLVMTypeRef plain = LLVMFunctionType(nothing, (LLVMTypeRef[]){ir.pointer, number, ir.pointer},
                                       FIXED_OPERANDS, true);
  FOR_USES(use, fork) {
    LLVMValueRef call = LLVMGetUser(use), place = LLVMGetOperand(call, PLACE);
    build_before(call);
    LLVMValueRef arguments[] = {place, LLVMGetOperand(call, CONDITION), LLVMConstNull(ir.pointer)};
    build_call(HOST_PREFIX "narrow_region", nothing, arguments, 3);
    LLVMValueRef operands[] = {place, LLVMGetOperand(call, COUNT), LLVMGetOperand(call, BODY),
                               LLVMGetOperand(call, CAPTURES)};
    LLVMBuildCall2(ir.builder, plain, declare("__kmpc_fork_call", plain), operands,
                   FIXED_OPERANDS + 1, "");
    LLVMInstructionEraseFromParent(call);
  }
}
