// Keeps ptxas from storing the low word of a double as that number converted to an integer.
//
// A store may be narrower than its register, and must then take the low bits. If floating-point
// arithmetic set the register, ptxas 12 and 13 convert it instead. LLVM emits such stores for a
// union, a bit cast or an unaligned member. After a move of bits, which costs nothing, ptxas no
// longer takes the register for a number.
#pragma once

#include "ptx_instruction.h"

namespace ompwarp {

inline void printMovesBeforeNarrowStore(const PtxInstruction &store, raw_ostream &out) {
  unsigned storedBits = 0;
  if (!store.opcode.starts_with("st.") ||
      store.opcode.rsplit('.').second.ltrim("bus").getAsInteger(10, storedBits))
    return;
  for (StringRef value : drop_begin(store.operands))
    if (unsigned bits = registerBits(value); bits > storedBits)
      out << "\tmov.b" << bits << " \t" << value << ", " << value << ";\n";
}

} // namespace ompwarp
