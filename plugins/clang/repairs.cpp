// An LLVM plugin, for the compiler and the device link, that repairs what this LLVM or ptxas
// would miscompile for a GPU. Each header explains one fault.
#include "debug_aliases.h"
#include "guarded_stores.h"
#include "minmax_ranges.h"
#include "ptx_printer.h"

#include <llvm/Analysis/LazyCallGraph.h>

#if LLVM_VERSION_MAJOR == 19
#include "bare_locals.h"

#include <llvm/Passes/PassPlugin.h>
#else
#include "else_blocks.h"
#include "local_casts.h"

#include <llvm/Plugins/PassPlugin.h>

static const llvm::RegisterTargetPassConfigCallback codeGenerator(ompwarp::ElseBlocks::addTo);
#endif

namespace ompwarp {
namespace {

void repairAfterOpenMPOpt(Function &function) {
  addBarriersBeforeGuards(function);
  dropRangesOfMinMax(function);
#if LLVM_VERSION_MAJOR > 19
  removeLocalCasts(function);
#endif
}

// OpenMPOpt runs at several places of a pipeline, and most have no extension point before the next
// pass that can do harm. So this is a hook that follows every pass. Where OpenMPOpt has left
// something to repair it has also declared all analyses stale, so none is invalidated here.
void afterPass(StringRef pass, Any unit, const PreservedAnalyses &) {
  if (pass == "OpenMPOptPass")
    for_each(*const_cast<Module *>(any_cast<const Module *>(unit)), repairAfterOpenMPOpt);
  else if (pass == "OpenMPOptCGSCCPass")
    for (LazyCallGraph::Node &node : *any_cast<const LazyCallGraph::SCC *>(unit))
      repairAfterOpenMPOpt(node.getFunction());
}

void addRepairs(PassBuilder &builder) {
  if (PassInstrumentationCallbacks *hooks = builder.getPassInstrumentationCallbacks())
    hooks->registerAfterPassCallback(afterPass);
  dropDebugRestrict(builder);
  repairPtx();
#if LLVM_VERSION_MAJOR == 19
  keepBareLocals(builder);
#endif
}

} // namespace
} // namespace ompwarp

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "ompwarp-repairs", "1", ompwarp::addRepairs};
}
