// Keeps LLVM 22's code generator for AMD from losing the value of an `else` branch.
//
// StructurizeCFG hoists an instruction that costs nothing out of an `else` block, and drops the phi
// that chose it. That is wrong where the block has a second way in, as after a nested `if`. It
// hoists only what a phi in the block's successor takes, so such a block gets an empty successor
// first.
#pragma once

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Target/RegisterTargetPassConfigCallback.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils.h>

namespace ompwarp {
using namespace llvm;

struct ElseBlocks : FunctionPass {
  static inline char ID;
  ElseBlocks() : FunctionPass(ID) {}
  StringRef getPassName() const override { return "ompwarp: else blocks"; }

  void getAnalysisUsage(AnalysisUsage &usage) const override {
    usage.addRequired<TargetTransformInfoWrapperPass>();
  }

  static bool hasHoistableValue(BasicBlock &block, const TargetTransformInfo &costs) {
    BasicBlock *successor = block.getSingleSuccessor();
    return successor && any_of(successor->phis(), [&](PHINode &phi) {
             auto *value = dyn_cast<Instruction>(phi.getIncomingValueForBlock(&block));
             return value && value->getParent() == &block && !isa<PHINode>(value) &&
                    costs.getInstructionCost(value, TargetTransformInfo::TCK_Latency) == 0;
           });
  }

  bool runOnFunction(Function &function) override {
    const auto &costs = getAnalysis<TargetTransformInfoWrapperPass>().getTTI(function);
    bool changed = false;
    for (BasicBlock &block : function)
      if (hasHoistableValue(block, costs)) {
        block.splitBasicBlock(block.getTerminator());
        changed = true;
      }
    return changed;
  }

  // The code generator's own passes would undo it, so it follows the last before StructurizeCFG.
  static void addTo(TargetMachine &machine, PassManagerBase &, TargetPassConfig *pipeline) {
    if (!machine.getTargetTriple().isAMDGCN())
      return;
    std::unique_ptr<Pass> before(createUnifyLoopExitsPass());
    pipeline->insertPass(before->getPassID(), new ElseBlocks);
  }
};

} // namespace ompwarp
