// Keeps the locals of CUDA functions and of bare kernels private to their threads.
#include "ast.h"

namespace ompwarp {
namespace {

// On a GPU, clang moves each local whose address is taken to the OpenMP runtime's memory, in case a
// parallel region shares it. That is slow, and in a bare kernel LLVM 19's runtime has not set that
// memory up, so the optimiser may delete the whole kernel. The locals of CUDA functions, and of all
// that a bare kernel calls, stay on the stack instead, unless a parallel region is within reach.
class PrivateLocals : public DefinitionVisitor {
  llvm::DenseMap<FunctionDecl *, bool> reachesParallel;
  SmallVector<Stmt *> bareRegions;

  // Returns whether the statement, or a function that it calls, holds a parallel region.
  bool visitCallees(Stmt *body) {
    bool parallel = false;
    forEachStatement(body, [&](Stmt *statement) {
      if (auto *directive = dyn_cast<OMPExecutableDirective>(statement))
        parallel |= isOpenMPParallelDirective(directive->getDirectiveKind());
      else if (auto *call = dyn_cast<CallExpr>(statement))
        parallel |= keepPrivate(call->getDirectCallee());
      else if (auto *reference = dyn_cast<DeclRefExpr>(statement))
        parallel |= keepPrivate(dyn_cast<FunctionDecl>(reference->getDecl()));
      else if (auto *construction = dyn_cast<CXXConstructExpr>(statement))
        parallel |= keepPrivate(construction->getConstructor());
    });
    return parallel;
  }

  // Returns what visitCallees does for the function's body.
  bool keepPrivate(FunctionDecl *function) {
    function = function ? function->getDefinition() : nullptr;
    if (!function || !reachesParallel.try_emplace(function, false).second)
      return reachesParallel.lookup(function);
    if (visitCallees(function->getBody()))
      return reachesParallel[function] = true;

    auto keep = [](Decl *decl) {
      auto *local = dyn_cast<VarDecl>(decl);
      if (local && local->hasLocalStorage() && !local->hasAttr<OMPAllocateDeclAttr>())
        allocate(local->getASTContext(), local, OMPAllocateDeclAttr::OMPThreadMemAlloc);
    };
    llvm::for_each(function->parameters(), keep);
    forEachStatement(function->getBody(), [&](Stmt *statement) {
      if (auto *declarations = dyn_cast<DeclStmt>(statement))
        llvm::for_each(declarations->decls(), keep);
    });
    return false;
  }

  void visit(Decl *decl) override {
    auto *function = dyn_cast<FunctionDecl>(decl);
    if (!function || !compilesForGpu(function->getASTContext()))
      return;
    if (hasKeyword(function, DEVICE | GLOBAL))
      keepPrivate(function);
    forEachStatement(function->getBody(), [&](Stmt *statement) {
      auto *directive = dyn_cast<OMPExecutableDirective>(statement);
      if (directive && directive->hasClausesOfKind<OMPXBareClause>())
        bareRegions.push_back(directive);
    });
  }

  // Only now are all templates instantiated, so functions are looked at afresh.
  void HandleTranslationUnit(ASTContext &) override {
    reachesParallel.clear();
    for (Stmt *region : bareRegions)
      visitCallees(region);
  }
};

const FrontendPluginRegistry::Add<Before<PrivateLocals>> registered("ompwarp-private-locals", "");

} // namespace
} // namespace ompwarp
