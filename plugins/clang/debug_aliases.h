// Lets the threads of a region see each other's stores when it is compiled with -g and optimised.
//
// For a GPU's debugger, clang moves a region's body to a function NAME_debug__, and declares the
// shared variables `restrict` there. A barrier then cannot change them, as far as the optimiser
// knows, so each thread keeps the value that it last read or wrote.
#pragma once

#include "runtime_calls.h"

#include <llvm/Passes/PassBuilder.h>

namespace ompwarp {

struct DebugAliasesPass : PassInfoMixin<DebugAliasesPass> {
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module &module, ModuleAnalysisManager &) {
    if (!isForGpu(module))
      return PreservedAnalyses::all();
    for (Function &function : module)
      if (function.getName().contains("_debug__"))
        for (Argument &parameter : function.args())
          parameter.removeAttr(Attribute::NoAlias);
    return PreservedAnalyses::none();
  }
};

inline void dropDebugRestrict(PassBuilder &builder) {
  builder.registerPipelineStartEPCallback(
      [](ModulePassManager &passes, OptimizationLevel) { passes.addPass(DebugAliasesPass()); });
}

} // namespace ompwarp
