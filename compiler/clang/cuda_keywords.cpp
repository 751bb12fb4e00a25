// The attributes behind CUDA's keywords. Each gives a declaration what the matching OpenMP
// directive would; a macro cannot, as a directive has to name the variable.
#include "unit.h"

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

bool isPrivate(const VarDecl *variable) {
  return variable->getDeclContext()->getRedeclContext()->isFileContext() &&
         (variable->getStorageClass() == SC_Static || variable->isInAnonymousNamespace() ||
          !isExternallyVisible(variable->getType()->getLinkage()));
}

// A name that is the same on all sides, and that only this variable of the file has.
std::string labelOf(const VarDecl *variable) {
  std::string name = variable->getQualifiedNameAsString();
  std::replace_if(name.begin(), name.end(), [](char each) { return !llvm::isAlnum(each); }, '_');
  return isPrivate(variable) ? PRIVATE_VARIABLE + name : name;
}

// The host can reach only a variable that other files could. So a private one becomes external,
// under a name that repairs/private_kernels.cpp makes unique.
void exportPrivate(ASTContext &context, VarDecl *variable) {
  if (!isPrivate(variable) || variable->getType().isConstant(context))
    return;
  if (variable->isTemplated()) {
    StringRef tag = PRIVATE_VARIABLE; // its instances cannot share a label
    variable->addAttr(AbiTagAttr::CreateImplicit(context, &tag, 1));
    variable->setStorageClass(SC_None);
    return;
  }
  variable->addAttr(AsmLabelAttr::CreateImplicit(context, labelOf(variable)));
  variable->addAttr(VisibilityAttr::CreateImplicit(context, VisibilityAttr::Protected));
  if (variable->getStorageClass() == SC_Static)
    variable->setStorageClass(SC_None);
  if (isPrivate(variable)) // C's linkage knows nothing of unnamed namespaces
    variable->setDeclContext(LinkageSpecDecl::Create(context, variable->getDeclContext(), {}, {},
                                                     LinkageSpecLanguageIDs::C, true));
}

template <unsigned KEYWORD> void markFunction(ASTContext &context, FunctionDecl *function) {
  keywords[function] |= KEYWORD;
  // Inline functions, templates and methods reach the device when a region calls them. Marking them
  // would also compile those that only the host uses.
  if (KEYWORD != HOST && !function->isInlineSpecified() && !function->isTemplated() &&
      !function->getLexicalDeclContext()->isRecord())
    declareTarget(context, function);
}

struct Host {
  static constexpr const char *name = "ompwarp_host";
  static ParsedAttrInfo::AttrHandling apply(Sema &sema, Decl *decl) {
    if (auto *function = dyn_cast<FunctionDecl>(decl))
      markFunction<HOST>(sema.Context, function);
    return ParsedAttrInfo::AttributeApplied;
  }
};

struct Global {
  static constexpr const char *name = "ompwarp_global";
  static ParsedAttrInfo::AttrHandling apply(Sema &sema, Decl *decl) {
    if (auto *function = dyn_cast<FunctionDecl>(decl))
      markFunction<GLOBAL>(sema.Context, function);
    return ParsedAttrInfo::AttributeApplied;
  }
};

// Those that have one of these keywords are nothing more for a __device__ beside it.
llvm::SmallPtrSet<const Decl *, 8> sharedOrManaged;

