// The control flow of the image's code, from the tables of clang's -fsanitize-coverage.
#ifndef OMPWARP_CPU_FLOW_H
#define OMPWARP_CPU_FLOW_H

#include <stdbool.h>
#include <stdint.h>

// What the guard of a basic block holds; all 0 for a block that is of no interest.
typedef union ompw_block_facts {
  uint32_t guard;
  struct {
    uint32_t order : 23; // in its function; it grows along every edge but a loop's back edge
    uint32_t depth : 6;  // of loops
    uint32_t is_entry : 1, is_loop_header : 1;
    uint32_t is_followed : 1; // its function may lead to ompw_cpu_active_lanes
  };
} ompw_block_facts;

// Whether any block is followed.
extern bool ompw_cpu_follows_flow;

#endif
