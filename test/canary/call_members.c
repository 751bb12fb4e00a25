// clang still refuses a member of a call's result in a target region.
// RUN: not env OMPWARP_NO_PLUGIN=1 %cc --offload=cpu -fsyntax-only %s 2>&1 | grep 'addressable lvalue'
// RUN: %cc --offload=cpu %s -o %t && env OMP_TARGET_OFFLOAD=mandatory %t
typedef struct pair {
  int x, y;
} pair;

static pair pair_of(const int *values, int index) { return (pair){index, values[index]}; }

int main(int argc, char **argv) {
  int values[] = {4, 5, 6}, result = !argv;
#pragma omp target map(result)
  result += pair_of(values, argc).y;
  return result != 5;
}
