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
    if (LLVMIsAGetElementPtrInst(user) || LLVMIsAAddrSpaceCastInst(user) || LLVMIsAConstantExpr(user))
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