struct Device {
  static constexpr const char *name = "ompwarp_device";
  static ParsedAttrInfo::AttrHandling apply(Sema &sema, Decl *decl) {
    if (auto *function = dyn_cast<FunctionDecl>(decl))
      markFunction<DEVICE>(sema.Context, function);
    auto *variable = dyn_cast<VarDecl>(decl);
    if (variable && !variable->isLocalVarDeclOrParm() && !sharedOrManaged.contains(variable)) {
      declareTarget(sema.Context, decl);
      exportPrivate(sema.Context, variable);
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
    ASTContext &context = sema.Context;
    if (compilesForGpu(context)) {
      std::string section = CONSTANT_SECTION + labelOf(variable);
      // clang does not note this for a template's instances, and would take them for constants.
      if (!context.getBaseElementType(variable->getType()).isConstQualified())
        sema.UnifySection(section += ".variable", ASTContext::PSF_Read | ASTContext::PSF_Write,
                          variable);
      variable->addAttr(SectionAttr::CreateImplicit(context, section));
    }
    return Device::apply(sema, decl);
  }
};

// Undoes a __device__ that came first.
void forgetDevice(VarDecl *variable) {
  sharedOrManaged.insert(variable);
  variable->dropAttr<OMPDeclareTargetDeclAttr>();
  if (const auto *label = variable->getAttr<AsmLabelAttr>(); label && label->isImplicit()) {
    variable->dropAttr<AsmLabelAttr>();
    variable->dropAttr<VisibilityAttr>();
    variable->setStorageClass(SC_Static);
  }
}

// passes/link/managed_variables.cpp has all code reach it through a pointer of each side's own.
llvm::SetVector<VarDecl *> managedVariables;

struct Managed {
  static constexpr const char *name = "ompwarp_managed";
  static ParsedAttrInfo::AttrHandling apply(Sema &sema, Decl *decl) {
    auto *variable = dyn_cast<VarDecl>(decl);
    if (!variable || variable->isLocalVarDeclOrParm() || variable->isTemplated() ||
        variable->getType().isConstant(sema.Context))
      return refuse(
          sema, decl,
          "__managed__ is for variables at file scope that are neither const nor templates");
    forgetDevice(variable);
    variable->addAttr(
        AsmLabelAttr::CreateImplicit(sema.Context, MANAGED_VARIABLE + labelOf(variable)));
    if (!variable->hasExternalStorage()) // the host may not name it
      variable->addAttr(UsedAttr::CreateImplicit(sema.Context));
    managedVariables.insert(variable);
    return ParsedAttrInfo::AttributeApplied;
  }
};

void defineManagedPointers(const Unit &unit) {
  llvm::StringSet<> names;
  for (const VarDecl *variable : managedVariables) {
    std::string name = (variable->getAttr<AsmLabelAttr>()->getLabel() + MANAGED_POINTER).str();
    if (!names.insert(name).second)
      continue;
    VarDecl *pointer = unit.pointerTo(nullptr, name, SC_None);
    pointer->addAttr(WeakAttr::CreateImplicit(unit.context));
    unit.emit(pointer);
  }
}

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
    if (!variable->isLocalVarDecl())
      declareTarget(context, variable, OMPDeclareTargetDeclAttr::DT_NoHost);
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
    forgetDevice(variable);
    if (variable->hasExternalStorage() && variable->getType()->isArrayType())
      makeDynamic(sema.Context, variable);
    else if (!variable->hasExternalStorage() && !variable->isStaticDataMember())
      makeStatic(sema.Context, variable);
    else
      return refuse(sema, decl,
                    "a __shared__ variable belongs to one file; only an array can be 'extern'");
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

const UnitStep step(defineManagedPointers);
const ParsedAttrInfoRegistry::Add<Attribute<Host>> host(Host::name, "");
const ParsedAttrInfoRegistry::Add<Attribute<Global>> global(Global::name, "");
const ParsedAttrInfoRegistry::Add<Attribute<Managed>> managed(Managed::name, "");
const ParsedAttrInfoRegistry::Add<Attribute<Device>> device(Device::name, "");
const ParsedAttrInfoRegistry::Add<Attribute<Constant>> constant(Constant::name, "");
const ParsedAttrInfoRegistry::Add<Attribute<Shared>> shared(Shared::name, "");
const FrontendPluginRegistry::Add<Before<NoinlineKeyword>> noinlineKeyword("ompwarp-noinline", "");

} // namespace
} // namespace ompwarp
