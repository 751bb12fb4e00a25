// Connects a GPU's code to the Fortran runtime of devicertl/fortran/runtime/.
#include "ir.h"

#include <ompwarp/abi/fortran.h>
#include <stdio.h>
#include <string.h>

#define RUNTIME_PREFIX "_FortranA"

static bool is_one_of(const char *name, const char *const *beginnings) {
  while (*beginnings && !starts_with(name, *beginnings))
    beginnings++;
  return *beginnings;
}

// Whether the first argument is the descriptor of a result that the function allocates.
static bool makes_array(const char *function) {
  static const char *const makers[] = {
      "Adjust", "Bessel",  "CopyIn", "Cshift",   "Eoshift",   "Findloc", "Maxloc", "Minloc", "Pack",
      "Repeat", "Reshape", "Spread", "Transfer", "Transpose", "Trim",    "Unpack", NULL};
  const char *name = function + strlen(RUNTIME_PREFIX), *end = name + strlen(name) - strlen("Dim");
  bool is_inquiry = starts_with(name, "Size") || starts_with(name, "Lbound");
  return is_one_of(name, makers) || (strcmp(end, "Dim") == 0 && !is_inquiry);
}

static void lend_room(LLVMValueRef call) {
  build_before(call);
  LLVMValueRef room =
      build_local(LLVMArrayType2(LLVMInt8TypeInContext(ir.context), OMPW_RESULT_ROOM));
  LLVMBuildStore(ir.builder, room, LLVMGetOperand(call, 0));
}

// Whether it is a function of <complex.h>, one of the compiler's for complex numbers, or a power.
static bool is_complex_function(const char *name) {
  static const char *const functions[] = {"cabs",   "cacos", "cacosh", "casin", "casinh", "catan",
                                          "catanh", "ccos",  "ccosh",  "cexp",  "clog",   "cpow",
                                          "csin",   "csinh", "csqrt",  "ctan",  "ctanh"};
  static const char *const others[] = {"__divsc3", "__divdc3", RUNTIME_PREFIX "cpow",
                                       RUNTIME_PREFIX "zpow", NULL};
  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
    if (starts_with(name, functions[i]) && strstr("f", name + strlen(functions[i])))
      return true;
  return is_one_of(name, others);
}

// flang and clang pass complex numbers in different ways, so operands and result go through memory.
static void call_through_memory(LLVMValueRef call) {
  unsigned count = LLVMGetNumArgOperands(call);
  LLVMTypeRef types[count];
  LLVMGetParamTypes(LLVMGetCalledFunctionType(call), types);
  LLVMTypeRef all = LLVMStructTypeInContext(ir.context, types, count, false);
  build_before(call);
  LLVMValueRef places[] = {build_local(LLVMTypeOf(call)), build_local(all)};
  for (unsigned i = 0; i < count; i++)
    LLVMBuildStore(ir.builder, LLVMGetOperand(call, i),
                   LLVMBuildStructGEP2(ir.builder, all, places[1], i, ""));
  char name[MAX_NAME];
  snprintf(name, sizeof name, "__ompw_complex_%s", callee_name(call));
  build_call(name, LLVMVoidTypeInContext(ir.context), places, 2);
  LLVMReplaceAllUsesWith(call, LLVMBuildLoad2(ir.builder, LLVMTypeOf(call), places[0], ""));
  LLVMInstructionEraseFromParent(call);
}

static LLVMMetadataRef text(const char *string) {
  return LLVMMDStringInContext2(ir.context, string, strlen(string));
}

// compiler/passes/link/missing_symbols.cpp gives this message if the link lacks the function.
static void note_use(LLVMValueRef call) {
  const char *name = callee_name(call), *procedure = strrchr(name, 'P');
  unsigned length = 0, line = LLVMGetDebugLocLine(call);
  const char *file = LLVMGetDebugLocFilename(call, &length);
  char message[length + 2 * MAX_NAME];
  if (starts_with(name, RUNTIME_PREFIX))
    snprintf(message, sizeof message,
             "%.*s:%u: this statement needs %s of Fortran's runtime library, which GPUs lack; move "
             "it out of the target region",
             (int)length, file, line, name + strlen(RUNTIME_PREFIX));
  else
    snprintf(message, sizeof message,
             "%.*s:%u: '%s' has no definition for the GPU; put `!$omp declare target` in it, and "
             "link its file",
             (int)length, file, line, starts_with(name, "_Q") && procedure ? procedure + 1 : name);
  LLVMMetadataRef use =
      LLVMMDNodeInContext2(ir.context, (LLVMMetadataRef[]){text(name), text(message)}, 2);
  LLVMAddNamedMetadataOperand(ir.module, "ompwarp.uses", LLVMMetadataAsValue(ir.context, use));
}

static void place_temporary(LLVMValueRef call, unsigned long long array_bytes, bool is_shared) {
  LLVMValueRef bytes = LLVMGetOperand(call, 0);
  unsigned long long room =
      LLVMIsAConstantInt(bytes) ? LLVMConstIntGetZExtValue(bytes) : SMALLEST_SLOT;
  room = room <= array_bytes ? room : 0;
  LLVMValueRef arguments[] = {
      bytes,
      build_local(LLVMArrayType2(LLVMInt8TypeInContext(ir.context), OMPW_ARRAY_HEADER + room)),
      LLVMConstInt(LLVMTypeOf(bytes), room, false),
      LLVMConstInt(LLVMInt32TypeInContext(ir.context), is_shared, false),
      LLVMConstNull(ir.pointer)};
  LLVMReplaceAllUsesWith(call,
                         build_call(PROCEDURE_PREFIX "place_temporary", ir.pointer, arguments, 5));
}

// NVIDIA's own heap is small and slow, and flang does not look at what malloc returns.
static void replace_heap(LLVMValueRef function, unsigned long long array_bytes) {
  bool is_lasting = false, is_shared = may_start_region(function);
  FOR_INSTRUCTIONS(call, function) {
    const char *name = callee_name(call);
    if (strcmp(name, "malloc") == 0) {
      build_before(call);
      place_temporary(call, is_lasting ? 0 : array_bytes, is_shared);
      is_lasting = false;
    } else if (strcmp(name, "free") == 0) {
      build_before(call);
      LLVMValueRef arguments[] = {LLVMGetOperand(call, 0), LLVMConstNull(ir.pointer)};
      build_call(PROCEDURE_PREFIX "release", LLVMVoidTypeInContext(ir.context), arguments, 2);
    } else if (strcmp(name, PROCEDURE_PREFIX "outlives_statement") == 0) {
      is_lasting = true;
    } else {
      continue;
    }
    LLVMInstructionEraseFromParent(call);
  }
}

void use_device_library(unsigned long long array_bytes) {
  FOR_FUNCTIONS(function) {
    replace_heap(function, array_bytes);
    const char *name = name_of(function);
    if (!LLVMIsDeclaration(function))
      continue;
    bool is_runtime = starts_with(name, RUNTIME_PREFIX), is_noted = false;
    FOR_USES(use, function) {
      LLVMValueRef call = LLVMGetUser(use);
      if (callee_name(call) != name)
        continue;
      if (strcmp(name, "__kmpc_push_proc_bind") == 0) { // a GPU's threads have no places
        LLVMInstructionEraseFromParent(call);
        continue;
      }
      if (is_complex_function(name)) {
        call_through_memory(call);
        continue;
      }
      if (is_runtime && makes_array(name))
        lend_room(call);
      if (!is_noted && (is_runtime || is_foreign_procedure(function)))
        note_use(call);
      is_noted = true;
    }
  }
}
