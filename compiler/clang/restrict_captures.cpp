// Keeps the `restrict` of a pointer to const that a target region captures, for
// passes/link/read_only_loads.cpp. clang drops it. Nothing may change what such a pointer reads;
// with another `restrict` pointer, the region might also have captured a second one that is based
// on it.
#include "directives.h"

namespace ompwarp {
namespace {

struct RestrictCaptures {
  static void visit(OMPExecutableDirective *directive, FunctionDecl *function) {
    if (!compilesForGpu(function->getASTContext()) ||
        !isOpenMPTargetExecutionDirective(directive->getDirectiveKind()))
      return;
    const CapturedStmt *region = directive->getCapturedStmt(llvm::omp::OMPD_target);
    for (auto [capture, field] :
         llvm::zip(region->captures(), region->getCapturedRecordDecl()->fields())) {
      QualType type =
          capture.capturesVariableByCopy() ? capture.getCapturedVar()->getType() : QualType();
      if (!type.isNull() && type.isRestrictQualified() && type->isPointerType() &&
          type->getPointeeType().isConstQualified())
        field->setType(field->getType().withRestrict());
    }
  }
};

const FrontendPluginRegistry::Add<Before<EachDirective<RestrictCaptures>>>
    registered("ompwarp-restrict-captures", "");

} // namespace
} // namespace ompwarp
