// How an exact launch tells the host runtime what its region is to do.
#ifndef OMPWARP_ABI_LAUNCH_H
#define OMPWARP_ABI_LAUNCH_H

#include "../queue.h"

// A size before it has been checked, wide enough to show a negative or an oversized one.
typedef struct ompw_extent {
  long long size[3];
} ompw_extent;

// What a kernel takes from a device, for one block size and amount of dynamic shared memory.
typedef struct ompw_footprint {
  size_t static_shared;       // bytes
  unsigned max_block_threads; // the largest block that its registers allow
  unsigned resident_blocks;   // on the whole device
  unsigned registers;         // of a thread; 0 if unknown
  size_t local_bytes;         // likewise
  void *function;             // NVIDIA's handle
} ompw_footprint;

enum {
  OMPW_OPTION_QUEUE = 1,       // it goes to the queue that is named
  OMPW_OPTION_COOPERATIVE = 2, // all blocks must be resident at once
  OMPW_OPTION_CUDA = 4,        // a refusal becomes CUDA's last error, and does not stop the program
  OMPW_OPTION_HELD = 8,        // the thread's next target task is to run it
};

typedef struct ompw_launch_options {
  unsigned flags;
  ompw_queue queue;
  // With either of these the kernel does not run, and the answer goes there.
  unsigned *resident_blocks;
  ompw_footprint *footprint;
  const char *name; // of the kernel, as the program spells it
  ompw_site site;
} ompw_launch_options;

typedef struct ompw_launch_request {
  ompw_extent grid, block;
  long long shared_bytes;
  ompw_launch_options options;
} ompw_launch_request;

typedef struct ompw_launch_plan {
  // The checked sizes, packed for the kernel: x in the low half, y and z in 16 bits each.
  unsigned long long grid, block;
  int teams[3], threads[3], shared_bytes; // the values of the region's clauses
  bool is_refused;
} ompw_launch_plan;

// Requests form a stack, since a launch's arguments may launch too. The second function takes the
// last one off, checks it, and applies its options to the thread's next region.
OMPW_EXTERN void __ompw_request_launch(ompw_extent grid, ompw_extent block, long long shared_bytes,
                                       const char *name, ompw_site site, unsigned flags,
                                       ompw_queue queue, unsigned *resident_blocks);
OMPW_EXTERN ompw_launch_plan __ompw_plan_launch(void);

// Tells CUDA's runtime how to launch a kernel, given the address of each argument. Returns true.
typedef void ompw_launcher_function(const void *const *arguments);
OMPW_EXTERN bool __ompw_list_kernel(const void *kernel, ompw_launcher_function *launch,
                                    const char *signature);

#endif
