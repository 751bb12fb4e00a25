// threadIdx, blockIdx, blockDim and gridDim: variables to flang, and queries from here on.
#include "ir.h"

#include <ompwarp/abi/kernel.h>
#include <ompwarp/abi/offload.h>
#include <stdio.h>
#include <string.h>

#define VARIABLE_PREFIX "__ompw_variable_"

static bool is_index(LLVMValueRef value) {
  return LLVMIsAGlobalVariable(value) && starts_with(name_of(value), VARIABLE_PREFIX);
}

// Replaces a pointer by the variable, here and in the constructs that capture it.
static void bind(LLVMValueRef value, bool in_region, void *variable) {
  (void)in_region;
  FOR_USES(use, value) {
    LLVMValueRef store = LLVMGetUser(use);
    if (!LLVMIsAStoreInst(store) || LLVMGetOperand(store, 0) != value)
      continue;
    if (!visit_reloads(LLVMGetOperand(store, 1), bind, variable))
      fail(store,
           "this construct cannot capture %s. Read it in a procedure that the construct calls.",
           name_of(base_of(variable)) + strlen(VARIABLE_PREFIX));
    LLVMSetOperand(store, 0, LLVMConstNull(ir.pointer));
  }
  LLVMReplaceAllUsesWith(value, variable);
}

// Makes a launch pass that argument as it is, without the cost of copying it there and back.
static void cancel_map(LLVMValueRef table, unsigned from_end) {
  LLVMValueRef types = LLVMGetInitializer(table);
  for (unsigned i = (unsigned)LLVMGetArrayLength2(LLVMTypeOf(types)), passed = 0; i-- > 0;)
    if (LLVMConstIntGetZExtValue(LLVMGetAggregateElement(types, i)) & OMPW_OFFLOAD_TYPE_PARAMETER &&
        ++passed == from_end)
      set_map_type(table, i, OMPW_OFFLOAD_TYPE_PARAMETER | OMPW_OFFLOAD_TYPE_LITERAL);
}

static void unmap_in_launch(LLVMValueRef call, LLVMValueRef table) {
  LLVMValueRef region = LLVMGetNamedFunction(ir.module, callee_name(call));
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
    LLVMValueRef mapped = LLVMGetOperand(call, i);
    if (!is_index(mapped))
      continue;
    LLVMValueRef variable =
        LLVMGetNamedGlobal(ir.module, name_of(mapped))
            ?: LLVMAddGlobal(ir.module, LLVMGlobalGetValueType(mapped), name_of(mapped));
    // The host's copy and the kernel have different parameters before the mapped ones.
    unsigned from_end = LLVMGetNumArgOperands(call) - i;
    bind(LLVMGetParam(region, LLVMCountParams(region) - from_end), false,
         LLVMConstPointerCast(variable, ir.pointer));
    if (ir.target == HOST && table)
      cancel_map(table, from_end);
  }
}

// A module file loses `declare target`, so flang maps these variables and a kernel gets them as
// arguments. Only the host's code shows which.
void unmap_index_variables(LLVMModuleRef host) { for_each_launch(host, unmap_in_launch); }

bool reads_indices(LLVMValueRef function) {
  FOR_INSTRUCTIONS(user, function) {
    for (int i = 0; i < LLVMGetNumOperands(user); i++)
      if (is_index(base_of(LLVMGetOperand(user, i))))
        return true;
  }
  return false;
}

static bool is_second_or_third(LLVMValueRef pointer) {
  if (!is_index(base_of(pointer)) || is_index(pointer))
    return false;
  LLVMValueRef member = LLVMGetOperand(pointer, LLVMGetNumOperands(pointer) - 1);
  return LLVMIsAConstantInt(member) && !LLVMIsNull(member);
}

// The first read of a `y` or a `z` in a function, or in those of this file that it calls.
static LLVMValueRef find_other_axis(LLVMValueRef function, unsigned depth) {
  enum { DEEPEST = 4 };
  FOR_INSTRUCTIONS(user, function) {
    if (LLVMIsALoadInst(user) && is_second_or_third(LLVMGetOperand(user, 0)))
      return user;
    for (int i = 0; LLVMIsACallInst(user) && depth < DEEPEST && i < LLVMGetNumOperands(user); i++) {
      LLVMValueRef callee = LLVMIsAFunction(LLVMGetOperand(user, i));
      LLVMValueRef found = callee ? find_other_axis(callee, depth + !is_outlined(callee)) : NULL;
      if (found)
        return found;
    }
  }
  return NULL;
}

// A bare kernel has no environment by now.
void warn_of_flat_grids(void) {
  FOR_FUNCTIONS(kernel) {
    LLVMValueRef read =
        global_of(kernel, OMPW_SUFFIX_ENVIRONMENT) ? find_other_axis(kernel, 0) : NULL;
    unsigned length = 0;
    const char *file = read ? LLVMGetDebugLocFilename(read, &length) : NULL;
    if (read)
      fprintf(
          stderr,
          "%.*s:%u: warning: `y` and `z` are always 1 in the region that runs this, whose grid has "
          "one dimension. Launch it with ompw_launch.\n",
          (int)length, file, LLVMGetDebugLocLine(read));
  }
}

static LLVMValueRef build_query(LLVMValueRef variable) {
  if (!is_index(variable))
    return NULL;
  char query[MAX_NAME];
  snprintf(query, sizeof query, PROCEDURE_PREFIX "%s", name_of(variable) + strlen(VARIABLE_PREFIX));
  LLVMValueRef arguments[] = {build_local(LLVMGlobalGetValueType(variable)),
                              LLVMConstNull(ir.pointer)};
  build_call(query, LLVMVoidTypeInContext(ir.context), arguments, 2);
  return arguments[0];
}

void replace_index_variables(void) { relocate_globals(build_query); }
