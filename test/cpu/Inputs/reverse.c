// Reverses each block's part of an array. The argument names a fault to make.
#include <ompwarp.h>
#include <stdio.h>
#include <string.h>

enum { BLOCKS = 3, THREADS = 64, COUNT = BLOCKS * THREADS };
enum { NONE, GLOBAL, SHARED, DYNAMIC, LOCAL, FAULTS };

static void reverse(int *data, int *arrived, int fault) {
  OMPW_SHARED(int, tile, [THREADS]);
  OMPW_DYNAMIC_SHARED(int, copy);
  int me = (int)ompw_thread_rank(), first = (int)ompw_block_rank() * THREADS, local[1];
  bool last = first + me == COUNT - 1;
  local[last && fault == LOCAL] = data[first + me + (last && fault == GLOBAL)];
  tile[me + (last && fault == SHARED)] = local[0];
  copy[me] = copy[me + (last && fault == DYNAMIC)] = me;
  // So that the blocks are resident together, and their shared memory is swapped.
  if (me == 0)
    for (ompw_atomic_add(arrived, 1); ompw_atomic_load(arrived) < BLOCKS;)
      continue;
  ompw_syncthreads();
  data[first + me] = tile[copy[THREADS - 1 - me]];
}

int main(int argc, char **argv) {
  static const char *const names[FAULTS] = {"none", "global", "shared", "dynamic", "local"};
  int data[COUNT], arrived = 0, fault = NONE, wrong = 0;
  for (int i = 0; i < FAULTS; i++)
    fault = argc > 1 && strcmp(argv[1], names[i]) == 0 ? i : fault;
  for (int i = 0; i < COUNT; i++)
    data[i] = i;
#pragma omp target teams ompx_bare num_teams(BLOCKS) thread_limit(THREADS) map(data, arrived) \
    ompx_dyn_cgroup_mem(THREADS * sizeof(int))
  reverse(data, &arrived, fault);
  for (int i = 0; i < COUNT; i++)
    wrong += data[i] != (i ^ (THREADS - 1));
  printf("%d wrong\n", wrong);
  return wrong != 0;
}
