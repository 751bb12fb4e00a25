// Undoes an unsafe step of OpenMPOpt, in the compiler and in the device link.
//
// On NVIDIA, LLVM 22's OpenMPOpt casts the pointer of a load or a store to the local address space
// when it leads to a local variable or to an argument passed by value. Later passes remove such
// copies and put the original in their place, which may be in global or shared memory; the cast
// then gives an illegal address. The code generator makes the same casts once that is safe.
#pragma once

#include "runtime_calls.h"

#include <llvm/Support/NVPTXAddrSpace.h>

namespace ompwarp {

inline void removeLocalCasts(Function &function) {
  if (!isForNvidia(*function.getParent()))
    return;
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    auto *cast = dyn_cast<AddrSpaceCastInst>(&instruction);
    if (!cast || cast->getDestAddressSpace() != NVPTXAS::ADDRESS_SPACE_LOCAL)
      continue;
    for (Use &use : make_early_inc_range(cast->uses()))
      if (isAccessThrough(use))
        use.set(cast->getPointerOperand());
    if (cast->use_empty())
      cast->eraseFromParent();
  }
}

} // namespace ompwarp
