// Whether unoptimised code only reads through a pointer.
#pragma once

#include "runtime_calls.h"

namespace ompwarp {

// Adds the loads from a stack slot that only ever holds what `store` puts there. Unoptimised code
// keeps each parameter in one.
inline bool addReloads(StoreInst *store, SetVector<Value *> &copies) {
  auto *slot = dyn_cast<AllocaInst>(store->getPointerOperand()->stripPointerCasts());
  if (!slot)
    return false;
  SmallVector<User *> users(slot->users());
  while (!users.empty()) {
    User *user = users.pop_back_val();
    if (isa<AddrSpaceCastInst>(user))
      append_range(users, user->users());
    else if (isa<LoadInst>(user))
      copies.insert(user);
    else if (user != store && !cast<Instruction>(user)->isLifetimeStartOrEnd())
      return false;
  }
  return true;
}

// Adds what the use makes of the pointer, and returns false if it may do more than read.
inline bool followRead(Use &use, SetVector<Value *> &copies, bool isScalar) {
  User *user = use.getUser();
  if (auto *load = dyn_cast<LoadInst>(user))
    return load->isSimple();
  if (auto *store = dyn_cast<StoreInst>(user))
    return !isAccessThrough(use) && addReloads(store, copies);
  if (isa<GetElementPtrInst, AddrSpaceCastInst>(user) && !isScalar)
    return copies.insert(user), true;
  if (auto *copy = dyn_cast<MemTransferInst>(user))
    return !isScalar && &use == &copy->getRawSourceUse();
  if (auto *result = dyn_cast<ReturnInst>(user); result && !isScalar) {
    for (User *caller : result->getFunction()->users())
      copies.insert(caller);
    return all_of(result->getFunction()->users(), IsaPred<CallBase>);
  }
  auto *call = dyn_cast<CallBase>(user);
  if (!call || !call->isArgOperand(&use))
    return false;
  if (call->isByValArgument(call->getArgOperandNo(&use)))
    return !isScalar;
  Function *callee = call->getCalledFunction();
  if (!callee || callee->isDeclaration() || callee->isInterposable() || callee->isVarArg())
    return false;
  copies.insert(callee->getArg(call->getArgOperandNo(&use)));
  return true;
}

// Follows it into the functions that get it: with -g, a region's body is a second function that the
// first one calls. A pointer to a scalar may only be loaded from as it is.
inline bool isOnlyRead(Argument *parameter, bool isScalar = false) {
  SetVector<Value *> copies;
  copies.insert(parameter);
  for (size_t next = 0; next < copies.size(); next++)
    for (Use &use : copies[next]->uses())
      if (!followRead(use, copies, isScalar))
        return false;
  return true;
}

} // namespace ompwarp
