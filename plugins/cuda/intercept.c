// Stands between libomptarget and the CUDA driver's function that loads a module.
//
// libomptarget looks it up with llvm::sys::DynamicLibrary::getAddressOfSymbol, which this file
// replaces. That comes too late where code without ompwarp has loaded libomptarget.
#include "intercept.h"

#include "../common/runtime.h"
#include "driver.h"
#include "modules.h"

#include <string.h>

static void *driver_load;

static int load(void **module, const void *image, unsigned count, int *options, void **values) {
  int status = ((typeof(&cuModuleLoadDataEx))driver_load)(module, image, count, options, values);
  if (status == 0)
    ompw_cuda_note_module(*module, image);
  return status;
}

void *ompw_cuda_intercept(const char *name, void *function) {
  // Another copy of the library may have put the replacement there already.
  if (strcmp(name, "cuModuleLoadDataEx") != 0 || (driver_load && driver_load != function))
    return function;
  ompw_stay_loaded();
  driver_load = function;
  return load;
}

// The method's object is the handle from dlopen.
#define LLVM_LOOKUP "_ZN4llvm3sys14DynamicLibrary18getAddressOfSymbolEPKc"
void *ompw_llvm_lookup(void *const *library, const char *name) __asm__(LLVM_LOOKUP);

__attribute__((weak, visibility("default"))) void *ompw_llvm_lookup(void *const *library,
                                                                    const char *name) {
  typeof(&ompw_llvm_lookup) next = dlsym(RTLD_NEXT, LLVM_LOOKUP);
  void *address = next ? next(library, name) : dlsym(*library, name);
  return address ? OMPW_THE(ompw_cuda_intercept)(name, address) : NULL;
}
