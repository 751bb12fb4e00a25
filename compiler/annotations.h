// The `annotate` attributes by which the headers pass CUDA's on, and NVIDIA's own annotations.
#pragma once

#include "pass.h"

namespace ompwarp {

// Shows the visitor each function whose annotation starts with the prefix, with the rest of that
// name and the arguments. The annotation then goes, as it would keep the function once inlined.
inline void takeAnnotations(Module &module, StringRef prefix,
                            function_ref<void(Function &, StringRef, ArrayRef<Value *>)> visit) {
  enum { SUBJECT = 0, NAME = 1, ARGUMENTS = 4 };
  GlobalVariable *list = module.getGlobalVariable("llvm.global.annotations");
  if (!list)
    return;
  SmallVector<Constant *> others;
  for (Value *each : list->getInitializer()->operand_values()) {
    auto *annotation = cast<Constant>(each);
    auto contents = [&](unsigned field) -> Constant * {
      auto *variable = dyn_cast<GlobalVariable>(annotation->getOperand(field)->stripPointerCasts());
      return variable ? variable->getInitializer() : nullptr;
    };
    auto *text = dyn_cast_or_null<ConstantDataArray>(contents(NAME));
    auto *function = dyn_cast<Function>(annotation->getOperand(SUBJECT)->stripPointerCasts());
    StringRef name = text ? text->getAsCString() : "";
    if (!function || !contents(ARGUMENTS) || !name.consume_front(prefix)) {
      others.push_back(annotation);
      continue;
    }
    SmallVector<Value *> arguments;
    while (Constant *argument = contents(ARGUMENTS)->getAggregateElement(arguments.size()))
      arguments.push_back(argument);
    visit(*function, name, arguments);
  }
  if (!others.empty()) {
    auto *type = ArrayType::get(others[0]->getType(), others.size());
    auto *shorter = new GlobalVariable(module, type, false, list->getLinkage(),
                                       ConstantArray::get(type, others), "", nullptr,
                                       GlobalValue::NotThreadLocal, list->getAddressSpace());
    shorter->setSection(list->getSection());
    shorter->takeName(list);
  }
  list->eraseFromParent();
}

// Before LLVM 21, these stand for the attributes of a kernel.
inline void addNvvmAnnotation(Function &kernel, StringRef name, uint64_t value) {
  LLVMContext &context = kernel.getContext();
  Metadata *fields[] = {ValueAsMetadata::get(&kernel), MDString::get(context, name),
                        ValueAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), value))};
  kernel.getParent()
      ->getOrInsertNamedMetadata("nvvm.annotations")
      ->addOperand(MDNode::get(context, fields));
}

} // namespace ompwarp
