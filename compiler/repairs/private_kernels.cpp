// Keeps apart the kernels of two files whose private functions or types have one name.
//
// clang names a kernel after the file that holds its region and the function around it, and lets
// the linker merge kernels of one name. That is wrong for a static function in a header, for a
// template of a lambda or of a type in an unnamed namespace, and for a file compiled twice. Here
// the file's number in such a name goes on with that of the compilation, on the host and on every
// device.
#include "../pass.h"

#include <llvm/Support/Regex.h>

namespace ompwarp {
namespace {

// A device does not have the function around a region, so its name must tell. To take a function
// for private costs only a copy of its kernel in each file.
bool mayBePrivate(StringRef function) {
  static const Regex mangledAsPrivate("^_Z[a-z]|L[0-9]|Ul|_GLOBAL__N_|\\$_");
  return !function.starts_with("_Z") || mangledAsPrivate.match(function);
}

// The name of a kernel, of what belongs to one, of the pointer to a static `link` variable, or of a
// static __device__ variable.
std::string uniqueName(StringRef name, StringRef unit) {
  static const Regex ofKernel("^(.*__omp_offloading_[0-9a-f]+_[0-9a-f]+)_(.*)$");
  static const Regex ofLink("^(.*_[0-9a-f]{4,})_(decl_tgt_ref_ptr)$");
  SmallVector<StringRef, 3> parts;
  if ((name.contains("__omp_offloading_") && ofKernel.match(name, &parts) &&
       mayBePrivate(parts[2])) ||
      (name.ends_with("_ref_ptr") && ofLink.match(name, &parts)))
    return (parts[1] + unit + "_" + parts[2]).str();
  return (name + (name.contains(PRIVATE_VARIABLE) ? unit : "")).str();
}

// libomptarget finds a device's symbol by the text in its offload entry.
void renameInEntry(GlobalVariable &text, StringRef unit) {
  StringRef name = cast<ConstantDataArray>(text.getInitializer())->getAsCString();
  Constant *unique = ConstantDataArray::getString(text.getContext(), uniqueName(name, unit));
  auto *replacement = new GlobalVariable(*text.getParent(), unique->getType(), true,
                                         text.getLinkage(), unique, "", &text);
  replacement->copyAttributesFrom(&text);
  replacement->takeName(&text);
  text.replaceAllUsesWith(replacement);
  text.eraseFromParent();
}

struct PrivateKernels : PassDefaults {
  static constexpr const char *name = "private-kernels";
  static constexpr unsigned targets = DEVICES | HOST;
  static constexpr bool needed = OMPW_BROKEN_PRIVATE_KERNELS;

  static void run(Module &module) {
    std::string unit = takeNote(module, UNIT_NOTE);
    for (GlobalVariable &variable : make_early_inc_range(module.globals()))
      if (variable.getName().contains("offloading.entry_name"))
        renameInEntry(variable, unit);
    for (GlobalObject &global : module.global_objects()) {
      std::string unique = uniqueName(global.getName(), unit);
      auto *function = dyn_cast<Function>(&global);
      DISubprogram *described = function ? function->getSubprogram() : nullptr;
      if (described && unique != global.getName())
        described->replaceLinkageName(MDString::get(module.getContext(), unique));
      if (global.getName().contains(PRIVATE_VARIABLE) && !function) // an instance of a template
        global.setComdat(nullptr);
      global.setName(unique);
    }
  }
};

const Registered<PrivateKernels> registered;

} // namespace
} // namespace ompwarp
