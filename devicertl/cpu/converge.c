// Which lanes are active together.
//
// A GPU runs the lanes that are furthest behind, so those that took different branches meet again
// where the branches join. Here a lane that asks for its active lanes waits until the rest of its
// warp waits too, and then the ones furthest behind go on together.
//
// A lane's path says how far it is: for each function on its stack, the iteration of each loop that
// it is in, and then its basic block. Code built without the coverage hook has no paths, and its
// calls are ordered by their place in the source.
#include "flow.h"
#include "kernel.h"

#include <string.h>

enum { MAX_STEPS = 40 }; // deeper nesting is not told apart

typedef struct step {
  uintptr_t frame; // of its function
  uint32_t order;  // of the loop's header, or of the block
  uint32_t count;  // the loop's iteration, or where the block's latest call returns to
} step;

struct ompw_path {
  unsigned length;
  step steps[MAX_STEPS];
};

// What a frame pointer points at. The wrappers compile device code with frame pointers.
typedef struct frame {
  const struct frame *caller;
  uintptr_t return_address;
} frame;

void ompw_cpu_allocate_paths(ompw_team *team) {
  free(team->paths);
  team->paths = ompw_cpu_follows_flow ? ompw_cpu_allocate(team->capacity, sizeof(ompw_path)) : NULL;
}

ompw_path *ompw_cpu_start_path(ompw_team *team, unsigned rank) {
  if (!team->paths)
    return NULL;
  team->paths[rank].length = 0;
  return &team->paths[rank];
}

// How many steps belong to functions whose frames are at this address or further out.
static unsigned steps_outside(const ompw_path *path, uintptr_t address) {
  unsigned length = path->length;
  while (length && path->steps[length - 1].frame < address)
    --length;
  return length;
}

static void enter_function(ompw_path *path, const frame *callee) {
  path->length = steps_outside(path, (uintptr_t)callee + 1);
  path->length = steps_outside(path, (uintptr_t)callee->caller);
  if (path->length)
    path->steps[path->length - 1].count =
        (uint32_t)(callee->return_address - (uintptr_t)__ehdr_start);
}

static void enter_block(ompw_path *path, ompw_block_facts block, const frame *function) {
  if (block.is_entry)
    enter_function(path, function);
  uintptr_t address = (uintptr_t)function;
  unsigned length = steps_outside(path, address);
  unsigned last = steps_outside(path, address + 1) + block.depth;
  if (last >= MAX_STEPS)
    return;
  bool repeats =
      block.is_loop_header && last < length && path->steps[last - 1].order == block.order;
  // A jump into the middle of a loop passes no header.
  for (; length < last; ++length)
    path->steps[length] = (step){address, block.order, 0};
  if (repeats)
    ++path->steps[last - 1].count;
  else if (block.is_loop_header)
    path->steps[last - 1] = (step){address, block.order, 0};
  path->steps[last] = (step){address, block.order, 0};
  path->length = last + 1;
}

__attribute__((noinline)) static void visit(ompw_block_facts block, const frame *function) {
  if (!ompw_cpu_current && !ompw_cpu_is_launched())
    return;
  ompw_thread *self = ompw_cpu_self();
  if (block.is_followed && self->path)
    enter_block(self->path, block, function);
  if (block.is_loop_header)
    ompw_cpu_step(self);
}

// The coverage hook, at the start of every basic block. It also makes a loop yield now and then, so
// that one which polls a volatile variable ends.
OMPW_ENTRY void __sanitizer_cov_trace_pc_guard(const uint32_t *guard) {
  ompw_block_facts block = {*guard};
  if (!block.guard)
    return;
  ompw_thread *self = ompw_cpu_current;
  if (!block.is_followed && self && self->patience > 0)
    --self->patience;
  else
    visit(block, ((const frame *)__builtin_frame_address(0))->caller);
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

// Negative if the first is behind. 0 if they are level, or one may be on its way to the other.
static int compare_paths(const ompw_path *a, const ompw_path *b) {
  int order = 0;
  for (unsigned i = 0; a && !order && i < a->length && i < b->length; ++i)
    order = COMPARE(a->steps[i].order, b->steps[i].order)
                ?: COMPARE(a->steps[i].count, b->steps[i].count);
  return order;
}

static int compare_lanes(const ompw_thread *a, const ompw_thread *b) {
  return compare_paths(a->path, b->path)
             ?: (a->site.file == b->site.file ? 0 : strcmp(a->site.file ?: "", b->site.file ?: ""))
             ?: COMPARE(a->site.line, b->site.line) ?: COMPARE(a->site.column, b->site.column);
}

void ompw_cpu_converge(ompw_team *team, ompw_warp *warp, ompw_mask awaited) {
  const ompw_thread *hindmost = &warp->lanes[ompw_first_lane(warp->converging)];
  ompw_mask group = 0;
  OMPW_FOR_LANES(lane, warp, warp->converging) {
    int order = compare_lanes(lane, hindmost);
    if (order < 0) {
      hindmost = lane;
      group = 0;
    }
    group |= order <= 0 ? lane->bit : 0;
  }
  OMPW_FOR_LANES(lane, warp, awaited)
    if (compare_paths(lane->path, hindmost->path) <= 0)
      return;
  OMPW_FOR_LANES(lane, warp, group)
    lane->result = group;
  warp->converging &= ~group;
  warp->rounds_converging = 0;
  ompw_cpu_wake(team, warp, group);
}

__attribute__((noinline)) ompw_mask ompw_cpu_active_lanes(ompw_site site) {
  ompw_thread *self = ompw_cpu_enter_warp_call(site);
  if (self->path)
    enter_function(self->path, __builtin_frame_address(0));
  self->warp->converging |= self->bit;
  ompw_cpu_suspend();
  return self->result;
}
