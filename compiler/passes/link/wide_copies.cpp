// Copies and fills a fixed size in the widest words that its alignment allows. NVIDIA's code
// generator stops at 8 bytes a word, and from 128 bytes on moves one byte at a time.
#include "../../pass.h"

#include <llvm/Transforms/Utils/Local.h>

namespace ompwarp {
namespace {

constexpr uint64_t WIDEST = 16, BATCH_BYTES = 64, UNROLLED_BYTES = 256;

// All loads come first, as a store might alias the later ones.
void moveBatch(IRBuilder<> &builder, MemIntrinsic &call, Value *start, uint64_t bytes,
               uint64_t width) {
  SmallVector<std::tuple<Value *, Value *, Align>> words;
  for (uint64_t done = 0; done < bytes; done += width) {
    while (width > bytes - done)
      width /= 2;
    Type *type = width > 4 ? FixedVectorType::get(builder.getInt32Ty(), width / 4)
                           : static_cast<Type *>(builder.getIntNTy(8 * width));
    Value *offset = builder.CreateAdd(start, builder.getInt64(done)), *word;
    if (auto *fill = dyn_cast<MemSetInst>(&call))
      word = builder.CreateBitCast(builder.CreateVectorSplat(width, fill->getValue()), type);
    else
      word = builder.CreateAlignedLoad(
          type, builder.CreateInBoundsPtrAdd(cast<MemCpyInst>(call).getRawSource(), offset),
          Align(width));
    words.emplace_back(word, offset, Align(width));
  }
  for (auto [word, offset, alignment] : words)
    builder.CreateAlignedStore(word, builder.CreateInBoundsPtrAdd(call.getRawDest(), offset),
                               alignment);
}

void widen(MemIntrinsic &call, uint64_t bytes) {
  auto widthAt = [&](Value *address, MaybeAlign promised) {
    Align known = getKnownAlignment(address, call.getModule()->getDataLayout());
    return std::min(WIDEST, std::max(known, promised.valueOrOne()).value());
  };
  uint64_t width = widthAt(call.getRawDest(), call.getDestAlign());
  if (auto *copy = dyn_cast<MemCpyInst>(&call))
    width = std::min(width, widthAt(copy->getRawSource(), copy->getSourceAlign()));
  if (width == 1)
    return;
  IRBuilder<> builder(&call);
  uint64_t done = bytes > UNROLLED_BYTES ? bytes / BATCH_BYTES * BATCH_BYTES : 0;
  if (done) {
    BasicBlock *before = call.getParent(), *loop = before->splitBasicBlock(&call);
    BasicBlock *after = loop->splitBasicBlock(&call);
    loop->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(loop);
    PHINode *start = builder.CreatePHI(builder.getInt64Ty(), 2);
    moveBatch(builder, call, start, BATCH_BYTES, width);
    Value *next = builder.CreateAdd(start, builder.getInt64(BATCH_BYTES));
    builder.CreateCondBr(builder.CreateICmpNE(next, builder.getInt64(done)), loop, after);
    start->addIncoming(builder.getInt64(0), before);
    start->addIncoming(next, loop);
    builder.SetInsertPoint(&call);
  }
  for (; done < bytes; done += BATCH_BYTES)
    moveBatch(builder, call, builder.getInt64(done), std::min(BATCH_BYTES, bytes - done), width);
  call.eraseFromParent();
}

bool isLocal(const Use &operand) { return isa<AllocaInst>(getUnderlyingObject(operand.get())); }

// The link may still do away with a local variable, and so with its copies.
template <bool LOCALS> void widenAll(Function &function) {
  SmallVector<MemIntrinsic *> calls;
  for (Instruction &instruction : instructions(function))
    if (isa<MemCpyInst, MemSetInst>(instruction) && !instruction.isVolatile())
      calls.push_back(cast<MemIntrinsic>(&instruction));
  for (MemIntrinsic *call : calls)
    if (auto *bytes = dyn_cast<ConstantInt>(call->getLength());
        bytes && !function.hasOptNone() && (LOCALS || none_of(call->args(), isLocal)))
      widen(*call, bytes->getZExtValue());
}

// Before read_only_loads.cpp, which then sees the loads.
struct EarlyWideCopies : PassDefaults {
  static constexpr const char *name = "early-wide-copies";
  static constexpr unsigned targets = NVIDIA, stages = COMPILE_END;
  static constexpr int order = -1;
  static void run(Function &function) {
    if (function.hasFnAttribute("kernel"))
      widenAll<false>(function);
  }
};

struct WideCopies : PassDefaults {
  static constexpr const char *name = "wide-copies";
  static constexpr unsigned targets = NVIDIA, stages = LINK_END;
  static constexpr int order = -1;
  static void run(Function &function) { widenAll<true>(function); }
};

const Registered<EarlyWideCopies> early;
const Registered<WideCopies> late;

} // namespace
} // namespace ompwarp
