// Small conveniences over LLVM's C interface.
#include "ir.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LOCAL_ALIGNMENT = 16 };

LLVMValueRef first_instruction(LLVMValueRef function) {
  LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function);
  return block ? LLVMGetFirstInstruction(block) : NULL;
}

LLVMValueRef next_instruction(LLVMValueRef instruction) {
  LLVMBasicBlockRef following = LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction));
  return LLVMGetNextInstruction(instruction)
             ?: following ? LLVMGetFirstInstruction(following)
                          : NULL;
}

LLVMValueRef function_of(LLVMValueRef instruction) {
  return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

const char *name_of(LLVMValueRef value) { return LLVMGetValueName2(value, &(size_t){0}); }

bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

const char *callee_name(LLVMValueRef value) {
  bool is_direct = LLVMIsACallInst(value) && LLVMIsAFunction(LLVMGetCalledValue(value));
  return is_direct ? name_of(LLVMGetCalledValue(value)) : "";
}

LLVMValueRef without_casts(LLVMValueRef pointer) {
  while (LLVMIsAAddrSpaceCastInst(pointer))
    pointer = LLVMGetOperand(pointer, 0);
  return pointer;
}

LLVMValueRef base_of(LLVMValueRef pointer) {
  while (LLVMIsAAddrSpaceCastInst(pointer) || LLVMIsAGetElementPtrInst(pointer) ||
         LLVMIsAConstantExpr(pointer))
    pointer = LLVMGetOperand(pointer, 0);
  return pointer;
}

void build_before(LLVMValueRef instruction) {
  LLVMPositionBuilderBefore(ir.builder, instruction);
  LLVMMetadataRef position = LLVMInstructionGetDebugLoc(instruction);
  LLVMMetadataRef scope = LLVMGetSubprogram(function_of(instruction));
  // In a function with debug information, a call that can be inlined must have a position.
  if (!position && scope)
    position = LLVMDIBuilderCreateDebugLocation(ir.context, 0, 0, scope, NULL);
  LLVMSetCurrentDebugLocation2(ir.builder, position);
}

LLVMValueRef declare(const char *name, LLVMTypeRef type) {
  return LLVMGetNamedFunction(ir.module, name) ?: LLVMAddFunction(ir.module, name, type);
}

LLVMValueRef build_call(const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                        unsigned count) {
  LLVMTypeRef parameters[count + 1];
  for (unsigned i = 0; i < count; i++)
    parameters[i] = LLVMTypeOf(arguments[i]);
  LLVMTypeRef type = LLVMFunctionType(result, parameters, count, false);
  return LLVMBuildCall2(ir.builder, type, declare(name, type), arguments, count, "");
}

LLVMValueRef build_local(LLVMTypeRef type) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(ir.context);
  LLVMPositionBuilderBefore(
      builder, first_instruction(LLVMGetBasicBlockParent(LLVMGetInsertBlock(ir.builder))));
  LLVMValueRef variable = LLVMBuildAlloca(builder, type, "");
  LLVMSetAlignment(variable, LOCAL_ALIGNMENT);
  LLVMDisposeBuilder(builder);
  return LLVMBuildPointerCast(ir.builder, variable, ir.pointer, "");
}

void add_attribute(LLVMValueRef function, const char *name) {
  unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
  LLVMAttributeRef attribute = LLVMCreateEnumAttribute(ir.context, kind, 0);
  if (LLVMIsACallInst(function))
    LLVMAddCallSiteAttribute(function, LLVMAttributeFunctionIndex, attribute);
  else
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, attribute);
}

void add_text_attribute(LLVMValueRef function, const char *name, const char *value) {
  LLVMAddAttributeAtIndex(
      function, LLVMAttributeFunctionIndex,
      LLVMCreateStringAttribute(ir.context, name, strlen(name), value, strlen(value)));
}

void remove_text_attribute(LLVMValueRef function, const char *name) {
  LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, name, strlen(name));
}

LLVMValueRef global_of(LLVMValueRef kernel, const char *suffix) {
  char name[strlen(name_of(kernel)) + strlen(suffix) + 1];
  snprintf(name, sizeof name, "%s%s", name_of(kernel), suffix);
  return LLVMGetNamedGlobal(ir.module, name);
}

void rename_function(LLVMValueRef function, const char *name) {
  LLVMValueRef existing = LLVMGetNamedFunction(ir.module, name);
  if (existing) {
    LLVMReplaceAllUsesWith(function, existing);
    LLVMDeleteFunction(function);
  } else {
    LLVMSetValueName2(function, name, strlen(name));
  }
}

void run_passes(LLVMValueRef function, const char *passes) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = function ? LLVMRunPassesOnFunction(function, passes, NULL, options)
                                : LLVMRunPasses(ir.module, passes, NULL, options);
  if (error)
    fail(NULL, "%s", LLVMGetErrorMessage(error));
  LLVMDisposePassBuilderOptions(options);
}

void fail(LLVMValueRef at, const char *format, ...) {
  unsigned length = 0;
  const char *file = at ? LLVMGetDebugLocFilename(at, &length) : NULL;
  if (length)
    fprintf(stderr, "%.*s:%u: error: ", (int)length, file, LLVMGetDebugLocLine(at));
  else
    fputs("ompwarp-fc: error: ", stderr);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  exit(EXIT_FAILURE);
}
