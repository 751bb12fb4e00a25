// A parsed file, for the steps that need all of it. They run just before clang's code generator
// finishes, and may hand it more declarations.
#pragma once

#include "../notes.h"
#include "ast.h"

namespace ompwarp {

struct Unit {
  CompilerInstance &compiler;
  ASTContext &context;

  SmallVector<VarDecl *> variables; // the definitions at file scope and in classes
  SmallVector<OMPExecutableDirective *> regions;
  // Bodies and initialisers that no device runs, apart from the regions in them.
  SmallVector<Stmt *> hostCode;
  // The functions that a device may run, each with the last place on the way there that is not in a
  // system header.
  llvm::MapVector<FunctionDecl *, SourceLocation> deviceCode;

  std::string id;
  // On a device: what the steps defined when they compiled this file for the host.
  std::vector<std::string> hostSymbols;

  explicit Unit(CompilerInstance &compiler)
      : compiler(compiler), context(compiler.getASTContext()) {}

  bool isForDevice() const { return context.getLangOpts().OpenMPIsTargetDevice; }
  SourceLocation userLocation(const Stmt *statement, SourceLocation otherwise) const;

  // A `declare target` variable that points to `target`, or is null. A static one exists on this
  // side only. It is defined by `emit`.
  VarDecl *pointerTo(ValueDecl *target, StringRef name, StorageClass storage) const;
  void emit(Decl *decl) const;
  void emitNote(const Twine &note) const;
};

// A file of this folder defines one of these to have `run` called.
struct UnitStep {
  explicit UnitStep(void (*run)(const Unit &));
};

// The function or the variable that an expression names, or null.
Decl *referencedBy(Stmt *statement);
// The body of a function, after the initialisers of a constructor.
SmallVector<Stmt *> codeOf(FunctionDecl *function);

inline bool isRegion(const Stmt *statement) {
  const auto *directive = dyn_cast<OMPExecutableDirective>(statement);
  return directive && isOpenMPTargetExecutionDirective(directive->getDirectiveKind());
}

// Whether a declaration is `declare target`, for devices at least.
inline bool isDeclaredForDevice(const ValueDecl *decl) {
  auto type = OMPDeclareTargetDeclAttr::getDeviceType(cast<ValueDecl>(decl->getMostRecentDecl()));
  return type && type != OMPDeclareTargetDeclAttr::DT_Host;
}

// Whether a function is `declare target`, __device__ or __global__.
bool isMarkedForDevice(const FunctionDecl *function);

} // namespace ompwarp
