// Receives the table from the image's constructor.
#include "coverage.h"

#include "../base/team.h"

const ompw_covered_block *ompw_cpu_blocks, *ompw_cpu_blocks_end;

OMPW_ENTRY void __sanitizer_cov_pcs_init(const ompw_covered_block *start,
                                         const ompw_covered_block *end) {
  ompw_cpu_blocks = start;
  ompw_cpu_blocks_end = end;
}

bool ompw_cpu_is_covered(void (*function)(void)) {
  static _Thread_local uintptr_t last_asked;
  static _Thread_local bool found;
  if (last_asked != (uintptr_t)function) {
    last_asked = (uintptr_t)function;
    found = false;
    for (const ompw_covered_block *block = ompw_cpu_blocks; block < ompw_cpu_blocks_end; ++block)
      found |= block->address == last_asked;
  }
  return found;
}
