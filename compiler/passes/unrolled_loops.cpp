// Asks the link to unroll the loops of a CUDA file as nvcc would, since its author counted on that.
// An innermost loop is unrolled four times, and one that indexes a local array altogether, so that
// the array can live in registers.
#include "../pass.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>

namespace ompwarp {
namespace {

// In instructions, once unrolled.
constexpr unsigned PARTIAL_SIZE = 400, WHOLE_SIZE = 6000;
constexpr unsigned MOST_TRIPS = 32, FEW_BLOCKS = 6;

unsigned sizeOf(const Loop &loop) {
  unsigned size = 0;
  for (BasicBlock *block : loop.blocks())
    size += block->sizeWithoutDebug();
  return size;
}

template <typename Test> bool hasAny(const Loop &loop, Test test) {
  return any_of(loop.blocks(), [&](BasicBlock *block) { return any_of(*block, test); });
}

bool isOpaque(Instruction &instruction) {
  auto *call = dyn_cast<CallBase>(&instruction);
  return call &&
         (!isa<IntrinsicInst>(call) || (call->isConvergent() && call->mayHaveSideEffects()));
}

bool hasPragma(const Loop &loop) {
  return loop.getLoopID() &&
         any_of(drop_begin(loop.getLoopID()->operands()), [](const MDOperand &each) {
           auto *node = dyn_cast<MDTuple>(each);
           auto *name =
               node && node->getNumOperands() ? dyn_cast<MDString>(node->getOperand(0)) : nullptr;
           return name && name->getString().starts_with("llvm.loop.unroll.");
         });
}

void ask(Loop &loop, ScalarEvolution &evolution) {
  LLVMContext &context = loop.getHeader()->getContext();
  auto hint = [&](StringRef name, auto... values) {
    return MDNode::get(context,
                       {MDString::get(context, ("llvm.loop.unroll." + name).str()), values...});
  };
  auto indexesArray = [&](Instruction &instruction) {
    auto *address = dyn_cast<GetElementPtrInst>(&instruction);
    auto *step = address ? dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(address)) : nullptr;
    return step && step->getLoop() == &loop && isa<AllocaInst>(getUnderlyingObject(address));
  };
  unsigned size = sizeOf(loop), trips = evolution.getSmallConstantTripCount(&loop);
  unsigned leastCopies = loop.getNumBlocks() > FEW_BLOCKS ? 4 : 2;
  SmallVector<MDNode *> hints;
  if (trips && trips <= MOST_TRIPS && trips * size <= WHOLE_SIZE && hasAny(loop, indexesArray)) {
    hints = {hint("full")};
  } else if (loop.isInnermost() && leastCopies * size <= PARTIAL_SIZE && loop.getExitingBlock() &&
             evolution.hasLoopInvariantBackedgeTakenCount(&loop) && !hasAny(loop, isOpaque)) {
    // ptxas goes on from there, except in a long loop whose number of trips is known.
    unsigned copies = std::min(bit_floor(PARTIAL_SIZE / size), trips > MOST_TRIPS ? MOST_TRIPS : 4);
    Constant *count = ConstantInt::get(Type::getInt32Ty(context), copies);
    // Without a follow-up, ptxas would be told to go no further.
    hints = {hint("count", ConstantAsMetadata::get(count)),
             hint("followup_unrolled", hint("runtime.disable"))};
  } else {
    hints = {hint("runtime.disable")};
  }
  loop.setLoopID(makePostTransformationMetadata(context, loop.getLoopID(), {}, hints));
}

struct UnrolledLoops : PassDefaults {
  static constexpr const char *name = "unrolled-loops";
  static constexpr unsigned targets = NVIDIA, stages = COMPILE_END;

  static void run(Function &function) {
    if (!function.hasFnAttribute(CUDA_ATTRIBUTE) || function.hasOptNone())
      return;
    DominatorTree dominators(function);
    LoopInfo loops(dominators);
    TargetLibraryInfoImpl known{Triple(function.getParent()->getTargetTriple())};
    TargetLibraryInfo library(known);
    AssumptionCache assumptions(function);
    ScalarEvolution evolution(function, library, assumptions, dominators, loops);
    for (Loop *loop : loops.getLoopsInPreorder())
      if (!hasPragma(*loop))
        ask(*loop, evolution);
  }
};

const Registered<UnrolledLoops> registered;

} // namespace
} // namespace ompwarp
