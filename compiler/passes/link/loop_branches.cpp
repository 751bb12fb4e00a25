// Has a loop's last branch go back on "not equal". LLVM prefers to leave on "equal", and ptxas
// unrolls no loop of that shape.
#include "../../pass.h"

#include <llvm/IR/Dominators.h>

namespace ompwarp {
namespace {

struct LoopBranches : PassDefaults {
  static constexpr const char *name = "loop-branches";
  static constexpr unsigned targets = NVIDIA, stages = LINK_END;

  static void run(Function &function) {
    DominatorTree dominators(function);
    for (BasicBlock &block : function) {
      auto *branch = dyn_cast<BranchInst>(block.getTerminator());
      auto *test =
          branch && branch->isConditional() ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
      if (test && test->hasOneUse() && dominators.dominates(branch->getSuccessor(1), &block)) {
        test->setPredicate(test->getInversePredicate());
        branch->swapSuccessors();
      }
    }
  }
};

const Registered<LoopBranches> registered;

} // namespace
} // namespace ompwarp
