// Makes the descriptor of an allocatable, a pointer or an assumed-shape array firstprivate, where a
// region only reads it. flang has each launch map it, copy it and attach its data, in two
// transfers. The host runtime puts the data's address in the copy (plugins/maps/resolve.c), and on
// a GPU that then travels in the launch.
//
// All sides must agree, so each decides by the host's code as flang wrote it.
#include "ir.h"

#include <ompwarp/abi/offload.h>
#include <ompwarp/abi/values.h>
#include <stdio.h>
#include <string.h>

// The whole, what precedes the data's address, what follows it, the address, and the data.
enum { MAPS_OF_DESCRIPTOR = 5, DESCRIPTOR_ALIGNMENT = 8, LARGEST_DESCRIPTOR = 512 };

static uint64_t type_at(LLVMValueRef table, unsigned index) {
  LLVMValueRef type = LLVMGetAggregateElement(LLVMGetInitializer(table), index);
  return type ? LLVMConstIntGetZExtValue(type) & ~(uint64_t)OMPW_OFFLOAD_TYPE_IMPLICIT : 0;
}

static bool starts_descriptor(LLVMValueRef table, unsigned first) {
  uint64_t member = (uint64_t)(first + 1) << OMPW_OFFLOAD_MEMBER_SHIFT;
  uint64_t refreshed = member | OMPW_OFFLOAD_TYPE_ALWAYS | OMPW_OFFLOAD_TYPE_TO;
  uint64_t directions = OMPW_OFFLOAD_TYPE_TO | OMPW_OFFLOAD_TYPE_FROM | OMPW_OFFLOAD_TYPE_ALWAYS;
  return type_at(table, first) == OMPW_OFFLOAD_TYPE_PARAMETER &&
         type_at(table, first + 1) == refreshed && type_at(table, first + 2) == refreshed &&
         (type_at(table, first + 3) & ~directions) == member &&
         (type_at(table, first + 4) & ~directions) == (member | OMPW_OFFLOAD_TYPE_POINTEE) &&
         !(type_at(table, first + MAPS_OF_DESCRIPTOR) >> OMPW_OFFLOAD_MEMBER_SHIFT);
}

// Such a procedure could read a module's descriptor on the device, which the map keeps current.
static bool calls_procedure(LLVMValueRef function) {
  FOR_INSTRUCTIONS(user, function) {
    if (starts_with(callee_name(user), "_Q"))
      return true;
    for (int i = 0; i < LLVMGetNumOperands(user); i++)
      if (is_outlined(LLVMGetOperand(user, i)) && calls_procedure(LLVMGetOperand(user, i)))
        return true;
  }
  return false;
}

static void mark_parameter(LLVMValueRef kernel, unsigned index, unsigned long long bytes) {
  char text[MAX_NAME];
  snprintf(text, sizeof text, "%llu", bytes);
  LLVMAddAttributeAtIndex(kernel, index + 1,
                          LLVMCreateStringAttribute(ir.context, OMPW_PRIVATE_PARAMETER,
                                                    strlen(OMPW_PRIVATE_PARAMETER), text,
                                                    strlen(text)));
  LLVMSetParamAlignment(LLVMGetParam(kernel, index), DESCRIPTOR_ALIGNMENT);
}

static void make_private(LLVMValueRef fallback, LLVMValueRef table) {
  if (!table)
    return;
  LLVMValueRef region = LLVMGetCalledValue(fallback);
  LLVMValueRef own = LLVMGetNamedFunction(ir.module, name_of(region));
  LLVMValueRef own_table = LLVMGetNamedGlobal(ir.module, name_of(table));
  unsigned from_end = 0;
  for (unsigned i = (unsigned)LLVMGetArrayLength2(LLVMGlobalGetValueType(table)); i-- > 0;) {
    from_end += !!(type_at(table, i) & OMPW_OFFLOAD_TYPE_PARAMETER);
    if (!starts_descriptor(table, i))
      continue;
    unsigned index = LLVMCountParams(region) - from_end;
    sharing uses = find_uses(LLVMGetParam(region, index));
    LLVMValueRef variable = base_of(LLVMGetOperand(fallback, index));
    bool is_local = LLVMIsAAllocaInst(variable) || starts_with(name_of(variable), "_QF");
    if (uses.may_change || uses.extent > LARGEST_DESCRIPTOR ||
        (!is_local && calls_procedure(region)))
      continue;
    if (ir.target == NVIDIA || ir.target == AMD)
      mark_parameter(own, LLVMCountParams(own) - from_end, uses.extent ?: sizeof(void *));
    for (unsigned part = 0; ir.target == HOST && part < MAPS_OF_DESCRIPTOR - 1; part++)
      set_map_type(own_table, i + part,
                   part ? OMPW_OFFLOAD_TYPE_LITERAL : OMPW_OFFLOAD_TYPE_FIRSTPRIVATE);
  }
}

void privatise_descriptors(LLVMModuleRef host) { for_each_launch(host, make_private); }
