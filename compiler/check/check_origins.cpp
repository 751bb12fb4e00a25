// Tells the checker which line of host code allocates, frees or copies, for as long as its call
// lasts: "cudaMalloc at app.cu:30". Also tells it where the host may have waited for tasks.
#include "../call_graph.h"
#include "../source_lines.h"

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

bool mayAwaitTasks(StringRef name) {
  return name.consume_front("__kmpc_") &&
         (name.starts_with("omp_taskwait") || name.starts_with("fork_") ||
          name.ends_with("barrier") ||
          is_contained({"omp_wait_deps", "end_taskgroup", "end_serialized_parallel", "end_reduce",
                        "copyprivate"},
                       name));
}

struct CheckOrigins : PassDefaults {
  static constexpr const char *name = "check-origins";
  static constexpr unsigned targets = HOST;

  static void run(Module &module) {
    Texts texts(module);
    auto isDirect = [](const CallBase &call) { return call.getCalledFunction() != nullptr; };
    for (CallBase *call : callsIn(module, isDirect)) {
      IRBuilder<> builder(call);
      if (mayAwaitTasks(call->getCalledFunction()->getName())) {
        moveAfter(builder, call);
        callHook(builder, "waited", {});
      }
      std::string routine = routineOf(*call->getCalledFunction());
      const DILocation *at = ownLocation(*call);
      if (routine.empty() || !at || isOurs(*call->getFunction()))
        continue;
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
