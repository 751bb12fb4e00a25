// Notes where GPU code needs a symbol that this file does not define. Only the link knows whether
// that is an error, and passes/link/missing_symbols.cpp then names the construct and its line.
#include "unit.h"

#include <clang/AST/Mangle.h>

namespace ompwarp {
namespace {

// A construct, and the entry point of the OpenMP or C++ runtime that stands for it.
struct Construct {
  const char *symbol, *name;
};

std::optional<Construct> constructOf(const Stmt *statement) {
  if (isa<CXXDynamicCastExpr>(statement))
    return Construct{"__dynamic_cast", "dynamic_cast"};
  if (isa<OMPErrorDirective>(statement))
    return Construct{"__kmpc_error", "'error at(execution)'"};
  const auto *directive = dyn_cast<OMPExecutableDirective>(statement);
  if (!directive)
    return std::nullopt;
  if (directive->hasClausesOfKind<OMPCopyprivateClause>())
    return Construct{"__kmpc_copyprivate", "the 'copyprivate' clause"};
  if (directive->hasClausesOfKind<OMPDetachClause>())
    return Construct{"__kmpc_task_allow_completion_event", "the 'detach' clause"};
  if (const auto *ordered = directive->getSingleClause<OMPOrderedClause>();
      ordered && ordered->getNumForLoops())
    return Construct{"__kmpc_doacross_init", "an 'ordered(n)' loop with dependences"};
  return std::nullopt;
}

class Uses {
  enum { MOST_PLACES = 3 }; // for one symbol

  const Unit &unit;
  ASTNameGenerator symbols{unit.context};
  llvm::StringMap<unsigned> counts;

  void add(StringRef symbol, SourceLocation location, const Twine &message) {
    PresumedLoc place = unit.context.getSourceManager().getPresumedLoc(location);
    if (place.isInvalid())
      return;
    std::string line =
        (symbol + "\t" + place.getFilename() + ":" + Twine(place.getLine()) + ": " + message + "\n")
            .str();
    if (counts[line]++ == 0 && counts[symbol]++ < MOST_PLACES)
      text += line;
  }

  void addFunction(const FunctionDecl *function, SourceLocation location) {
    if (function->isDefined() || function->isImplicit() || function->isTrivial() ||
        function->isTemplated())
      return;
    std::string name = function->getQualifiedNameAsString();
    bool isSystem = unit.context.getSourceManager().isInSystemHeader(function->getLocation());
    add(symbols.getName(function), location,
        isSystem ? "this needs '" + name + "', which GPUs do not have"
                 : "'" + name +
                       "' has no definition for the GPU; put its definition in 'declare "
                       "target' or make it __device__, and link its file");
  }

  void addVariable(const VarDecl *variable, SourceLocation location) {
    if (variable->isFileVarDecl() && !variable->isTemplated() &&
        !(isDeclaredForDevice(variable) && variable->hasDefinition()))
      add(symbols.getName(variable), location,
          "the variable '" + variable->getQualifiedNameAsString() +
              "' has no copy on the GPU; put its definition in 'declare target' or make it "
              "__device__");
  }

public:
  std::string text;

  explicit Uses(const Unit &unit) : unit(unit) {}

  void addAll(Stmt *code, SourceLocation caller) {
    forEachStatement(code, [&](Stmt *statement) {
      Decl *decl = referencedBy(statement);
      if (std::optional<Construct> construct = constructOf(statement))
        add(construct->symbol, unit.userLocation(statement, caller),
            construct->name + Twine(" cannot run on a GPU"));
      else if (auto *function = dyn_cast_or_null<FunctionDecl>(decl))
        addFunction(function, unit.userLocation(statement, caller));
      else if (auto *variable = dyn_cast_or_null<VarDecl>(decl))
        addVariable(variable, unit.userLocation(statement, caller));
    });
  }
};

void noteUses(const Unit &unit) {
  if (!compilesForGpu(unit.context))
    return;
  Uses uses(unit);
  for (Stmt *region : unit.regions)
    uses.addAll(region, region->getBeginLoc());
  for (auto [function, caller] : unit.deviceCode)
    for (Stmt *code : codeOf(function))
      uses.addAll(code, caller);
  if (!uses.text.empty())
    unit.emitNote(USES_NOTE + uses.text);
}

const UnitStep step(noteUses);

} // namespace
} // namespace ompwarp
