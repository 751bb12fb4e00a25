// asm("lop3.b32 %0, %1, %2, %3, 0x96;" : "=r"(d) : "r"(a), ...) becomes
// ({ auto &_0 = (d); auto _1 = (a); ... ompw_ptx_lop3<ompw_ptx::b32>(_0, _1, _2, _3, 0x96); }).
// A statement with any other instruction becomes a call that fails the build if a kernel reaches
// it.
#include "inline_ptx.h"

#include <clang/Lex/LiteralSupport.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

namespace ompwarp {
namespace {

struct Operand {
  bool isOutput;
  ArrayRef<Token> expression; // with its parentheses
};

std::vector<Operand> operandsOf(ArrayRef<Token> tokens) {
  std::vector<Operand> operands;
  unsigned colons = 0, depth = 0;
  for (size_t i = 0, start = 0; i < tokens.size(); i++) {
    if (depth == 0)
      colons += tokens[i].is(tok::colon) + 2 * tokens[i].is(tok::coloncolon);
    if (tokens[i].is(tok::l_paren) && depth++ == 0)
      start = i;
    if (tokens[i].is(tok::r_paren) && --depth == 0)
      operands.push_back({colons == 1, tokens.slice(start, i + 1 - start)});
  }
  return operands;
}

class Translator {
  Preprocessor &preprocessor;
  SourceLocation place;

  bool isDeclared(const std::string &name) const {
    return preprocessor.getIdentifierInfo(name)->getFETokenInfo() != nullptr;
  }

  // Each of these returns C++, or nothing.
  std::string argumentFor(StringRef operand) const {
    static const llvm::Regex numbered("^(%([0-9]+)|\\[ *%([0-9]+) *\\])$");
    static const llvm::Regex integer("^-?(0[xX][0-9a-fA-F]+|[0-9]+)U?$");
    if (SmallVector<StringRef> parts; numbered.match(operand, &parts))
      return ("__ompw_" + parts[2] + parts[3]).str();
    if (integer.match(operand))
      return operand.str();
    std::string special = ("ompw_ptx_register_" + operand.ltrim('%')).str();
    return operand.starts_with("%") && isDeclared(special) ? special + "()" : "";
  }

  std::string callFor(StringRef instruction) const {
    static const llvm::Regex form("^([a-z][a-zA-Z0-9.]*)[[:space:]]*(.*)$");
    static const llvm::Regex typed("^(.*)\\.([bus](16|32|64)|f32|f64)$");
    SmallVector<StringRef> words, parts, operands;
    if (!form.match(instruction, &words))
      return "";
    bool hasType = typed.match(words[1], &parts);
    std::string call = ("ompw_ptx_" + (hasType ? parts[1] : words[1])).str();
    std::replace(call.begin(), call.end(), '.', '_');
    if (!isDeclared(call))
      return "";
    std::vector<std::string> arguments;
    words[2].split(operands, ',', -1, false);
    for (StringRef operand : operands)
      if (arguments.emplace_back(argumentFor(operand.trim())).empty())
        return "";
    if (hasType)
      call += ("<ompw_ptx::" + parts[2] + ">").str();
    return call + "(" + llvm::join(arguments, ", ") + ");";
  }

  std::string refusalOf(StringRef instruction) const {
    static unsigned count;
    PresumedLoc line = preprocessor.getSourceManager().getPresumedLoc(place);
    std::string message;
    llvm::raw_string_ostream(message).write_escaped(
        llvm::formatv("{0}:{1}: the PTX '{2}' runs only on NVIDIA; put it under #ifdef __NVPTX__, "
                      "with intrinsics after the #else",
                      line.getFilename(), line.getLine(), instruction)
            .str());
    return llvm::formatv("__attribute__((error(\"{0}\"))) void ptx_{1}(); ptx_{1}();", message,
                         count++);
  }

public:
  std::vector<Token> tokens;

  Translator(Preprocessor &preprocessor, SourceLocation place)
      : preprocessor(preprocessor), place(place) {}

  // The tokens count as the expansion of a macro at the statement's place.
  void add(const std::string &text) {
    Token whole = {};
    whole.setKind(tok::string_literal);
    preprocessor.CreateString(text, whole, place, place);
    const char *start = whole.getLiteralData();
    Lexer lexer(SourceLocation(), preprocessor.getLangOpts(), start, start, start + text.size());
    for (Token token; lexer.LexFromRawLexer(token), token.isNot(tok::eof);) {
      int offset = lexer.getBufferLocation() - token.getLength() - start;
      token.setLocation(whole.getLocation().getLocWithOffset(offset));
      if (token.is(tok::raw_identifier))
        preprocessor.LookUpIdentifierInfo(token);
      tokens.push_back(token);
    }
  }

  std::string callsFor(StringRef text) const {
    std::string calls;
    for (StringRef instruction : llvm::split(text, ';')) {
      instruction = instruction.trim(" \t\r\n{}");
      std::string call = instruction.empty() ? " " : callFor(instruction);
      if (call.empty())
        return refusalOf(instruction);
      calls += call;
    }
    return calls;
  }
};

} // namespace

std::vector<Token> translatePtx(Preprocessor &preprocessor, ArrayRef<Token> statement) {
  // No other assembler has a dot in its first opcode, and a symbol's name has no space or
  // semicolon.
  static const llvm::Regex ptx(
      "^[{[:space:]]*(@|(\\.reg|trap|exit|brkpt|[a-z][a-z0-9]*\\.[a-zA-Z0-9.:_]+)[;[:space:]])");
  auto isText = [](const Token &token) { return token.is(tok::string_literal); };
  ArrayRef<Token> inside =
      statement.drop_until([](const Token &token) { return token.is(tok::l_paren); });
  inside = inside.drop_front().drop_back();
  if (inside.empty() || !isText(inside[0]))
    return {};
  StringLiteralParser text(inside.take_while(isText), preprocessor);
  if (!ptx.match(text.GetString()))
    return {};

  Translator translator(preprocessor, statement[0].getLocation());
  translator.add("({");
  for (auto [i, operand] : llvm::enumerate(operandsOf(inside))) {
    translator.add(
        llvm::formatv("[[maybe_unused]] auto {0}__ompw_{1} =", operand.isOutput ? "&" : "", i));
    llvm::append_range(translator.tokens, operand.expression);
    translator.add(";");
  }
  translator.add(translator.callsFor(text.GetString()) + "})");
  return std::move(translator.tokens);
}

} // namespace ompwarp
