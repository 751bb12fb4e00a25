// Follows a variable's address into the bodies of the constructs that use it, and back.
//
// flang stores the address in a member of a structure, and the body loads it from there. A parallel
// region gets the address of that structure in an array of one pointer. The structure and the array
// may be variables of an enclosing construct, captured in turn.
#include "ir.h"

#include <string.h>

// Deeper calls, recursive ones among them, count as doing anything.
enum { MAX_DEPTH = 12 };
// The operand of the host's __kmpc_fork_call and __kmpc_fork_teams.
enum { FORK_BODY = 2 };

bool is_outlined(LLVMValueRef function) {
  return LLVMIsAFunction(function) && !LLVMIsDeclaration(function) &&
         strstr(name_of(function), "..omp_par");
}

bool starts_parallel_region(LLVMValueRef call) {
  return strcmp(callee_name(call), "__kmpc_parallel_60") == 0;
}

bool is_foreign_procedure(LLVMValueRef function) {
  const char *name = name_of(function);
  if (!LLVMIsDeclaration(function) || starts_with(name, "omp_"))
    return false;
  return starts_with(name, "_Q") || (*name != '_' && name[strlen(name) - 1] == '_');
}

// A function is marked while the search is in it, and stays so if it leads nowhere.
static bool leads_to_region(LLVMValueRef function, const char *mark) {
  if (LLVMIsDeclaration(function))
    return is_foreign_procedure(function);
  if (LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, mark, strlen(mark)))
    return false;
  add_text_attribute(function, mark, "");
  FOR_INSTRUCTIONS(call, function) {
    if (!LLVMIsACallInst(call))
      continue;
    if (starts_parallel_region(call) || !*callee_name(call))
      return true;
    for (int i = 0; i < LLVMGetNumOperands(call); i++)
      if (LLVMIsAFunction(LLVMGetOperand(call, i)) &&
          leads_to_region(LLVMGetOperand(call, i), mark))
        return true;
  }
  return false;
}

bool may_start_region(LLVMValueRef function) {
  const char *mark = "ompwarp-visited";
  bool found = leads_to_region(function, mark);
  FOR_FUNCTIONS(each)
    remove_text_attribute(each, mark);
  return found;
}

static bool starts_loop(LLVMValueRef call) {
  return starts_with(callee_name(call), "__kmpc_") && strstr(callee_name(call), "_static_loop_");
}

typedef struct member {
  LLVMValueRef structure;
  unsigned long long index;
} member;

static member member_at(LLVMValueRef pointer) {
  pointer = without_casts(pointer);
  if (LLVMIsAGetElementPtrInst(pointer) && LLVMGetNumOperands(pointer) == 3 &&
      LLVMIsAConstantInt(LLVMGetOperand(pointer, 2)))
    return (member){without_casts(LLVMGetOperand(pointer, 0)),
                    LLVMConstIntGetZExtValue(LLVMGetOperand(pointer, 2))};
  return (member){pointer, 0};
}

static bool is_member(LLVMValueRef pointer, member wanted) {
  member found = member_at(pointer);
  return found.structure == wanted.structure && found.index == wanted.index;
}

// On AMD a body may capture one variable twice, in two address spaces.
static bool is_same(LLVMValueRef pointer, LLVMValueRef variable) {
  pointer = without_casts(pointer);
  return pointer == variable || (LLVMIsALoadInst(pointer) && LLVMIsALoadInst(variable) &&
                                 find_variable(pointer) == find_variable(variable));
}

// The parallel region that has this variable as its array of captures, or NULL.
static LLVMValueRef region_of_array(LLVMValueRef array) {
  if (LLVMIsAInstruction(array)) {
    FOR_INSTRUCTIONS(call, function_of(array)) {
      if (starts_parallel_region(call) &&
          is_same(base_of(LLVMGetOperand(call, PARALLEL_CAPTURES)), array))
        return call;
    }
  }
  return NULL;
}

