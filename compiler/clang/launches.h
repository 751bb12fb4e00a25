// Builds calls of the function templates in <ompwarp/detail/launcher.h>.
#pragma once

#include "ast.h"

namespace ompwarp {

// The types of the function pointers that this file launches.
inline SmallVector<QualType> launchedPointers;

// The first two arguments of a template whose kernel is known: its pointer's type, and that
// pointer.
SmallVector<TemplateArgument> namingKernel(ASTContext &context, FunctionDecl *kernel);

// A reference to the template's instance for `leading` and then the pack `types`.
Expr *launcher(Sema &sema, StringRef name, ArrayRef<TemplateArgument> leading,
               ArrayRef<QualType> types, SourceLocation location);

Expr *pointerTo(ASTContext &context, FunctionDecl *function, SourceLocation location);

// Whether this is the call with which an OMPW_LAUNCH starts.
bool isRequest(const Expr *expression);

// A call of a function that returns nothing and takes only references.
Expr *callWithReferences(ASTContext &context, Expr *function, ArrayRef<Expr *> arguments,
                         SourceLocation location);

// Calls `action` on each statement of a definition that is no part of a template.
void forEachConcreteStatement(Decl *definition, llvm::function_ref<void(Stmt *)> action);

} // namespace ompwarp
