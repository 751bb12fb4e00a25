// Gives a kernel the size of clusters that its code names: by __cluster_dims__ on a function, or by
// a call of __ompw_cluster_dims. Each such place also checks the size when it runs, since its
// kernel may be in another file.
#include "../annotations.h"
#include "../call_graph.h"
#include "../kernels.h"

#include <array>

namespace ompwarp {
namespace {

constexpr unsigned MOST_BLOCKS = 8;
constexpr const char *MISMATCH =
    "this code names a size of clusters that its launch lacks. Put __cluster_dims__ on the "
    "declaration that the launch sees, or OMPW_CLUSTER_DIMS in its region";

using Size = std::array<unsigned, 3>;

void refuse(Function &function, const Twine &message) {
  function.getContext().diagnose(DiagnosticInfoUnsupported(function, message));
}

std::optional<Size> readSize(Function &function, ArrayRef<Value *> numbers) {
  Size size = {1, 1, 1};
  for (auto [number, slot] : zip(numbers, size)) {
    auto *constant = dyn_cast<ConstantInt>(number);
    slot = constant ? constant->getLimitedValue(MOST_BLOCKS + 1) : 0;
  }
  if (unsigned blocks = size[0] * size[1] * size[2]; !blocks || blocks > MOST_BLOCKS)
    refuse(function, "the size of a cluster must be constant, and come to 1 to 8 blocks");
  else if (!OMPW_LLVM_HAS_3D_LAUNCH && blocks != size[0])
    refuse(function, "clusters of several dimensions need LLVM 20 or later");
  else
    return size;
  return std::nullopt;
}

// Regions are passed to the runtime by their addresses, so any use counts.
SmallVector<Function *> kernelsLeadingTo(Function &function) {
  SetVector<Function *> reached;
  reached.insert(&function);
  SmallVector<Function *> kernels;
  for (size_t i = 0; i < reached.size(); i++) {
    if (reached[i]->getName().starts_with("__omp_offloading_") && !reached[i]->hasLocalLinkage())
      kernels.push_back(reached[i]);
    for (User *user : reached[i]->users())
      if (auto *instruction = dyn_cast<Instruction>(user))
        reached.insert(instruction->getFunction());
  }
  return kernels;
}

void callCpu(IRBuilder<> &builder, StringRef name, Size size, ArrayRef<Value *> rest = {}) {
  auto arguments =
      to_vector_of<Value *>(map_range(size, [&](unsigned n) { return builder.getInt32(n); }));
  append_range(arguments, rest);
  callRuntime(builder, name, builder.getVoidTy(), arguments)
      ->getCalledFunction()
      ->setVisibility(GlobalValue::HiddenVisibility);
}

Value *hasSize(IRBuilder<> &builder, char axis, unsigned blocks) {
  FunctionCallee read = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      std::string("llvm.nvvm.read.ptx.sreg.cluster.nctaid.") + axis, builder.getInt32Ty());
  return builder.CreateICmpEQ(builder.CreateCall(read), builder.getInt32(blocks));
}

// clang takes a constant num_teams for the largest cluster, and ptxas refuses both limits together.
void dropLargestCluster(Function &kernel) {
  kernel.removeFnAttr("nvvm.maxclusterrank");
  NamedMDNode *annotations = kernel.getParent()->getOrInsertNamedMetadata("nvvm.annotations");
  SmallVector<MDNode *> rows = to_vector(annotations->operands());
  annotations->clearOperands();
  for (MDNode *row : rows)
    if (row->getNumOperands() < 2 || !row->getOperand(1).equalsStr("maxclusterrank") ||
        mdconst::dyn_extract_or_null<Function>(row->getOperand(0)) != &kernel)
      annotations->addOperand(row);
}

// The assumptions remove the checks, whose call would make ptxas wait after each wgmma.
void setSize(Function &kernel, Size size) {
  IRBuilder<> builder(kernel.getContext());
  builder.SetInsertPointPastAllocas(&kernel);
  if (targetOf(*kernel.getParent()) == CPU_DEVICE)
    return callCpu(builder, "ompw_cpu_set_cluster_size", size);
  dropLargestCluster(kernel);
  if (OMPW_LLVM_HAS_NVVM_ATTRIBUTES)
    kernel.addFnAttr("nvvm.cluster_dim",
                     (Twine(size[0]) + "," + Twine(size[1]) + "," + Twine(size[2])).str());
  for (auto [axis, blocks] : zip(StringRef("xyz"), size)) {
    if (!OMPW_LLVM_HAS_NVVM_ATTRIBUTES)
      addNvvmAnnotation(kernel, std::string("cluster_dim_") + axis, blocks);
    builder.CreateAssumption(hasSize(builder, axis, blocks));
  }
}

void requireSize(Instruction *place, Size size) {
  IRBuilder<> builder(place);
  Value *message = builder.CreateGlobalString(MISMATCH);
  if (targetOf(*place->getModule()) == CPU_DEVICE)
    return callCpu(builder, "ompw_cpu_require_cluster_size", size, message);
  Value *agrees = builder.getTrue();
  for (auto [axis, blocks] : zip(StringRef("xyz"), size))
    agrees = builder.CreateAnd(agrees, hasSize(builder, axis, blocks));
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(builder.CreateNot(agrees), place, true));
  Value *name = builder.CreateGlobalString("ompwarp");
  callRuntime(builder, "__assertfail", builder.getVoidTy(),
              {message, name, builder.getInt32(0), name, builder.getInt64(1)});
  builder.CreateCall(place->getModule()->getOrInsertFunction("llvm.trap", builder.getVoidTy()));
}

struct ClusterSizes : PassDefaults {
  static constexpr const char *name = "cluster-sizes";
  static constexpr unsigned targets = DEVICES | HOST;

  static void run(Module &module) {
    DenseMap<Function *, Size> sizes;
    auto apply = [&](Function &function, ArrayRef<Value *> numbers, Instruction *place) {
      if (targetOf(module) == HOST)
        return;
      if (!hasClusters(module))
        return refuse(function,
                      "this target has no clusters: they need the CPU device, or sm_90 or later");
      std::optional<Size> size = readSize(function, numbers);
      if (!size)
        return;
      for (Function *kernel : kernelsLeadingTo(function))
        if (auto [known, isNew] = sizes.try_emplace(kernel, *size); isNew)
          setSize(*kernel, *size);
        else if (known->second != *size)
          refuse(function, "a kernel can have only one size of clusters");
      if (place)
        requireSize(place, *size);
    };

    takeAnnotations(
        module, "ompw_cluster_dims", [&](Function &function, StringRef, ArrayRef<Value *> numbers) {
          apply(function, numbers,
                function.empty() ? nullptr
                                 : &*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
        });
    if (Function *marker = module.getFunction("__ompw_cluster_dims"))
      for (CallBase *call : directCallsOf(*marker)) {
        apply(*call->getFunction(), to_vector_of<Value *>(call->args()), call);
        call->eraseFromParent();
      }
  }

  // flang's own functions do not name their processor.
  static bool hasClusters(Module &module) {
    return targetOf(module) != AMD && none_of(module, [](Function &function) {
             unsigned number = smNumberOf(function);
             return number && number < 90;
           });
  }
};

const Registered<ClusterSizes> registered;

} // namespace
} // namespace ompwarp
