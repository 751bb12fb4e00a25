// Prints the Fortran module's types of fragments, and their interfaces to matrices.inc.
// Usage: generate_matrices FILE
#include <ompwarp/abi/matrix.h>

#include "procedures.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct element {
  const char *name, *declaration;
} element;

static const element elements[] = {
    [OMPW_MMA_i8] = {"Int1", "integer(1)"},   [OMPW_MMA_u8] = {"Unsigned1", "integer(1)"},
    [OMPW_MMA_e4m3] = {"E4M3", "integer(1)"}, [OMPW_MMA_e5m2] = {"E5M2", "integer(1)"},
    [OMPW_MMA_f16] = {"Real2", "real(2)"},    [OMPW_MMA_bf16] = {"Real3", "real(3)"},
    [OMPW_MMA_tf32] = {"Real4", "real(4)"},   [OMPW_MMA_f32] = {"Real4", "real(4)"},
    [OMPW_MMA_i32] = {"Int4", "integer(4)"},  [OMPW_MMA_f64] = {"Real8", "real(8)"},
};

// In the order of ompw_layout.
static const struct {
  const char *suffix, *word;
} layouts[] = {{"_Rmajor", "row"}, {"_Cmajor", "column"}};

typedef struct fragment {
  char use;
  int m, n, k;
  ompw_mma_type type;
  const char *tag;
} fragment;

static void print_type(const char *before, fragment of, int layout, const char *after) {
  printf("%ssubMatrix%c_m%dn%dk%d_%s%s%s\n", before, of.use - 'a' + 'A', of.m, of.n, of.k,
         elements[of.type].name, of.use == 'c' ? "" : layouts[layout].suffix, after);
}

// The name tells compiler/flang the symbol, as in generate_module.c.
static void begin(const char *generic, const char *verb, fragment of, const char *suffix,
                  const char *arguments) {
  static unsigned number = 100000;
  printf("interface %s\n  subroutine ompw%u$__ompw_fortran_%s_%dx%dx%d_%s%s$(%s)\n    import\n",
         generic, ++number, verb, of.m, of.n, of.k, of.tag, suffix, arguments);
}

static void end(void) {
  printf("    type(call_site), optional, intent(in) :: site\n  end\nend interface\n");
}

static void print_tile(fragment of, const char *intent) {
  printf("    %s, intent(%s) :: tile(*)\n    !dir$ ignore_tkr(r) tile\n    integer(4), value :: "
         "stride\n",
         elements[of.type].declaration, intent);
  if (of.use == 'c')
    printf("    integer(4), optional, intent(in) :: layout\n");
}

// 64 bytes are the most that any target needs.
static void print_operand(fragment of) {
  for (int layout = 0; layout < 2; layout++) {
    char suffix[16];
    snprintf(suffix, sizeof suffix, "_%s", layouts[layout].word);
    print_type("type, public :: ", of, layout, "\n  integer(8), private :: words(8)\nend type");
    begin("wmmaLoadMatrix", of.use == 'a' ? "load_a" : "load_b", of, suffix,
          "matrix, tile, stride, site");
    print_type("    type(", of, layout, "), intent(inout) :: matrix");
    print_tile(of, "in");
    end();
  }
}

static void print_sums(fragment of) {
  print_type("type, public :: ", of, 0, "");
  printf("  %s :: x(%d)\nend type\n", elements[of.type].declaration, of.m * of.n / 32);
  begin("wmmaLoadMatrix", "load_c", of, "", "matrix, tile, stride, layout, site");
  print_type("    type(", of, 0, "), intent(inout) :: matrix");
  print_tile(of, "in");
  end();
  begin("wmmaStoreMatrix", "store_c", of, "", "tile, matrix, stride, layout, site");
  print_type("    type(", of, 0, "), intent(in) :: matrix");
  print_tile(of, "inout");
  end();
  // An assignment has no room for a site.
  printf("interface assignment(=)\n  subroutine ompw0$ompw_fill_%dx%dx%d_%s$(matrix, value)\n    "
         "import\n",
         of.m, of.n, of.k, of.tag);
  print_type("    type(", of, 0, "), intent(inout) :: matrix");
  printf("    %s, intent(in) :: value\n  end\nend interface\n", elements[of.type].declaration);
}

static void print_product(fragment a, ompw_mma_type d_type, ompw_mma_type c_type,
                          const char *suffix) {
  fragment b = a, c = a, d = a;
  b.use = 'b', c.use = d.use = 'c', c.type = c_type, d.type = d_type;
  for (int both = 0; both < 4; both++) {
    begin("wmmaMatmul", "multiply", a, suffix, "d, a, b, c, site");
    print_type("    type(", d, 0, ") :: d");
    print_type("    type(", a, both / 2, "), intent(in) :: a");
    print_type("    type(", b, both % 2, "), intent(in) :: b");
    print_type("    type(", c, 0, c_type == d_type ? "), optional :: c" : ") :: c");
    end();
  }
}

#define FRAGMENT(m, n, k, tag, use) ((fragment){*#use, m, n, k, OMPW_MMA_##tag, #tag})
#define OPERAND(m, n, k, tag, T, use) print_operand(FRAGMENT(m, n, k, tag, use));
#define SUMS(m, n, k, tag, T, use) print_sums(FRAGMENT(m, n, k, tag, use));
#define PRODUCT(m, n, k, tag, d, c) \
  print_product(FRAGMENT(m, n, k, tag, a), OMPW_MMA_##d, OMPW_MMA_##c, "_" #d "_" #c);

int main(int argc, char **argv) {
  if (argc != 2 || !freopen(argv[1], "w", stdout)) {
    fprintf(stderr, "usage: generate_matrices FILE\n");
    return EXIT_FAILURE;
  }
  printf("public :: wmmaLoadMatrix, wmmaStoreMatrix, wmmaMatmul, assignment(=)\n"
         "integer(4), parameter, public :: WMMARowMajor = 0, WMMAColMajor = 1\n");
  OMPW_MMA_OPERANDS(OPERAND, a)
  OMPW_MMA_OPERANDS(OPERAND, b)
  OMPW_MMA_SUMS(SUMS, c)
  MATRIX_PRODUCTS(PRODUCT)
  return fclose(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
