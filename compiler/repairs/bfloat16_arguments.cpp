// Hides the bfloat16 arguments of a call from NVIDIA's instruction selector. It takes a constant
// one for an integer, and passes whatever lies at that place of its own memory, or crashes.
#include "../pass.h"

namespace ompwarp {
namespace {

bool holdsBfloat16(Type *type) {
  return type->isBFloatTy() || (type->isAggregateType() && any_of(type->subtypes(), holdsBfloat16));
}

Value *hide(IRBuilder<> &builder, Value *value) {
  Type *type = value->getType(), *bits = builder.getInt16Ty();
  if (!holdsBfloat16(type))
    return value;
  if (type->isBFloatTy()) {
    CallInst *copy = builder.CreateCall(
        InlineAsm::get(FunctionType::get(bits, bits, false), "mov.b16 $0, $1;", "=h,h", false),
        builder.CreateBitCast(value, bits));
    copy->setDoesNotAccessMemory();
    copy->setDoesNotThrow();
    return builder.CreateBitCast(copy, type);
  }
  unsigned count = type->isArrayTy() ? type->getArrayNumElements() : type->getStructNumElements();
  for (unsigned i = 0; i < count; i++)
    value =
        builder.CreateInsertValue(value, hide(builder, builder.CreateExtractValue(value, i)), i);
  return value;
}

struct Bfloat16Arguments : PassDefaults {
  static constexpr const char *name = "bfloat16-arguments";
  static constexpr unsigned targets = NVIDIA, stages = COMPILE_END | LINK_END;
  static constexpr bool needed = OMPW_BROKEN_BFLOAT16_ARGUMENTS;

  static void run(Function &function) {
    for (Instruction &instruction : instructions(function)) {
      auto *call = dyn_cast<CallBase>(&instruction);
      if (!call || call->isInlineAsm() || isa<IntrinsicInst>(call))
        continue;
      IRBuilder<> builder(call);
      for (Use &argument : call->args())
        argument.set(hide(builder, argument));
    }
  }
};

const Registered<Bfloat16Arguments> registered;

} // namespace
} // namespace ompwarp
