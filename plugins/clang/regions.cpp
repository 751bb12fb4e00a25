// An LLVM plugin that adjusts clang's code for OpenMP regions on a GPU, before any optimisation.
#include "any_width.h"
#include "cyclic_loops.h"
#include "last_region.h"
#include "launch_bounds.h"
#include "value_captures.h"

#include <llvm/Passes/PassBuilder.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

namespace ompwarp {
namespace {

struct RegionsPass : PassInfoMixin<RegionsPass> {
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module &module, ModuleAnalysisManager &) {
    // LLVM 19 has its own device runtime, and its plain loops run as they would without ompwarp.
    constexpr bool tunes = LLVM_VERSION_MAJOR > 19;
    if (!isForGpu(module))
      return PreservedAnalyses::all();
    for (Function &function : module) {
      if (tunes && isForNvidia(module))
        markIfAnyWidth(function);
      if (tunes && !function.hasOptNone()) {
        rewriteCyclicLoops(function);
        captureScalarsByValue(function);
      }
    }
    if (isForNvidia(module)) {
      // After the marks, which take any assembly for a sign that the width matters.
      for_each(module, endThreadsAfterLastRegion);
      applyLaunchBounds(module);
    }
    return PreservedAnalyses::none();
  }
};

void addPass(PassBuilder &builder) {
  builder.registerPipelineStartEPCallback(
      [](ModulePassManager &passes, OptimizationLevel) { passes.addPass(RegionsPass()); });
}

} // namespace
} // namespace ompwarp

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "ompwarp-regions", "1", ompwarp::addPass};
}
