// Turns a masked pointer, as __builtin_align_up makes, into a step from the pointer.
//
// Once it knows the pointer's address space, LLVM leaves the users of such a mask with a null
// operand, and crashes.
#include "../pass.h"

namespace ompwarp {
namespace {

struct PointerMasks : PassDefaults {
  static constexpr const char *name = "pointer-masks";
  static constexpr unsigned targets = NVIDIA, stages = COMPILE_END | LINK_END;
  static constexpr bool needed = OMPW_BROKEN_POINTER_MASKS;

  static void run(Function &function) {
    for (Instruction &instruction : make_early_inc_range(instructions(function))) {
      auto *call = dyn_cast<IntrinsicInst>(&instruction);
      if (!call || call->getIntrinsicID() != Intrinsic::ptrmask || !call->getType()->isPointerTy())
        continue;
      IRBuilder<> builder(call);
      Value *pointer = call->getArgOperand(0), *mask = call->getArgOperand(1);
      Value *cleared = builder.CreateAnd(builder.CreatePtrToInt(pointer, mask->getType()),
                                         builder.CreateNot(mask));
      call->replaceAllUsesWith(builder.CreatePtrAdd(pointer, builder.CreateNeg(cleared)));
      call->eraseFromParent();
    }
  }
};

const Registered<PointerMasks> registered;

} // namespace
} // namespace ompwarp
