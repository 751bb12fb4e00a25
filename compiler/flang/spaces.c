// For AMD, flang hands a body some variables by their 32-bit addresses on the stack. Those become
// generic pointers, so that the variables can move to where other threads reach them.
#include "ir.h"

#include <stddef.h>

static bool is_narrow(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMPointerTypeKind && type != ir.pointer;
}

// The same structure with generic pointers, or NULL if it is none that has others.
static LLVMTypeRef widened(LLVMTypeRef type) {
  if (LLVMGetTypeKind(type) != LLVMStructTypeKind || !LLVMIsLiteralStruct(type))
    return NULL;
  unsigned count = LLVMCountStructElementTypes(type);
  LLVMTypeRef members[count + 1];
  for (unsigned i = 0; i < count; i++) {
    LLVMTypeRef old = LLVMStructGetTypeAtIndex(type, i);
    members[i] = is_narrow(old) ? ir.pointer : old;
  }
  LLVMTypeRef wide = LLVMStructTypeInContext(ir.context, members, count, LLVMIsPackedStruct(type));
  return wide == type ? NULL : wide;
}

static void widen_accesses(LLVMValueRef member) {
  FOR_USES(use, member) {
    LLVMValueRef user = LLVMGetUser(use);
    build_before(user);
    if (LLVMIsALoadInst(user) && is_narrow(LLVMTypeOf(user)))
      replace_variable(user, LLVMBuildLoad2(ir.builder, ir.pointer, member, ""));
    else if (LLVMIsAStoreInst(user) && is_narrow(LLVMTypeOf(LLVMGetOperand(user, 0))))
      LLVMSetOperand(user, 0,
                     LLVMBuildPointerCast(ir.builder, LLVMGetOperand(user, 0), ir.pointer, ""));
  }
}

// Returns the instruction that is in its place afterwards.
static LLVMValueRef widen(LLVMValueRef old) {
  bool is_member = LLVMIsAGetElementPtrInst(old) && LLVMGetNumOperands(old) == 3;
  LLVMTypeRef type = is_member                ? widened(LLVMGetGEPSourceElementType(old))
                     : LLVMIsAAllocaInst(old) ? widened(LLVMGetAllocatedType(old))
                                              : NULL;
  if (!type)
    return old;
  build_before(old);
  LLVMValueRef wide;
  if (is_member) {
    LLVMValueRef indices[] = {LLVMGetOperand(old, 1), LLVMGetOperand(old, 2)};
    wide = LLVMBuildGEP2(ir.builder, type, LLVMGetOperand(old, 0), indices, 2, "");
  } else {
    wide = LLVMBuildAlloca(ir.builder, type, "");
  }
  LLVMReplaceAllUsesWith(old, wide);
  if (is_member)
    widen_accesses(wide);
  LLVMInstructionEraseFromParent(old);
  return wide;
}

void widen_captures(void) {
  FOR_FUNCTIONS(function) {
    // A step may delete the instructions that follow, so the next one is found afterwards.
    for (LLVMValueRef each = first_instruction(function); each;)
      each = next_instruction(widen(each));
  }
}
