// Has all code reach a __managed__ variable through its pointer. On the host a constructor
// allocates the memory, and the variable itself only gives the first value
// (plugins/cudart/managed.c).
#include "../../pass.h"

#include <llvm/IR/ReplaceConstant.h>

namespace ompwarp {
namespace {

// After the device code has been registered, and before the program's own constructors.
constexpr int PRIORITY = 102;

void redirect(GlobalVariable &variable, GlobalVariable &pointer) {
  convertUsersOfConstantsToInstructions({&variable});
  for (Use &use : make_early_inc_range(variable.uses())) {
    auto *user = dyn_cast<Instruction>(use.getUser());
    if (auto *choice = dyn_cast_or_null<PHINode>(user))
      user = choice->getIncomingBlock(use)->getTerminator();
    if (!user) {
      variable.getContext().emitError(
          "the address of the __managed__ variable " +
          variable.getName().substr(strlen(MANAGED_VARIABLE)) +
          " is no constant, and cannot initialise another variable; take it in a function");
      return;
    }
    IRBuilder<> builder(user);
    use.set(builder.CreateAddrSpaceCast(builder.CreateLoad(builder.getPtrTy(), &pointer),
                                        variable.getType()));
  }
}

void addConstructor(GlobalVariable &variable, GlobalVariable &pointer) {
  Module &module = *variable.getParent();
  IRBuilder<> builder(module.getContext());
  Function *constructor = Function::Create(FunctionType::get(builder.getVoidTy(), false),
                                           GlobalValue::InternalLinkage, "manage", module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", constructor));
  builder.CreateCall(
      module.getOrInsertFunction("__ompw_manage", builder.getVoidTy(), builder.getPtrTy(),
                                 builder.getPtrTy(), builder.getInt64Ty()),
      {&pointer, &variable,
       builder.getInt64(module.getDataLayout().getTypeAllocSize(variable.getValueType()))});
  builder.CreateRetVoid();
  appendToGlobalCtors(module, constructor, PRIORITY);
}

struct ManagedVariables : PassDefaults {
  static constexpr const char *name = "managed-variables";
  static constexpr unsigned targets = DEVICES | HOST;
  static constexpr int order = -1; // before private names change

  static void run(Module &module) {
    SmallVector<GlobalVariable *> managed; // the lists of used ones are variables too, and change
    for (GlobalVariable &variable : module.globals())
      if (variable.getName().starts_with(MANAGED_VARIABLE))
        managed.push_back(&variable);
    for (GlobalVariable &variable : make_pointee_range(managed)) {
      GlobalVariable *pointer = module.getNamedGlobal((variable.getName() + MANAGED_POINTER).str());
      if (!pointer)
        continue;
      removeFromUsedLists(module, [&](Constant *used) { return used == &variable; });
      redirect(variable, *pointer);
      if (targetOf(module) == HOST && !variable.isDeclaration())
        addConstructor(variable, *pointer);
      else if (variable.use_empty())
        variable.eraseFromParent();
    }
  }
};

const Registered<ManagedVariables> registered;

} // namespace
} // namespace ompwarp
