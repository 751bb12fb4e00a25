// CUDA's syntax, which clang parses only if it reads the tokens as it does for CUDA: <<< and >>> in
// a CUDA file, and in any file __device__ after a lambda's captures. There is one watcher of
// tokens, so it also finds inline PTX and OpenMP's directives.
#include "call_members.h"
#include "inline_ptx.h"

#include <llvm/Support/SaveAndRestore.h>

namespace ompwarp {
namespace {

// The preprocessor shows it each token at every level on its way: first as it leaves its file, also
// in a macro's definition, and last as the parser gets it.
class Watcher {
  Preprocessor &preprocessor;
  bool hasLaunches, lacksPtx;
  unsigned parsedTokens = 0;
  SourceLocation lastSeen;
  bool followsOperator = false, isBusy = false;
  unsigned openLaunches = 0;
  uint64_t ofAttributes = 0; // a bit for each open square bracket: whether it is one of [[
  tok::TokenKind previous = tok::unknown;
  bool followsCaptures = false, inDirective = false;

  bool isFollowedBy(const Token &token, char wanted) const {
    const char *next = preprocessor.getSourceManager().getCharacterData(token.getEndLoc());
    next += strspn(next, " \t\r\n\\");
    return next[0] == wanted && next[1] != wanted && next[1] != '=';
  }

  Token lexNext() {
    llvm::SaveAndRestore busy(isBusy, true);
    Token next;
    preprocessor.Lex(next);
    return next;
  }

  // Editors put spaces between the brackets, and nvcc takes that.
  void joinBrackets(Token &token) {
    if (token.is(tok::lessless) && !followsOperator && isFollowedBy(token, '<')) {
      token.setKind(tok::lesslessless);
      openLaunches++;
    } else if (token.is(tok::greatergreater) && openLaunches && isFollowedBy(token, '>')) {
      token.setKind(tok::greatergreatergreater);
    } else {
      openLaunches *= token.isNot(tok::semi);
      return;
    }
    Token last = lexNext();
    token.setLength(last.getEndLoc().getRawEncoding() - token.getLocation().getRawEncoding());
  }

  bool isKeyword(const Token &token) const {
    if (token.isNot(tok::kw___attribute) || !token.getLocation().isMacroID())
      return false;
    StringRef macro = preprocessor.getImmediateMacroName(token.getLocation());
    return macro == "__device__" || macro == "__host__";
  }

  // A lambda reaches the device without them. Each is __attribute__((name)).
  void dropKeywords(Token &token) {
    enum { TOKENS = 6 };
    while (followsCaptures && preprocessor.getLangOpts().CPlusPlus && isKeyword(token))
      for (int i = 0; i < TOKENS; i++)
        token = lexNext();
  }

  void followBrackets(const Token &token) {
    if (token.is(tok::l_square)) {
      ofAttributes = ofAttributes << 1 | (previous == tok::l_square ? 3 : 0);
    }
    followsCaptures = token.is(tok::r_square) && !(ofAttributes & 1);
    if (token.is(tok::r_square))
      ofAttributes >>= 1;
    previous = token.getKind();
  }

  void replacePtx(Token &keyword) {
    std::vector<Token> tokens = {keyword};
    for (int depth = 0; tokens.back().isNot(tok::eof);) {
      const Token &next = tokens.emplace_back(lexNext());
      depth += next.is(tok::l_paren);
      if (next.is(tok::r_paren) && --depth == 0)
        break;
    }
    if (tokens.back().is(tok::r_paren))
      if (std::vector<Token> calls = translatePtx(preprocessor, tokens); !calls.empty())
        tokens = std::move(calls);
    keyword = tokens[0];
    preprocessor.EnterTokenStream(
        ArrayRef(tokens).drop_front().copy(preprocessor.getPreprocessorAllocator()), true, true);
  }

public:
  explicit Watcher(CompilerInstance &compiler)
      : preprocessor(compiler.getPreprocessor()), hasLaunches(isCudaSource(compiler)),
        lacksPtx(hasLaunches && compiler.getLangOpts().OpenMPIsTargetDevice &&
                 !compiler.getTarget().getTriple().isNVPTX()) {}

  void operator()(const Token &seen) {
    auto &token = const_cast<Token &>(seen);
    bool reachesParser = parsedTokens != preprocessor.getTokenCount();
    parsedTokens = preprocessor.getTokenCount();
    if (lacksPtx && reachesParser && !isBusy && token.is(tok::kw_asm))
      replacePtx(token);
    if (token.isOneOf(tok::annot_pragma_openmp, tok::annot_pragma_openmp_end))
      inDirective = token.is(tok::annot_pragma_openmp);
    if (inDirective || ofAttributes & 1)
      inDirectives.insert(token.getLocation());
    if (isBusy || token.isAnnotation() || token.getLocation() == lastSeen)
      return;
    if (hasLaunches && preprocessor.getCurrentLexer() && token.getLocation().isFileID())
      joinBrackets(token);
    dropKeywords(token);
    followBrackets(token);
    followsOperator = token.is(tok::kw_operator);
    lastSeen = token.getLocation();
  }
};

struct CudaTokens : ASTConsumer {
  explicit CudaTokens(CompilerInstance &compiler) {
    compiler.getPreprocessor().setPreprocessToken(compiler.getLangOpts().CPlusPlus);
    compiler.getPreprocessor().setTokenWatcher(Watcher(compiler));
  }
};

const FrontendPluginRegistry::Add<Before<CudaTokens>> registered("ompwarp-cuda-tokens", "");

} // namespace
} // namespace ompwarp
