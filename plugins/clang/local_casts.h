// Undoes an unsafe step of OpenMPOpt, in the compiler and in the device link.
//
// On NVIDIA, LLVM 22's OpenMPOpt casts the pointer of a load or a store to the local address space
// when it leads to a local variable or to an argument passed by value. Later passes remove such
// copies and put the original in their place, which may be in global or shared memory; the cast
// then gives an illegal address. The code generator makes the same casts once that is safe.
#pragma once

#include <llvm/Analysis/LazyCallGraph.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/NVPTXAddrSpace.h>

namespace ompwarp {
using namespace llvm;

inline bool isAccessThrough(Use &pointer) {
  return isa<LoadInst>(pointer.getUser()) ||
         (isa<StoreInst>(pointer.getUser()) &&
          pointer.getOperandNo() == StoreInst::getPointerOperandIndex());
}

inline void removeLocalCasts(Function &function) {
  if (!function.getParent()->getTargetTriple().isNVPTX())
    return;
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    auto *cast = dyn_cast<AddrSpaceCastInst>(&instruction);
    if (!cast || cast->getDestAddressSpace() != NVPTXAS::ADDRESS_SPACE_LOCAL)
      continue;
    for (Use &use : make_early_inc_range(cast->uses()))
      if (isAccessThrough(use))
        use.set(cast->getPointerOperand());
    if (cast->use_empty())
      cast->eraseFromParent();
  }
}

// OpenMPOpt runs at several places of a pipeline, and most have no extension point before the next
// pass that can do harm. So this is a hook that follows every pass. Where OpenMPOpt has added a
// cast it has also declared all analyses stale, so none has to be invalidated here.
inline void afterPass(StringRef pass, Any unit, const PreservedAnalyses &) {
  if (pass == "OpenMPOptPass")
    for (Function &function : *const_cast<Module *>(any_cast<const Module *>(unit)))
      removeLocalCasts(function);
  else if (pass == "OpenMPOptCGSCCPass")
    for (LazyCallGraph::Node &node : *any_cast<const LazyCallGraph::SCC *>(unit))
      removeLocalCasts(node.getFunction());
}

inline void followOpenMPOpt(PassBuilder &builder) {
  if (PassInstrumentationCallbacks *hooks = builder.getPassInstrumentationCallbacks())
    hooks->registerAfterPassCallback(afterPass);
}

} // namespace ompwarp
