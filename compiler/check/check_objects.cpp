// Shows the checker the memory that an image has of its own: it lists the variables, leaves a gap
// after each shared one, and puts the checker's hooks in front of the C library's heap.
#include "../source_lines.h"

#include <ompwarp/abi/check.h>

namespace ompwarp {
namespace {

constexpr unsigned MARGIN = 128;

GlobalVariable *addMargin(GlobalVariable *variable) {
  Module &module = *variable->getParent();
  Type *margin = ArrayType::get(Type::getInt8Ty(module.getContext()), MARGIN);
  StructType *type = StructType::get(variable->getValueType(), margin);
  auto *padded = new GlobalVariable(module, type, false, variable->getLinkage(),
                                    Constant::getNullValue(type), "", variable);
  padded->copyAttributesFrom(variable);
  padded->setComdat(variable->getComdat());
  padded->copyMetadata(variable, 0);
  padded->takeName(variable);
  variable->replaceAllUsesWith(padded);
  variable->eraseFromParent();
  return padded;
}

bool isTheProgramsOwn(const GlobalVariable &variable) {
  StringRef name = variable.getName();
  return !variable.isDeclarationForLinker() && !variable.hasPrivateLinkage() &&
         !variable.isThreadLocal() && !variable.hasSection() && !name.starts_with("llvm.") &&
         !name.starts_with("__omp_") && !name.starts_with(".") && !name.starts_with("_ZT");
}

void listVariables(Module &module) {
  IRBuilder<> builder(module.getContext());
  Texts texts(module);
  auto entry = [&](Constant *address, uint64_t size, StringRef symbol, bool isShared,
                   bool isPadded) {
    std::string name = symbol.starts_with("ompw_shared_variable") ? "" : plainName(symbol);
    return ConstantStruct::getAnon({address, builder.getInt64(size), texts[name],
                                    builder.getInt32(isShared),
                                    builder.getInt32(isPadded ? MARGIN : 0)});
  };
  SmallVector<Constant *> entries = {entry(texts[""], 0, "", false, false)};
  for (GlobalVariable *variable : to_vector(make_pointer_range(module.globals()))) {
    bool isShared = variable->getSection() == ".ompw_shared" && !variable->isDeclaration();
    if (!isShared && !isTheProgramsOwn(*variable))
      continue;
    uint64_t size = module.getDataLayout().getTypeAllocSize(variable->getValueType());
    std::string symbol = variable->getName().str();
    // libomptarget compares the size of one that the host knows.
    bool isPadded = isShared && (variable->hasLocalLinkage() || variable->hasComdat());
    entries.push_back(
        entry(isPadded ? addMargin(variable) : variable, size, symbol, isShared, isPadded));
  }
  auto *type = ArrayType::get(entries[0]->getType(), entries.size());
  auto *table = new GlobalVariable(module, type, false, GlobalValue::InternalLinkage,
                                   ConstantArray::get(type, entries), "ompw_check_variables");
  table->setSection(OMPW_CHECK_SECTION);
  table->setAlignment(Align(alignof(ompw_check_variable)));
  appendToUsed(module, table);
}

// Hidden, so that all code of the image calls these, and nothing else does.
void standIn(Module &module, StringRef name, FunctionType *type, StringRef hook) {
  auto *function = dyn_cast<Function>(module.getOrInsertFunction(name, type).getCallee());
  if (!function || !function->isDeclaration() || function->getFunctionType() != type)
    return;
  function->setLinkage(GlobalValue::WeakAnyLinkage);
  function->setVisibility(GlobalValue::HiddenVisibility);
  function->setAttributes({});
  function->setSubprogram(nullptr);
  IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", function));
  SmallVector<Value *> arguments(make_pointer_range(function->args()));
  Value *result = builder.CreateCall(
      module.getOrInsertFunction(("__ompw_check_" + hook).str(), type), arguments);
  type->getReturnType()->isVoidTy() ? builder.CreateRetVoid() : builder.CreateRet(result);
}

void takeHeap(Module &module) {
  IRBuilder<> builder(module.getContext());
  Type *pointer = builder.getPtrTy(), *size = builder.getInt64Ty(), *none = builder.getVoidTy();
  for (StringRef name : {"malloc", "_Znwm", "_Znam"})
    standIn(module, name, FunctionType::get(pointer, {size}, false), "malloc");
  for (StringRef name : {"calloc", "aligned_alloc"})
    standIn(module, name, FunctionType::get(pointer, {size, size}, false), name);
  standIn(module, "realloc", FunctionType::get(pointer, {pointer, size}, false), "realloc");
  for (StringRef name : {"free", "_ZdlPv", "_ZdaPv"})
    standIn(module, name, FunctionType::get(none, {pointer}, false), "free");
  for (StringRef name : {"_ZdlPvm", "_ZdaPvm", "_ZdlPvSt11align_val_t", "_ZdaPvSt11align_val_t"})
    standIn(module, name, FunctionType::get(none, {pointer, size}, false), "delete");
  for (StringRef name : {"_ZnwmSt11align_val_t", "_ZnamSt11align_val_t"})
    standIn(module, name, FunctionType::get(pointer, {size, size}, false), "aligned_new");
  for (StringRef name : {"_ZdlPvmSt11align_val_t", "_ZdaPvmSt11align_val_t"})
    standIn(module, name, FunctionType::get(none, {pointer, size, size}, false), "aligned_delete");
  for (StringRef name : {"_ZnwmRKSt9nothrow_t", "_ZnamRKSt9nothrow_t"})
    standIn(module, name, FunctionType::get(pointer, {size, pointer}, false), "nothrow_new");
}

struct CheckObjects : PassDefaults {
  static constexpr const char *name = "check-objects";
  static constexpr unsigned targets = CPU_DEVICE;
  static constexpr int order = 1; // the stand-ins get no checks

  static void run(Module &module) {
    listVariables(module);
    takeHeap(module);
  }
};

const Registered<CheckObjects> registered;

} // namespace
} // namespace ompwarp
