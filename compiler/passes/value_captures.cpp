// Passes a scalar to a parallel region by value if the region only reads it, as `firstprivate`
// does.
//
// clang puts each local that a region shares into the team's memory. In a kernel made SPMD, every
// store to it is then thread 0's alone, between two barriers, and every read is a load. The counter
// of a `distribute` loop is the usual case.
#include "../read_only.h"

namespace ompwarp {
namespace {

// A variable's address on its way to a region: in an array, and then in a parameter of the body.
struct Capture {
  StoreInst *store;
  CallBase *region;
  uint64_t offset; // in the array
  Argument *parameter;
};

std::optional<Capture> findCapture(StoreInst *store) {
  enum { THREAD_NUMBER_PARAMETERS = 2, POINTER_BYTES = 8 };
  APInt offset(POINTER_BYTES * CHAR_BIT, 0);
  Value *array = store->getPointerOperand()
                     ->stripAndAccumulateInBoundsConstantOffsets(store->getDataLayout(), offset)
                     ->stripPointerCasts();
  for (CallBase *region : callsTo(PARALLEL, *store->getFunction())) {
    auto *body = dyn_cast<Function>(region->getArgOperand(PARALLEL_BODY));
    if (body && region->getArgOperand(PARALLEL_CAPTURES)->stripPointerCasts() == array)
      return Capture{
          store, region, offset.getZExtValue(),
          body->getArg(THREAD_NUMBER_PARAMETERS + offset.getZExtValue() / POINTER_BYTES)};
  }
  return std::nullopt;
}

// The captures of a variable whose address goes nowhere else, if they all only read it.
SmallVector<Capture> readOnlyCaptures(CallBase *variable) {
  SmallVector<Capture> captures;
  for (Use &use : variable->uses()) {
    auto *call = dyn_cast<CallBase>(use.getUser());
    if (isAccessThrough(use) || (call && calleeName(call) == RELEASE))
      continue;
    auto *store = dyn_cast<StoreInst>(use.getUser());
    std::optional<Capture> capture = store ? findCapture(store) : std::nullopt;
    if (!capture || !isOnlyRead(capture->parameter, true))
      return {};
    captures.push_back(*capture);
  }
  return captures;
}

// The variable's bits take the place of its address, and the body puts them in a copy of its own.
void passByValue(const Capture &capture, Value *variable, Type *bits) {
  capture.store->eraseFromParent();
  IRBuilder<> builder(capture.region);
  Value *value = builder.CreateLoad(bits, variable);
  builder.CreateStore(
      bits->isPointerTy() ? value : builder.CreateIntToPtr(value, builder.getPtrTy()),
      builder.CreateConstGEP1_64(builder.getInt8Ty(),
                                 capture.region->getArgOperand(PARALLEL_CAPTURES), capture.offset));

  Argument *parameter = capture.parameter;
  for (Attribute::AttrKind ofReference :
       {Attribute::NonNull, Attribute::Alignment, Attribute::Dereferenceable})
    parameter->removeAttr(ofReference);
  IRBuilder<> body(&parameter->getParent()->getEntryBlock().front());
  Value *copy = body.CreateAddrSpaceCast(body.CreateAlloca(bits), parameter->getType());
  parameter->replaceAllUsesWith(copy);
  body.CreateStore(body.CreateBitOrPointerCast(parameter, bits), copy);
}

struct ValueCaptures : PassDefaults {
  static constexpr const char *name = "value-captures";
  static constexpr unsigned targets = GPUS;
  static constexpr bool needed = OMPW_LLVM_IS_TUNED;

  static void run(Function &function) {
    if (function.hasOptNone())
      return;
    IRBuilder<> builder(function.getContext());
    for (CallBase *variable : callsTo(ALLOCATE, function)) {
      auto *size = dyn_cast<ConstantInt>(variable->getArgOperand(0));
      uint64_t bytes = size ? size->getZExtValue() : 0;
      if (!isPowerOf2_64(bytes) || bytes > sizeof(uint64_t))
        continue;
      SmallVector<Capture> captures = readOnlyCaptures(variable);
      if (captures.empty())
        continue;
      Type *bits = bytes == sizeof(uint64_t) ? variable->getType()
                                             : builder.getIntNTy((unsigned)bytes * CHAR_BIT);
      for (const Capture &capture : captures)
        passByValue(capture, variable, bits);
      // A region may name a variable that has no value yet, but an argument must have one.
      builder.SetInsertPoint(variable->getNextNode());
      builder.CreateStore(Constant::getNullValue(bits), variable);
      for (CallBase *release : callsTo(RELEASE, function))
        if (release->getArgOperand(0) == variable)
          release->eraseFromParent();
      moveToStack(variable);
    }
  }
};

const Registered<ValueCaptures> registered;

} // namespace
} // namespace ompwarp
