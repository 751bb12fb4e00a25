// Puts a call of the checker before each access to memory that is not a thread's own, and at
// OpenMP's locks, reductions and flushes.
//
// It runs before the optimiser, which would move, merge and invent accesses. Only calls are inlined
// first and variables put in registers, so a program gets the same reports at every level.
#include "../source_lines.h"

#include <llvm/Transforms/Utils/Local.h>
#include <ompwarp/abi/check.h>

#include <map>

namespace ompwarp {
namespace {

// On the loads and stores that the program wrote, with the name of their pointer. The others are
// pieces of the copy of a structure.
constexpr const char *WRITTEN = "ompwarp.written";
constexpr const char *UNOPTIMISED = "ompwarp-unoptimised";
constexpr unsigned WIDEST_ACCESS = 16;

void markWritten(Function &function) {
  LLVMContext &context = function.getContext();
  for (Instruction &instruction : instructions(function))
    if (isa<LoadInst, StoreInst>(instruction))
      instruction.setMetadata(WRITTEN, MDNode::get(context, {}));
}

void namePointers(Function &function) {
  LLVMContext &context = function.getContext();
  for (Instruction &instruction : instructions(function)) {
    if (!instruction.getMetadata(WRITTEN))
      continue;
    const Value *base = getUnderlyingObject(getLoadStorePointerOperand(&instruction));
    if (isa<Argument>(base) && base->hasName() && !base->getName().contains('.'))
      instruction.setMetadata(WRITTEN,
                              MDNode::get(context, MDString::get(context, base->getName())));
  }
}

void simplify(Module &module) {
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    markWritten(function);
    function.addFnAttr(Attribute::SanitizeThread); // no load is made ahead of its condition
    if (function.hasOptNone() && !isOurs(function))
      function.addFnAttr(UNOPTIMISED);
    function.removeFnAttr(Attribute::OptimizeNone);
    if (isOurs(function)) {
      function.removeFnAttr(Attribute::NoInline);
      function.addFnAttr(Attribute::AlwaysInline);
    }
  }
  runPipeline(module, "function(sroa)");
  for (Function &function : module)
    if (!function.isDeclaration() && !isOurs(function))
      namePointers(function);
  runPipeline(module, "cgscc(inline,function(sroa,sccp,dce)),globaldce");
  for (Function &function : module)
    if (!function.isDeclaration()) {
      function.removeFnAttr(Attribute::SanitizeThread);
      if (function.hasFnAttribute(UNOPTIMISED))
        function.addFnAttr(Attribute::OptimizeNone);
      function.removeFnAttr(UNOPTIMISED);
      removeUnreachableBlocks(function);
    }
}

bool needsNoCheck(const Value *pointer) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects, nullptr, 0);
  return all_of(objects, [](const Value *object) {
    // The block collectives read slots of their rake that nobody wrote, and drop the values.
    if (const auto *variable = dyn_cast<GlobalVariable>(object))
      return (variable->isConstant() && variable->hasPrivateLinkage()) ||
             variable->isThreadLocal() || variable->getName().contains("ompw_block_rake");
    if (const auto *call = dyn_cast<CallBase>(object)) {
      StringRef name = call->getCalledOperand()->getName();
      return name.starts_with("__ctype_") || name == "__errno_location" ||
             name.starts_with("llvm.threadlocal.");
    }
    const auto *argument = dyn_cast<Argument>(object);
    return isa<AllocaInst>(object) || (argument && argument->hasByValAttr());
  });
}

bool canEndLoop(Instruction *load, const LoopInfo &loops) {
  SetVector<Instruction *> reached;
  reached.insert(load);
  for (size_t i = 0; i < reached.size(); i++)
    for (User *user : reached[i]->users()) {
      auto *next = cast<Instruction>(user);
      const Loop *loop = loops.getLoopFor(next->getParent());
      if (next->isTerminator() && loop && loop->isLoopExiting(next->getParent()))
        return true;
      if (!next->mayReadOrWriteMemory())
        reached.insert(next);
      // The first operand of && or || only chooses what a phi gets.
      if (next->isTerminator())
        for (BasicBlock *successor : successors(next))
          for (PHINode &phi : successor->phis())
            if (phi.getType()->isIntegerTy(1))
              reached.insert(&phi);
    }
  return false;
}

