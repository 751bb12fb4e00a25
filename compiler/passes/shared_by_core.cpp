// Lets the CPU device run a kernel's teams on several cores (devicertl/cpu/sched/crew.h).
//
// Each core has its own copy of the shared variables, at an offset that this adds to their
// addresses. So the whole kernel must be in this file. Kernels that print are left alone, to keep
// the order of their lines, and so is code for a debugger or a sanitizer.
#include "../pass.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/ReplaceConstant.h>

namespace ompwarp {
namespace {

bool isShared(const GlobalVariable &variable) {
  return variable.getSection() == ".ompw_shared" ||
         variable.getName().ends_with("__ompw_dynamic_shared");
}

// Whether code that this pass cannot change may get the address.
bool isInData(const Constant *address) {
  return any_of(address->users(), [](const User *user) {
    const auto *variable = dyn_cast<GlobalValue>(user);
    return variable ? !variable->getName().starts_with("llvm.")
                    : isa<Constant>(user) && isInData(cast<Constant>(user));
  });
}

// A function of the runtime, or one of the C library that keeps no state and prints nothing.
bool isHarmless(const Function &declared, const TargetLibraryInfo &library) {
  StringRef name = declared.getName();
  LibFunc known;
  if (library.getLibFunc(declared, known))
    return declared.onlyWritesMemory() || declared.onlyReadsMemory() ||
           declared.onlyAccessesInaccessibleMemOrArgMem() || name.starts_with("_Zn") ||
           name.starts_with("_Zd");
  return declared.isIntrinsic() || name.starts_with("ompw_cpu_") || name.starts_with("omp_") ||
         name.starts_with("__kmpc_") || name.starts_with("__atomic_") || name == "__assert_fail" ||
         name == "__gxx_personality_v0" || declared.doesNotReturn() ||
         name == "__cxa_begin_catch" ||
         (name.size() == 8 && name.ends_with("c3")); // __mulsc3 and its kin
}

void addFunctions(Value *operand, SetVector<Function *> &reached) {
  if (auto *function = dyn_cast<Function>(operand))
    reached.insert(function);
  else if (auto *alias = dyn_cast<GlobalAlias>(operand))
    addFunctions(alias->getAliasee(), reached);
}

// All that the kernel may run; nothing if some of that is unknown.
SetVector<Function *> codeOf(Function &kernel, const TargetLibraryInfo &library) {
  SetVector<Function *> reached;
  reached.insert(&kernel);
  for (size_t i = 0; i < reached.size(); i++) {
    Function *function = reached[i];
    if (function->isDeclaration() && isHarmless(*function, library))
      continue;
    // The linker may choose another file's copy of a function that cannot be made this one's own.
    bool isExact = function == &kernel || function->hasExactDefinition() ||
                   (function->hasLinkOnceODRLinkage() && !function->hasAddressTaken());
    if (function->isDeclaration() || !isExact || function->hasOptNone() ||
        function->hasFnAttribute(Attribute::SanitizeAddress))
      return {};
    for (Instruction &instruction : instructions(*function)) {
      if (auto *call = dyn_cast<CallBase>(&instruction); call && call->isIndirectCall())
        return {};
      for (Value *operand : instruction.operands())
        addFunctions(operand, reached);
    }
  }
  return reached;
}

FunctionCallee declare(Module &module, StringRef name, FunctionType *type) {
  FunctionCallee callee = module.getOrInsertFunction(name, type);
  cast<Function>(callee.getCallee())->setVisibility(GlobalValue::HiddenVisibility);
  cast<Function>(callee.getCallee())->setDoesNotThrow();
  return callee;
}

void addOffsets(Function &function) {
  IRBuilder<> builder(function.getContext());
  builder.SetInsertPointPastAllocas(&function);
  Value *offset = nullptr;
  DenseMap<Value *, Value *> moved;
  for (Instruction *instruction : to_vector(make_pointer_range(instructions(function))))
    for (Use &operand : instruction->operands()) {
      auto *variable = dyn_cast<GlobalVariable>(operand);
      if (!variable || !isShared(*variable))
        continue;
      if (!offset)
        offset = builder.CreateCall(declare(*function.getParent(), "ompw_cpu_shared_offset",
                                            FunctionType::get(builder.getInt64Ty(), false)));
      Value *&own = moved[variable];
      if (!own)
        own = builder.CreateIntToPtr(
            builder.CreateAdd(builder.CreatePtrToInt(variable, offset->getType()), offset),
            variable->getType());
      operand.set(own);
    }
}

struct SharedByCore : PassDefaults {
  static constexpr const char *name = "shared-by-core";
  static constexpr unsigned targets = CPU_DEVICE, stages = COMPILE_END;
  static constexpr int order = 1; // after any pass that adds calls

  static void run(Module &module) {
    SmallVector<Constant *> variables;
    for (GlobalVariable &variable : module.globals())
      if (isShared(variable))
        variables.push_back(&variable);
    if (any_of(variables, isInData))
      return;

    TargetLibraryInfoImpl names{Triple(module.getTargetTriple())};
    TargetLibraryInfo library(names);
    SetVector<Function *> code;
    SmallVector<std::pair<Function *, bool>> kernels; // and whether each shuffles
    for (Function &function : module) {
      if (!function.getName().starts_with("__omp_offloading_") || function.hasLocalLinkage())
        continue;
      SetVector<Function *> own = codeOf(function, library);
      if (!own.contains(module.getFunction("__kmpc_fork_teams")))
        continue;
      kernels.push_back({&function, own.contains(module.getFunction("ompw_cpu_read_lane"))});
      code.insert(own.begin() + 1, own.end());
      code.insert(&function);
    }
    if (kernels.empty())
      return;

    convertUsersOfConstantsToInstructions(variables);
    for (Function *function : code) {
      if (function->isDeclaration())
        continue;
      if (function->hasLinkOnceODRLinkage()) {
        function->setLinkage(GlobalValue::InternalLinkage);
        function->setComdat(nullptr);
      }
      addOffsets(*function);
    }
    for (auto [kernel, shuffles] : kernels) {
      IRBuilder<> builder(module.getContext());
      builder.SetInsertPointPastAllocas(kernel);
      builder.CreateCall(
          declare(module, "ompw_cpu_allow_cores",
                  FunctionType::get(builder.getVoidTy(), builder.getInt32Ty(), false)),
          builder.getInt32(shuffles));
    }
  }
};

const Registered<SharedByCore> registered;

} // namespace
} // namespace ompwarp
