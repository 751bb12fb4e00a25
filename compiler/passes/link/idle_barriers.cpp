// Drops the barriers of a kernel that is one shared-out loop. The runtime has them for the team's
// state, around the region and at the start. Once all that state has folded away they order
// nothing, and only hold back the first loads: a sixth of a short kernel's time.
#include "../../kernels.h"

namespace ompwarp {
namespace {

constexpr const char *MARK = "ompwarp-one-loop";

bool staysApart(const CallBase *call) {
  static const char *const harmless[] = {"__kmpc_target_",       "__kmpc_global_thread_num",
                                         "__kmpc_get_hardware_", "__kmpc_distribute_static_",
                                         "__kmpc_for_static_",   "__nv_"};
  const Function *callee = call->getCalledFunction();
  if (!callee)
    return false;
  if (callee->isIntrinsic())
    return !callee->isConvergent();
  return any_of(harmless,
                [&](const char *prefix) { return callee->getName().starts_with(prefix); }) ||
         !(isEntryPoint(callee) || callee->isDeclaration() || callee->isInterposable());
}

// Whether the program gives the threads of its one region no way to wait for each other.
bool isOneLoop(Function &kernel) {
  SetVector<Function *> reached;
  reached.insert(&kernel);
  unsigned regions = 0;
  for (size_t next = 0; next < reached.size(); next++)
    for (Instruction &instruction : instructions(reached[next])) {
      auto *call = dyn_cast<CallBase>(&instruction);
      bool isRegion = call && calleeName(call) == PARALLEL;
      if (isRegion ? namesThreadCount(call) || regions++ : call && !staysApart(call))
        return false;
      auto *body = call ? dyn_cast<Function>(isRegion ? call->getArgOperand(PARALLEL_BODY)
                                                      : call->getCalledOperand())
                        : nullptr;
      if (body && !isEntryPoint(body) && !body->getName().starts_with("__nv_"))
        reached.insert(body);
    }
  return !callsStartingWith("__kmpc_distribute_static_", reached.getArrayRef()).empty();
}

struct MarkOneLoop : PassDefaults {
  static constexpr const char *name = "mark-one-loop";
  static constexpr unsigned targets = NVIDIA;
  static constexpr bool needed = OMPW_LLVM_IS_TUNED;

  static void run(Function &kernel) {
    GlobalVariable *environment = environmentOf(kernel);
    if (environment && configured(environment, OMPW_FIELD_MODE) == OMPW_MODE_SPMD &&
        isOneLoop(kernel))
      kernel.addFnAttr(MARK);
  }
};

bool isBarrier(const Instruction &instruction) {
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  return call && calleeName(call).starts_with("llvm.nvvm.bar");
}

bool mayShareState(const Instruction &instruction) {
  if (isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction))
    return true;
  return any_of(instruction.operand_values(), [](const Value *operand) {
    return operand->getType()->isPointerTy() &&
           getUnderlyingObject(operand)->getType()->getPointerAddressSpace() == SHARED_SPACE;
  });
}

struct IdleBarriers : PassDefaults {
  static constexpr const char *name = "idle-barriers";
  static constexpr unsigned targets = NVIDIA, stages = LINK_END;

  static void run(Function &kernel) {
    if (!kernel.hasFnAttribute(MARK) || any_of(instructions(kernel), mayShareState))
      return;
    for (Instruction &instruction : make_early_inc_range(instructions(kernel)))
      if (isBarrier(instruction))
        instruction.eraseFromParent();
  }
};

const Registered<MarkOneLoop> markOneLoop;
const Registered<IdleBarriers> idleBarriers;

} // namespace
} // namespace ompwarp
