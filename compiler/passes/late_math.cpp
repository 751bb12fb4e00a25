// Inlines libdevice's longer functions only after a file has been optimised. Until then each is one
// pure call, so that equal ones merge, invariant ones leave their loops, and constant ones fold as
// under nvcc. Their branches would prevent all that.
#include "../call_graph.h"
#include "../runtime_calls.h"

#include <cmath>
#include <llvm/Transforms/Utils/Cloning.h>

namespace ompwarp {
namespace {

constexpr const char *MARK = "ompwarp-late-math";

using Formula = double (*)(double, double);
#define FOLDED(name) {#name, [](double x, double) { return std::name(x); }}
// Those with a formula are the ones that nvcc folds.
const std::pair<StringRef, Formula> FUNCTIONS[] = {
    FOLDED(sin),     FOLDED(cos),        FOLDED(tan),       FOLDED(asin),          FOLDED(acos),
    FOLDED(atan),    FOLDED(sinh),       FOLDED(cosh),      FOLDED(tanh),          FOLDED(exp),
    FOLDED(log),     FOLDED(log10),      {"pow", std::pow}, {"atan2", std::atan2}, {"asinh", {}},
    {"acosh", {}},   {"atanh", {}},      {"sinpi", {}},     {"cospi", {}},         {"exp2", {}},
    {"exp10", {}},   {"expm1", {}},      {"log2", {}},      {"log1p", {}},         {"cbrt", {}},
    {"hypot", {}},   {"fmod", {}},       {"erf", {}},       {"erfc", {}},          {"erfinv", {}},
    {"normcdf", {}}, {"normcdfinv", {}}, {"lgamma", {}},    {"tgamma", {}}};

const Formula *findFormula(const Function &function) {
  StringRef name = function.getName();
  if (function.isDeclaration() || !name.consume_front("__nv_") ||
      (function.getReturnType()->isFloatTy() && !name.consume_back("f")))
    return nullptr;
  auto *found = find_if(FUNCTIONS, [&](const auto &each) { return each.first == name; });
  return found == std::end(FUNCTIONS) ? nullptr : &found->second;
}

struct HoldMath : PassDefaults {
  static constexpr const char *name = "hold-math";
  static constexpr unsigned targets = NVIDIA;
  static constexpr int order = 1; // fast_math.cpp replaces some

  static void run(Function &function) {
    if (function.use_empty() || !findFormula(function) || none_of(*function.getParent(), isTuned))
      return;
    function.addFnAttr(MARK);
    appendToCompilerUsed(*function.getParent(), &function); // or it would lose constant parameters
    function.removeFnAttr(Attribute::AlwaysInline);
    function.addFnAttr(Attribute::NoInline);
    function.setNotConvergent();
    function.setDoesNotAccessMemory();
    function.setDoesNotThrow();
    function.setWillReturn();
    for (CallBase *call : directCallsOf(function))
      call->setNotConvergent();
  }
};

// Null unless the arguments and the result are ordinary numbers.
Constant *fold(CallBase &call, Formula formula) {
  double arguments[2] = {};
  if (!formula)
    return nullptr;
  for (auto [argument, number] : zip(call.args(), arguments)) {
    auto *constant = dyn_cast<ConstantFP>(argument);
    if (!constant || !constant->getValueAPF().isNormal())
      return nullptr;
    number = constant->getValueAPF().convertToDouble();
  }
  Constant *result = ConstantFP::get(call.getType(), formula(arguments[0], arguments[1]));
  return result->isNormalFP() ? result : nullptr;
}

struct InlineMath : PassDefaults {
  static constexpr const char *name = "inline-math";
  static constexpr unsigned targets = NVIDIA, stages = COMPILE_END;
  static constexpr int order = -1; // unrolled_loops.cpp goes by sizes

  static void run(Module &module) {
    removeFromUsedLists(module, [](Constant *used) {
      return isa<Function>(used) && cast<Function>(used)->hasFnAttribute(MARK);
    });
    for (Function &function : module) {
      if (!function.hasFnAttribute(MARK))
        continue;
      for (CallBase *call : directCallsOf(function)) {
        if (Constant *result = fold(*call, *findFormula(function))) {
          call->replaceAllUsesWith(result);
          call->eraseFromParent();
        } else {
          InlineFunctionInfo unused;
          InlineFunction(*call, unused);
        }
      }
      function.removeFnAttr(MARK);
      function.removeFnAttr(Attribute::NoInline);
    }
  }
};

const Registered<HoldMath> holdMath;
const Registered<InlineMath> inlineMath;

} // namespace
} // namespace ompwarp
