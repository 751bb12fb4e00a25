// Makes the most of a kernel's arguments that travel in its launch (launch_values.cpp). A structure
// that is only read stays there, and a pointer from there is known to be to global memory, so that
// a store through it leaves shared memory alone.
#include "../../pass.h"

namespace ompwarp {
namespace {

// Adds the loads and the other instructions that use an address or an offset from it.
void findUsers(Value *address, SmallVectorImpl<Use *> &uses) {
  for (Use &use : address->uses())
    if (isa<GetElementPtrInst>(use.getUser()))
      findUsers(use.getUser(), uses);
    else
      uses.push_back(&use);
}

bool isRead(const Use *use) {
  const auto *load = dyn_cast<LoadInst>(use->getUser());
  const auto *copy = dyn_cast<MemCpyInst>(use->getUser());
  return load ? load->isSimple() : copy && use == &copy->getRawSourceUse();
}

void dropCopy(MemCpyInst &copy, const DataLayout &layout) {
  auto *local = dyn_cast<AllocaInst>(copy.getRawDest());
  auto *bytes = dyn_cast<ConstantInt>(copy.getLength());
  APInt offset(64, 0);
  Value *base = copy.getRawSource()->stripAndAccumulateConstantOffsets(layout, offset, true);
  if (!local || !bytes || !isa<Argument>(base) || !local->isStaticAlloca() ||
      local->getAllocationSize(layout) != TypeSize::getFixed(bytes->getZExtValue()) ||
      copy.getSourceAlign().valueOrOne() < local->getAlign())
    return;
  SmallVector<Use *> uses;
  SmallVector<Instruction *> needless;
  findUsers(local, uses);
  for (Use *use : uses)
    if (auto *user = cast<Instruction>(use->getUser());
        user == &copy || user->isLifetimeStartOrEnd())
      needless.push_back(user);
    else if (!isRead(use))
      return;
  for (Instruction *each : needless)
    each->eraseFromParent();
  local->replaceAllUsesWith(
      IRBuilder<>(local).CreateInBoundsPtrAdd(base, ConstantInt::get(local->getContext(), offset)));
  local->eraseFromParent();
}

void loadAsGlobal(LoadInst &load) {
  enum { GLOBAL_SPACE = 1 };
  IRBuilder<> builder(&load);
  Value *global = builder.CreateAlignedLoad(builder.getPtrTy(GLOBAL_SPACE),
                                            load.getPointerOperand(), load.getAlign());
  load.replaceAllUsesWith(builder.CreateAddrSpaceCast(global, load.getType()));
  load.eraseFromParent();
}

template <typename Kind> SetVector<Kind *> readersOf(Argument &values) {
  SmallVector<Use *> uses;
  SetVector<Kind *> readers;
  findUsers(&values, uses);
  for (Use *use : uses)
    if (isRead(use) && isa<Kind>(use->getUser()))
      readers.insert(cast<Kind>(use->getUser()));
  return readers;
}

struct LaunchReads : PassDefaults {
  static constexpr const char *name = "launch-reads";
  static constexpr unsigned targets = NVIDIA, stages = COMPILE_END;
  static constexpr int order = -2;

  static void run(Function &kernel) {
    for (Argument &values : kernel.args()) {
      if (!kernel.hasFnAttribute("kernel") || kernel.hasOptNone() || !values.hasByValAttr() ||
          !values.onlyReadsMemory())
        continue;
      for (MemCpyInst *copy : readersOf<MemCpyInst>(values))
        dropCopy(*copy, kernel.getParent()->getDataLayout());
      for (LoadInst *load : readersOf<LoadInst>(values))
        if (load->getType() == values.getType())
          loadAsGlobal(*load);
    }
  }
};

const Registered<LaunchReads> registered;

} // namespace
} // namespace ompwarp
