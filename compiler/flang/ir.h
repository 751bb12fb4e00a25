// fortran-ir repairs and completes the LLVM IR that flang emits, before it is optimised.
// ompwarp-fc runs it on the host's code and on each device's.
#ifndef OMPWARP_FORTRAN_IR_H
#define OMPWARP_FORTRAN_IR_H

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <stdbool.h>

typedef enum target { HOST, CPU, NVIDIA, AMD } target;

// The file being worked on.
typedef struct unit {
  target target;
  LLVMContextRef context;
  LLVMModuleRef module;
  LLVMTargetDataRef layout;
  LLVMBuilderRef builder;
  LLVMTypeRef pointer; // in the generic address space
} unit;
extern unit ir;

enum { MAX_NAME = 256 };

// The symbols of devicertl/fortran/procedures.c start with this.
#define PROCEDURE_PREFIX "__ompw_fortran_"
// And those of plugins/fortran/, which no region calls.
#define HOST_PREFIX PROCEDURE_PREFIX "host_"

// The attributes that bound a kernel's block.
#define NVIDIA_BLOCK_LIMIT "nvvm.maxntid"
#define AMD_BLOCK_RANGE "amdgpu-flat-work-group-size"

// The steps, in their order.
void widen_captures(void);
void privatise_descriptors(LLVMModuleRef host);
void bind_procedures(void);
void unmap_index_variables(LLVMModuleRef host);
void make_bare_kernels(LLVMModuleRef host);
void warn_of_flat_grids(void);
void move_to_constant_memory(const char *name);
void repair_atomics(void);
void follow_links(void);
void share_marked_variables(void);
void repair_team_regions(void);
void expand_worksharing(void);
void use_device_library(unsigned long long array_bytes);
void place_locals(unsigned long long array_bytes);
void rename_locks(void);
void repair_serial_regions(void);
void replace_index_variables(void);
void doubt_simd_accesses(void);
void pass_call_sites(void);
void mark_convergent(void);
void use_nvidia_math(void);

// support.c

// The body of each of these loops may delete the current item.
#define FOR_EACH(Type, item, first, next)                                            \
  for (Type item = (first), item##_after; item && (item##_after = next(item), true); \
       item = item##_after)
#define FOR_FUNCTIONS(function) \
  FOR_EACH(LLVMValueRef, function, LLVMGetFirstFunction(ir.module), LLVMGetNextFunction)
#define FOR_INSTRUCTIONS(instruction, function) \
  FOR_EACH(LLVMValueRef, instruction, first_instruction(function), next_instruction)
#define FOR_USES(use, value) FOR_EACH(LLVMUseRef, use, LLVMGetFirstUse(value), LLVMGetNextUse)

LLVMValueRef first_instruction(LLVMValueRef function);
LLVMValueRef next_instruction(LLVMValueRef instruction);
LLVMValueRef function_of(LLVMValueRef instruction);
const char *name_of(LLVMValueRef value);
bool starts_with(const char *text, const char *prefix);
// The name of the function that `value` calls, or "" if it is no direct call.
const char *callee_name(LLVMValueRef value);
LLVMValueRef without_casts(LLVMValueRef pointer);
// The variable or argument that a pointer is derived from.
LLVMValueRef base_of(LLVMValueRef pointer);

// Positions the builder, and gives what it builds that instruction's source position.
void build_before(LLVMValueRef instruction);
LLVMValueRef declare(const char *name, LLVMTypeRef type);
LLVMValueRef build_call(const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                        unsigned count);
// A generic pointer to a new local variable of the function that the builder is in.
LLVMValueRef build_local(LLVMTypeRef type);
void add_attribute(LLVMValueRef function, const char *name);
void add_text_attribute(LLVMValueRef function, const char *name, const char *value);
void remove_text_attribute(LLVMValueRef function, const char *name);
// The global that has a kernel's name and this ending, or NULL.
LLVMValueRef global_of(LLVMValueRef kernel, const char *suffix);
// If the name is taken, that function replaces this one.
void rename_function(LLVMValueRef function, const char *name);
// Runs a pipeline in opt's notation on a function, or with NULL on the module.
void run_passes(LLVMValueRef function, const char *passes);

// Reports an error at the instruction's source position, or with NULL for the file, and exits.
__attribute__((noreturn, format(printf, 2, 3))) void fail(LLVMValueRef at, const char *format, ...);

// captures.c: flang outlines the body of each construct, and hands it a structure of the values
// that it uses.

// The operands of __kmpc_parallel_60, and of the __kmpc_*_static_loop_* functions.
enum { PARALLEL_BODY = 5, PARALLEL_CAPTURES = 7 };
enum { LOOP_BODY = 1, LOOP_CAPTURES = 2, LOOP_COUNT = 3 };

bool is_outlined(LLVMValueRef function);
bool starts_parallel_region(LLVMValueRef call);
// Whether it is a procedure of the program that another file defines.
bool is_foreign_procedure(LLVMValueRef function);
// Whether a call of the function can lead to a parallel region, as far as this file shows.
bool may_start_region(LLVMValueRef function);

// Visits each load that reads back a pointer which flang has stored at `place`, and says whether
// the load is in a parallel region that starts there. Returns false if that is no such place.
typedef void reload_visitor(LLVMValueRef load, bool in_region, void *data);
bool visit_reloads(LLVMValueRef place, reload_visitor *visit, void *data);

// What the parallel regions that a function starts do with one of its variables.
typedef struct sharing {
  bool is_seen, may_change;
  unsigned long long extent; // of the largest structure or copy that is read there
} sharing;
sharing find_sharing(LLVMValueRef variable);
// The same for all uses of a pointer, in parallel regions or not.
sharing find_uses(LLVMValueRef pointer);
// The variable behind a pointer, also where that is a variable of an enclosing construct.
LLVMValueRef find_variable(LLVMValueRef pointer);

// launches.c

// Gets the call of the region's copy on the host, which runs if there is no device, and the global
// with the launch's map types, or NULL.
typedef void launch_visitor(LLVMValueRef fallback, LLVMValueRef table);
// For those whose region is in the file being worked on.
void for_each_launch(LLVMModuleRef host, launch_visitor *visit);
void set_map_type(LLVMValueRef table, unsigned index, uint64_t type);

// globals.c

// Builds the address that stands for a global variable; NULL to keep it.
typedef LLVMValueRef global_locator(LLVMValueRef global);
void relocate_globals(global_locator *locate);

// indices.c

// Whether the function names threadIdx or one of its kin.
bool reads_indices(LLVMValueRef function);

// locals.c

// The room on the stack for an array of unknown size, unless the program asks for less.
enum { SMALLEST_SLOT = 1024 };

// The bytes of an alloca.
LLVMValueRef build_size(LLVMValueRef variable);

// shared.c

// Whether the size of an alloca is a constant, and if so that size in bytes.
bool find_size(LLVMValueRef variable, unsigned long long *size);
// Replaces an alloca by a generic pointer.
void replace_variable(LLVMValueRef variable, LLVMValueRef pointer);
void move_to_shared_memory(LLVMValueRef variable, unsigned long long size);

#endif
