// The attributes that OpenMP's declarative directives leave on a declaration.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/Basic/TargetInfo.h>

namespace ompwarp {
using namespace clang;

inline bool compilesForGpu(const ASTContext &context) {
  const llvm::Triple &triple = context.getTargetInfo().getTriple();
  return triple.isNVPTX() || triple.isAMDGCN();
}

// #pragma omp declare target enter(decl)
inline void declareTarget(ASTContext &context, Decl *decl) {
  if (!decl->hasAttr<OMPDeclareTargetDeclAttr>())
    decl->addAttr(OMPDeclareTargetDeclAttr::CreateImplicit(
        context, OMPDeclareTargetDeclAttr::MT_Enter, OMPDeclareTargetDeclAttr::DT_Any, nullptr,
        false, 1, decl->getSourceRange()));
}

// #pragma omp allocate(decl) allocator(...)
inline void allocate(ASTContext &context, Decl *decl,
                     OMPAllocateDeclAttr::AllocatorTypeTy allocator) {
  decl->addAttr(OMPAllocateDeclAttr::CreateImplicit(context, allocator, nullptr, nullptr,
                                                    decl->getSourceRange()));
}

} // namespace ompwarp
