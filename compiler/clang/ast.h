// What the parts of the front-end plugin share.
#pragma once

#include "clang.h"

namespace ompwarp {
using namespace clang;

inline bool compilesForGpu(const ASTContext &context) {
  const llvm::Triple &triple = context.getTargetInfo().getTriple();
  return triple.isNVPTX() || triple.isAMDGCN();
}

// #pragma omp declare target enter(decl)
inline void
declareTarget(ASTContext &context, Decl *decl,
              OMPDeclareTargetDeclAttr::DevTypeTy sides = OMPDeclareTargetDeclAttr::DT_Any) {
  if (!decl->hasAttr<OMPDeclareTargetDeclAttr>())
    decl->addAttr(
        OMPDeclareTargetDeclAttr::CreateImplicit(context, OMPDeclareTargetDeclAttr::MT_Enter, sides,
                                                 nullptr, false, 1, decl->getSourceRange()));
}

// #pragma omp allocate(decl) allocator(...)
inline void allocate(ASTContext &context, Decl *decl,
                     OMPAllocateDeclAttr::AllocatorTypeTy allocator) {
  decl->addAttr(OMPAllocateDeclAttr::CreateImplicit(context, allocator, nullptr, nullptr,
                                                    decl->getSourceRange()));
}

// The keywords that stand on each declaration of a function.
enum : unsigned { HOST = 1, DEVICE = 2, GLOBAL = 4 };
inline llvm::DenseMap<const Decl *, unsigned> keywords;

// Whether one of these is on any declaration of the function, or of its template.
inline bool hasKeyword(const FunctionDecl *function, unsigned wanted) {
  for (; function; function = function->getTemplateInstantiationPattern(false) == function
                                  ? nullptr
                                  : function->getTemplateInstantiationPattern(false))
    for (const FunctionDecl *decl : function->redecls())
      if (keywords.lookup(decl) & wanted)
        return true;
  return false;
}

// The wrapper defines this macro for a .cu or .hip file.
inline bool isCudaSource(const CompilerInstance &compiler) {
  return llvm::is_contained(compiler.getPreprocessorOpts().Macros,
                            std::pair<std::string, bool>("OMPW_CUDA_SOURCE", false));
}

template <unsigned N>
DiagnosticBuilder reportError(ASTContext &context, SourceLocation place, const char (&message)[N]) {
  DiagnosticsEngine &diagnostics = context.getDiagnostics();
  return diagnostics.Report(context.getSourceManager().getFileLoc(place),
                            diagnostics.getCustomDiagID(DiagnosticsEngine::Error, message));
}

// Calls `action` on a statement and on all within it, the bodies of OpenMP directives included.
inline void forEachStatement(Stmt *statement, llvm::function_ref<void(Stmt *)> action) {
  if (!statement)
    return;
  action(statement);
  if (auto *captured = dyn_cast<CapturedStmt>(statement))
    forEachStatement(captured->getCapturedStmt(), action);
  else if (auto *argument = dyn_cast<CXXDefaultArgExpr>(statement))
    forEachStatement(argument->getExpr(), action);
  else if (auto *member = dyn_cast<CXXDefaultInitExpr>(statement))
    forEachStatement(member->getExpr(), action);
  for (Stmt *child : statement->children())
    forEachStatement(child, action);
}

inline bool offloads(const LangOptions &options) {
  return options.OpenMPIsTargetDevice || !options.OMPTargetTriples.empty();
}

// Visits each function, field and variable outside of functions; of a template, the instances.
class DefinitionVisitor : public ASTConsumer {
  virtual void visit(Decl *decl) = 0;

  // Clang announces no function in a class whose body it has skipped.
  static bool isSkipped(const Decl *decl) {
    return isa_and_nonnull<FunctionDecl>(decl) && cast<FunctionDecl>(decl)->hasSkippedBody();
  }

  void descend(Decl *decl) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(decl))
      for (Decl *member : cast<DeclContext>(decl)->decls())
        descend(member);
    else if (isa<FunctionDecl, VarDecl, FieldDecl>(decl) && !decl->isTemplated())
      visit(decl);
  }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl *decl : group)
      descend(decl);
    return true;
  }
  void HandleInlineFunctionDefinition(FunctionDecl *function) override { descend(function); }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *variable) override { descend(variable); }
  void HandleTagDeclDefinition(TagDecl *tag) override {
    for (Decl *member : tag->decls())
      if (auto *other = dyn_cast<FriendDecl>(member); other && isSkipped(other->getFriendDecl()))
        descend(other->getFriendDecl());
      else if (isa<VarDecl, FieldDecl>(member) || isSkipped(member))
        descend(member);
  }
};

// Shows a Consumer each declaration before the code generator sees it.
template <typename Consumer> class Before : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    if constexpr (std::is_constructible_v<Consumer, CompilerInstance &>)
      return std::make_unique<Consumer>(compiler);
    else
      return std::make_unique<Consumer>();
  }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace ompwarp
