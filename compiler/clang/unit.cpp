// Collects a file's definitions, finds out which of them a device may run, and calls the steps.
#include "unit.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/xxhash.h>

namespace ompwarp {
namespace {

std::vector<void (*)(const Unit &)> &steps() {
  static std::vector<void (*)(const Unit &)> all;
  return all;
}

// It follows the file's path and all that was read, the macros of the command line included.
std::string hashOfSources(const CompilerInstance &compiler) {
  const SourceManager &sources = compiler.getSourceManager();
  SmallString<256> path(compiler.getFrontendOpts().Inputs[0].getFile());
  compiler.getFileManager().makeAbsolutePath(path);
  uint64_t hash = llvm::xxh3_64bits(compiler.getPreprocessor().getPredefines() + path.c_str());
  for (auto file = sources.fileinfo_begin(); file != sources.fileinfo_end(); ++file)
    if (std::optional<StringRef> text = file->second->getBufferDataIfLoaded())
      hash += llvm::xxh3_64bits(*text);
  return llvm::utohexstr(static_cast<uint32_t>(hash), true, 8);
}

// clang compiles a file for the host first, and shows each device the result.
void readHostSide(Unit &unit) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic problem; // clang has reported it
  auto host =
      llvm::getLazyIRFileModule(unit.context.getLangOpts().OMPHostIRFile, problem, context, true);
  if (!host)
    return;
  for (llvm::GlobalValue &global : host->global_values())
    if (StringRef name = global.getName(); name.consume_front(UNIT_NOTE))
      unit.id = name;
    else if (name.starts_with("__ompw_") && !global.isDeclaration())
      unit.hostSymbols.push_back(name.str());
}

void addCallees(Unit &unit, Stmt *code, SourceLocation caller) {
  forEachStatement(code, [&](Stmt *statement) {
    auto *function = dyn_cast_or_null<FunctionDecl>(referencedBy(statement));
    if (FunctionDecl *definition = function ? function->getDefinition() : nullptr)
      unit.deviceCode.insert({definition, unit.userLocation(statement, caller)});
  });
}

class Collector : public DefinitionVisitor {
  CompilerInstance &compiler;
  llvm::SetVector<Decl *> definitions;

  void visit(Decl *decl) override { definitions.insert(decl); }

  void survey(Unit &unit) {
    SmallVector<FunctionDecl *> unmarked;
    for (Decl *decl : definitions) {
      if (auto *field = dyn_cast<FieldDecl>(decl)) {
        if (field->hasNonNullInClassInitializer())
          unit.hostCode.push_back(field->getInClassInitializer());
        continue;
      }
      if (auto *variable = dyn_cast<VarDecl>(decl)) {
        if (variable->hasInit()) {
          unit.variables.push_back(variable);
          unit.hostCode.push_back(variable->getInit());
        }
        continue;
      }
      auto *function = cast<FunctionDecl>(decl);
      if (!function->doesThisDeclarationHaveABody())
        continue;
      bool exported = function->isExternallyVisible() && !function->isInlined();
      if (isMarkedForDevice(function)) {
        if (exported)
          unit.deviceCode.insert({function, function->getLocation()});
      } else if (exported || function->isUsed() || function->isReferenced())
        unmarked.push_back(function);
    }

    auto findRegions = [&](Stmt *statement) {
      if (isRegion(statement))
        unit.regions.push_back(cast<OMPExecutableDirective>(statement));
    };
    for (Stmt *initialiser : unit.hostCode)
      forEachStatement(initialiser, findRegions);
    for (FunctionDecl *function : unmarked)
      forEachStatement(function->getBody(), findRegions);

    for (Stmt *region : unit.regions)
      addCallees(unit, region, region->getBeginLoc());
    for (size_t next = 0; next < unit.deviceCode.size(); next++) {
      auto [function, caller] = unit.deviceCode.begin()[next];
      for (Stmt *code : codeOf(function))
        addCallees(unit, code, caller);
    }
    for (FunctionDecl *function : unmarked)
      if (!unit.deviceCode.contains(function))
        llvm::append_range(unit.hostCode, codeOf(function));
  }

