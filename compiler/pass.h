// How a pass or a repair joins its plugin. It is a class in a file of its own:
//
//   struct Example : PassDefaults {
//     static constexpr const char *name = "example";   // opt -passes=ompwarp-example
//     static constexpr unsigned targets = GPUS;
//     static void run(Function &function);             // or run(Module &)
//   };
//   const Registered<Example> registered;
#pragma once

#include "llvm.h"
#include "notes.h"

#include <ompwarp/abi/broken.h>

namespace ompwarp {
using namespace llvm;

// The sides of a compilation. Each has a module of its own.
enum : unsigned {
  NVIDIA = 1,
  AMD = 2,
  CPU_DEVICE = 4,
  HOST = 8,
  GPUS = NVIDIA | AMD,
  DEVICES = GPUS | CPU_DEVICE,
};

// The places where a pass can run. A GPU's link loads repairs.so only.
enum : unsigned {
  COMPILE_START = 1,      // on clang's output, at every optimisation level
  COMPILE_END = 2,        // after the optimisation of one file, at every level
  LINK_START = 4,         // on the whole program, before link-time optimisation
  LINK_END = 8,           // after it
  BEFORE_OPENMP_OPT = 16, // each time, when compiling and when linking; may change no code
  AFTER_OPENMP_OPT = 32 // each time. At these two, run(Module &) misses the runs on a few functions
};

struct PassDefaults {
  static constexpr unsigned stages = COMPILE_START;
  static constexpr int order = 0;      // within a stage of a plugin: lowest first, then by name
  static constexpr bool needed = true; // a repair's switch; opt runs it by name in any case
};

struct PassEntry {
  StringRef name;
  unsigned targets, stages;
  int order;
  bool needed;
  void (*runOnModule)(Module &);     // one of these two is null
  void (*runOnFunction)(Function &); // gets each function that has a body
};

// Hidden, so that each plugin has its own list.
__attribute__((visibility("hidden"))) void addPass(const PassEntry &pass);

// For a repair that hooks into LLVM in a way of its own.
__attribute__((visibility("hidden"))) void whenBuildingPipeline(void (*hook)());

// Runs LLVM's passes, named as for opt, on a module of the caller's own.
__attribute__((visibility("hidden"))) void runPipeline(Module &module, StringRef passes);

// Drops the runs of OpenMPOpt that the pipeline has yet to make.
__attribute__((visibility("hidden"))) void endOpenMpOpt();

// Whether OMPWARP_SKIP_PASSES, a list with commas, names the pass.
__attribute__((visibility("hidden"))) bool isSkipped(StringRef name);

template <typename P> struct Registered {
  Registered() {
    PassEntry pass = {P::name, P::targets, P::stages, P::order, P::needed, nullptr, nullptr};
    if constexpr (std::is_invocable_v<decltype(P::run), Module &>)
      pass.runOnModule = P::run;
    else
      pass.runOnFunction = P::run;
    addPass(pass);
  }
};

// Removes the front end's note that has this beginning, and returns its text; none if it is
// missing.
inline std::string takeNote(Module &module, StringRef beginning) {
  for (Function &function : module)
    if (function.getName().starts_with(beginning)) {
      std::string text = function.getName().substr(beginning.size()).str();
      removeFromUsedLists(module, [&](Constant *used) { return used == &function; });
      function.eraseFromParent();
      return text;
    }
  return "";
}

// With LLVM 19, plain OpenMP is optimised as LLVM alone would.
inline bool isTuned(const Function &function) {
  return OMPW_LLVM_IS_TUNED || function.hasFnAttribute(CUDA_ATTRIBUTE);
}

// 90 for sm_90 and sm_90a; 0 if the function names no processor of NVIDIA's.
inline unsigned smNumberOf(const Function &function) {
  StringRef processor = function.getFnAttribute("target-cpu").getValueAsString();
  unsigned number = 0;
  return processor.consume_front("sm_") && !processor.consumeInteger(10, number) ? number : 0;
}

// The address space of a team's memory on both kinds of GPU.
constexpr unsigned SHARED_SPACE = 3;

inline unsigned targetOf(const Module &module) {
  Triple::ArchType architecture = Triple(module.getTargetTriple()).getArch();
  if (architecture == Triple::nvptx64)
    return NVIDIA;
  if (architecture == Triple::amdgcn)
    return AMD;
  return module.getModuleFlag("openmp-device") ? CPU_DEVICE : HOST;
}

} // namespace ompwarp
