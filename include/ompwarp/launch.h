// Launches with exactly the grid and the block that were asked for, on the default device.
//
//   OMPW_LAUNCH(kernel, grid, block, shared_bytes, arguments...)
//   OMPW_LAUNCH_ON(queue, kernel, grid, block, shared_bytes, arguments...)
//   OMPW_LAUNCH_ASYNC((depend clauses), kernel, grid, block, shared_bytes, arguments...)
//   OMPW_LAUNCH_COOPERATIVE(kernel, grid, block, shared_bytes, arguments...)
//   unsigned blocks = OMPW_RESIDENT_BLOCKS(kernel, block, shared_bytes, arguments...)
//
// `grid` and `block` are integers or ompw_dim3. The arguments are evaluated once and copied bit for
// bit; pointers are device pointers. Put parentheses around anything that has a comma in it.
#ifndef OMPWARP_LAUNCH_H
#define OMPWARP_LAUNCH_H

#include "detail/region.h"
#include "host.h"

OMPW_API ompw_extent ompw_to_extent(long long size) {
  ompw_extent extent = {{size, 1, 1}};
  return extent;
}

// C's initialisers leave the dimensions that they do not name at 0, so there 0 means 1.
OMPW_API ompw_extent ompw_to_extent(ompw_dim3 size) {
  ompw_extent extent = {{size.x, size.y, size.z}};
#ifndef __cplusplus
  extent.size[1] += size.y == 0, extent.size[2] += size.z == 0;
#endif
  return extent;
}

// `how` is the flags, the queue and the place for an occupancy, in parentheses.
#define OMPW_REQUEST(how, name, grid, block, bytes)                                            \
  __ompw_request_launch(ompw_to_extent(grid), ompw_to_extent(block), (long long)(bytes), name, \
                        OMPW_HERE, OMPW_UNPACK how)

#if defined(__cplusplus) && __has_attribute(ompwarp_device)
#include "detail/launcher.h"

// The call is checked and its arguments are converted as any others. The clang plugin then has it
// call the kernel's launcher instead (compiler/clang/launches.cpp).
#define OMPW_LAUNCH_AS(how, kernel, grid, block, bytes, ...)                       \
  do {                                                                             \
    (OMPW_REQUEST(how, #kernel, grid, block, bytes), (void)(kernel(__VA_ARGS__))); \
  } while (0)
#else
#include "detail/launch_in_place.h"
#endif

// Returns when the kernel has ended, or at once under ompw_use_queue.
#define OMPW_LAUNCH(...) OMPW_LAUNCH_AS((0, NULL, NULL), __VA_ARGS__)

// Puts the kernel on a queue of the default device, and returns at once.
#define OMPW_LAUNCH_ON(queue, ...) OMPW_LAUNCH_AS((OMPW_OPTION_QUEUE, queue, NULL), __VA_ARGS__)

// Makes a target task, which `taskwait` and the `depend` clauses order: `(depend(in : x))`, or
// `()`. The directive only makes the task, which takes over the launch that the runtime holds.
#define OMPW_LAUNCH_ASYNC(clauses, ...)                                        \
  do {                                                                         \
    OMPW_LAUNCH_AS((OMPW_OPTION_HELD, NULL, NULL), __VA_ARGS__);               \
    char ompw_nothing[1];                                                      \
    OMPW_EXPANDED_PRAGMA(omp target enter data map(alloc : ompw_nothing [0:0]) \
                             nowait OMPW_UNPACK clauses)                       \
  } while (0)

// For kernels that synchronise their grid. Stops the program if its blocks cannot all be resident.
#define OMPW_LAUNCH_COOPERATIVE(...) \
  OMPW_LAUNCH_AS((OMPW_OPTION_COOPERATIVE, NULL, NULL), __VA_ARGS__)

// The largest grid of such blocks that a cooperative launch accepts. The kernel does not run.
#define OMPW_RESIDENT_BLOCKS(kernel, ...)                            \
  __extension__({                                                    \
    unsigned ompw_blocks = 0;                                        \
    OMPW_LAUNCH_AS((0, NULL, &ompw_blocks), kernel, 1, __VA_ARGS__); \
    ompw_blocks;                                                     \
  })

#endif
