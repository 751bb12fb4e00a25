// Usage: fortran-ir host|cpu|sm_N|amd LINES FILE HOST_FILE BYTES [CONSTANT]...
//
// Rewrites the bitcode in FILE. Its line tables give the positions of calls and errors. LINES is
// `keep-lines`, `only-lines` to remove all other debug information afterwards, or `drop-lines` to
// remove them too. HOST_FILE is the host's code as flang wrote it. BYTES is the room on a GPU's
// stack for a procedure's arrays of variable size. Each CONSTANT is the symbol of a variable in
// constant memory.
#include "ir.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>

unit ir;

static target read_target(const char *name) {
  static const char *const names[] = {
      [HOST] = "host", [CPU] = "cpu", [NVIDIA] = "sm_", [AMD] = "amd"};
  for (target each = HOST; each <= AMD; each++)
    if (starts_with(name, names[each]))
      return each;
  fail(NULL, "unknown target '%s'", name);
}

static LLVMModuleRef read_module(const char *path) {
  LLVMMemoryBufferRef bytes;
  LLVMModuleRef module;
  char *problem;
  if (LLVMCreateMemoryBufferWithContentsOfFile(path, &bytes, &problem))
    fail(NULL, "cannot read %s: %s", path, problem);
  if (LLVMParseBitcodeInContext2(ir.context, bytes, &module))
    fail(NULL, "%s holds no bitcode", path);
  return module;
}

static void read_unit(const char *path) {
  ir.context = LLVMContextCreate();
  ir.module = read_module(path);
  ir.layout = LLVMGetModuleDataLayout(ir.module);
  ir.builder = LLVMCreateBuilderInContext(ir.context);
  ir.pointer = LLVMPointerTypeInContext(ir.context, 0);
}

// As clang does, for the passes of the link.
static void name_processor(const char *name) {
  FOR_FUNCTIONS(function) {
    if (LLVMGetFunctionCallConv(function) == LLVMPTXKernelCallConv)
      add_text_attribute(function, "target-cpu", name);
  }
}

int main(int argc, char **argv) {
  if (argc < 6)
    fail(NULL, "usage: fortran-ir host|cpu|sm_N|amd LINES FILE HOST_FILE BYTES [CONSTANT]...");
  const char *path = argv[3];
  ir.target = read_target(argv[1]);
  read_unit(path);

  LLVMModuleRef host = read_module(argv[4]);
  if (ir.target == AMD)
    widen_captures();
  privatise_descriptors(host);
  bind_procedures();
  unmap_index_variables(ir.target == HOST ? ir.module : host);
  make_bare_kernels(ir.target == HOST ? ir.module : host);
  warn_of_flat_grids();
  for (int i = 6; i < argc; i++)
    move_to_constant_memory(argv[i]);
  if (ir.target != HOST)
    follow_links();
  repair_atomics();
  share_marked_variables();
  if (ir.target == NVIDIA || ir.target == AMD) {
    repair_team_regions();
    unsigned long long array_bytes = strtoull(argv[5], NULL, 10);
    use_device_library(array_bytes);
    place_locals(array_bytes);
    expand_worksharing();
    rename_locks();
  } else if (ir.target == HOST) {
    repair_serial_regions();
  }
  replace_index_variables();
  doubt_simd_accesses();
  pass_call_sites();
  mark_convergent();
  if (ir.target == NVIDIA) {
    use_nvidia_math();
    name_processor(argv[1]);
  }
  if (strcmp(argv[2], "drop-lines") == 0)
    LLVMStripModuleDebugInfo(ir.module);
  // flang describes a kernel's first parameter in any case, and LLVM crashes on that in line
  // tables.
  if (strcmp(argv[2], "only-lines") == 0)
    run_passes(NULL, "strip-nonlinetable-debuginfo");

  char *problem;
  if (LLVMVerifyModule(ir.module, LLVMReturnStatusAction, &problem))
    fail(NULL, "the code for %s is not valid. Please report this, with the source.\n%s", argv[1],
         problem);
  if (LLVMWriteBitcodeToFile(ir.module, path))
    fail(NULL, "cannot write %s", path);
  return 0;
}
