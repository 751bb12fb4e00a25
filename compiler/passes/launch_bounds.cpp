// Gives a bare kernel the registers that the __launch_bounds__ of its function allow.
//
// NVIDIA gets a limit on registers. One on threads would do the same, but would also refuse larger
// blocks that fit; a CUDA file gets that one, as it does under nvcc. AMD's code generator takes
// only the latter, so there the host refuses them.
#include "../annotations.h"
#include "../runtime_calls.h"

namespace ompwarp {
namespace {

struct Bounds {
  uint64_t threads;  // of a block
  uint64_t resident; // blocks of a multiprocessor; on AMD waves of a SIMD, as in HIP

  bool namesResident;

  explicit Bounds(ArrayRef<Value *> arguments)
      : threads(at(arguments, 0)), resident(at(arguments, 1)), namesResident(arguments.size() > 1) {
  }

  static uint64_t at(ArrayRef<Value *> arguments, unsigned index) {
    auto *value = index < arguments.size() ? dyn_cast<ConstantInt>(arguments[index]) : nullptr;
    return value ? std::max<uint64_t>(value->getLimitedValue(UINT16_MAX), 1) : 1;
  }
};

uint64_t registersWithin(Bounds bounds) {
  constexpr uint64_t PER_MULTIPROCESSOR = 65536, GRANULE = 8, FEWEST = 32, WARP = 32, QUARTERS = 4;
  // Each quarter of a multiprocessor has its own registers, and holds whole warps.
  uint64_t warps = alignTo(divideCeil(bounds.threads, WARP) * bounds.resident, QUARTERS);
  return std::max(alignDown(PER_MULTIPROCESSOR / (warps * WARP), GRANULE), FEWEST);
}

// The bare kernel whose region makes this call, or null.
Function *launchingKernel(User *user) {
  auto *call = dyn_cast<CallBase>(user);
  Function *caller = call ? call->getFunction() : nullptr;
  if (!caller || !caller->getName().starts_with("__omp_offloading_"))
    return nullptr;
  if (caller->hasFnAttribute("kernel"))
    return isBareKernel(*caller) ? caller : nullptr;
  return caller->hasOneUse() ? launchingKernel(caller->user_back()) : nullptr;
}

// `limit` is maxnreg, maxntid or minctasm.
void annotate(Function &kernel, StringRef limit, uint64_t value) {
  if (OMPW_LLVM_HAS_NVVM_ATTRIBUTES)
    kernel.addFnAttr(("nvvm." + limit).str(), std::to_string(value));
  else
    addNvvmAnnotation(kernel, (limit + (limit == "maxntid" ? "x" : "")).str(), value);
}

void limitNvidia(Function &kernel, Bounds bounds, bool asNvcc) {
  enum { MOST_REGISTERS = 255 };
  if (asNvcc)
    annotate(kernel, "maxntid", bounds.threads);
  if (asNvcc && bounds.namesResident)
    annotate(kernel, "minctasm", bounds.resident);
  if (!asNvcc && registersWithin(bounds) < MOST_REGISTERS)
    annotate(kernel, "maxnreg", registersWithin(bounds));
}

void limitThreads(Function &kernel, Bounds bounds) {
  // A smaller block would get no more registers.
  constexpr uint64_t FEWEST = 256, MOST = 1024;
  uint64_t threads = std::clamp(bounds.threads, FEWEST, MOST);
  kernel.addFnAttr("amdgpu-flat-work-group-size", "1," + std::to_string(threads));
  if (bounds.resident > 1)
    kernel.addFnAttr("amdgpu-waves-per-eu", std::to_string(bounds.resident));
}

void applyLaunchBounds(Function &function, StringRef suffix, ArrayRef<Value *> arguments) {
  Bounds bounds(arguments);
  for (User *user : function.users()) {
    Function *kernel = launchingKernel(user);
    if (kernel && targetOf(*kernel->getParent()) == NVIDIA)
      limitNvidia(*kernel, bounds, suffix == "_as_nvcc");
    else if (kernel)
      limitThreads(*kernel, bounds);
  }
}

struct LaunchBounds : PassDefaults {
  static constexpr const char *name = "launch-bounds";
  static constexpr unsigned targets = GPUS;

  static void run(Module &module) {
    takeAnnotations(module, "ompw_launch_bounds", applyLaunchBounds);
  }
};

const Registered<LaunchBounds> registered;

} // namespace
} // namespace ompwarp
