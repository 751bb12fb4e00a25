// Tells the checker which line of host code allocates, frees or copies, for as long as its call
// lasts: "cudaMalloc at app.cu:30".
#include "source.h"

namespace ompwarp {
namespace {

// Empty for a function that does none of these.
std::string routineOf(const Function &callee) {
  if (callee.getName().starts_with("__tgt_target_"))
    return "the construct";
  std::string text = demangle(callee.getName().str());
  StringRef name = StringRef(text).take_until([](char c) { return c == '(' || c == '<'; });
  name = name.substr(name.rfind(' ') + 1).rtrim('_');
  name = name.substr(name.contains("cuda") ? name.find("cuda") : 0); // the symbols have a prefix
  for (StringRef start : {"omp_target_", "omp_alloc", "omp_aligned_alloc", "omp_calloc", "omp_free",
                          "ompw_copy_on", "ompw_fill_on", "ompw_graph_run", "cudaMalloc", "cudaMem",
                          "cudaFree", "cudaHost", "cudaGraphLaunch"})
    if (name.starts_with(start))
      return name.str();
  return "";
}

struct CheckOrigins : PassDefaults {
  static constexpr const char *name = "check-origins";
  static constexpr unsigned targets = HOST;

  static void run(Module &module) {
    Texts texts(module);
    SmallVector<CallBase *> calls;
    for (Function &function : module)
      if (!isOurs(function))
        for (Instruction &instruction : instructions(function))
          if (auto *call = dyn_cast<CallBase>(&instruction);
              call && call->getCalledFunction() && call->getDebugLoc())
            calls.push_back(call);
    for (CallBase *call : calls) {
      std::string routine = routineOf(*call->getCalledFunction());
      if (routine.empty())
        continue;
      const DILocation *at = ownLocation(*call);
      IRBuilder<> builder(call);
      callHook(builder, "origin",
               texts[(routine + " at " + at->getFilename() + ":" + Twine(at->getLine())).str()]);
      moveAfter(builder, call);
      callHook(builder, "origin", texts[""]);
    }
  }
};

const Registered<CheckOrigins> registered;

} // namespace
} // namespace ompwarp
