// Sets LLVM's options by what the module holds, which the wrappers cannot see in a link.
#include "../../pass.h"

#include <llvm/Support/CommandLine.h>

namespace ompwarp {
namespace {

// LLVM 19 links for both vendors in one process, so an option may also have to go again.
void setIf(bool applies, StringRef name, StringRef value) {
  cl::Option *option = cl::getRegisteredOptions().lookup(name);
  option->reset();
  if (applies)
    option->addOccurrence(0, name, value);
}

struct LlvmOptions : PassDefaults {
  static constexpr const char *name = "llvm-options";
  static constexpr unsigned targets = GPUS, stages = COMPILE_START | LINK_START;

  static void run(Module &module) {
    bool isNvidia = targetOf(module) == NVIDIA;
    // A computation that moves down to its use keeps its operands live instead of its result, which
    // can triple a kernel's registers. ptxas moves what is worth moving.
    bool staysPut = isNvidia && any_of(module, isTuned);
    setIf(staysPut, "instcombine-code-sinking", "false");
    setIf(staysPut, "disable-machine-sink", "true");
    // As under nvcc, the last trips of an unrolled loop are no loop.
    auto isCuda = [](const Function &each) { return each.hasFnAttribute(CUDA_ATTRIBUTE); };
    setIf(isNvidia && any_of(module, isCuda), "unroll-remainder", "true");
  }
};

const Registered<LlvmOptions> registered;

} // namespace
} // namespace ompwarp
