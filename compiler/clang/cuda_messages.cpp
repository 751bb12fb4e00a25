// What a CUDA program is told where ompwarp differs from nvcc.
#include "ast.h"

#include <clang/Sema/SemaConsumer.h>
#include <llvm/Support/Regex.h>

namespace ompwarp {
namespace {

// Clang asks it for a correction before it reports an unknown name. The error is fatal, since one
// missing type would bring many more.
class MissingNames : public ExternalSemaSource {
  DiagnosticsEngine &diagnostics;

  TypoCorrection CorrectTypo(const DeclarationNameInfo &unknown, int, Scope *, CXXScopeSpec *scope,
                             CorrectionCandidateCallback &, DeclContext *member, bool,
                             const ObjCObjectPointerType *) override {
    static const llvm::Regex ofCuda("^((cuda|hip)[A-Z]|(tex|surf)([123]D|Cubemap)|texture$)");
    if (!member && (!scope || scope->isEmpty()) && ofCuda.match(unknown.getAsString()))
      diagnostics.Report(
          unknown.getLoc(),
          diagnostics.getCustomDiagID(DiagnosticsEngine::Fatal,
                                      "%0 is not declared, and is no part of the CUDA runtime "
                                      "that ompwarp provides; docs/reference/cuda.md lists that"))
          << unknown.getName();
    return {};
  }

public:
  explicit MissingNames(DiagnosticsEngine &diagnostics) : diagnostics(diagnostics) {}
};

// Outside CUDA files, only NVIDIA has __CUDA_ARCH__. Code that compares it and has no other branch
// is then left out on the other devices.
class ArchitectureTests : public PPCallbacks {
  Preprocessor &preprocessor;
  SourceLocation unanswered;

  void If(SourceLocation place, SourceRange condition, ConditionValueKind value) override {
    static const llvm::Regex comparison("__CUDA_ARCH__[ )]*(>|==)");
    const SourceManager &sources = preprocessor.getSourceManager();
    if (value == CVK_False && !sources.isInSystemHeader(place) &&
        preprocessor.isMacroDefined("OMPWARP_SPELLINGS_KEYWORDS_H") &&
        !preprocessor.isMacroDefined("__CUDA_ARCH__")) {
      StringRef text =
          Lexer::getSourceText(CharSourceRange::getCharRange(place, condition.getEnd()), sources,
                               preprocessor.getLangOpts());
      if (comparison.match(text) && !text.contains("defined"))
        unanswered = place;
    }
  }

  void answer(SourceLocation start) {
    unanswered = start == unanswered ? SourceLocation() : unanswered;
  }
  void Else(SourceLocation, SourceLocation start) override { answer(start); }
  void Elif(SourceLocation, SourceRange, ConditionValueKind, SourceLocation start) override {
    answer(start);
  }

  void Endif(SourceLocation, SourceLocation start) override {
    DiagnosticsEngine &diagnostics = preprocessor.getDiagnostics();
    if (start == unanswered)
      diagnostics.Report(start,
                         diagnostics.getCustomDiagID(
                             DiagnosticsEngine::Warning,
                             "this device has no __CUDA_ARCH__, so it leaves this code out; add an "
                             "#else, or build the file as CUDA with -x cu"));
  }

public:
  explicit ArchitectureTests(Preprocessor &preprocessor) : preprocessor(preprocessor) {}
};

class CudaMessages : public SemaConsumer {
  bool isCuda;

  void InitializeSema(Sema &sema) override {
    if (isCuda)
      sema.addExternalSource(new MissingNames(sema.getDiagnostics()));
  }

public:
  explicit CudaMessages(CompilerInstance &compiler) : isCuda(isCudaSource(compiler)) {
    Preprocessor &preprocessor = compiler.getPreprocessor();
    if (compiler.getLangOpts().OpenMPIsTargetDevice)
      preprocessor.addPPCallbacks(std::make_unique<ArchitectureTests>(preprocessor));
  }
};

const FrontendPluginRegistry::Add<Before<CudaMessages>> registered("ompwarp-cuda-messages", "");

} // namespace
} // namespace ompwarp
