// Repairs the GPU kernels that run code on one thread of a team and start parallel regions from it.
//
// flang leaves that thread's variables on its stack, where the others cannot reach them. The
// runtime would then run each region on one thread, or the optimiser would silently give every
// thread a copy. Here such a kernel becomes one of two kinds:
// - If the code outside the regions only computes, all threads run it, which is the fastest. Only
//   the variables that a region may change are shared.
// - Otherwise it is a generic-mode kernel, and every variable that a region sees is shared.
#include "ir.h"

#include <ompwarp/abi/kernel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_BLOCK = 1024, NVIDIA_WARP = 32, LARGEST_AMD_WARP = 64 };
// A larger variable goes to the device heap.
enum { MAX_SHARED_VARIABLE = 16 << 10 };

static bool distributes(LLVMValueRef call) {
  return starts_with(callee_name(call), "__kmpc_distribute_static_loop_");
}

// The body that the same thread runs for this instruction, or NULL.
static LLVMValueRef sequential_body(LLVMValueRef call) {
  if (distributes(call))
    return LLVMGetOperand(call, LOOP_BODY);
  return LLVMIsACallInst(call) && is_outlined(LLVMGetCalledValue(call)) ? LLVMGetCalledValue(call)
                                                                        : NULL;
}

static bool has_parallel_region(LLVMValueRef function) {
  FOR_INSTRUCTIONS(call, function) {
    LLVMValueRef body = sequential_body(call);
    if (starts_parallel_region(call) || (body && has_parallel_region(body)))
      return true;
  }
  return false;
}

// Builds the function (count, captures) that runs a team's share of a `distribute` loop.
static LLVMValueRef build_distribute_loop(LLVMValueRef body) {
  LLVMTypeRef counter = LLVMTypeOf(LLVMGetParam(body, 0)),
              wide = LLVMInt64TypeInContext(ir.context);
  LLVMTypeRef result = LLVMVoidTypeInContext(ir.context),
              number = LLVMInt32TypeInContext(ir.context);
  LLVMValueRef loop =
      LLVMAddFunction(ir.module, "distribute",
                      LLVMFunctionType(result, (LLVMTypeRef[]){counter, ir.pointer}, 2, false));
  LLVMSetLinkage(loop, LLVMInternalLinkage);
  add_attribute(loop, "alwaysinline");
  LLVMBasicBlockRef start = LLVMAppendBasicBlockInContext(ir.context, loop, "");
  LLVMBasicBlockRef test = LLVMAppendBasicBlockInContext(ir.context, loop, "");
  LLVMBasicBlockRef step = LLVMAppendBasicBlockInContext(ir.context, loop, "");
  LLVMBasicBlockRef end = LLVMAppendBasicBlockInContext(ir.context, loop, "");
  LLVMBuilderRef to = ir.builder;

  LLVMPositionBuilderAtEnd(to, start);
  LLVMSetCurrentDebugLocation2(to, NULL);
  LLVMValueRef team = LLVMBuildZExt(to, build_call("omp_get_team_num", number, NULL, 0), wide, "");
  LLVMValueRef teams =
      LLVMBuildZExt(to, build_call("omp_get_num_teams", number, NULL, 0), wide, "");
  LLVMValueRef count = LLVMBuildZExt(to, LLVMGetParam(loop, 0), wide, "");
  LLVMBuildBr(to, test);

  LLVMPositionBuilderAtEnd(to, test);
  LLVMValueRef iteration = LLVMBuildPhi(to, wide, "");
  LLVMBuildCondBr(to, LLVMBuildICmp(to, LLVMIntULT, iteration, count, ""), step, end);

  LLVMPositionBuilderAtEnd(to, step);
  LLVMValueRef arguments[] = {LLVMBuildTrunc(to, iteration, counter, ""), LLVMGetParam(loop, 1)};
  build_call(name_of(body), result, arguments, LLVMCountParams(body));
  LLVMValueRef next = LLVMBuildAdd(to, iteration, teams, "");
  LLVMBuildBr(to, test);
  LLVMAddIncoming(iteration, (LLVMValueRef[]){team, next}, (LLVMBasicBlockRef[]){start, step}, 2);

  LLVMPositionBuilderAtEnd(to, end);
  LLVMBuildRetVoid(to);
  return loop;
}

// Turns the `distribute` loops that the function's own thread runs into calls that can be inlined.
// Returns whether there is one.
static bool expand_loops(LLVMValueRef function) {
  bool has_loop = false;
  FOR_INSTRUCTIONS(call, function) {
    LLVMValueRef body = sequential_body(call);
    if (!body)
      continue;
    has_loop |= expand_loops(body) || distributes(call);
    if (distributes(call)) {
      LLVMValueRef loop = build_distribute_loop(body);
      build_before(call);
      LLVMValueRef arguments[] = {LLVMGetOperand(call, LOOP_COUNT),
                                  LLVMGetOperand(call, LOOP_CAPTURES)};
      build_call(name_of(loop), LLVMVoidTypeInContext(ir.context), arguments, 2);
      LLVMInstructionEraseFromParent(call);
    }
  }
  return has_loop;
}

