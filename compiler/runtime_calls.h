// What the passes share: clang's calls of the OpenMP device runtime, as they stand in LLVM IR.
#pragma once

#include "pass.h"

#include <ompwarp/abi/kernel.h>

namespace ompwarp {

// The entry point that starts a parallel region, and the places of its arguments.
constexpr const char *PARALLEL =
    OMPW_LLVM_HAS_PARALLEL_60 ? "__kmpc_parallel_60" : "__kmpc_parallel_51";
enum { PARALLEL_CONDITION = 2, PARALLEL_THREADS = 3, PARALLEL_BINDING = 4, PARALLEL_BODY = 5 };
enum { PARALLEL_CAPTURES = 7, PARALLEL_CAPTURE_COUNT = 8 };

// The entry points that give and take back memory for a local that other threads may reach.
constexpr const char *ALLOCATE = "__kmpc_alloc_shared", *RELEASE = "__kmpc_free_shared";

inline StringRef calleeName(const CallBase *call) { return call->getCalledOperand()->getName(); }

inline StringRef assemblyOrName(const CallBase *call) {
  const auto *assembly = dyn_cast<InlineAsm>(call->getCalledOperand());
  return assembly ? StringRef(assembly->getAsmString()) : calleeName(call);
}

inline bool isEntryPoint(const Value *callee) { return callee->getName().starts_with("__kmpc_"); }

inline SmallVector<CallBase *> callsTo(StringRef name, Function &caller) {
  SmallVector<CallBase *> calls;
  for (Instruction &instruction : instructions(caller))
    if (auto *call = dyn_cast<CallBase>(&instruction); call && calleeName(call) == name)
      calls.push_back(call);
  return calls;
}

inline bool isBareKernel(Function &function) {
  return function.hasFnAttribute("kernel") && callsTo("__kmpc_target_init", function).empty();
}

// Defines a constant for the host runtime, under the kernel's name and an ending.
inline void describeKernel(Function &kernel, StringRef suffix, Constant *value) {
  auto *symbol = new GlobalVariable(*kernel.getParent(), value->getType(), true,
                                    GlobalValue::WeakODRLinkage, value, kernel.getName() + suffix);
  symbol->setVisibility(GlobalValue::ProtectedVisibility);
  appendToCompilerUsed(*kernel.getParent(), symbol);
}

inline bool isConstant(const Value *value, int64_t expected) {
  const auto *constant = dyn_cast<ConstantInt>(value);
  return constant && constant->getSExtValue() == expected;
}

// Whether a parallel region has a num_threads or an if clause.
inline bool namesThreadCount(const CallBase *region) {
  return !isConstant(region->getArgOperand(PARALLEL_THREADS), -1) ||
         !isConstant(region->getArgOperand(PARALLEL_CONDITION), 1);
}

// Whether a pointer is the address of a load or a store, and not the value stored.
inline bool isAccessThrough(const Use &pointer) {
  return isa<LoadInst>(pointer.getUser()) ||
         (isa<StoreInst>(pointer.getUser()) &&
          pointer.getOperandNo() == StoreInst::getPointerOperandIndex());
}

// Replaces a call of ALLOCATE by a stack slot. Its calls of RELEASE must be gone.
inline void moveToStack(CallBase *allocation) {
  constexpr unsigned RUNTIME_ALIGNMENT = 16;
  Value *size = allocation->getArgOperand(0);
  IRBuilder<> builder(isa<Constant>(size) ? &allocation->getFunction()->getEntryBlock().front()
                                          : allocation);
  AllocaInst *local = builder.CreateAlloca(builder.getInt8Ty(), size);
  local->setAlignment(std::max(allocation->getRetAlign().valueOrOne(), Align(RUNTIME_ALIGNMENT)));
  allocation->replaceAllUsesWith(builder.CreateAddrSpaceCast(local, allocation->getType()));
  allocation->eraseFromParent();
}

} // namespace ompwarp
