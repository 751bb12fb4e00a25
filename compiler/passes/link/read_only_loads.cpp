// Tells the code generator which loads read memory that stays the same while the kernel runs: that
// of a kernel's `restrict` pointer which it never writes through, and __constant__ variables. They
// may then move past stores and barriers, and take NVIDIA's read-only cache or AMD's scalar loads.
#include "../../runtime_calls.h"

namespace ompwarp {
namespace {

// It returns its argument, and keeps a pointer recognisable when its function has been inlined.
constexpr const char *RESTRICTED = "__ompw_restricted";

bool isCopy(const User *user) {
  return isa<GEPOperator, AddrSpaceCastOperator, PHINode, SelectInst>(user);
}

// Adds the loads through a pointer, unless anything else may be done with it.
bool findLoads(Value *root, SetVector<LoadInst *> &loads) {
  SetVector<Value *> copies;
  SmallVector<LoadInst *> found;
  copies.insert(root);
  for (size_t next = 0; next < copies.size(); next++)
    for (Use &use : copies[next]->uses()) {
      User *user = use.getUser();
      auto *load = dyn_cast<LoadInst>(user);
      auto *call = dyn_cast<CallBase>(user);
      if (isCopy(user))
        copies.insert(user);
      else if (load && load->isSimple())
        found.push_back(load);
      else if (call ? !call->isDataOperand(&use) ||
                          !call->onlyReadsMemory(call->getDataOperandNo(&use)) ||
                          !call->doesNotCapture(call->getDataOperandNo(&use))
                    : !isa<ICmpInst, Constant>(user))
        return false;
    }
  loads.insert(found.begin(), found.end());
  return true;
}

// Returns the roots that are only read.
SmallPtrSet<const Value *, 8> markLoads(ArrayRef<Value *> roots) {
  SetVector<LoadInst *> loads;
  SmallPtrSet<const Value *, 8> constant;
  for (Value *root : roots)
    if (findLoads(root, loads))
      constant.insert(root);
  for (LoadInst *load : loads) {
    SmallVector<const Value *> objects;
    getUnderlyingObjects(load->getPointerOperand(), objects, nullptr, 0);
    if (all_of(objects, [&](const Value *object) { return constant.contains(object); }))
      load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(load->getContext(), {}));
  }
  return constant;
}

// The body of a bare region is a function of its own, whose one call that is no helper of the
// launch runs the whole kernel.
struct MarkRestricted : PassDefaults {
  static constexpr const char *name = "mark-restricted";
  static constexpr unsigned targets = GPUS;

  static void mark(CallBase &call) {
    Function *callee = call.getCalledFunction();
    for (Use &argument : call.args()) {
      unsigned index = call.getArgOperandNo(&argument);
      if (index >= callee->arg_size() || !callee->getArg(index)->hasNoAliasAttr() ||
          callee->getArg(index)->hasPointeeInMemoryValueAttr() ||
          argument->getType() != PointerType::getUnqual(call.getContext()))
        continue;
      IRBuilder<> builder(&call);
      CallInst *copy = builder.CreateCall(call.getModule()->getOrInsertFunction(
                                              RESTRICTED, argument->getType(), argument->getType()),
                                          {argument.get()});
      copy->setOnlyAccessesInaccessibleMemory(); // so that two with one value stay two
      copy->setDoesNotThrow();
      copy->addFnAttr(Attribute::WillReturn);
      copy->addFnAttr(Attribute::NoSync);
      argument.set(copy);
    }
  }

  static void run(Function &function) {
    if (function.hasOptNone() || !callsLaunchHelper(function))
      return;
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<CallBase>(&instruction);
          call && call->getCalledFunction() && !call->getCalledFunction()->isDeclaration())
        mark(*call);
  }

  static bool callsLaunchHelper(Function &function) {
    return any_of(instructions(function), [](Instruction &instruction) {
      auto *call = dyn_cast<CallBase>(&instruction);
      return call && calleeName(call).contains("ompw_enter_launch");
    });
  }
};