static bool is_harmless_call(LLVMValueRef call) {
  static const char *const harmless[] = {
      "__kmpc_target_init", "__kmpc_target_deinit", "__kmpc_global_thread_num",
      "__kmpc_parallel_60", "omp_get_team_num",     "omp_get_num_teams",
      "__kmpc_flush"};
  for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++)
    if (strcmp(callee_name(call), harmless[i]) == 0)
      return true;
  return starts_with(callee_name(call), "llvm.") ||
         strcmp(callee_name(call), PROCEDURE_PREFIX "shared") == 0;
}

static bool stays_private(LLVMValueRef pointer) {
  return LLVMIsAAllocaInst(base_of(pointer)) && !find_sharing(base_of(pointer)).may_change;
}

static bool all_threads_may_run(LLVMValueRef instruction) {
  if (LLVMIsAStoreInst(instruction))
    return stays_private(LLVMGetOperand(instruction, 1));
  if (LLVMIsAMemIntrinsic(instruction))
    return stays_private(LLVMGetOperand(instruction, 0));
  if (LLVMIsALoadInst(instruction)) // others may change what it reads, so threads could disagree
    return !LLVMGetVolatile(instruction) &&
           LLVMGetOrdering(instruction) == LLVMAtomicOrderingNotAtomic;
  if (LLVMIsACallInst(instruction))
    return is_harmless_call(instruction);
  return !LLVMIsAAtomicRMWInst(instruction) && !LLVMIsAAtomicCmpXchgInst(instruction);
}

static LLVMValueRef find_call(LLVMValueRef kernel, const char *callee) {
  FOR_INSTRUCTIONS(call, kernel) {
    if (strcmp(callee_name(call), callee) == 0)
      return call;
  }
  fail(NULL, "the kernel %s does not call %s. Please report this.", name_of(kernel), callee);
}

static bool is_large(LLVMValueRef variable) {
  unsigned long long size;
  return !find_size(variable, &size) || size > MAX_SHARED_VARIABLE;
}

static LLVMValueRef start_of_user_code(LLVMValueRef kernel) {
  LLVMValueRef test = LLVMGetBasicBlockTerminator(
      LLVMGetInstructionParent(find_call(kernel, "__kmpc_target_init")));
  return LLVMGetFirstInstruction(LLVMGetSuccessor(test, 0));
}

static void move_to_heap(LLVMValueRef variable, unsigned long long size) {
  LLVMValueRef kernel = function_of(variable);
  LLVMValueRef bytes = LLVMConstInt(LLVMInt64TypeInContext(ir.context), size, false);
  build_before(start_of_user_code(kernel));
  LLVMValueRef memory = build_call("__kmpc_alloc_shared", ir.pointer, &bytes, 1);
  build_before(find_call(kernel, "__kmpc_target_deinit"));
  build_call("__kmpc_free_shared", LLVMVoidTypeInContext(ir.context),
             (LLVMValueRef[]){memory, bytes}, 2);
  replace_variable(variable, memory);
}

static void share(LLVMValueRef variable) {
  unsigned long long size;
  if (!find_size(variable, &size))
    return; // locals.c puts it on the heap
  if (is_large(variable))
    move_to_heap(variable, size);
  else
    move_to_shared_memory(variable, size);
}

static LLVMValueRef with_member(LLVMValueRef structure, unsigned index, LLVMValueRef value) {
  unsigned count = LLVMCountStructElementTypes(LLVMTypeOf(structure));
  LLVMValueRef members[count];
  for (unsigned i = 0; i < count; i++)
    members[i] = i == index ? value : LLVMGetAggregateElement(structure, i);
  return LLVMConstNamedStruct(LLVMTypeOf(structure), members, count);
}

// flang's bound on the block leaves no room for the warp that a generic kernel's own thread takes.
static LLVMValueRef add_warp(LLVMValueRef kernel, LLVMValueRef bound) {
  unsigned long long threads =
      LLVMConstIntGetZExtValue(bound) + (ir.target == AMD ? LARGEST_AMD_WARP : NVIDIA_WARP);
  threads = threads < LARGEST_BLOCK ? threads : LARGEST_BLOCK;
  char range[MAX_NAME];
  snprintf(range, sizeof range, "1,%llu", threads);
  const char *count = range + strlen("1,");
  add_text_attribute(kernel, "omp_target_thread_limit", count);
  if (ir.target == AMD)
    add_text_attribute(kernel, AMD_BLOCK_RANGE, range);
  else
    add_text_attribute(kernel, NVIDIA_BLOCK_LIMIT, count);
  return LLVMConstInt(LLVMTypeOf(bound), threads, false);
}

