// Lets the repairs of ptxas's faults edit each instruction as it is printed. They are about the
// registers that the code generator chose, and LLVM 19 takes no pass from a plugin after that.
#pragma once

#include "narrow_stores.h"
#include "packed_constants.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/TargetRegistry.h>

namespace ompwarp {

class PtxPrinter : public MCInstPrinter {
  std::unique_ptr<MCInstPrinter> plain;
  PackedConstants constants;

public:
  PtxPrinter(MCInstPrinter *plain, const MCAsmInfo &syntax, const MCInstrInfo &instructions,
             const MCRegisterInfo &registers)
      : MCInstPrinter(syntax, instructions, registers), plain(plain) {}

#if LLVM_VERSION_MAJOR == 19
  std::pair<const char *, uint64_t> getMnemonic(const MCInst *instruction) override{
#else
  std::pair<const char *, uint64_t> getMnemonic(const MCInst &instruction) const override {
#endif
      return plain -> getMnemonic(instruction);
}

  void printInst(const MCInst *instruction, uint64_t address, StringRef note,
                 const MCSubtargetInfo &gpu, raw_ostream &out) override {
  std::string text;
  raw_string_ostream buffer(text);
  plain->printInst(instruction, address, note, gpu, buffer);
  PtxInstruction parsed(text);
  printMovesBeforeNarrowStore(parsed, out);
  if (!constants.printHidden(parsed, out))
    out << text;
  constants.note(parsed);
}
}; // namespace ompwarp

inline void repairPtx() {
  for (const Target &target : TargetRegistry::targets()) {
    if (StringRef(target.getName()) != "nvptx64")
      continue;
    static const Target original = target;
    TargetRegistry::RegisterMCInstPrinter(
        const_cast<Target &>(target),
        [](const Triple &triple, unsigned variant, const MCAsmInfo &syntax,
           const MCInstrInfo &instructions, const MCRegisterInfo &registers) -> MCInstPrinter * {
          return new PtxPrinter(
              original.createMCInstPrinter(triple, variant, syntax, instructions, registers),
              syntax, instructions, registers);
        });
  }
}

} // namespace ompwarp
