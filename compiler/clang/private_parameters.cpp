// Notes which parameters of a GPU's kernels are firstprivate aggregates. A device's own code does
// not tell them from mapped ones, so this reads the map types in the host's.
#include "unit.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>
#include <ompwarp/abi/offload.h>

namespace ompwarp {
namespace {

// The kernel whose launch follows a store of its map types, if that is a launch.
StringRef kernelAfter(llvm::User *user) {
  enum { REGION = 4 };
  for (auto *next = dyn_cast<llvm::Instruction>(user); next; next = next->getNextNode())
    if (auto *call = dyn_cast<llvm::CallBase>(next);
        call && call->getCalledOperand()->getName().starts_with("__tgt_target_")) {
      bool isLaunch = call->getCalledOperand()->getName() == "__tgt_target_kernel";
      StringRef name = isLaunch ? call->getArgOperand(REGION)->getName() : "";
      return name.consume_front(".") && name.consume_back(".region_id") ? name : "";
    }
  return "";
}

void describe(StringRef kernel, const llvm::ConstantDataArray &types, std::string &text) {
  for (uint64_t i = 0, parameter = 0; i < types.getNumElements(); i++) {
    uint64_t type = types.getElementAsInteger(i);
    parameter += !!(type & OMPW_OFFLOAD_TYPE_PARAMETER);
    // A lambda is followed by its captures, which libomptarget writes into its copy.
    bool hasMembers = i + 1 < types.getNumElements() &&
                      types.getElementAsInteger(i + 1) >> OMPW_OFFLOAD_MEMBER_SHIFT;
    if ((type & ~uint64_t{OMPW_OFFLOAD_TYPE_IMPLICIT}) == OMPW_OFFLOAD_TYPE_FIRSTPRIVATE &&
        !hasMembers)
      text += (kernel + " " + Twine(parameter) + "\n").str();
  }
}

void notePrivateParameters(const Unit &unit) {
  auto hasFirstprivate = [](OMPExecutableDirective *region) {
    return region->hasClausesOfKind<OMPFirstprivateClause>();
  };
  if (!compilesForGpu(unit.context) || llvm::none_of(unit.regions, hasFirstprivate))
    return;
  llvm::LLVMContext context;
  llvm::SMDiagnostic problem; // clang has reported it
  auto host = llvm::parseIRFile(unit.context.getLangOpts().OMPHostIRFile, problem, context);
  if (!host)
    return;
  std::string text;
  for (llvm::GlobalVariable &table : host->globals()) {
    if (!table.getName().starts_with(".offload_maptypes"))
      continue;
    for (llvm::User *user : table.users())
      if (auto *types = dyn_cast<llvm::ConstantDataArray>(table.getInitializer()))
        if (StringRef kernel = kernelAfter(user); !kernel.empty())
          describe(kernel, *types, text);
  }
  if (!text.empty())
    unit.emitNote(PRIVATE_NOTE + text);
}

const UnitStep step(notePrivateParameters);

} // namespace
} // namespace ompwarp
