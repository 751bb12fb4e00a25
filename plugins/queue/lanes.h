// Ordered lists of work on the host, and the choice of what runs when.
//
// On a GPU, each lane has a thread that runs its work as soon as it may. On the CPU device, work is
// left until somebody waits for it, and that thread then runs it.
#ifndef OMPWARP_PLUGINS_LANES_H
#define OMPWARP_PLUGINS_LANES_H

#include "../common/internal.h"

typedef struct ompw_lane ompw_lane;

// The point at which a lane has run this much of its work.
typedef struct ompw_position {
  ompw_lane *lane;
  unsigned long count;
} ompw_position;

// The head of one piece of work.
typedef struct ompw_step {
  struct ompw_step *next;
  ompw_position after;                 // without a lane if it follows nothing else
  void (*run)(struct ompw_step *step); // also frees it
} ompw_step;

// Lanes are never freed.
ompw_lane *ompw_new_lane(bool is_late);
// Returns the position after the step. If the lane is long, this waits for a part of it.
ompw_position ompw_add_step(ompw_lane *lane, ompw_step *step);
ompw_position ompw_end_of(ompw_lane *lane);
bool ompw_is_reached(ompw_position position);
// Unless it `blocks`, it only brings the position one step nearer. Returns whether it was reached.
bool ompw_reach(ompw_position position, bool blocks);

#endif
