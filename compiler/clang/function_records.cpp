// Defines a record for each device function whose address the host takes, so that a region can call
// it through that pointer (<ompwarp/abi/functions.h>).
#include "launches.h"
#include "unit.h"

#include <llvm/Support/xxhash.h>
#include <ompwarp/abi/functions.h>

namespace ompwarp {
namespace {

constexpr const char *RECORD = "__ompw_record_";

// What ends the region of an OMPW_LAUNCH in C: the kernel expression and its arguments. Otherwise
// null.
Expr *launchedBy(OMPExecutableDirective *region) {
  auto *body = dyn_cast<CompoundStmt>(region->getRawStmt());
  auto *arguments = body && body->size() > 1 ? dyn_cast<DeclStmt>(body->body_end()[-2]) : nullptr;
  auto *received = arguments ? dyn_cast<VarDecl>(arguments->decl_end()[-1]) : nullptr;
  auto *last = received ? dyn_cast<Expr>(body->body_back()) : nullptr;
  return last && received->getName() == "ompw_received" ? last->IgnoreImplicit() : nullptr;
}

// Whether that launch is an OMPW_LAUNCH_ASYNC, by the enumerator before its arguments.
bool isLater(OMPExecutableDirective *region) {
  auto *declaration = cast<DeclStmt>(cast<CompoundStmt>(region->getRawStmt())->body_end()[-3]);
  return cast<EnumDecl>(declaration->getSingleDecl())->enumerator_begin()->getInitVal() != 0;
}

// Whether a part of a launch's kernel expression needs the host. The region evaluates it, with
// copies of the variables that it names.
bool needsHost(Stmt *part, bool isLater) {
  if (auto *element = dyn_cast<ArraySubscriptExpr>(part))
    return element->getBase()->IgnoreParenImpCasts()->getType()->isPointerType();
  if (auto *member = dyn_cast<MemberExpr>(part))
    return member->isArrow() &&
           (isLater || !isa<CXXThisExpr>(member->getBase()->IgnoreParenImpCasts()));
  if (auto *unary = dyn_cast<UnaryOperator>(part))
    return unary->isIncrementDecrementOp() ||
           (unary->getOpcode() == UO_Deref && !unary->getType()->isFunctionType());
  if (auto *binary = dyn_cast<BinaryOperator>(part))
    return binary->isAssignmentOp();
  if (auto *call = dyn_cast<CallExpr>(part)) {
    auto *method = dyn_cast_or_null<CXXMethodDecl>(call->getDirectCallee());
    return method && method->getParent()->isInStdNamespace() &&
           method->getParent()->getName() != "array";
  }
  auto *variable = dyn_cast_or_null<VarDecl>(referencedBy(part));
  QualType type = variable ? variable->getType() : QualType();
  return variable && (type->isFunctionReferenceType() ||
                      (isLater && !type->isScalarType() &&
                       !(type.isConstQualified() && variable->hasGlobalStorage())));
}

// Returns the type of the pointer that the region launches, or null.
QualType checkLaunch(const Unit &unit, OMPExecutableDirective *region) {
  Expr *launch = launchedBy(region);
  auto *call = dyn_cast_or_null<CallExpr>(launch);
  if (!launch || (call && call->getDirectCallee()))
    return {};
  // In C, `c ? a : b(arguments)` compiles.
  bool refused = isa<AbstractConditionalOperator>(launch);
  if (call && !call->getCallee()->isEvaluatable(unit.context))
    forEachStatement(call->getCallee(),
                     [&](Stmt *part) { refused |= needsHost(part, isLater(region)); });
  if (refused)
    reportError(unit.context, launch->getBeginLoc(),
                "a launch cannot read its kernel from this expression; store the function pointer "
                "in a variable, and launch that");
  return call ? call->getCallee()->getType() : QualType();
}

// The functions that host code names without calling them.
llvm::SetVector<FunctionDecl *> takenByHost(const Unit &unit) {
  llvm::SetVector<FunctionDecl *> taken;
  llvm::SmallPtrSet<Stmt *, 32> ignored;
  auto ignore = [&](Stmt *statement) { ignored.insert(statement); };
  for (Stmt *region : unit.regions)
    forEachStatement(region, ignore);
  for (Stmt *code : unit.hostCode)
    forEachStatement(code, [&](Stmt *statement) {
      if (auto *call = dyn_cast<CallExpr>(statement); call && call->getDirectCallee())
        ignore(call->getCallee()->IgnoreParenImpCasts());
      auto *function = dyn_cast_or_null<FunctionDecl>(referencedBy(statement));
      auto *method = dyn_cast_or_null<CXXMethodDecl>(function);
      if (function && isa<DeclRefExpr>(statement) && !ignored.contains(statement) &&
          !(method && method->isInstance()))
        taken.insert(function->getMostRecentDecl());
    });
  return taken;
}

// The same on all sides of a compilation, which a mangled name need not be.
std::string recordName(const Unit &unit, const FunctionDecl *function) {
  std::string key;
  llvm::raw_string_ostream out(key);
  function->getNameForDiagnostic(out, unit.context.getPrintingPolicy(), true);
  out << function->getType();
  return RECORD + unit.id + "_" + llvm::utohexstr(llvm::xxh3_64bits(key));
}

void defineRecords(const Unit &unit) {
  // A function that has the type of a launched pointer counts as a kernel, marked or not.
  llvm::SmallPtrSet<const Type *, 4> launched;
  auto signature = [&](QualType type) {
    return unit.context.getFunctionTypeWithExceptionSpec(type.getCanonicalType(), EST_None)
        .getCanonicalType()
        .getTypePtr();
  };
  for (QualType pointer : launchedPointers)
    launched.insert(signature(pointer->getPointeeType()));
  bool needsTable = false;
  for (OMPExecutableDirective *region : unit.regions) {
    if (QualType type = checkLaunch(unit, region); !type.isNull() && type->isFunctionPointerType())
      launched.insert(signature(type->getPointeeType()));
    forEachStatement(region, [&](Stmt *statement) {
      auto *value = dyn_cast<Expr>(statement);
      needsTable |= value && value->isLValue() && value->getType()->isFunctionPointerType();
    });
  }

  // Two instances of a template may print alike, so each name goes on with a count.
  llvm::MapVector<std::string, FunctionDecl *, std::map<std::string, unsigned>> records;
  llvm::StringMap<unsigned> counts;
  for (FunctionDecl *function : takenByHost(unit))
    if (isCudaSource(unit.compiler) && hasKeyword(function, GLOBAL))
      continue; // its address is that of its launcher
    else if (isMarkedForDevice(function) ||
             (function->isDefined() && launched.contains(signature(function->getType())))) {
      std::string name = recordName(unit, function);
      records[name + "_" + std::to_string(counts[name]++)] = function;
    }

  // A device defines exactly what the host did, even if the preprocessor gave it other code.
  std::vector<std::string> names = unit.hostSymbols;
  if (!unit.isForDevice()) {
    llvm::append_range(names, llvm::make_first_range(records));
    if (needsTable || !records.empty())
      names.emplace_back(OMPW_FUNCTION_TABLE);
  }
  for (StringRef name : names) {
    if (name != OMPW_FUNCTION_TABLE && !name.starts_with(RECORD))
      continue;
    VarDecl *pointer = unit.pointerTo(records.lookup(name.str()), name, SC_None);
    pointer->addAttr(WeakAttr::CreateImplicit(unit.context));
    if (name != OMPW_FUNCTION_TABLE && !unit.isForDevice())
      pointer->addAttr(SectionAttr::CreateImplicit(unit.context, OMPW_FUNCTION_RECORDS));
    unit.emit(pointer);
  }
}

const UnitStep step(defineRecords);

} // namespace
} // namespace ompwarp
