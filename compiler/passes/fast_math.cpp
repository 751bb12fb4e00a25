// The part of --use_fast_math that no header can give: division and square root of floats become
// NVIDIA's approximations, and all of those flush subnormal numbers, as under nvcc. The wrappers
// mark every function for it.
#include "../pass.h"

#include <llvm/IR/InlineAsm.h>

namespace ompwarp {
namespace {
using namespace PatternMatch;

struct FastMath : PassDefaults {
  static constexpr const char *name = "fast-math";
  static constexpr unsigned targets = NVIDIA;

  static void run(Module &module) {
    auto marked = make_filter_range(
        module, [](Function &function) { return function.hasFnAttribute("ompwarp-fast-math"); });
    // libdevice has read this flag already, and files that differ in it would not link.
    if (!marked.empty() || all_of(module, std::mem_fn(&Function::isDeclaration)))
      module.setModuleFlag(
          Module::Override, "nvvm-reflect-ftz",
          ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(module.getContext()), 0)));
    for (Function &function : marked)
      approximate(function);
  }

  static void approximate(Function &function) {
    for (Instruction &instruction : make_early_inc_range(instructions(function))) {
      Value *x, *y;
      if (!instruction.getType()->isFloatTy())
        continue;
      if (match(&instruction, m_FDiv(m_Value(x), m_Value(y))))
        replace(instruction, "llvm.nvvm.div.approx.ftz.f", {x, y});
      else if (match(&instruction, m_Intrinsic<Intrinsic::sqrt>(m_Value(x))))
        replace(instruction, "llvm.nvvm.sqrt.approx.ftz.f", x);
      else if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
        flushSubnormals(*call);
    }
  }

  // For __expf, rsqrtf and their kin.
  static void flushSubnormals(IntrinsicInst &call) {
    auto [stem, type] = call.getCalledFunction()->getName().rsplit('.');
    // CUDA 12's libdevice names an intrinsic that LLVM lacks. tanh.approx does not flush.
    if (stem == "llvm.nvvm.tanh.approx") {
      auto *tanh = InlineAsm::get(call.getFunctionType(), "tanh.approx.f32 $0, $1;", "=f,f", false);
      CallInst *made = CallInst::Create(tanh, {call.getArgOperand(0)});
      made->setDoesNotAccessMemory();
      made->setDoesNotThrow();
      ReplaceInstWithInst(&call, made);
    } else if (stem.ends_with(".approx"))
      replace(call, (stem + ".ftz." + type).str(), SmallVector<Value *>(call.args()));
  }

  static void replace(Instruction &instruction, StringRef intrinsic, ArrayRef<Value *> arguments) {
    Type *real = instruction.getType();
    auto *type = FunctionType::get(real, SmallVector<Type *>(arguments.size(), real), false);
    FunctionCallee callee = instruction.getModule()->getOrInsertFunction(intrinsic, type);
    ReplaceInstWithInst(&instruction, CallInst::Create(callee, arguments));
  }
};

const Registered<FastMath> registered;

} // namespace
} // namespace ompwarp
