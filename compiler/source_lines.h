// Where in the program an instruction comes from, for the messages of --check.
#pragma once

#include "pass.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/MemoryBuffer.h>

namespace ompwarp {

inline std::string pathOf(const DIScope *scope) {
  StringRef file = scope->getFilename();
  return file.starts_with("/") ? file.str() : (scope->getDirectory() + "/" + file).str();
}

inline bool isOurs(const DIScope *scope) {
  return StringRef(pathOf(scope)).contains("include/ompwarp/");
}

// Fortran's procedures come without debug information.
inline bool isOurs(const Function &function) {
  if (const DISubprogram *source = function.getSubprogram())
    return isOurs(source);
  return function.getName().contains("ompw_") && !function.getName().contains("__omp_offloading_");
}

// The innermost line that is not in ompwarp's or the system's headers.
inline const DILocation *ownLocation(const Instruction &instruction) {
  const DILocation *location = instruction.getDebugLoc();
  while (location && location->getInlinedAt() &&
         (isOurs(location->getScope()) || !location->getLine() ||
          StringRef(pathOf(location->getScope())).starts_with("/usr/")))
    location = location->getInlinedAt();
  return location;
}

// The last part of a symbol's name in the source: `tile` of `void f<int>()::tile` or of `f.tile.2`.
inline std::string plainName(StringRef symbol) {
  auto [front, number] = symbol.rsplit('.');
  if (!number.empty() && all_of(number, isDigit))
    symbol = front;
  if (symbol.starts_with("_Q")) // flang's: _QMmoduleEname
    return symbol.substr(symbol.rfind('E') + 1).str();
  std::string text = demangle(symbol.str());
  size_t end = text.find_last_of(":.");
  return end == std::string::npos ? text : text.substr(end + 1);
}

// Finds the comments that silence a line: on it, or alone on the one before.
class Silences {
  StringMap<DenseSet<unsigned>> files;

  const DenseSet<unsigned> &linesOf(const std::string &path) {
    auto [entry, isNew] = files.try_emplace(path);
    if (!isNew)
      return entry->second;
    auto text = MemoryBuffer::getFile(path);
    unsigned number = 0;
    for (StringRef line : split(text ? (*text)->getBuffer() : "", '\n')) {
      ++number;
      size_t mark = line.find("ompwarp: unchecked");
      if (mark != StringRef::npos)
        entry->second.insert(number + line.take_front(mark).trim(" \t/*!").empty());
    }
    return entry->second;
  }

public:
  bool cover(const Instruction &instruction) {
    for (const DILocation *at = instruction.getDebugLoc(); at; at = at->getInlinedAt())
      if (linesOf(pathOf(at->getScope())).contains(at->getLine()))
        return true;
    return false;
  }
};

// One constant for each text of a module; null for an empty one.
class Texts {
  Module &module;
  StringMap<Constant *> known;

public:
  explicit Texts(Module &module) : module(module) {}

  Constant *operator[](StringRef text) {
    IRBuilder<> builder(module.getContext());
    if (text.empty())
      return ConstantPointerNull::get(builder.getPtrTy());
    Constant *&constant = known[text];
    if (!constant)
      constant = builder.CreateGlobalString(text, "ompw_check_text", 0, &module);
    return constant;
  }
};

// Calls __ompw_check_NAME, which returns nothing.
inline void callHook(IRBuilder<> &builder, StringRef name, ArrayRef<Value *> arguments) {
  SmallVector<Type *> types;
  for (Value *argument : arguments)
    types.push_back(argument->getType());
  FunctionCallee hook = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      ("__ompw_check_" + name).str(), FunctionType::get(builder.getVoidTy(), types, false));
  auto *declaration = cast<Function>(hook.getCallee());
  declaration->setVisibility(GlobalValue::HiddenVisibility);
  declaration->setDoesNotThrow();
  builder.CreateCall(hook, arguments);
}

inline void moveAfter(IRBuilder<> &builder, CallBase *call) {
  if (auto *invoke = dyn_cast<InvokeInst>(call))
    builder.SetInsertPoint(invoke->getNormalDest(), invoke->getNormalDest()->getFirstInsertionPt());
  else
    builder.SetInsertPoint(call->getNextNode());
}

} // namespace ompwarp
