// Gives each team of the CPU device its own copy of a static variable that `allocate` puts in a
// team's memory, as a GPU does. clang's x86 code would have one for all teams.
#include "ast.h"

#include <clang/AST/DeclOpenMP.h>

namespace ompwarp {
namespace {

class TeamVariables : public DefinitionVisitor {
  static void place(Decl *decl) {
    auto *directive = dyn_cast<OMPAllocateDecl>(decl);
    ASTContext &context = decl->getASTContext();
    if (!directive || !context.getLangOpts().OpenMPIsTargetDevice || compilesForGpu(context))
      return;
    for (Stmt *item : llvm::make_range(directive->varlist_begin(), directive->varlist_end())) {
      auto *variable = cast<VarDecl>(cast<DeclRefExpr>(item)->getDecl());
      const auto *allocation = variable->getAttr<OMPAllocateDeclAttr>();
      if (!variable->hasGlobalStorage() || variable->hasAttr<SectionAttr>() || !allocation ||
          allocation->getAllocatorType() != OMPAllocateDeclAttr::OMPPTeamMemAlloc)
        continue;
      variable->addAttr(SectionAttr::CreateImplicit(context, ".ompw_shared"));
      variable->addAttr(UsedAttr::CreateImplicit(context));
    }
  }

  void visit(Decl *decl) override {
    forEachStatement(decl->getBody(), [](Stmt *statement) {
      if (auto *declarations = dyn_cast<DeclStmt>(statement))
        llvm::for_each(declarations->decls(), place);
    });
  }

  void HandleTranslationUnit(ASTContext &context) override {
    placeWithin(context.getTranslationUnitDecl());
  }

  static void placeWithin(DeclContext *scope) {
    for (Decl *decl : scope->decls())
      if (isa<NamespaceDecl, LinkageSpecDecl>(decl))
        placeWithin(cast<DeclContext>(decl));
      else
        place(decl);
  }
};

const FrontendPluginRegistry::Add<Before<TeamVariables>> registered("ompwarp-team-variables", "");

} // namespace
} // namespace ompwarp
