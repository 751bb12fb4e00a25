// Turns a small tree of branches into selections. LLVM and ptxas do so only for a single `if`. In a
// chain of `else if` the lanes part and meet again, and no load of a later trip can start
// meanwhile.
#include "../pass.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Transforms/Utils/Local.h>

namespace ompwarp {
namespace {

// In instructions, with one for each way into a phi.
constexpr unsigned MOST_COST = 24;

bool isCheap(const Instruction &instruction) {
  return isSafeToSpeculativelyExecute(&instruction) && !instruction.isIntDivRem() &&
         !instruction.getType()->isDoubleTy() && !isa<LoadInst>(instruction) &&
         instruction.getOpcode() != Instruction::FDiv &&
         instruction.getOpcode() != Instruction::FRem &&
         (!isa<CallBase>(instruction) || isa<MinMaxIntrinsic>(instruction));
}

class Tree {
  BasicBlock *root, *end;
  SetVector<BasicBlock *> blocks; // each after all that lead to it
  DenseMap<std::pair<BasicBlock *, BasicBlock *>, Value *> isTaken;
  IRBuilder<> builder;

  bool isInside(BasicBlock *block) const { return blocks.contains(block); }

  void addEdge(BasicBlock *from, BasicBlock *to, Value *isReached, Value *condition) {
    Value *taken = builder.CreateLogicalAnd(isReached, condition);
    Value *&known = isTaken[{from, to}];
    known = known ? builder.CreateLogicalOr(known, taken) : taken;
  }

  void addEdges(BasicBlock *block, Value *isReached) {
    Value *remains = builder.getTrue();
    Instruction *last = block->getTerminator();
    auto add = [&](BasicBlock *to, Value *condition) {
      addEdge(block, to, isReached, condition);
      remains = builder.CreateAnd(builder.CreateNot(condition), remains);
    };
    if (auto *choice = dyn_cast<SwitchInst>(last)) {
      for (auto each : choice->cases())
        add(each.getCaseSuccessor(),
            builder.CreateICmpEQ(choice->getCondition(), each.getCaseValue()));
      return addEdge(block, choice->getDefaultDest(), isReached, remains);
    }
    if (last->getNumSuccessors() == 2)
      add(last->getSuccessor(0), last->getOperand(0));
    addEdge(block, last->getSuccessor(last->getNumSuccessors() - 1), isReached, remains);
  }

  // The most common value needs no selection.
  Value *select(PHINode &phi) {
    SmallVector<std::pair<Value *, Value *>> ways;
    for (auto [value, from] : zip(phi.incoming_values(), phi.blocks()))
      if (isInside(from))
        ways.emplace_back(value, isTaken.lookup({from, phi.getParent()}));
    auto uses = [&](const auto &way) { return count(make_first_range(ways), way.first); };
    Value *usual = max_element(ways, [&](auto &a, auto &b) { return uses(a) < uses(b); })->first;
    Value *result = usual;
    for (auto [value, taken] : ways)
      result = value == usual ? result : builder.CreateSelect(taken, value, result);
    return result;
  }

public:
  Tree(BasicBlock *root, BasicBlock *end) : root(root), end(end), builder(root->getTerminator()) {}

  bool suits() {
    unsigned cost = 0, forks = 0;
    blocks.insert(root);
    for (size_t i = 0; i < blocks.size() && cost <= MOST_COST; i++) {
      Instruction *last = blocks[i]->getTerminator();
      if (!isa<BranchInst, SwitchInst>(last) || is_contained(successors(last), root) ||
          last->hasMetadata(LLVMContext::MD_loop))
        return false;
      forks += last->getNumSuccessors() - 1;
      for (Instruction &each : blocks[i]->instructionsWithoutDebug())
        if (i > 0 && &each != last && (cost++, !isa<PHINode>(each) && !isCheap(each)))
          return false;
      for (BasicBlock *next : successors(last))
        if (next == end)
          cost += range_size(end->phis());
        else if (all_of(predecessors(next), [&](BasicBlock *from) {
                   return is_contained(blocks.getArrayRef().take_front(i + 1), from);
                 }))
          blocks.insert(next);
    }
    return forks > 1 && cost + forks <= MOST_COST && all_of(blocks, [&](BasicBlock *block) {
             return all_of(successors(block),
                           [&](BasicBlock *next) { return next == end || isInside(next); });
           });
  }

  void flatten() {
    addEdges(root, builder.getTrue());
    for (BasicBlock *block : drop_begin(blocks)) {
      Value *isReached = builder.getFalse();
      for (BasicBlock *from : predecessors(block))
        isReached = builder.CreateLogicalOr(isReached, isTaken.lookup({from, block}));
      for (PHINode &phi : make_early_inc_range(block->phis())) {
        phi.replaceAllUsesWith(select(phi));
        phi.eraseFromParent();
      }
      hoistAllInstructionsInto(root, root->getTerminator(), block);
      addEdges(block, isReached);
    }
    for (PHINode &phi : end->phis()) {
      Value *value = select(phi);
      phi.removeIncomingValueIf([&](unsigned i) { return isInside(phi.getIncomingBlock(i)); },
                                false);
      phi.addIncoming(value, root);
    }
    ReplaceInstWithInst(root->getTerminator(), BranchInst::Create(end));
    for (BasicBlock *block : drop_begin(blocks))
      block->dropAllReferences();
    for (BasicBlock *block : drop_begin(blocks))
      block->eraseFromParent();
    SimplifyInstructionsInBlock(root);
  }
};

struct FlatBranches : PassDefaults {
  static constexpr const char *name = "flat-branches";
  static constexpr unsigned targets = NVIDIA, stages = COMPILE_END;
  static constexpr int order = -2; // before the loops are measured

  static void run(Function &function) {
    if (function.hasOptNone() || !isTuned(function))
      return;
    SmallVector<std::pair<WeakVH, WeakVH>> forks;
    PostDominatorTree ends(function);
    for (BasicBlock *block : post_order(&function))
      if (BasicBlock *end = ends[block]->getIDom()->getBlock(); end && succ_size(block) > 1)
        forks.emplace_back(block, end);
    // The outer ones first, as they may swallow others.
    for (auto &[root, end] : reverse(forks))
      if (root && end)
        if (Tree tree(cast<BasicBlock>(root), cast<BasicBlock>(end)); tree.suits())
          tree.flatten();
  }
};

const Registered<FlatBranches> registered;

} // namespace
} // namespace ompwarp