struct Access {
  Value *pointer;
  unsigned flags, size = 0, alignment = 1;
  AtomicOrdering order = AtomicOrdering::Monotonic, failureOrder = AtomicOrdering::Monotonic;
};

class Instrumenter {
  Module &module;
  const DataLayout &layout;
  IRBuilder<> builder;
  Texts texts;
  Silences silences;
  std::map<Constant *, GlobalVariable *> sites;
  Instruction *current = nullptr;
  const DILocation *location = nullptr; // of the last instruction that had a line

  // An ompw_check_site.
  Constant *siteOf(const Access &access) {
    const MDNode *written = current->getMetadata(WRITTEN);
    StringRef name = written && written->getNumOperands()
                         ? cast<MDString>(written->getOperand(0))->getString()
                         : "";
    Constant *null = texts[""];
    auto *variable = dyn_cast<GlobalVariable>(getUnderlyingObject(access.pointer, 0));
    Constant *fields = ConstantStruct::getAnon(
        {null, ConstantAggregateZero::get(ArrayType::get(builder.getInt32Ty(), 4)),
         builder.getInt32(access.size), builder.getInt32(access.alignment - 1),
         builder.getInt32(access.flags | (silences.cover(*current) ? OMPW_CHECK_SILENT : 0)),
         builder.getInt8(uint8_t(toCABI(access.order))),
         builder.getInt8(uint8_t(toCABI(access.failureOrder))), builder.getInt8(0),
         builder.getInt32(location ? location->getLine() : 0),
         texts[location ? location->getFilename() : module.getSourceFileName()], texts[name],
         variable ? variable : null});
    GlobalVariable *&site = sites[fields];
    if (!site)
      site = new GlobalVariable(module, fields->getType(), false, GlobalValue::PrivateLinkage,
                                fields, "ompw_check_site");
    return site;
  }

  // x86 aligns large arrays to 16 bytes, and clang counts on that for their first elements. The
  // mapped part of one need not be so aligned.
  Access describe(Value *pointer, Type *type, Align alignment, unsigned flags) {
    unsigned size = layout.getTypeStoreSize(type), most = WIDEST_ACCESS;
    if (current->getMetadata(WRITTEN) && !isa<GEPOperator>(pointer->stripInBoundsConstantOffsets()))
      most = std::min<unsigned>(most, PowerOf2Ceil(size));
    flags |= current->isAtomic()     ? OMPW_CHECK_ATOMIC
             : current->isVolatile() ? OMPW_CHECK_VOLATILE
                                     : 0;
    return {pointer, flags, size, unsigned(std::min<uint64_t>(alignment.value(), most))};
  }

  // Null if the value does not fit.
  Value *asWord(Value *value) {
    Type *type = value->getType();
    if (type->isPointerTy())
      return builder.CreatePtrToInt(value, builder.getInt64Ty());
    unsigned bits = type->getPrimitiveSizeInBits();
    if (!bits || bits > 64)
      return nullptr;
    return builder.CreateZExt(
        builder.CreateBitCast(builder.CreateFreeze(value), builder.getIntNTy(bits)),
        builder.getInt64Ty());
  }

  void checkStrong(Access access, Value *value) {
    if (getUnderlyingObject(access.pointer)->getName().contains("ompw_meet_other_blocks"))
      access.flags |= OMPW_CHECK_GRID;
    Value *word = value ? asWord(value) : nullptr;
    callHook(builder, "strong",
             {access.pointer, siteOf(access), word ? word : builder.getInt64(0)});
  }

  void checkRange(const Access &access, Value *size, Value *bytes, StringRef hook = "range") {
    if (!needsNoCheck(access.pointer))
      callHook(builder, hook,
               {access.pointer, siteOf(access),
                builder.CreateZExtOrTrunc(size, builder.getInt64Ty()), bytes ? bytes : texts[""]});
  }

  void check(LoadInst *load, const LoopInfo &loops) {
    Type *type = load->getType();
    unsigned flags = OMPW_CHECK_READS;
    if (!load->getMetadata(WRITTEN) && all_of(load->users(), IsaPred<StoreInst>))
      flags |= OMPW_CHECK_PADDING;
    if (type->isAggregateType() || type->isIntegerTy(64) || !load->getMetadata(WRITTEN))
      flags |= OMPW_CHECK_PADDED;
    if (load->isVolatile() && canEndLoop(load, loops))
      flags |= OMPW_CHECK_POLLS;
    Access access = describe(load->getPointerOperand(), type, load->getAlign(), flags);
    if (load->isAtomic())
      access.order = load->getOrdering();
    else
      load->setAlignment(Align(1)); // so that the program outlives its report
    if (load->isSimple())
      callHook(builder, "read", {access.pointer, siteOf(access)});
    else
      checkStrong(access, nullptr);
  }