static void set_mode(LLVMValueRef kernel, unsigned mode) {
  LLVMTypeRef byte = LLVMInt8TypeInContext(ir.context);
  LLVMValueRef global = global_of(kernel, OMPW_SUFFIX_ENVIRONMENT),
               environment = LLVMGetInitializer(global);
  LLVMValueRef configuration = LLVMGetAggregateElement(environment, 0);
  configuration = with_member(configuration, OMPW_FIELD_NEEDS_WORKER_LOOP,
                              LLVMConstInt(byte, mode == OMPW_MODE_GENERIC, false));
  configuration = with_member(configuration, OMPW_FIELD_MODE, LLVMConstInt(byte, mode, false));
  LLVMValueRef bound = LLVMGetAggregateElement(configuration, OMPW_FIELD_MAX_THREADS);
  if (LLVMConstIntGetSExtValue(bound) > 0) {
    // The launch does not pass num_threads, so the block would have the device's default size.
    configuration = with_member(configuration, OMPW_FIELD_MIN_THREADS, bound);
    if (mode == OMPW_MODE_GENERIC)
      configuration = with_member(configuration, OMPW_FIELD_MAX_THREADS, add_warp(kernel, bound));
  }
  LLVMSetInitializer(global, with_member(environment, 0, configuration));
  LLVMSetInitializer(global_of(kernel, OMPW_SUFFIX_MODE), LLVMConstInt(byte, mode, false));
}

static void mark_sequential_bodies(LLVMValueRef function) {
  FOR_INSTRUCTIONS(call, function) {
    if (sequential_body(call)) {
      add_attribute(sequential_body(call), "alwaysinline");
      mark_sequential_bodies(sequential_body(call));
    }
  }
}

static void repair(LLVMValueRef kernel) {
  bool has_loop = expand_loops(kernel);
  // The loops come first, which gives the calls of their bodies a source position.
  run_passes(NULL, "always-inline");
  mark_sequential_bodies(kernel);
  run_passes(NULL, "always-inline");
  run_passes(kernel, "sroa");

  bool is_redundant = true;
  size_t variables = 0, count = 0;
  FOR_INSTRUCTIONS(instruction, kernel) {
    variables += LLVMIsAAllocaInst(instruction) != NULL;
    // One thread must take memory from the heap for all.
    is_redundant &= LLVMIsAAllocaInst(instruction)
                        ? !is_large(instruction) || stays_private(instruction)
                        : all_threads_may_run(instruction);
  }
  // All are chosen before any moves: the search goes through structures that are on the stack.
  LLVMValueRef chosen[variables + 1];
  FOR_INSTRUCTIONS(variable, kernel) {
    sharing found = LLVMIsAAllocaInst(variable) ? find_sharing(variable) : (sharing){0};
    if (is_redundant ? found.may_change : found.is_seen)
      chosen[count++] = variable;
  }
  for (size_t i = 0; i < count; i++)
    share(chosen[i]);
  // SPMD is cheaper, but gives a loop fewer teams, and tells code outside a region its real thread.
  set_mode(kernel, !is_redundant                       ? OMPW_MODE_GENERIC
                   : has_loop || reads_indices(kernel) ? OMPW_MODE_REDUNDANT
                                                       : OMPW_MODE_SPMD);
}

static bool has_mode(LLVMValueRef kernel, unsigned mode) {
  return LLVMConstIntGetZExtValue(LLVMGetInitializer(global_of(kernel, OMPW_SUFFIX_MODE))) == mode;
}

// Told the largest block, ptxas takes all the registers that leave room for a single one. Up to
// this size, whatever it takes by itself fits.
static void drop_needless_limit(LLVMValueRef kernel) {
  enum { ALWAYS_FITS = 256 };
  LLVMAttributeRef limit = LLVMGetStringAttributeAtIndex(
      kernel, LLVMAttributeFunctionIndex, NVIDIA_BLOCK_LIMIT, strlen(NVIDIA_BLOCK_LIMIT));
  if (limit && strtoul(LLVMGetStringAttributeValue(limit, &(unsigned){0}), NULL, 10) <= ALWAYS_FITS)
    remove_text_attribute(kernel, NVIDIA_BLOCK_LIMIT);
}

void repair_team_regions(void) {
  // Inlining deletes functions, but never the kernel that the loop is at.
  for (LLVMValueRef kernel = LLVMGetFirstFunction(ir.module); kernel;
       kernel = LLVMGetNextFunction(kernel)) {
    // Otherwise AMD's code generator takes the stack of its callees for unbounded.
    if (global_of(kernel, OMPW_SUFFIX_MODE))
      add_attribute(kernel, "norecurse");
    if (!global_of(kernel, OMPW_SUFFIX_ENVIRONMENT))
      continue;
    if (has_parallel_region(kernel) ? !has_mode(kernel, OMPW_MODE_SPMD) : may_start_region(kernel))
      repair(kernel);
    drop_needless_limit(kernel);
  }
  // Each body has one caller, and the runtime's state folds away only in the kernel itself.
  FOR_FUNCTIONS(function) {
    if (!is_outlined(function))
      continue;
    add_attribute(function, "alwaysinline");
    // A copy of the kernel's, which may grow.
    remove_text_attribute(function, AMD_BLOCK_RANGE);
  }
}
