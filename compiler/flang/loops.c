// What the optimiser knows about loops.
#include "ir.h"

#include <stdio.h>
#include <string.h>

// On a GPU flang hands a loop's body to the runtime, and keeps the body's variables with the
// caller. Until the link had joined the two, those would be in memory that any store might change.
static void expand(LLVMValueRef call, bool spans_teams) {
  LLVMValueRef count = LLVMGetOperand(call, LOOP_COUNT);
  char name[MAX_NAME];
  snprintf(name, sizeof name, PROCEDURE_PREFIX "share_loop_%u",
           LLVMGetIntTypeWidth(LLVMTypeOf(count)));
  LLVMValueRef arguments[] = {LLVMGetOperand(call, LOOP_BODY), LLVMGetOperand(call, LOOP_CAPTURES),
                              count,
                              LLVMConstInt(LLVMInt32TypeInContext(ir.context), spans_teams, false),
                              LLVMConstNull(ir.pointer)};
  build_before(call);
  build_call(name, LLVMVoidTypeInContext(ir.context), arguments, 5);
  LLVMInstructionEraseFromParent(call);
}

// flang marks all accesses in a `simd` loop as independent, also those to the private arrays and
// the arrays of reductions, of which its iterations share one copy.
void doubt_simd_accesses(void) {
  unsigned group =
      LLVMGetMDKindIDInContext(ir.context, "llvm.access.group", strlen("llvm.access.group"));
  FOR_FUNCTIONS(function) {
    if (ir.target == HOST && !starts_with(name_of(function), "__omp_offloading_"))
      continue;
    FOR_INSTRUCTIONS(access, function)
      LLVMSetMetadata(access, group, NULL);
  }
}

void expand_worksharing(void) {
  FOR_FUNCTIONS(function)
    FOR_INSTRUCTIONS(call, function) {
      bool spans_teams = starts_with(callee_name(call), "__kmpc_distribute_for_static_loop_");
      if (spans_teams || starts_with(callee_name(call), "__kmpc_for_static_loop_"))
        expand(call, spans_teams);
    }
}
