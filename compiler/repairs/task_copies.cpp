// Has a `nowait` region send the task's copy of a firstprivate structure or array.
//
// clang makes that copy, and then gives libomptarget the original's address. The kernel gets
// whatever the original holds when the task runs, if it still exists.
#include "../runtime_calls.h"

namespace ompwarp {
namespace {

struct Place {
  int64_t offset = 0;
  Value *base;

  Place(Value *pointer, const DataLayout &layout)
      : base(GetPointerBaseWithConstantOffset(pointer, offset, layout)) {}
};

// A reference is loaded anew for each use.
bool isSameObject(Value *first, Value *second) {
  auto *a = dyn_cast<LoadInst>(first), *b = dyn_cast<LoadInst>(second);
  return first == second || (a && b && a->getPointerOperand() == b->getPointerOperand());
}

// By memcpy or by a copy constructor.
struct Copy {
  Value *to, *from;
};

SmallVector<Copy> copiesInto(CallBase *task, CallBase *&submission) {
  SmallVector<Copy> copies;
  for (Instruction &instruction : instructions(task->getFunction())) {
    auto *call = dyn_cast<CallBase>(&instruction);
    if (call && calleeName(call).starts_with("__kmpc_omp_task") && is_contained(call->args(), task))
      submission = call;
    else if (call && call->arg_size() >= 2 && call->getArgOperand(0)->getType()->isPointerTy() &&
             getUnderlyingObject(call->getArgOperand(0)) == task &&
             call->getArgOperand(1)->getType()->isPointerTy())
      copies.push_back({call->getArgOperand(0), call->getArgOperand(1)});
  }
  return copies;
}

// `list` is the task's copy of an array of addresses, if its source is filled with any.
void redirect(Copy list, ArrayRef<Copy> variables, CallBase *submission) {
  const DataLayout &layout = submission->getDataLayout();
  auto *array = dyn_cast<AllocaInst>(getUnderlyingObject(list.from));
  if (!array || !array->getAllocatedType()->isArrayTy())
    return;
  IRBuilder<> builder(submission);
  for (Instruction &instruction : instructions(submission->getFunction())) {
    auto *store = dyn_cast<StoreInst>(&instruction);
    if (!store || !store->getValueOperand()->getType()->isPointerTy())
      continue;
    Place entry(store->getPointerOperand(), layout), value(store->getValueOperand(), layout);
    for (Copy variable : variables)
      if (entry.base == array && isSameObject(value.base, Place(variable.from, layout).base))
        builder.CreateStore(
            builder.CreateConstGEP1_64(builder.getInt8Ty(), variable.to, value.offset),
            builder.CreateConstGEP1_64(builder.getInt8Ty(), list.to, entry.offset));
  }
}

struct TaskCopies : PassDefaults {
  static constexpr const char *name = "task-copies";
  static constexpr unsigned targets = HOST;
  static constexpr bool needed = OMPW_BROKEN_TASK_COPIES;

  static void run(Function &function) {
    for (CallBase *task : callsTo("__kmpc_omp_target_task_alloc", function)) {
      CallBase *submission = nullptr;
      SmallVector<Copy> copies = copiesInto(task, submission);
      for (Copy list : copies)
        // clang names a list of maps by its first element, and a variable by itself.
        if (submission && isa<GetElementPtrInst>(list.from))
          redirect(list, copies, submission);
    }
  }
};

const Registered<TaskCopies> registered;

} // namespace
} // namespace ompwarp
