// One instruction of PTX, as LLVM prints it.
#pragma once

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace ompwarp {
using namespace llvm;

struct PtxInstruction {
  StringRef opcode;                // with its qualifiers, as in st.global.v2.b32
  SmallVector<StringRef> operands; // the destination first; each member of a vector counts as one

  explicit PtxInstruction(StringRef text) {
    auto [first, rest] = getToken(text.split(';').first);
    opcode = first;
    SplitString(rest, operands, " \t,{}");
  }
};

// The width of one of LLVM's untyped registers; 0 for any other operand.
inline unsigned registerBits(StringRef operand) {
  StringRef kind = operand.rtrim("0123456789");
  return kind == "%rs" ? 16 : kind == "%r" ? 32 : kind == "%rd" ? 64 : 0;
}

} // namespace ompwarp