  void check(StoreInst *store) {
    Value *value = store->getValueOperand();
    Access access = describe(store->getPointerOperand(), value->getType(), store->getAlign(),
                             OMPW_CHECK_WRITES);
    if (store->isAtomic())
      access.order = store->getOrdering();
    else
      store->setAlignment(Align(1));
    if (!store->isSimple())
      return checkStrong(access, value);
    if (Value *word = asWord(value))
      return callHook(builder, "write", {access.pointer, siteOf(access), word});
    Value *copy = IRBuilder<>(&*store->getFunction()->getEntryBlock().getFirstInsertionPt())
                      .CreateAlloca(value->getType());
    builder.CreateStore(value, copy);
    checkRange(access, builder.getInt64(access.size), copy);
  }

  void check(AtomicRMWInst *update) {
    bool reads = update->getOperation() != AtomicRMWInst::Xchg || !update->use_empty();
    Access access =
        describe(update->getPointerOperand(), update->getType(), update->getAlign(),
                 OMPW_CHECK_READS | OMPW_CHECK_WRITES | (reads ? 0 : OMPW_CHECK_PADDING));
    access.order = update->getOrdering();
    if (update->use_empty() && !isAcquireOrStronger(access.order))
      access.flags |= OMPW_CHECK_BLIND;
    checkStrong(access, nullptr);
  }

  void check(AtomicCmpXchgInst *swap) {
    Value *expected = swap->getCompareOperand();
    Access access = describe(swap->getPointerOperand(), expected->getType(), swap->getAlign(),
                             OMPW_CHECK_READS | OMPW_CHECK_WRITES | OMPW_CHECK_SWAPS);
    access.order = swap->getSuccessOrdering();
    access.failureOrder = swap->getFailureOrdering();
    checkStrong(access, expected);
  }

  void check(MemIntrinsic *call) {
    auto *copy = dyn_cast<MemTransferInst>(call);
    auto *size = dyn_cast<ConstantInt>(call->getLength());
    auto alignment = [&](MaybeAlign given) {
      return size && size->getZExtValue() <= WIDEST_ACCESS
                 ? unsigned(MinAlign(given.valueOrOne().value(), size->getZExtValue()))
                 : 1;
    };
    if (copy) {
      // SROA leaves the padding of a structure as a short copy of its own.
      bool isShort = size && size->getZExtValue() < sizeof(uint64_t);
      unsigned flags = OMPW_CHECK_READS | OMPW_CHECK_PADDED | (isShort ? OMPW_CHECK_PADDING : 0);
      checkRange({copy->getRawSource(), flags, 0, alignment(copy->getSourceAlign())},
                 call->getLength(), nullptr);
      copy->setSourceAlignment(Align(1));
    }
    checkRange({call->getRawDest(), OMPW_CHECK_WRITES, 0, alignment(call->getDestAlign())},
               call->getLength(), copy ? copy->getRawSource() : nullptr);
    call->setDestAlignment(Align(1));
  }

  void checkFence(AtomicOrdering order) {
    callHook(builder, "fence", {builder.getInt32(unsigned(toCABI(order)))});
  }

  void checkScope(CallBase *note) {
    StringRef text;
    if (getConstantStringInfo(note->getArgOperand(1), text) && text == OMPW_CHECK_SCOPE_NOTE) {
      auto *scope = dyn_cast<ConstantInt>(note->getArgOperand(0));
      if (!scope || scope->getZExtValue() > __MEMORY_SCOPE_DEVICE)
        callHook(builder, "scope", {note->getArgOperand(0)});
      note->replaceAllUsesWith(note->getArgOperand(0));
      note->eraseFromParent();
    }
  }