// The body that an instruction hands the structure to, or NULL.
static LLVMValueRef receiver(LLVMValueRef instruction, LLVMValueRef structure) {
  if (LLVMIsAStoreInst(instruction) && is_same(LLVMGetOperand(instruction, 0), structure)) {
    LLVMValueRef region = region_of_array(base_of(LLVMGetOperand(instruction, 1)));
    return region ? LLVMGetOperand(region, PARALLEL_BODY) : NULL;
  }
  if (starts_loop(instruction) && is_same(LLVMGetOperand(instruction, LOOP_CAPTURES), structure))
    return LLVMGetOperand(instruction, LOOP_BODY);
  unsigned count = LLVMIsACallInst(instruction) ? LLVMGetNumArgOperands(instruction) : 0;
  if (!count || !is_same(LLVMGetOperand(instruction, count - 1), structure))
    return NULL;
  return starts_with(callee_name(instruction), "__kmpc_fork_")
             ? LLVMGetOperand(instruction, FORK_BODY)
             : LLVMGetCalledValue(instruction);
}

static void visit_loads(LLVMValueRef function, member place, bool in_region, reload_visitor *visit,
                        void *data) {
  FOR_INSTRUCTIONS(load, function) {
    if (LLVMIsALoadInst(load) && is_member(LLVMGetOperand(load, 0), place))
      visit(load, in_region, data);
  }
}

// Whether the variable is a pointer that its function stores once and only loads. A kernel has one
// for each parameter.
static bool is_slot(LLVMValueRef variable) {
  unsigned stores = 0;
  FOR_INSTRUCTIONS(user, function_of(variable)) {
    for (int i = 0; i < LLVMGetNumOperands(user); i++) {
      if (without_casts(LLVMGetOperand(user, i)) != variable || LLVMIsALoadInst(user) ||
          LLVMIsAAddrSpaceCastInst(user))
        continue;
      if (!LLVMIsAStoreInst(user) || i == 0 || ++stores > 1)
        return false;
    }
  }
  return LLVMGetAllocatedType(variable) == ir.pointer;
}

bool visit_reloads(LLVMValueRef place, reload_visitor *visit, void *data) {
  member stored = member_at(place);
  if (!LLVMIsAInstruction(stored.structure))
    return false;
  LLVMValueRef function = function_of(stored.structure);
  if (LLVMIsAAllocaInst(stored.structure) && is_slot(stored.structure)) {
    visit_loads(function, stored, false, visit, data);
    return true;
  }
  bool is_captured = false;
  FOR_INSTRUCTIONS(handover, function) {
    LLVMValueRef body = receiver(handover, stored.structure);
    if (!body || !is_outlined(body))
      continue;
    is_captured = true;
    visit_loads(body, (member){LLVMGetLastParam(body), stored.index}, LLVMIsAStoreInst(handover),
                visit, data);
  }
  return is_captured;
}

typedef struct search {
  sharing *found;
  bool in_region;
  unsigned depth;
} search;

static void follow(LLVMValueRef pointer, search at);

static void lose_track(search at) { at.found->is_seen = at.found->may_change = true; }

static void note_extent(LLVMValueRef user, search at) {
  LLVMValueRef length = LLVMIsAMemIntrinsic(user) ? LLVMGetOperand(user, 2) : NULL;
  LLVMTypeRef type = LLVMIsAGetElementPtrInst(user) ? LLVMGetGEPSourceElementType(user)
                     : LLVMIsALoadInst(user)        ? LLVMTypeOf(user)
                                                    : NULL;
  unsigned long long bytes =
      type     ? LLVMABISizeOfType(ir.layout, type)
      : length ? LLVMIsAConstantInt(length) ? LLVMConstIntGetZExtValue(length) : ~0ULL
               : 0;
  at.found->extent = bytes > at.found->extent ? bytes : at.found->extent;
}

