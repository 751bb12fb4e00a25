// Makes the region after `call ompw_launch` a bare kernel, whose threads all start in the program's
// code. plugins/fortran/launch.c gives it its grid.
#include "ir.h"

#include <ompwarp/abi/kernel.h>
#include <stdio.h>
#include <string.h>

#define LAUNCH "__tgt_target_kernel"
enum { BARE_MODE = 0, FORK_OPERANDS = 3, THREAD_NUMBERS = 2 };

// Between the two there are only the bounds of maps, which may branch and do not loop.
static LLVMValueRef next_launch(LLVMValueRef instruction) {
  while (strcmp(callee_name(instruction), LAUNCH) != 0) {
    if (!LLVMIsATerminatorInst(instruction))
      instruction = LLVMGetNextInstruction(instruction);
    else if (LLVMGetNumSuccessors(instruction))
      instruction = LLVMGetFirstInstruction(
          LLVMGetSuccessor(instruction, LLVMGetNumSuccessors(instruction) - 1));
    else
      fail(instruction, "no region follows ompw_launch. Please report this, with the source.");
  }
  return instruction;
}

static void drop_runtime(LLVMValueRef kernel) {
  FOR_INSTRUCTIONS(call, kernel) {
    bool starts = strcmp(callee_name(call), "__kmpc_target_init") == 0;
    if (starts)
      LLVMReplaceAllUsesWith(call, LLVMConstInt(LLVMTypeOf(call), OMPW_RUN_KERNEL, true));
    if (starts || strcmp(callee_name(call), "__kmpc_target_deinit") == 0)
      LLVMInstructionEraseFromParent(call);
  }
  LLVMValueRef environment = global_of(kernel, OMPW_SUFFIX_ENVIRONMENT);
  if (environment)
    LLVMDeleteGlobal(environment);
  LLVMValueRef mode = global_of(kernel, OMPW_SUFFIX_MODE);
  if (mode)
    LLVMSetInitializer(mode, LLVMConstInt(LLVMGlobalGetValueType(mode), BARE_MODE, false));
  remove_text_attribute(kernel, "omp_target_thread_limit");
  remove_text_attribute(kernel, NVIDIA_BLOCK_LIMIT);
  if (ir.target == AMD)
    add_text_attribute(kernel, AMD_BLOCK_RANGE, "1,1024");
}

static LLVMValueRef start_function(const char *name, LLVMTypeRef *parameters, unsigned count) {
  LLVMValueRef function = LLVMAddFunction(
      ir.module, name,
      LLVMFunctionType(LLVMVoidTypeInContext(ir.context), parameters, count, false));
  LLVMSetLinkage(function, LLVMInternalLinkage);
  LLVMPositionBuilderAtEnd(ir.builder, LLVMAppendBasicBlockInContext(ir.context, function, ""));
  LLVMSetCurrentDebugLocation2(ir.builder, NULL);
  return function;
}

// The CPU device starts the threads where clang's code would start the teams.
static void fork_threads(LLVMValueRef body) {
  unsigned count = LLVMCountParams(body);
  LLVMTypeRef types[THREAD_NUMBERS + count], number = LLVMInt32TypeInContext(ir.context);
  LLVMTypeRef nothing = LLVMVoidTypeInContext(ir.context);
  LLVMValueRef values[FORK_OPERANDS + count];
  types[0] = types[1] = ir.pointer;
  LLVMGetParamTypes(LLVMGlobalGetValueType(body), types + THREAD_NUMBERS);
  char name[strlen(name_of(body)) + 1];
  snprintf(name, sizeof name, "%s", name_of(body));
  LLVMSetValueName2(body, "bare_region", strlen("bare_region"));

  LLVMValueRef kernel = start_function(name, types + THREAD_NUMBERS, count);
  LLVMReplaceAllUsesWith(body, kernel);
  LLVMSetLinkage(kernel, LLVMGetLinkage(body));
  LLVMSetVisibility(kernel, LLVMGetVisibility(body));
  LLVMSetLinkage(body, LLVMInternalLinkage);

  LLVMValueRef thread = start_function("bare_thread", types, THREAD_NUMBERS + count);
  LLVMGetParams(thread, values);
  build_call(name_of(body), nothing, values + THREAD_NUMBERS, count);
  LLVMBuildRetVoid(ir.builder);

  LLVMPositionBuilderAtEnd(ir.builder, LLVMGetEntryBasicBlock(kernel));
  LLVMTypeRef fork = LLVMFunctionType(nothing, (LLVMTypeRef[]){ir.pointer, number, ir.pointer},
                                      FORK_OPERANDS, true);
  values[0] = LLVMConstNull(ir.pointer), values[1] = LLVMConstInt(number, count, false);
  values[2] = thread;
  LLVMGetParams(kernel, values + FORK_OPERANDS);
  LLVMBuildCall2(ir.builder, fork, declare("__kmpc_fork_teams", fork), values,
                 FORK_OPERANDS + count, "");
  LLVMBuildRetVoid(ir.builder);
}

static void make_bare(LLVMValueRef launch) {
  if (ir.target == HOST) {
    LLVMSetOperand(launch, LLVMGetNumArgOperands(launch),
                   declare("__ompw_launch_exactly", LLVMGetCalledFunctionType(launch)));
    return;
  }
  // Its last operand but one is the global .NAME.region_id.
  const char *id = name_of(LLVMGetOperand(launch, LLVMGetNumArgOperands(launch) - 2));
  LLVMValueRef kernel =
      LLVMGetNamedFunctionWithLength(ir.module, id + 1, strlen(id + 1) - strlen(".region_id"));
  drop_runtime(kernel);
  if (ir.target == CPU)
    fork_threads(kernel);
}

void make_bare_kernels(LLVMModuleRef host) {
  FOR_EACH(LLVMValueRef, function, LLVMGetFirstFunction(host), LLVMGetNextFunction)
    FOR_INSTRUCTIONS(call, function) {
      if (strstr(callee_name(call), HOST_PREFIX "launch_"))
        make_bare(next_launch(call));
    }
}
