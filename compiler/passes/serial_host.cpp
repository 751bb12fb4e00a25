// Gives each of the host's parallel regions one thread, in a CUDA file that was built without
// -fopenmp. nvcc would have ignored their directives.
#include "../kernels.h"

namespace ompwarp {
namespace {

struct SerialHost : PassDefaults {
  static constexpr const char *name = "serial-host";
  static constexpr unsigned targets = HOST;

  static void run(Function &function) {
    if (!function.getParent()->getNamedGlobal("__ompw_without_openmp"))
      return;
    for (CallBase *region : callsTo("__kmpc_fork_call", function)) {
      IRBuilder<> builder(region);
      Value *place = region->getArgOperand(0);
      Value *thread = callRuntime(builder, "__kmpc_global_thread_num", builder.getInt32Ty(), place);
      callRuntime(builder, "__kmpc_push_num_threads", builder.getVoidTy(),
                  {place, thread, builder.getInt32(1)});
    }
  }
};

const Registered<SerialHost> registered;

} // namespace
} // namespace ompwarp
