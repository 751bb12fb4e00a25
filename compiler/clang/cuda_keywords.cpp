// A clang plugin with the attributes behind __device__, __constant__ and __shared__. Each gives a
// declaration what the matching OpenMP directive would; a macro cannot, as a directive has to name
// the variable. It is C++ because clang's plugin interface is.
#include "ast.h"

namespace ompwarp {
namespace {

template <unsigned N>
ParsedAttrInfo::AttrHandling refuse(Sema &sema, const Decl *decl, const char (&message)[N]) {
  sema.Diag(decl->getLocation(),
            sema.getDiagnostics().getCustomDiagID(DiagnosticsEngine::Error, message));
  return ParsedAttrInfo::AttributeNotApplied;
}

template <typename Keyword> struct Attribute : ParsedAttrInfo {
  Attribute() {
    static constexpr Spelling spellings[] = {{ParsedAttr::AS_GNU, Keyword::name}};
    Spellings = spellings;
  }
  AttrHandling handleDeclAttribute(Sema &sema, Decl *decl, const ParsedAttr &) const override {
    return Keyword::apply(sema, decl);
  }
};

struct Device {
  static constexpr const char *name = "ompwarp_device";
  // Inline functions, templates and methods reach the device when a region calls them. Marking them
  // would also compile those that only the host uses.
  static ParsedAttrInfo::AttrHandling apply(Sema &sema, Decl *decl) {
    if (auto *variable = dyn_cast<VarDecl>(decl)) {
      if (!variable->isLocalVarDeclOrParm())
        declareTarget(sema.Context, decl);
    } else if (auto *function = dyn_cast<FunctionDecl>(decl)) {
      keywords[function] |= DEVICE;
      if (!function->isInlineSpecified() && !function->isTemplated() &&
          !function->getLexicalDeclContext()->isRecord())
        declareTarget(sema.Context, decl);
    }
    return ParsedAttrInfo::AttributeApplied;
  }
};

struct Constant {
  static constexpr const char *name = "ompwarp_constant";
  static ParsedAttrInfo::AttrHandling apply(Sema &sema, Decl *decl) {
    auto *variable = dyn_cast<VarDecl>(decl);
    if (!variable || variable->hasLocalStorage())
      return refuse(sema, decl, "__constant__ is for variables at file scope");
    return Device::apply(sema, decl);
  }
};

struct Shared {
  static constexpr const char *name = "ompwarp_shared";

  // Lets neighbouring elements be read by one instruction, as nvcc's layout does.
  static void alignForVectors(ASTContext &context, VarDecl *variable) {
    Expr *bytes = IntegerLiteral::Create(context, llvm::APInt(32, 16), context.IntTy,
                                         variable->getLocation());
    variable->addAttr(
        AlignedAttr::CreateImplicit(context, true, bytes, {}, AlignedAttr::GNU_aligned));
  }

  static void makeDynamic(ASTContext &context, VarDecl *variable) {
    // On a GPU, every shared array of unknown size starts at the dynamic shared memory.
    if (!compilesForGpu(context))
      variable->addAttr(AsmLabelAttr::CreateImplicit(context, "__ompw_dynamic_shared"));
  }

  static void makeStatic(ASTContext &context, VarDecl *variable) {
    variable->setStorageClass(SC_Static);
    variable->addAttr(LoaderUninitializedAttr::CreateImplicit(context));
    // Otherwise the optimiser hands each thread its own value where only one thread stored.
    variable->addAttr(UsedAttr::CreateImplicit(context));
    // The CPU device keeps a copy of this section for each team.
    if (!compilesForGpu(context))
      variable->addAttr(SectionAttr::CreateImplicit(context, ".ompw_shared"));
  }

  static ParsedAttrInfo::AttrHandling apply(Sema &sema, Decl *decl) {
    auto *variable = dyn_cast<VarDecl>(decl);
    if (!variable || isa<ParmVarDecl>(variable))
      return refuse(sema, decl, "__shared__ is for variables");
    if (variable->hasExternalStorage() && variable->getType()->isIncompleteArrayType())
      makeDynamic(sema.Context, variable);
    else if (variable->isLocalVarDecl() && !variable->hasExternalStorage())
      makeStatic(sema.Context, variable);
    else
      return refuse(sema, decl,
                    "a __shared__ variable of fixed size must be declared inside a function; move "
                    "this line into the kernel, and pass its address to other functions");
    QualType type = variable->getType();
    if (type->isArrayType() &&
        (type->isDependentType() || sema.Context.getTypeAlignIfKnown(type) < 128))
      alignForVectors(sema.Context, variable);
    if (compilesForGpu(sema.Context))
      allocate(sema.Context, variable, OMPAllocateDeclAttr::OMPPTeamMemAlloc);
    return ParsedAttrInfo::AttributeApplied;
  }
};

// __noinline__ cannot be a macro, as system headers use it inside __attribute__. Clang has it as a
// keyword, which it turns on only for CUDA.
struct NoinlineKeyword : ASTConsumer {
  explicit NoinlineKeyword(CompilerInstance &compiler) {
    IdentifierInfo *name = compiler.getPreprocessor().getIdentifierInfo("__noinline__");
    if (name->getTokenID() == tok::identifier)
      name->revertIdentifierToTokenID(tok::kw___noinline__);
  }
};

const ParsedAttrInfoRegistry::Add<Attribute<Device>> device(Device::name, "");
const ParsedAttrInfoRegistry::Add<Attribute<Constant>> constant(Constant::name, "");
const ParsedAttrInfoRegistry::Add<Attribute<Shared>> shared(Shared::name, "");
const FrontendPluginRegistry::Add<Before<NoinlineKeyword>> noinlineKeyword("ompwarp-noinline", "");

} // namespace
} // namespace ompwarp
