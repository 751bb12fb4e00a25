// Lets a target region say `call().x`. clang tries to map every member that a region names, and
// refuses one that has no address as if it stood in a clause. The region is right all the same.
#include "call_members.h"

#include <clang/Basic/DiagnosticSema.h>
#include <ompwarp/abi/broken.h>

namespace ompwarp {
namespace {

class Filter : public DiagnosticConsumer {
  DiagnosticsEngine &engine;
  DiagnosticConsumer &next;
  std::unique_ptr<DiagnosticConsumer> owned;

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &message) override {
    if (message.getID() == diag::err_omp_non_lvalue_in_map_or_motion_clauses &&
        !inDirectives.contains(message.getLocation())) {
      if (NumErrors == 0) // the engine has counted it already
        engine.Reset(true);
      return;
    }
    DiagnosticConsumer::HandleDiagnostic(level, message);
    next.HandleDiagnostic(level, message);
  }

  void BeginSourceFile(const LangOptions &options, const Preprocessor *preprocessor) override {
    next.BeginSourceFile(options, preprocessor);
  }
  void EndSourceFile() override { next.EndSourceFile(); }
  void finish() override { next.finish(); }

public:
  explicit Filter(DiagnosticsEngine &engine)
      : engine(engine), next(*engine.getClient()), owned(engine.takeClient()) {
    NumErrors = next.getNumErrors();
    NumWarnings = next.getNumWarnings();
  }
};

struct CallMembers : ASTConsumer {
  explicit CallMembers(CompilerInstance &compiler) {
    DiagnosticsEngine &engine = compiler.getDiagnostics();
    if (OMPW_BROKEN_CALL_MEMBERS)
      engine.setClient(new Filter(engine));
  }
};

const FrontendPluginRegistry::Add<Before<CallMembers>> registered("ompwarp-call-members", "");

} // namespace
} // namespace ompwarp
