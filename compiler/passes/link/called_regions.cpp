// Tells each Fortran procedure whether a parallel region may start during a call of it, in which
// case other threads need its local variables (compiler/flang/locals.c). Only the link knows what a
// procedure of another file does.
#include "../../call_graph.h"
#include "../../kernels.h"

namespace ompwarp {
namespace {

bool mayStartRegion(const CallBase &call) {
  if (calleeName(&call) == "__kmpc_parallel_60")
    return true;
  return call.isIndirectCall() && !isEntryPoint(call.getFunction());
}

struct CalledRegions : PassDefaults {
  static constexpr const char *name = "called-regions";
  static constexpr unsigned targets = GPUS, stages = LINK_START;
  static constexpr int order = -100; // before any pass takes the question for a foreign function

  static void run(Module &module) {
    Function *question = module.getFunction("__ompw_reaches_region");
    if (!question)
      return;
    CallsTowards regions(module, mayStartRegion);
    for (CallBase *call : directCallsOf(*question)) {
      call->replaceAllUsesWith(
          ConstantInt::get(call->getType(), regions.functions.count(call->getFunction())));
      call->eraseFromParent();
    }
    question->eraseFromParent();
  }
};

const Registered<CalledRegions> registered;

} // namespace
} // namespace ompwarp
