// Prints the parts of the Fortran module that follow from the C lists and enumerations.
// Usage: generate_module constants|interfaces FILE
#include <ompwarp/detail/base.h>
#include <ompwarp/detail/lists/half.h>
#include <ompwarp/detail/lists/scalar.h>

#include "procedures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { MAX_PARAMETERS = 5, MAX_TEXT = 256 };

// What a tag is in Fortran. A tag that is missing here keeps its functions out of the module.
typedef struct type {
  const char *tag, *declaration;
  const char *shape;
  const char *passing; // as an argument
  const char *name;    // of an argument, if it is not an ordinary operand
} type;

#define NUMBER(tag, declaration) \
  {#tag, declaration, "", "value", NULL}, POINTERS(tag, declaration, "")
#define COMPOSITE(tag, declaration, shape) \
  {#tag, declaration, shape, "intent(in)", NULL}, POINTERS(tag, declaration, shape)
#define POINTERS(tag, declaration, shape)                        \
  {#tag "_source", declaration, shape, "intent(in)", "address"}, \
      {#tag "_target", declaration, shape, "intent(inout)", "address"}
#define ROLE(tag, name) {#tag, "integer(4)", "", "value", name}
// An array, which may also be given by an element.
#define ARRAYS(tag, declaration, size)                    \
  {#tag "_src", declaration, "(*)", "intent(in)", "src"}, \
      {#tag "_dst", declaration, "(*)", "intent(inout)", "dst"},

static const type types[] = {NUMBER(i8, "integer(1)"),
                             NUMBER(i16, "integer(2)"),
                             NUMBER(i32, "integer(4)"),
                             NUMBER(u32, "integer(4)"),
                             NUMBER(i64, "integer(8)"),
                             NUMBER(u64, "integer(8)"),
                             NUMBER(f16, "real(2)"),
                             NUMBER(f32, "real(4)"),
                             NUMBER(f64, "real(8)"),
                             NUMBER(address, "type(c_ptr)"),
                             COMPOSITE(devptr, "type(c_devptr)", ""),
                             COMPOSITE(c32, "complex(4)", ""),
                             COMPOSITE(c64, "complex(8)", ""),
                             COMPOSITE(i32x4, "integer(4)", "(4)"),
                             COMPOSITE(i64x2, "integer(8)", "(2)"),
                             COMPOSITE(f16x2, "real(2)", "(2)"),
                             COMPOSITE(f32x4, "real(4)", "(4)"),
                             COMPOSITE(f64x2, "real(8)", "(2)"),
                             COMPOSITE(grid, "type(grid_group)", ""),
                             COMPOSITE(block, "type(thread_group)", ""),
                             COMPOSITE(lanes, "type(coalesced_group)", ""),
                             ROLE(mask, "mask"),
                             ROLE(lane, "lane"),
                             ROLE(op, "op"),
                             ROLE(order, "order"),
                             ROLE(scope, "scope"),
                             ROLE(predicate, "pred"),
                             {"logical", "logical(4)", "", "value", "pred"},
                             {"width", "integer(4)", "", "optional, intent(in)", "width"},
                             COMPOSITE(f32x2, "real(4)", "(2)"),
                             {"grid_count", "integer(4)", "", "intent(in)", "grid"},
                             {"grid_dim3", "type(dim3)", "", "intent(in)", "grid"},
                             {"block_count", "integer(4)", "", "intent(in)", "block"},
                             {"block_dim3", "type(dim3)", "", "intent(in)", "block"},
                             {"bytes", "type(*)", "(..)", "optional, intent(in)", "shared_bytes"},
                             {"queue", "type(ompw_queue)", "", "optional, intent(in)", "queue"},
                             {"any", "type(*)", "(*)", "intent(inout)", "variable"},
                             COMPOSITE(cluster, "type(cluster_group)", ""),
                             COMPOSITE(dim3, "type(dim3)", ""),
                             {"barrier", "integer(8)", "", "intent(inout)", "barrier"},
                             {"token", "integer(8)", "", "value", "token"},
                             ROLE(count, "count"),
                             ROLE(ns, "ns"),
                             ROLE(nbytes, "nbytes"),
                             ROLE(nelems, "nelems"),
                             ROLE(rank, "rank"),
                             BULK_TYPES(ARRAYS) ARRAYS(any, "type(*)", 1)};

// How a family's generic names follow from the C names.
typedef enum naming { SAME, UNDERSCORES, PREFIX, JOINED } naming;

typedef struct procedure {
  const char *name, *suffix, *result;
  const char *parameters; // tags, with ", " between
  const char *generic;    // if it does not follow from the name
  naming naming;
  bool is_scalar; // a pure function that libompwarp.a exports, not one of procedures.c
} procedure;

#define ENTRY(naming, is_scalar, generic, name, suffix, result, ...) \
  {#name, #suffix, #result, #__VA_ARGS__, generic, naming, is_scalar},
#define AS_IS(...) ENTRY(SAME, false, NULL, __VA_ARGS__)
#define DASHED(...) ENTRY(UNDERSCORES, false, NULL, __VA_ARGS__)
#define OURS(...) ENTRY(PREFIX, false, NULL, __VA_ARGS__)
#define ATOMIC(...) ENTRY(JOINED, false, NULL, __VA_ARGS__)
#define NAMED(generic, ...) ENTRY(SAME, false, #generic, __VA_ARGS__)
#define SCALAR(...) ENTRY(UNDERSCORES, true, NULL, __VA_ARGS__)
#define SCALAR_NAMED(generic, ...) ENTRY(SAME, true, #generic, __VA_ARGS__)

// flang cannot compile a complex result for NVIDIA, so those loads are subroutines too.
#define COMPOSITE_HINTS(type, T) OMPW_LIST_HINTS_OF(DASHED, type)
#define COMPLEX_SUBROUTINE(type, hint) DASHED(hint, _##type, void, type##_target, type##_source)
#define COMPLEX_FUNCTION(type, hint) DASHED(hint, _function_##type, type, type##_source)
#define COMPLEX_HINTS(type, T)                  \
  OMPW_EACH_LOAD_HINT(COMPLEX_SUBROUTINE, type) \
  OMPW_EACH_LOAD_HINT(COMPLEX_FUNCTION, type) OMPW_LIST_STORES_OF(DASHED, type)

#define LAUNCH(Grid, Block) \
  NAMED(ompw_launch, host_launch, _##Grid##_##Block, void, grid_##Grid, block_##Block, bytes, queue)
#define VECTOR_ADD(generic, T) NAMED(generic, add, _##T, T, T##_target, T)
#define ANGLES(T)                                      \
  AS_IS(signbit, _##T, i32, T)                         \
  AS_IS(sincos, _##T, void, T, T##_target, T##_target) \
  AS_IS(sincospi, _##T, void, T, T##_target, T##_target)
#define BULK(T, ...)                                                  \
  AS_IS(tma_bulk_load, _##T, void, barrier, T##_src, T##_dst, nelems) \
  AS_IS(tma_bulk_store, _##T, void, T##_src, T##_dst, nelems)

// clang-format off
static const procedure procedures[] = {
  OMPW_LIST_BARRIERS(AS_IS)          OMPW_LIST_CLOCKS(AS_IS)      OMPW_LIST_VOTES(AS_IS, SKIP)
  OMPW_LIST_ATOMICS(ATOMIC, SKIP)    OMPW_LIST_SHUFFLES(DASHED, SKIP)
  OMPW_LIST_LANE_MASKS(OURS)         OMPW_LIST_AGGREGATES(OURS, SKIP)
  OMPW_LIST_WARP_COLLECTIVES(OURS, SKIP)  OMPW_LIST_BLOCK_COLLECTIVES(OURS, SKIP)
  OMPW_LIST_SCALAR_HINTS(DASHED, OMPW_LIST_HINTS_OF)  OMPW_LIST_HINTS_OF(DASHED, address)
  COMPOSITE_TYPES(COMPOSITE_HINTS)   COMPLEX_TYPES(COMPLEX_HINTS)

  OURS(current_target, , i32)        OURS(fence, , void, order, scope)
  OURS(lane_id, , i32)               OURS(warp_id, , i32)         OURS(shared, , void, any)
  AS_IS(syncwarp, _whole, void)      AS_IS(gpu_time, , void, i64_target)
  AS_IS(allthreads, , logical, predicate)  AS_IS(anythread, , logical, predicate)
  NAMED(globaltimer, wall_clock64, , i64)  DASHED(sincosf, , void, f32, f32_target, f32_target)

  LAUNCH(count, count) LAUNCH(count, dim3) LAUNCH(dim3, count) LAUNCH(dim3, dim3)
  OURS(dynamic_shared, , address)    AS_IS(on_device, , logical)  ANGLES(f32) ANGLES(f64)
  VECTOR_ADD(atomicaddvector, f16x2) VECTOR_ADD(atomicaddvector, f32x2)
  VECTOR_ADD(atomicaddreal4x2, f32x2) VECTOR_ADD(atomicaddreal4x4, f32x4)
  NAMED(atomicadd, add_halves, , i32, f16x2_target, f16x2)

  AS_IS(this_grid, , grid)           NAMED(syncthreads, sync_grid, , void, grid)
  AS_IS(this_thread_block, , block)  NAMED(syncthreads, sync_block, , void, block)
  AS_IS(this_warp, , lanes)          NAMED(syncthreads, sync_lanes, , void, lanes)
  AS_IS(coalesced_threads, , lanes)
  AS_IS(this_cluster, , cluster)     NAMED(syncthreads, sync_cluster, , void, cluster)
  AS_IS(cluster_block_index, , dim3) AS_IS(cluster_dim_blocks, , dim3)
  AS_IS(cluster_map_shared_rank, , address, any, rank)

  AS_IS(barrier_init, , void, barrier, count)  AS_IS(barrier_try_wait, , i32, barrier, token)
  AS_IS(barrier_arrive, , i64, barrier)        AS_IS(barrier_arrive, _expect, i64, barrier, count)
  AS_IS(barrier_try_wait_sleep, , i32, barrier, token, ns)       AS_IS(fence_proxy_async, , void)
  AS_IS(tma_bulk_g2s, , void, barrier, any_src, any_dst, nbytes) AS_IS(tma_bulk_commit_group, , void)
  AS_IS(tma_bulk_s2g, , void, any_src, any_dst, nbytes)          AS_IS(tma_bulk_wait_group, , void)
  BULK_TYPES(BULK)

  OURS(float_to_e4m3, , i8, f32)     OURS(e4m3_to_float, , f32, i8_source)
  OURS(float_to_e5m2, , i8, f32)     OURS(e5m2_to_float, , f32, i8_source)
  OURS(float_to_tf32, , f32, f32)

  OMPW_LIST_BITS(SCALAR)             OMPW_LIST_HIP_BITS(SCALAR)   OMPW_LIST_CONVERT(SCALAR)
  OMPW_LIST_ARITHMETIC(SCALAR)       OMPW_LIST_PACKED(SCALAR)     OMPW_LIST_APPROX(SCALAR)
  OMPW_LIST_HALF_CONVERT(SCALAR)

  // Where the Fortran name is not CUDA C's.
  SCALAR_NAMED(__popc, popcll, , i32, u64)      SCALAR_NAMED(__clz, clzll, , i32, i64)
  SCALAR_NAMED(__ffs, ffsll, , i32, i64)        SCALAR_NAMED(__brev, brevll, , u64, u64)
  SCALAR_NAMED(mulhi, mulhi, , i32, i32, i32)   SCALAR_NAMED(mul64hi, mul64hi, , i64, i64, i64)
  SCALAR_NAMED(umulhi, umulhi, , u32, u32, u32) SCALAR_NAMED(umul64hi, umul64hi, , u64, u64, u64)
  SCALAR_NAMED(rsqrt, rsqrtf, , f32, f32)       SCALAR_NAMED(rsqrt, rsqrt, , f64, f64)
  SCALAR_NAMED(ompw_fmin, min, _f32, f32, f32, f32)  SCALAR_NAMED(ompw_fmin, min, _f64, f64, f64, f64)
  SCALAR_NAMED(ompw_fmax, max, _f32, f32, f32, f32)  SCALAR_NAMED(ompw_fmax, max, _f64, f64, f64, f64)
  SCALAR_NAMED(saturate, saturatef, , f32, f32)
  SCALAR_NAMED(int_as_float, int_as_float, , f32, i32)
  SCALAR_NAMED(float_as_int, float_as_int, , i32, f32)
  SCALAR_NAMED(longlong_as_double, longlong_as_double, , f64, i64)
  SCALAR_NAMED(double_as_longlong, double_as_longlong, , i64, f64)
};
// clang-format on

// One interface body.
typedef struct signature {
  const type *result; // NULL for a subroutine
  const type *parameters[MAX_PARAMETERS];
  unsigned count;
} signature;

static const type *find_type(const char *tag, size_t length) {
  for (size_t i = 0; i < COUNT(types); i++)
    if (strlen(types[i].tag) == length && strncmp(types[i].tag, tag, length) == 0)
      return &types[i];
  return NULL;
}

// C passes a pair in registers, and expects its caller to widen a short integer; flang does
// neither.
static bool passes_as_in_c(const type *operand) {
  return !*operand->shape && strcmp(operand->tag, "i16") != 0;
}

// Returns false if Fortran lacks one of the types.
static bool read_signature(const procedure *entry, signature *read) {
  *read = (signature){find_type(entry->result, strlen(entry->result)), {NULL}, 0};
  bool is_known = strcmp(entry->result, "void") == 0 ||
                  (read->result && !(entry->is_scalar && *read->result->shape));
  for (const char *tag = entry->parameters; *tag; tag += strspn(tag, ", ")) {
    size_t length = strcspn(tag, ", ");
    const type *parameter = read->parameters[read->count++] = find_type(tag, length);
    is_known = is_known && parameter && (!entry->is_scalar || passes_as_in_c(parameter));
    tag += length;
  }
  return is_known;
}

static void name_generic(const procedure *entry, char *name) {
  static const char *const prefixes[] = {
      [SAME] = "", [UNDERSCORES] = "__", [PREFIX] = "ompw_", [JOINED] = "atomic"};
  const char *rest = entry->naming == JOINED ? entry->name + strlen("atomic_") : entry->name;
  // Fortran cannot tell an unsigned overload from the signed one, so it keeps its suffix.
  bool is_twin = entry->is_scalar && strcmp(entry->suffix, "_u32") == 0;
  snprintf(name, MAX_TEXT, "%s%s%s", prefixes[entry->naming], entry->generic ?: rest,
           is_twin ? entry->suffix : "");
}

static void name_parameters(const signature *form, const char **names) {
  static const char *const operands[MAX_PARAMETERS] = {"x", "y", "z", "w", "v"};
  unsigned used = 0;
  for (unsigned i = 0; i < form->count; i++) {
    const char *name = form->parameters[i]->name;
    for (unsigned earlier = 0; name && earlier < i; earlier++)
      name = strcmp(name, names[earlier]) == 0 ? NULL : name;
    names[i] = name ?: operands[used++];
  }
}

// None is bind(c), which would rule out real(2), arrays as results and, on NVIDIA, derived types.
// Instead compiler/flang finds the symbol: it is the part of the name between the first and the
// last `$`. The number keeps the name unique.
static void print_interface(const procedure *entry, const signature *form) {
  static unsigned number;
  char generic[MAX_TEXT];
  const char *names[MAX_PARAMETERS];
  name_generic(entry, generic);
  name_parameters(form, names);
  bool is_pure = entry->is_scalar || (form->result && strncmp(generic, "__ld", 4) == 0);

  printf("public :: %s\ninterface %s\n  %s%s ompw%u$%s%s%s$(", generic, generic,
         is_pure ? "pure " : "", form->result ? "function" : "subroutine", ++number,
         entry->is_scalar ? "ompw_" : "__ompw_fortran_", entry->name, entry->suffix);
  for (unsigned i = 0; i < form->count; i++)
    printf("%s%s", i ? ", " : "", names[i]);
  if (!entry->is_scalar)
    printf("%ssite", form->count ? ", " : "");
  printf(")%s\n    import\n", form->result ? " result(r)" : "");
  for (unsigned i = 0; i < form->count; i++) {
    const type *parameter = form->parameters[i];
    printf("    %s, %s :: %s%s\n", parameter->declaration, parameter->passing, names[i],
           parameter->shape);
    if (strcmp(parameter->shape, "(*)") == 0)
      printf("    !dir$ ignore_tkr(%s) %s\n", strstr(parameter->tag, "any") ? "tkr" : "r",
             names[i]);
  }
  if (!entry->is_scalar)
    printf("    type(call_site), optional, intent(in) :: site\n");
  if (form->result)
    printf("    %s :: r%s\n", form->result->declaration, form->result->shape);
  printf("  end\nend interface\n");
}

static void print_interfaces(void) {
  for (const procedure *entry = procedures; entry < procedures + COUNT(procedures); entry++) {
    signature form;
    if (!read_signature(entry, &form))
      continue;
    print_interface(entry, &form);
    // A predicate, which comes last, may also be a logical.
    if (form.count && strcmp(form.parameters[form.count - 1]->tag, "predicate") == 0) {
      form.parameters[form.count - 1] = find_type("logical", strlen("logical"));
      print_interface(entry, &form);
    }
  }
}

static void print_constants(void) {
#define PRINT(name) printf("integer(4), parameter, public :: " #name " = %d\n", name)
  PRINT(OMPW_TARGET_HOST), PRINT(OMPW_TARGET_CPU);
  PRINT(OMPW_TARGET_NVIDIA), PRINT(OMPW_TARGET_AMD);
  PRINT(OMPW_RELAXED), PRINT(OMPW_ACQUIRE), PRINT(OMPW_RELEASE);
  PRINT(OMPW_ACQ_REL), PRINT(OMPW_SEQ_CST);
  PRINT(OMPW_SCOPE_BLOCK), PRINT(OMPW_SCOPE_DEVICE), PRINT(OMPW_SCOPE_SYSTEM);
  PRINT(OMPW_OP_ADD), PRINT(OMPW_OP_MIN), PRINT(OMPW_OP_MAX);
  PRINT(OMPW_OP_AND), PRINT(OMPW_OP_OR), PRINT(OMPW_OP_XOR);
}

int main(int argc, char **argv) {
  if (argc != 3 || !freopen(argv[2], "w", stdout)) {
    fprintf(stderr, "usage: generate_module constants|interfaces FILE\n");
    return EXIT_FAILURE;
  }
  if (strcmp(argv[1], "constants") == 0)
    print_constants();
  else
    print_interfaces();
  return fclose(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
