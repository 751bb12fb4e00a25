// Lets the optimiser see a GPU's worksharing loops while the file is compiled.
//
// flang hands a loop's body to the runtime, and keeps the body's variables with the caller. Until the
// link has joined the two, those are in memory that any store might change, descriptors included.
#include "ir.h"

#include <stdio.h>
#include <string.h>

static void expand(LLVMValueRef call, bool spans_teams) {
  LLVMValueRef count = LLVMGetOperand(call, LOOP_COUNT);
  char name[MAX_NAME];
  snprintf(name, sizeof name, PROCEDURE_PREFIX "share_loop_%u", LLVMGetIntTypeWidth(LLVMTypeOf(count)));
  LLVMValueRef arguments[] = {LLVMGetOperand(call, LOOP_BODY), LLVMGetOperand(call, LOOP_CAPTURES), count,
                              LLVMConstInt(LLVMInt32TypeInContext(ir.context), spans_teams, false),
                              LLVMConstNull(ir.pointer)};
  build_before(call);
  build_call(name, LLVMVoidTypeInContext(ir.context), arguments, 5);
  LLVMInstructionEraseFromParent(call);
}

void expand_worksharing(void) {
  FOR_FUNCTIONS(function)
    FOR_INSTRUCTIONS(call, function) {
      bool spans_teams = starts_with(callee_name(call), "__kmpc_distribute_for_static_loop_");
      if (spans_teams || starts_with(callee_name(call), "__kmpc_for_static_loop_"))
        expand(call, spans_teams);
    }
}
