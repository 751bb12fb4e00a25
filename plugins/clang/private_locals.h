// Keeps the locals of CUDA functions private to their threads.
#pragma once

#include "directives.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/StmtOpenMP.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

namespace ompwarp {

// The functions that are __device__ or __global__.
inline llvm::SmallPtrSet<const Decl *, 32> deviceFunctions;

// On a GPU, clang moves each local whose address is taken to the OpenMP runtime's heap, in case a
// parallel region shares it. A CUDA function has no such region, so its locals stay on the stack.
class PrivateLocals : public ASTConsumer {
  // Returns false if the statement holds an OpenMP directive.
  static bool collect(Stmt *statement, SmallVectorImpl<VarDecl *> &locals) {
    if (!statement)
      return true;
    if (auto *declarations = dyn_cast<DeclStmt>(statement))
      for (Decl *decl : declarations->decls())
        if (auto *variable = dyn_cast<VarDecl>(decl))
          locals.push_back(variable);
    return !isa<OMPExecutableDirective>(statement) &&
           llvm::all_of(statement->children(), [&](Stmt *child) { return collect(child, locals); });
  }

  static void keepPrivate(FunctionDecl *function) {
    const FunctionDecl *pattern = function->getTemplateInstantiationPattern();
    SmallVector<VarDecl *> locals(function->param_begin(), function->param_end());
    if (!compilesForGpu(function->getASTContext()) || function->isTemplated() ||
        !deviceFunctions.contains(pattern ? pattern : function) ||
        !collect(function->getBody(), locals))
      return;
    for (VarDecl *local : locals)
      if (local->hasLocalStorage() && !local->hasAttr<OMPAllocateDeclAttr>())
        allocate(function->getASTContext(), local, OMPAllocateDeclAttr::OMPThreadMemAlloc);
  }

  static void visit(Decl *decl) {
    if (auto *function = dyn_cast<FunctionDecl>(decl))
      keepPrivate(function);
    else if (isa<NamespaceDecl, LinkageSpecDecl>(decl))
      llvm::for_each(cast<DeclContext>(decl)->decls(), visit);
  }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    llvm::for_each(group, visit);
    return true;
  }
  void HandleInlineFunctionDefinition(FunctionDecl *function) override { keepPrivate(function); }
};

class PrivateLocalsAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &, StringRef) override {
    return std::make_unique<PrivateLocals>();
  }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace ompwarp