  void HandleTranslationUnit(ASTContext &context) override {
    Unit unit(compiler);
    if (compiler.getDiagnostics().hasErrorOccurred() || !offloads(context.getLangOpts()))
      return;
    if (unit.isForDevice())
      readHostSide(unit);
    else
      unit.id = hashOfSources(compiler);
    survey(unit);
    if (!unit.id.empty())
      unit.emitNote(UNIT_NOTE + unit.id);
    for (auto step : steps())
      step(unit);
  }

public:
  explicit Collector(CompilerInstance &compiler) : compiler(compiler) {}
};

const FrontendPluginRegistry::Add<Before<Collector>> registered("ompwarp-unit", "");

SourceLocation startOf(const Unit &unit) {
  const SourceManager &sources = unit.context.getSourceManager();
  return sources.getLocForStartOfFile(sources.getMainFileID());
}

// At this level the code generator takes a declaration at once, before those that it has put off.
void declareTargetNow(const Unit &unit, Decl *decl, bool onBothSides) {
  using Attr = OMPDeclareTargetDeclAttr;
  Attr::DevTypeTy thisSide = unit.isForDevice() ? Attr::DT_NoHost : Attr::DT_Host;
  decl->addAttr(Attr::CreateImplicit(unit.context, Attr::MT_Enter,
                                     onBothSides ? Attr::DT_Any : thisSide, nullptr, false, -1U));
}

} // namespace

UnitStep::UnitStep(void (*run)(const Unit &)) { steps().push_back(run); }

SourceLocation Unit::userLocation(const Stmt *statement, SourceLocation otherwise) const {
  const SourceManager &sources = context.getSourceManager();
  SourceLocation location = sources.getFileLoc(statement->getBeginLoc());
  return location.isInvalid() || sources.isInSystemHeader(location) ? otherwise : location;
}

VarDecl *Unit::pointerTo(ValueDecl *target, StringRef name, StorageClass storage) const {
  QualType type = target ? context.getPointerType(target->getType()) : context.VoidPtrTy;
  VarDecl *pointer =
      VarDecl::Create(context, context.getTranslationUnitDecl(), startOf(*this), startOf(*this),
                      &context.Idents.get(name), type, nullptr, storage);
  if (target)
    pointer->setInit(
        UnaryOperator::Create(context,
                              DeclRefExpr::Create(context, {}, {}, target, false, SourceLocation(),
                                                  target->getType(), VK_LValue),
                              UO_AddrOf, type, VK_PRValue, OK_Ordinary, {}, false, {}));
  else
    pointer->setInit(new (context) ImplicitValueInitExpr(type));
  pointer->addAttr(NoDebugAttr::CreateImplicit(context));
  if (storage != SC_Static)
    pointer->addAttr(VisibilityAttr::CreateImplicit(context, VisibilityAttr::Protected));
  declareTargetNow(*this, pointer, storage != SC_Static);
  return pointer;
}

void Unit::emit(Decl *decl) const {
  decl->setImplicit();
  compiler.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(decl));
}

void Unit::emitNote(const Twine &note) const {
  std::string name = note.str();
  FunctionDecl *function =
      FunctionDecl::Create(context, context.getTranslationUnitDecl(), startOf(*this),
                           startOf(*this), &context.Idents.get(name),
                           context.getFunctionType(context.VoidTy, {}, {}), nullptr, SC_Static);
  function->setBody(CompoundStmt::Create(context, {}, {}, {}, {}));
  function->addAttr(AsmLabelAttr::CreateImplicit(context, name));
  function->addAttr(UsedAttr::CreateImplicit(context));
  function->addAttr(NoDebugAttr::CreateImplicit(context));
  declareTargetNow(*this, function, false);
  emit(function);
}

Decl *referencedBy(Stmt *statement) {
  if (auto *reference = dyn_cast<DeclRefExpr>(statement))
    return reference->isNonOdrUse() ? nullptr : reference->getDecl();
  if (auto *member = dyn_cast<MemberExpr>(statement))
    return member->getMemberDecl();
  if (auto *construction = dyn_cast<CXXConstructExpr>(statement))
    return construction->getConstructor();
  if (auto *temporary = dyn_cast<CXXBindTemporaryExpr>(statement))
    return const_cast<CXXDestructorDecl *>(temporary->getTemporary()->getDestructor());
  if (auto *allocation = dyn_cast<CXXNewExpr>(statement))
    return allocation->getOperatorNew();
  return nullptr;
}

SmallVector<Stmt *> codeOf(FunctionDecl *function) {
  SmallVector<Stmt *> code;
  if (auto *constructor = dyn_cast<CXXConstructorDecl>(function))
    for (CXXCtorInitializer *initialiser : constructor->inits())
      code.push_back(initialiser->getInit());
  code.push_back(function->getBody());
  return code;
}

bool isMarkedForDevice(const FunctionDecl *function) {
  return isDeclaredForDevice(function) || hasKeyword(function, DEVICE | GLOBAL);
}

} // namespace ompwarp
