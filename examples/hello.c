#include <ompwarp.h>
#include <stdio.h>

static void add_ranks(void) {
  unsigned sum = ompw_block_reduce(ompw_thread_rank(), OMPW_OP_ADD);
  if (ompw_thread_rank() == 0)
    printf("block %u: the ranks of 256 threads add up to %u\n", ompw_block_idx().x, sum);
}

int main(void) { OMPW_LAUNCH(add_ranks, 2, 256, 0); }