  void checkCall(CallBase *call, StringRef name) {
    name.consume_back("_"); // Fortran's
    auto lock = [&] { return call->getArgOperand(name.starts_with("__kmpc_") ? 2 : 0); };
    auto isLock = [&](StringRef verb) { return name.starts_with(verb) && name.ends_with("_lock"); };
    if (name.starts_with("llvm.annotation.")) {
      checkScope(call);
    } else if (name == "__kmpc_flush") {
      checkFence(AtomicOrdering::SequentiallyConsistent);
    } else if (name.starts_with("__kmpc_critical") || name == "__cxa_guard_acquire" ||
               isLock("omp_set_") || isLock("omp_test_")) {
      moveAfter(builder, call);
      Value *isTaken = isLock("omp_test_") ? builder.CreateIsNotNull(call) : builder.getTrue();
      callHook(builder, "lock", {lock(), builder.CreateZExt(isTaken, builder.getInt32Ty())});
    } else if (name == "__kmpc_end_critical" || name == "__cxa_guard_release" ||
               isLock("omp_unset_")) {
      callHook(builder, "unlock", {lock()});
    } else if (name.starts_with("__kmpc_reduce")) {
      moveAfter(builder, call);
      callHook(builder, "combine", {builder.getInt32(true)});
    } else if (name.starts_with("__kmpc_end_reduce")) {
      callHook(builder, "combine", {builder.getInt32(false)});
    } else if (name == "ompw_cpu_copy_async") {
      Value *size = call->getArgOperand(2);
      checkRange({call->getArgOperand(1), OMPW_CHECK_READS | OMPW_CHECK_PADDED | OMPW_CHECK_ASYNC},
                 builder.CreateSub(size, call->getArgOperand(3)), nullptr, "copy");
      checkRange({call->getArgOperand(0), OMPW_CHECK_WRITES | OMPW_CHECK_ASYNC}, size, nullptr,
                 "copy");
    } else if (name == "free" || name.starts_with("_ZdlPv") || name.starts_with("_ZdaPv")) {
      callHook(builder, "freeing", {siteOf({call->getArgOperand(0), OMPW_CHECK_WRITES})});
    }
  }

  void check(Instruction *instruction, const LoopInfo &loops) {
    current = instruction;
    builder.SetInsertPoint(instruction);
    if (const DILocation *own = ownLocation(*instruction); own && own->getLine())
      location = own;
    const Value *pointer = getLoadStorePointerOperand(instruction);
    if (pointer && !instruction->isAtomic() && needsNoCheck(pointer))
      return;
    if (auto *load = dyn_cast<LoadInst>(instruction))
      check(load, loops);
    else if (auto *store = dyn_cast<StoreInst>(instruction))
      check(store);
    else if (auto *update = dyn_cast<AtomicRMWInst>(instruction))
      check(update);
    else if (auto *swap = dyn_cast<AtomicCmpXchgInst>(instruction))
      check(swap);
    else if (auto *bulk = dyn_cast<MemIntrinsic>(instruction))
      check(bulk);
    else if (auto *fence = dyn_cast<FenceInst>(instruction);
             fence && fence->getSyncScopeID() != SyncScope::SingleThread)
      checkFence(fence->getOrdering());
    else if (auto *call = dyn_cast<CallBase>(instruction); call && call->getCalledFunction())
      checkCall(call, call->getCalledFunction()->getName());
  }

  void bracketKernel(Function &kernel) {
    builder.SetInsertPointPastAllocas(&kernel);
    callHook(builder, "begin", {});
    for (BasicBlock &block : kernel)
      if (isa<ReturnInst>(block.getTerminator())) {
        builder.SetInsertPoint(block.getTerminator());
        callHook(builder, "end", {});
      }
  }

public:
  explicit Instrumenter(Module &module)
      : module(module), layout(module.getDataLayout()), builder(module.getContext()),
        texts(module) {}

  void instrument(Function &function) {
    DISubprogram *source = function.getSubprogram();
    location =
        source ? DILocation::get(module.getContext(), source->getLine(), 0, source) : nullptr;
    DominatorTree dominators(function);
    LoopInfo loops(dominators);
    for (Instruction *instruction : to_vector(make_pointer_range(instructions(function))))
      check(instruction, loops);
    if (function.getName().starts_with("__omp_offloading_") && !function.hasLocalLinkage())
      bracketKernel(function);
  }
};

struct CheckAccesses : PassDefaults {
  static constexpr const char *name = "check-accesses";
  static constexpr unsigned targets = CPU_DEVICE;

  static void run(Module &module) {
    simplify(module);
    Instrumenter instrumenter(module);
    for (Function &function : module)
      if (!function.isDeclaration())
        instrumenter.instrument(function);
  }
};

const Registered<CheckAccesses> registered;

} // namespace
} // namespace ompwarp
