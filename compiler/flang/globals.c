// The names and the address spaces of a GPU's global variables.
#include "ir.h"

#include <stdio.h>
#include <string.h>

enum { CONSTANT_SPACE = 4 };

// PTX has no dots in names, and flang has them in those of the locks of critical sections.
void rename_locks(void) {
  FOR_EACH(LLVMValueRef, global, LLVMGetFirstGlobal(ir.module), LLVMGetNextGlobal) {
    char name[MAX_NAME];
    if (!starts_with(name_of(global), ".gomp_critical_"))
      continue;
    snprintf(name, sizeof name, "%s", name_of(global));
    for (char *dot = name; (dot = strchr(dot, '.'));)
      *dot = dot == name ? '_' : '$';
    LLVMSetValueName2(global, name, strlen(name));
  }
}

static void refuse_stores(LLVMValueRef pointer, const char *name) {
  FOR_USES(use, pointer) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 1) == pointer)
      fail(user,
           "'%s' is in constant memory, which a device cannot change. Set it on the host, and use "
           "`target update`.",
           strrchr(name, 'E') + 1);
    if (LLVMIsAGetElementPtrInst(user) || LLVMIsAAddrSpaceCastInst(user) ||
        LLVMIsAConstantExpr(user))
      refuse_stores(user, name);
  }
}

void move_to_constant_memory(const char *name) {
  LLVMValueRef old = LLVMGetNamedGlobal(ir.module, name);
  if (!old || ir.target == HOST)
    return;
  refuse_stores(old, name);
  if (ir.target == CPU)
    return;
  LLVMSetValueName2(old, "", 0);
  LLVMValueRef global =
      LLVMAddGlobalInAddressSpace(ir.module, LLVMGlobalGetValueType(old), name, CONSTANT_SPACE);
  LLVMSetLinkage(global, LLVMGetLinkage(old));
  LLVMSetVisibility(global, LLVMGetVisibility(old));
  LLVMSetAlignment(global, LLVMGetAlignment(old));
  LLVMSetExternallyInitialized(global, true);
  if (!LLVMIsDeclaration(old))
    LLVMSetInitializer(global, LLVMGetInitializer(old));
  LLVMReplaceAllUsesWith(old, LLVMConstPointerCast(global, LLVMTypeOf(old)));
  LLVMDeleteGlobal(old);
}

// If a constant points into a global that is elsewhere, builds the same place there.
static LLVMValueRef build_place(LLVMValueRef constant, global_locator *locate) {
  if (LLVMIsAGlobalVariable(constant))
    return locate(constant);
  LLVMValueRef base =
      LLVMIsAConstantExpr(constant) ? build_place(LLVMGetOperand(constant, 0), locate) : NULL;
  if (!base || LLVMGetConstOpcode(constant) == LLVMAddrSpaceCast)
    return base;
  if (LLVMGetConstOpcode(constant) == LLVMPtrToInt)
    return LLVMBuildPtrToInt(ir.builder, base, LLVMTypeOf(constant), "");
  unsigned count = (unsigned)LLVMGetNumOperands(constant) - 1;
  LLVMValueRef indices[count];
  for (unsigned i = 0; i < count; i++)
    indices[i] = LLVMGetOperand(constant, i + 1);
  return LLVMBuildGEP2(ir.builder, LLVMGetGEPSourceElementType(constant), base, indices, count, "");
}

void relocate_globals(global_locator *locate) {
  FOR_FUNCTIONS(function)
    FOR_INSTRUCTIONS(user, function) {
      for (int i = 0; i < LLVMGetNumOperands(user); i++) {
        build_before(LLVMIsAPHINode(user)
                         ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, i))
                         : user);
        LLVMValueRef place = build_place(LLVMGetOperand(user, i), locate);
        if (place)
          LLVMSetOperand(user, i, place);
      }
    }
}

static LLVMValueRef build_linked(LLVMValueRef variable) {
  LLVMValueRef link = global_of(variable, "_decl_tgt_ref_ptr");
  return link ? LLVMBuildLoad2(ir.builder, ir.pointer, link, "") : NULL;
}

// flang follows the pointer to a `declare target link` variable only in a region's own statements.
void follow_links(void) { relocate_globals(build_linked); }