static void follow_parameter(LLVMValueRef parameter, search at) {
  if (++at.depth > MAX_DEPTH)
    lose_track(at);
  else
    follow(parameter, at);
}

static void follow_reload(LLVMValueRef load, bool in_region, void *data) {
  search at = *(const search *)data;
  at.in_region |= in_region;
  at.found->is_seen |= at.in_region;
  follow_parameter(load, at);
}

static void follow_stored(LLVMValueRef place, search at) {
  if (region_of_array(base_of(place)))
    at.found->is_seen = true; // a structure of captures, which a body only reads
  else if (!visit_reloads(place, follow_reload, &at))
    lose_track(at);
}

static void follow_argument(LLVMValueRef call, LLVMValueRef pointer, search at) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  if (starts_with(callee_name(call), "llvm.lifetime.") || starts_parallel_region(call))
    return;
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
    if (LLVMGetOperand(call, i) != pointer || (LLVMIsAMemIntrinsic(call) && i > 0))
      continue;
    if (LLVMIsAFunction(callee) && !LLVMIsDeclaration(callee) && i < LLVMCountParams(callee))
      follow_parameter(LLVMGetParam(callee, i), at);
    else if (!LLVMIsAFunction(callee) || is_foreign_procedure(callee))
      lose_track(at); // it may start a region
    else
      at.found->may_change |= at.in_region;
  }
}

static void follow(LLVMValueRef pointer, search at) {
  FOR_USES(use, pointer) {
    LLVMValueRef user = LLVMGetUser(use);
    note_extent(user, at);
    if (LLVMIsAGetElementPtrInst(user) || LLVMIsAAddrSpaceCastInst(user))
      follow(user, at);
    else if (LLVMIsACallInst(user))
      follow_argument(user, pointer, at);
    else if (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) == pointer)
      follow_stored(LLVMGetOperand(user, 1), at);
    else if (LLVMIsAStoreInst(user) || LLVMIsAAtomicRMWInst(user) || LLVMIsAAtomicCmpXchgInst(user))
      at.found->may_change |= at.in_region;
    else if (!LLVMIsALoadInst(user) && !LLVMIsAICmpInst(user))
      lose_track(at);
  }
}

sharing find_sharing(LLVMValueRef variable) {
  sharing found = {0};
  follow(variable, (search){&found, false, 0});
  return found;
}

sharing find_uses(LLVMValueRef pointer) {
  sharing found = {0};
  follow(pointer, (search){&found, true, 0});
  return found;
}

// What the caller of `body` stored in that member of its structure, or NULL.
static LLVMValueRef captured_value(LLVMValueRef body, unsigned long long index) {
  LLVMUseRef use = LLVMGetFirstUse(body);
  if (!use || !LLVMIsACallInst(LLVMGetUser(use)))
    return NULL;
  LLVMValueRef caller = function_of(LLVMGetUser(use));
  FOR_INSTRUCTIONS(store, caller) {
    if (!LLVMIsAStoreInst(store))
      continue;
    member stored = member_at(LLVMGetOperand(store, 1));
    if (stored.index != index || !LLVMIsAInstruction(stored.structure))
      continue;
    FOR_INSTRUCTIONS(handover, caller) {
      if (receiver(handover, stored.structure) == body)
        return LLVMGetOperand(store, 0);
    }
  }
  return NULL;
}

LLVMValueRef find_variable(LLVMValueRef pointer) {
  pointer = base_of(pointer);
  if (!LLVMIsALoadInst(pointer) || !is_outlined(function_of(pointer)))
    return pointer;
  member loaded = member_at(LLVMGetOperand(pointer, 0));
  LLVMValueRef body = function_of(pointer);
  LLVMValueRef captured =
      loaded.structure == LLVMGetLastParam(body) ? captured_value(body, loaded.index) : NULL;
  return captured ? find_variable(captured) : pointer;
}
