// Lets a kernel start while the one before it on its stream is ending, from sm_90 on. The driver
// then does less for a launch, and the GPU less between two kernels. The kernel itself waits,
// before it first touches memory; in any other launch that wait does nothing. A CUDA file's kernels
// stay as under nvcc, since a profiler counts the wait as their time.
#include "../../call_graph.h"
#include "../../kernels.h"

namespace ompwarp {
namespace {

bool mayReadAsConstant(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  if (!call)
    return instruction.hasMetadata(LLVMContext::MD_invariant_load);
  StringRef text = assemblyOrName(call);
  if (call->isInlineAsm())
    return any_of(std::array{".nc", "ldu.", "tex.", "tld4."},
                  [&](StringRef word) { return text.contains(word); });
  return !isa<IntrinsicInst>(call) ||
         any_of(std::array{"llvm.nvvm.ld", "llvm.nvvm.tex", "llvm.nvvm.tld4"},
                [&](StringRef prefix) { return text.starts_with(prefix); });
}

bool mayReadAsConstant(Function &kernel) {
  return any_of(kernel.args(),
                [](const Argument &each) {
                  return each.hasNoAliasAttr() && !each.hasByValAttr() && !each.use_empty();
                }) ||
         any_of(instructions(kernel),
                [](const Instruction &each) { return mayReadAsConstant(each); });
}

bool needsOnlyLaunch(const Instruction &instruction) {
  if (const auto *load = dyn_cast<LoadInst>(&instruction)) {
    const auto *parameter = dyn_cast<Argument>(getUnderlyingObject(load->getPointerOperand()));
    return parameter && parameter->hasByValAttr();
  }
  return !instruction.isTerminator() && !instruction.mayReadOrWriteMemory();
}

// LLVM and ptxas both move ld.global.nc across the wait, but not across a return that depends on
// what follows it. The clock never gets so far.
void waitAndHoldLoads(IRBuilder<> &builder) {
  BasicBlock *entry = builder.GetInsertBlock();
  auto *type = FunctionType::get(builder.getInt32Ty(), false);
  Value *clock = builder.CreateCall(
      InlineAsm::get(type, "griddepcontrol.wait; mov.u32 $0, %clock_hi;", "=r,~{memory}", true));
  Value *never = builder.CreateICmpEQ(clock, builder.getInt32(UINT32_MAX));
  for (Instruction &each : make_early_inc_range(make_range(builder.GetInsertPoint(), entry->end())))
    if (auto *variable = dyn_cast<AllocaInst>(&each); variable && variable->isStaticAlloca())
      variable->moveBefore(*entry, entry->begin());
  Instruction *end = SplitBlockAndInsertIfThen(never, &*builder.GetInsertPoint(), true);
  ReplaceInstWithInst(end, ReturnInst::Create(builder.getContext()));
}

struct EarlyStart : PassDefaults {
  static constexpr const char *name = "early-start";
  static constexpr unsigned targets = NVIDIA, stages = LINK_END;
  static constexpr int order = 50; // after the loads are marked

  static void run(Function &kernel) {
    if (!isKernel(kernel) || kernel.hasOptNone() || kernel.hasFnAttribute(CUDA_ATTRIBUTE) ||
        smNumberOf(kernel) < 90)
      return;
    IRBuilder<> builder(&*find_if_not(kernel.getEntryBlock(), needsOnlyLaunch));
    describeKernel(kernel, OMPW_SUFFIX_EARLY, builder.getInt8(1));
    if (mayReadAsConstant(kernel))
      return waitAndHoldLoads(builder);
    auto *type = FunctionType::get(builder.getVoidTy(), false);
    builder.CreateCall(InlineAsm::get(type, "griddepcontrol.wait;", "~{memory}", true));
  }
};

const Registered<EarlyStart> registered;

} // namespace
} // namespace ompwarp
