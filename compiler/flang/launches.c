// Finds the host's launches, and their tables of map types.
#include "ir.h"

#include <string.h>

// The table of the launch that comes last before the region's call on the host.
static LLVMValueRef map_types_of(LLVMValueRef fallback) {
  const char *region = callee_name(fallback);
  LLVMValueRef table = NULL;
  FOR_INSTRUCTIONS(instruction, function_of(fallback)) {
    if (LLVMIsAStoreInst(instruction) &&
        starts_with(name_of(LLVMGetOperand(instruction, 0)), ".offload_maptypes"))
      table = LLVMGetOperand(instruction, 0);
    if (strcmp(callee_name(instruction), "__tgt_target_kernel") != 0)
      continue;
    // Its last operand but one is the global .NAME.region_id.
    const char *id = name_of(LLVMGetOperand(instruction, LLVMGetNumArgOperands(instruction) - 2));
    if (starts_with(id + 1, region) && strcmp(id + 1 + strlen(region), ".region_id") == 0)
      return table;
    table = NULL;
  }
  return NULL;
}

void for_each_launch(LLVMModuleRef host, launch_visitor *visit) {
  FOR_EACH(LLVMValueRef, function, LLVMGetFirstFunction(host), LLVMGetNextFunction)
    FOR_INSTRUCTIONS(call, function) {
      LLVMValueRef region = LLVMGetNamedFunction(ir.module, callee_name(call));
      if (starts_with(callee_name(call), "__omp_offloading_") && region && !is_outlined(region))
        visit(call, map_types_of(call));
    }
}

void set_map_type(LLVMValueRef table, unsigned index, uint64_t type) {
  LLVMValueRef old = LLVMGetInitializer(table);
  unsigned count = (unsigned)LLVMGetArrayLength2(LLVMTypeOf(old));
  LLVMTypeRef number = LLVMGetElementType(LLVMTypeOf(old));
  LLVMValueRef types[count];
  for (unsigned i = 0; i < count; i++)
    types[i] = i == index ? LLVMConstInt(number, type, false) : LLVMGetAggregateElement(old, i);
  LLVMSetInitializer(table, LLVMConstArray2(number, types, count));
}
