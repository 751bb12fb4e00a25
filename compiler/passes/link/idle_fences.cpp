// Drops the proxy fence of each arrival at a split barrier (arch/nvptx/barrier.h) from a kernel
// that has no bulk copies.
#include "../../call_graph.h"
#include "../../kernels.h"

namespace ompwarp {
namespace {

struct IdleFences : PassDefaults {
  static constexpr const char *name = "idle-fences";
  static constexpr unsigned targets = NVIDIA, stages = LINK_END;

  static void run(Function &kernel) {
    if (!isKernel(kernel))
      return;
    SmallVector<Instruction *> fences;
    for (Instruction &instruction : instructions(kernel)) {
      auto *call = dyn_cast<CallBase>(&instruction);
      if (!call)
        continue;
      StringRef text = assemblyOrName(call);
      if (text.contains("cp.async.bulk") ||
          !(call->isInlineAsm() || isa<IntrinsicInst>(call) || isSuppliedByCuda(text)))
        return;
      if (text.ends_with("// arrival"))
        fences.push_back(call);
    }
    for (Instruction *fence : fences)
      fence->eraseFromParent();
  }
};

const Registered<IdleFences> registered;

} // namespace
} // namespace ompwarp