SmallVector<Value *> constantVariables(Module &module) {
  SmallVector<Value *> variables;
  for (GlobalVariable &variable : module.globals())
    if (variable.getSection().starts_with(CONSTANT_SECTION))
      variables.push_back(&variable);
  return variables;
}

// An OpenMP region's pointers are parameters of its kernel, and reach their loads only in the link.
struct ReadOnlyLoads : PassDefaults {
  static constexpr const char *name = "read-only-loads";
  static constexpr unsigned targets = GPUS, stages = COMPILE_END | LINK_END;

  static void run(Module &module) {
    SmallVector<Value *> roots = constantVariables(module);
    Function *restricted = module.getFunction(RESTRICTED);
    if (restricted)
      append_range(roots, restricted->users());
    for (Function &kernel : module)
      for (Argument &parameter : kernel.args())
        if (kernel.hasFnAttribute("kernel") && parameter.getArgNo() > 0 &&
            parameter.hasNoAliasAttr() && !parameter.hasPointeeInMemoryValueAttr())
          roots.push_back(&parameter);
    markLoads(roots);
    if (!restricted)
      return;
    for (User *call : to_vector(restricted->users())) {
      call->replaceAllUsesWith(call->getOperand(0));
      cast<Instruction>(call)->eraseFromParent();
    }
    restricted->eraseFromParent();
  }
};

// Whether the lanes of a warp may differ in a value, as far as the flow of data shows.
bool mayVary(const Value *value, SmallPtrSetImpl<const Value *> &seen) {
  if (const auto *parameter = dyn_cast<Argument>(value))
    return !parameter->getParent()->hasFnAttribute("kernel");
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || !seen.insert(value).second)
    return false;
  if (const auto *call = dyn_cast<CallBase>(value))
    if (!isa<IntrinsicInst>(call) || calleeName(call).contains(".tid.") ||
        calleeName(call).contains("lane"))
      return true;
  return isa<AllocaInst, AtomicRMWInst>(value) ||
         any_of(instruction->operand_values(),
                [&](const Value *operand) { return mayVary(operand, seen); });
}

// NVIDIA's constant memory is the fastest where an instruction can name its operand there. But it
// serves one address of a warp at a time, and its cache is small.
struct ConstantMemory : PassDefaults {
  static constexpr const char *name = "constant-memory";
  static constexpr unsigned targets = GPUS, stages = LINK_END;
  static constexpr int order = 1;
  enum { CONSTANT_SPACE = 4, CACHED_BYTES = 4 << 10, ALL_BYTES = 60 << 10 };

  static bool suits(GlobalVariable &variable, uint64_t bytes) {
    SetVector<LoadInst *> loads;
    SmallPtrSet<const Value *, 32> seen;
    return findLoads(&variable, loads) && all_of(loads, [&](LoadInst *load) {
             Value *address = load->getPointerOperand();
             return isa<Constant>(address) || (bytes <= CACHED_BYTES && !mayVary(address, seen));
           });
  }

  static void move(GlobalVariable &variable) {
    auto *moved =
        new GlobalVariable(*variable.getParent(), variable.getValueType(), variable.isConstant(),
                           variable.getLinkage(), variable.getInitializer(), "", &variable,
                           GlobalValue::NotThreadLocal, CONSTANT_SPACE);
    moved->copyAttributesFrom(&variable);
    moved->copyMetadata(&variable, 0);
    moved->takeName(&variable);
    variable.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(moved, variable.getType()));
    variable.eraseFromParent();
  }

  static void run(Module &module) {
    uint64_t taken = 0;
    for (Value *each : constantVariables(module)) {
      auto &variable = *cast<GlobalVariable>(each);
      variable.setSection("");
      uint64_t bytes = module.getDataLayout().getTypeAllocSize(variable.getValueType());
      if (targetOf(module) == NVIDIA && !variable.isDeclaration() &&
          variable.getAddressSpace() == 0 && taken + bytes <= ALL_BYTES && suits(variable, bytes)) {
        taken += bytes;
        move(variable);
      }
    }
  }
};

const Registered<MarkRestricted> markRestricted;
const Registered<ReadOnlyLoads> readOnlyLoads;
const Registered<ConstantMemory> constantMemory;

} // namespace
} // namespace ompwarp
