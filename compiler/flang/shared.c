// Moves local variables to the memory that a team shares.
#include "ir.h"

#include <string.h>

enum { GPU_SHARED_SPACE = 3, WIDEST_ACCESS = 16 };

bool find_size(LLVMValueRef variable, unsigned long long *size) {
  LLVMValueRef count = LLVMGetOperand(variable, 0);
  if (!LLVMIsAConstantInt(count))
    return false;
  *size = LLVMConstIntGetZExtValue(count) *
          LLVMABISizeOfType(ir.layout, LLVMGetAllocatedType(variable));
  return true;
}

// AMD's stack has an address space of its own, so what is derived from the old pointer is rebuilt.
void replace_variable(LLVMValueRef variable, LLVMValueRef pointer) {
  while (LLVMGetFirstUse(variable)) {
    LLVMValueRef user = LLVMGetUser(LLVMGetFirstUse(variable));
    unsigned count = (unsigned)LLVMGetNumOperands(user);
    LLVMValueRef operands[count];
    for (unsigned i = 0; i < count; i++)
      operands[i] = LLVMGetOperand(user, i);
    if (starts_with(callee_name(user), "llvm.lifetime.")) {
      LLVMInstructionEraseFromParent(user);
    } else if (LLVMIsAAddrSpaceCastInst(user) && LLVMTypeOf(user) == ir.pointer) {
      replace_variable(user, pointer);
    } else if (LLVMIsAGetElementPtrInst(user) && LLVMTypeOf(user) != ir.pointer) {
      build_before(user);
      replace_variable(user, LLVMBuildGEP2(ir.builder, LLVMGetGEPSourceElementType(user), pointer,
                                           operands + 1, count - 1, ""));
    } else {
      for (unsigned i = 0; i < count; i++)
        if (operands[i] == variable)
          LLVMSetOperand(user, i, pointer);
    }
  }
  LLVMInstructionEraseFromParent(variable);
}

// Otherwise the optimiser may replace what one thread stores by each thread's own value.
static void mark_used(LLVMValueRef global) {
  LLVMValueRef old = LLVMGetNamedGlobal(ir.module, "llvm.compiler.used");
  unsigned count = old ? (unsigned)LLVMGetArrayLength2(LLVMGlobalGetValueType(old)) : 0;
  LLVMValueRef members[count + 1];
  for (unsigned i = 0; i < count; i++)
    members[i] =
        LLVMConstPointerCast(LLVMGetAggregateElement(LLVMGetInitializer(old), i), ir.pointer);
  members[count] = LLVMConstPointerCast(global, ir.pointer);
  if (old)
    LLVMDeleteGlobal(old);
  LLVMValueRef list = LLVMConstArray2(ir.pointer, members, count + 1);
  LLVMValueRef used = LLVMAddGlobal(ir.module, LLVMTypeOf(list), "llvm.compiler.used");
  LLVMSetInitializer(used, list);
  LLVMSetLinkage(used, LLVMAppendingLinkage);
  LLVMSetSection(used, "llvm.metadata");
}

void move_to_shared_memory(LLVMValueRef variable, unsigned long long size) {
  bool on_gpu = ir.target == NVIDIA || ir.target == AMD;
  LLVMTypeRef type = LLVMArrayType2(LLVMInt8TypeInContext(ir.context), size);
  LLVMValueRef global = LLVMAddGlobalInAddressSpace(ir.module, type, "ompw_shared_variable",
                                                    on_gpu ? GPU_SHARED_SPACE : 0);
  LLVMSetLinkage(global, LLVMInternalLinkage);
  LLVMSetAlignment(global, size < WIDEST_ACCESS ? LLVMGetAlignment(variable) : WIDEST_ACCESS);
  LLVMSetInitializer(global, on_gpu ? LLVMGetUndef(type) : LLVMConstNull(type));
  mark_used(global);
  if (ir.target == CPU)
    LLVMSetSection(global, ".ompw_shared"); // as in ompwarp/arch/cpu/thread.h
  replace_variable(variable, LLVMConstPointerCast(global, ir.pointer));
}

static bool is_in_shared_memory(LLVMValueRef pointer) {
  return LLVMIsAGlobalVariable(pointer) && starts_with(name_of(pointer), "ompw_shared_variable");
}

static bool is_carved(LLVMValueRef pointer) {
  return strcmp(callee_name(pointer), PROCEDURE_PREFIX "carve_shared") == 0;
}

// A procedure's arrays follow each other in dynamic shared memory, from its start.
static void move_to_dynamic_memory(LLVMValueRef variable) {
  LLVMValueRef function = function_of(variable), used = NULL;
  LLVMTypeRef size = LLVMInt64TypeInContext(ir.context);
  FOR_INSTRUCTIONS(other, function) {
    if (is_carved(other))
      used = LLVMGetOperand(other, 0);
  }
  if (!used) {
    build_before(first_instruction(function));
    used = build_local(size);
    LLVMBuildStore(ir.builder, LLVMConstNull(size), used);
  }
  build_before(variable);
  LLVMValueRef arguments[] = {used, build_size(variable),
                              LLVMConstInt(size, LLVMGetAlignment(variable), false),
                              LLVMConstNull(ir.pointer)};
  replace_variable(variable, build_call(PROCEDURE_PREFIX "carve_shared", ir.pointer, arguments, 4));
}

static bool carves(LLVMValueRef function) {
  FOR_INSTRUCTIONS(call, function) {
    if (is_carved(call))
      return true;
  }
  return false;
}

static void refuse_overlaps(void) {
  FOR_FUNCTIONS(function) {
    if (!carves(function))
      continue;
    FOR_USES(use, function) {
      LLVMValueRef call = LLVMGetUser(use);
      if (LLVMIsACallInst(call) && carves(function_of(call)))
        fail(call, "this procedure and the one that it calls both have shared arrays of variable "
                   "size, which would overlap. Declare all in the caller, and pass them on.");
    }
  }
}

// `call ompw_shared(variable)` stands for CUDA Fortran's attribute `shared`.
void share_marked_variables(void) {
  LLVMValueRef marker = LLVMGetNamedFunction(ir.module, PROCEDURE_PREFIX "shared");
  if (!marker)
    return;
  FOR_USES(use, marker) {
    LLVMValueRef call = LLVMGetUser(use), variable = find_variable(LLVMGetOperand(call, 0));
    unsigned long long size;
    if (is_in_shared_memory(variable) || is_carved(variable))
      continue;
    if (!LLVMIsAAllocaInst(variable))
      fail(call, "ompw_shared takes a local variable. Declare it in this "
                 "procedure, or in a BLOCK inside the target region, without SAVE or an initial "
                 "value, and name it in no clause.");
    if (find_size(variable, &size))
      move_to_shared_memory(variable, size);
    else
      move_to_dynamic_memory(variable);
  }
  refuse_overlaps();
}
