// An LLVM plugin, for the compiler and the device link, that repairs what this LLVM would
// miscompile for a GPU. Each header explains one fault.
#include "guarded_stores.h"

#if LLVM_VERSION_MAJOR == 19
#include "bare_locals.h"

#include <llvm/Passes/PassPlugin.h>

static void addForThisVersion(llvm::PassBuilder &builder) { ompwarp::keepBareLocals(builder); }
#else
#include "else_blocks.h"
#include "local_casts.h"

#include <llvm/Plugins/PassPlugin.h>

static void addForThisVersion(llvm::PassBuilder &builder) { ompwarp::followOpenMPOpt(builder); }
static const llvm::RegisterTargetPassConfigCallback codeGenerator(ompwarp::ElseBlocks::addTo);
#endif

static void addRepairs(llvm::PassBuilder &builder) {
  ompwarp::fenceGuardedStores(builder);
  addForThisVersion(builder);
}

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "ompwarp-repairs", "1", addRepairs};
}
