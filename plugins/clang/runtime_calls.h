// Finds clang's calls of the OpenMP device runtime in LLVM IR.
#pragma once

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace ompwarp {
using namespace llvm;

// The entry point that starts a parallel region, and the places of its arguments.
constexpr const char *PARALLEL =
    LLVM_VERSION_MAJOR > 19 ? "__kmpc_parallel_60" : "__kmpc_parallel_51";
enum { PARALLEL_CONDITION = 2, PARALLEL_THREADS = 3, PARALLEL_BODY = 5 };

inline StringRef calleeName(const CallBase *call) { return call->getCalledOperand()->getName(); }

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

inline bool isConstant(const Value *value, int64_t expected) {
  const auto *constant = dyn_cast<ConstantInt>(value);
  return constant && constant->getSExtValue() == expected;
}

// Whether a parallel region has a num_threads or an if clause.
inline bool namesThreadCount(const CallBase *region) {
  return !isConstant(region->getArgOperand(PARALLEL_THREADS), -1) ||
         !isConstant(region->getArgOperand(PARALLEL_CONDITION), 1);
}

} // namespace ompwarp
