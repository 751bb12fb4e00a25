// Spares a kernel the marks that the host would add to its shared memory (<ompwarp/abi/marks.h>).
//
// Code that only OpenMP kernels reach need not ask whether it is in one. Code that asks whether the
// grid is resident is for cooperative launches, so the other launches can carry the mark.
#include "../../call_graph.h"
#include "../../kernels.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/DemandedBits.h>
#include <ompwarp/abi/marks.h>

namespace ompwarp {
namespace {

using Functions = SetVector<Function *>;

Functions reachedFrom(Function &root) {
  Functions reached;
  reached.insert(&root);
  bool callsPointer = false;
  for (size_t next = 0; next < reached.size(); next++)
    for (Instruction &instruction : instructions(reached[next])) {
      auto *call = dyn_cast<CallBase>(&instruction);
      if (!call || call->isInlineAsm())
        continue;
      if (auto *callee =
              dyn_cast<Function>(call->getCalledOperand()->stripPointerCastsAndAliases()))
        reached.insert(callee);
      else if (!std::exchange(callsPointer, true))
        for (Function &function : *root.getParent())
          if (!isKernel(function) && function.hasAddressTaken())
            reached.insert(&function);
    }
  return reached;
}

// The instructions that give the size, and the marks that each function looks at.
struct Reads {
  SmallVector<Instruction *> sizes;
  DenseMap<const Function *, unsigned> marks;

  // Unoptimised code gets the size from a function that returns it.
  void add(Instruction *size) {
    Function *function = size->getFunction();
    if (!size->hasOneUse() || !isa<ReturnInst>(size->user_back()) || function->size() != 1 ||
        !function->hasLocalLinkage() || function->hasAddressTaken())
      return sizes.push_back(size);
    for (User *call : function->users())
      add(cast<Instruction>(call));
  }

  void addHiddenArguments(Instruction *pointer, int64_t offset) {
    const DataLayout &layout = pointer->getModule()->getDataLayout();
    int64_t distance = OMPW_AMD_SHARED_SIZE_OFFSET - offset;
    for (User *user : pointer->users()) {
      auto *load = dyn_cast<LoadInst>(user);
      auto *field = dyn_cast<GetElementPtrInst>(user);
      APInt step(layout.getIndexTypeSizeInBits(pointer->getType()), 0);
      if (field && field->accumulateConstantOffset(layout, step))
        addHiddenArguments(field, offset + step.getSExtValue());
      else if (load && distance == 0 && load->getType()->isIntegerTy(32))
        add(load);
      else if (!load || uint64_t(distance) < layout.getTypeStoreSize(load->getType()))
        marks[pointer->getFunction()] |= OMPW_MARK_BITS;
    }
  }

  explicit Reads(Module &module) {
    for (Function &function : module) {
      if (isForeign(function))
        marks[&function] = OMPW_MARK_BITS;
      for (Instruction &instruction : instructions(function)) {
        auto *call = dyn_cast<CallBase>(&instruction);
        if (!call)
          continue;
        StringRef text = assemblyOrName(call);
        if (text == "llvm.amdgcn.implicitarg.ptr")
          addHiddenArguments(call, 0);
        else if (text == "llvm.nvvm.read.ptx.sreg.dynamic_smem_size" ||
                 text == "mov.u32 $0, %dynamic_smem_size;")
          add(call);
      }
    }
  }
};

unsigned bitsUsed(Instruction *size) {
  Function &function = *size->getFunction();
  AssumptionCache assumptions(function);
  DominatorTree dominators(function);
  DemandedBits analysis(function, assumptions, dominators);
  return analysis.isInstructionDead(size) ? 0 : analysis.getDemandedBits(size).getZExtValue();
}

// Returns the marks that the new code reads.
unsigned rewrite(Instruction *size, unsigned used, bool hasState) {
  unsigned known = hasState ? used & OMPW_MARK_OPENMP_STATE : 0;
  unsigned kept = used & ~known & ~OMPW_MARK_RESIDENT;
  if (kept == used)
    return kept;
  SmallVector<Use *> uses(make_pointer_range(size->uses()));
  IRBuilder<> builder(size->getNextNode());
  Value *value = builder.getInt32(known);
  if (kept)
    value = builder.CreateOr(builder.CreateAnd(size, kept), value);
  if (used & OMPW_MARK_RESIDENT) {
    Value *resident = builder.CreateIsNull(builder.CreateAnd(size, OMPW_MARK_NOT_RESIDENT));
    value = builder.CreateOr(
        builder.CreateSelect(resident, builder.getInt32(OMPW_MARK_RESIDENT), builder.getInt32(0)),
        value);
    kept |= OMPW_MARK_NOT_RESIDENT;
  }
  for (Use *use : uses)
    use->set(value);
  return kept;
}

struct KernelMarks : PassDefaults {
  static constexpr const char *name = "kernel-marks";
  static constexpr unsigned targets = GPUS;
  static constexpr unsigned stages = LINK_END;

  static void run(Module &module) {
    SmallVector<std::pair<Function *, Functions>, 0> kernels;
    Functions fromBareKernels, fromOutside;
    for (Function &function : module) {
      if (function.isDeclaration())
        continue;
      if (isKernel(function) || function.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL) {
        kernels.emplace_back(&function, reachedFrom(function));
        if (!environmentOf(function))
          fromBareKernels.set_union(kernels.back().second);
      } else if (targetOf(module) == NVIDIA &&
                 (!function.hasLocalLinkage() || function.hasAddressTaken())) {
        fromOutside.set_union(reachedFrom(function)); // nvlink may add objects
      }
    }

    Reads reads(module);
    for (Instruction *size : reads.sizes) {
      Function *function = size->getFunction();
      unsigned used = bitsUsed(size);
      // A program may also read the size for its own sake.
      bool stays = used > OMPW_MARK_BITS || fromOutside.contains(function);
      reads.marks[function] |=
          stays ? used & OMPW_MARK_BITS : rewrite(size, used, !fromBareKernels.contains(function));
    }

    for (auto &[kernel, reached] : kernels) {
      unsigned marks = 0;
      for (const Function *function : reached)
        marks |= reads.marks.lookup(function);
      describeKernel(
          *kernel, OMPW_SUFFIX_MARKS,
          ConstantInt::get(Type::getInt8Ty(module.getContext()), marks | OMPW_MARKS_LISTED));
    }
  }
};

const Registered<KernelMarks> registered;

} // namespace
} // namespace ompwarp
