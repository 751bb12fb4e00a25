// Places the local variables that a GPU's stack cannot hold: arrays whose size is no constant,
// which would overflow it unchecked, and variables that the threads of a parallel region share.
//
// Each has a slot on the stack, and goes to the heap if that will not do (place_local, in
// devicertl/fortran/helpers.c). A call of a function keeps the top of its stack of those.
#include "ir.h"

#include <llvm-c/DebugInfo.h>
#include <ompwarp/abi/kernel.h>
#include <string.h>

static bool is_variable_array(LLVMValueRef value) {
  return LLVMIsAAllocaInst(value) && !find_size(value, &(unsigned long long){0});
}

static LLVMValueRef wide(unsigned long long value) {
  return LLVMConstInt(LLVMInt64TypeInContext(ir.context), value, false);
}

LLVMValueRef build_size(LLVMValueRef variable) {
  LLVMValueRef element = wide(LLVMABISizeOfType(ir.layout, LLVMGetAllocatedType(variable)));
  LLVMValueRef count =
      LLVMBuildIntCast2(ir.builder, LLVMGetOperand(variable, 0), LLVMTypeOf(element), false, "");
  return LLVMBuildMul(ir.builder, count, element, "");
}

static void place(LLVMValueRef variable, LLVMValueRef top, unsigned long long room,
                  bool is_shared) {
  find_size(variable, &room);
  build_before(variable);
  LLVMValueRef arguments[] = {top,
                              build_size(variable),
                              build_local(LLVMArrayType2(LLVMInt8TypeInContext(ir.context), room)),
                              wide(room),
                              LLVMConstInt(LLVMInt32TypeInContext(ir.context), is_shared, false),
                              LLVMConstNull(ir.pointer)};
  replace_variable(variable, build_call(PROCEDURE_PREFIX "place_local", ir.pointer, arguments, 6));
}

static void pop_to(LLVMValueRef top, LLVMValueRef depth) {
  build_call("__ompw_pop_arrays", LLVMVoidTypeInContext(ir.context), (LLVMValueRef[]){top, depth},
             2);
}

static void release_variables(LLVMValueRef function, LLVMValueRef top) {
  LLVMTypeRef number = LLVMInt32TypeInContext(ir.context);
  FOR_INSTRUCTIONS(each, function) {
    build_before(each);
    if (starts_with(callee_name(each), "llvm.stacksave")) {
      LLVMValueRef depth = build_call("__ompw_array_depth", number, &top, 1);
      LLVMReplaceAllUsesWith(each, LLVMBuildIntToPtr(ir.builder, depth, LLVMTypeOf(each), ""));
      LLVMInstructionEraseFromParent(each);
    } else if (starts_with(callee_name(each), "llvm.stackrestore")) {
      pop_to(top, LLVMBuildPtrToInt(ir.builder, LLVMGetOperand(each, 0), number, ""));
      LLVMInstructionEraseFromParent(each);
    } else if (LLVMIsAReturnInst(each)) {
      pop_to(top, LLVMConstNull(number));
    }
  }
}

// Leaves the function a frame of constant size.
static void fix_frame(LLVMValueRef function) {
  FOR_INSTRUCTIONS(each, function) {
    if (LLVMIsAAllocaInst(each)) // inlining leaves it the position in its old function
      LLVMInstructionSetDebugLoc(each, NULL);
    if (starts_with(callee_name(each), "llvm.stack")) {
      if (LLVMGetFirstUse(each))
        LLVMReplaceAllUsesWith(each, LLVMConstNull(LLVMTypeOf(each)));
      LLVMInstructionEraseFromParent(each);
    } else if (LLVMIsAAllocaInst(each) &&
               LLVMGetInstructionParent(each) != LLVMGetEntryBasicBlock(function)) {
      LLVMInstructionRemoveFromParent(each);
      build_before(first_instruction(function));
      LLVMInsertIntoBuilder(ir.builder, each);
    }
  }
}

static void place_locals_of(LLVMValueRef function, unsigned long long array_bytes) {
  // teams.c has dealt with a kernel's variables of constant size.
  bool is_procedure = !global_of(function, OMPW_SUFFIX_MODE) && !is_outlined(function);
  bool starts_region = may_start_region(function);
  size_t variables = 0, arrays = 0, count = 0;
  FOR_INSTRUCTIONS(variable, function) {
    variables += LLVMIsAAllocaInst(variable) != NULL;
    arrays += is_variable_array(variable);
  }
  LLVMValueRef chosen[variables + 1];
  FOR_INSTRUCTIONS(variable, function) {
    if (is_variable_array(variable) ||
        (is_procedure && starts_region && LLVMIsAAllocaInst(variable) &&
         find_sharing(variable).is_seen))
      chosen[count++] = variable;
  }
  if (!count)
    return;

  build_before(first_instruction(function));
  LLVMValueRef slot = LLVMBuildAlloca(ir.builder, ir.pointer, "");
  LLVMValueRef top = LLVMBuildPointerCast(ir.builder, slot, ir.pointer, "");
  LLVMBuildStore(ir.builder, LLVMConstNull(ir.pointer), top);
  unsigned long long room = array_bytes / (arrays ?: 1);
  if (room < SMALLEST_SLOT)
    room = array_bytes < SMALLEST_SLOT ? array_bytes : SMALLEST_SLOT;
  for (size_t i = 0; i < count; i++)
    place(chosen[i], top, room, starts_region);
  release_variables(function, top);
}

void place_locals(unsigned long long array_bytes) {
  FOR_FUNCTIONS(function) {
    place_locals_of(function, array_bytes);
    fix_frame(function);
  }
}
