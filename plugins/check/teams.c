// The order that launches, barriers and warp syncs give, and the history that tells from a stamp's
// time which team made it.
#include "state.h"

#include <stdlib.h>
#include <string.h>

#define TICK ((ompw_stamp)1 << OMPW_TIME_SHIFT)

struct ompw_running ompw_running = {.now = TICK};

// Both go back to the oldest operation that is not settled.
static ompw_operation *oldest, *newest;
static ompw_turn *turns;
static size_t turn_count;

static ompw_check_team *spare_teams;

ompw_stamp ompw_tick(void) {
  if (ompw_running.now >= OMPW_IN_FLIGHT - 2 * TICK)
    ompw_fail("--check can follow 2^35 synchronisations. Give the program a smaller input.");
  return ompw_running.now += TICK;
}

static size_t turns_until(ompw_stamp stamp) {
  size_t low = 0, high = turn_count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (turns[middle].start <= stamp)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const ompw_turn *ompw_turn_at(ompw_stamp stamp) {
  static size_t last;
  if (last - 1 >= turn_count || stamp < turns[last - 1].start ||
      (last < turn_count && stamp >= turns[last].start))
    last = turns_until(stamp);
  return last && turns[last - 1].operation ? &turns[last - 1] : NULL;
}

// A settled operation may have taken turns with one that is not.
static void drop_settled(void) {
  for (ompw_operation *gone; (gone = oldest) && !gone->is_running && ompw_is_settled(gone);) {
    oldest = gone->newer;
    for (size_t i = turns_until(gone->start - 1); i < turn_count && turns[i].start < gone->phase;
         i++)
      if (turns[i].operation == gone)
        turns[i].operation = NULL;
    free(gone);
  }
  if (!oldest)
    newest = NULL;
  size_t dropped = oldest ? turns_until(oldest->start - 1) : turn_count;
  if (dropped && 2 * dropped >= turn_count) {
    turn_count -= dropped;
    memmove(turns, turns + dropped, turn_count * sizeof *turns);
  }
}

static void set_bounds(void) {
  const ompw_check_team *team = ompw_running.team;
  ompw_running.phase = team->operation->phase;
  ompw_running.barrier = team->barrier;
  ompw_running.bounds[OMPW_GLOBAL].horizon = team->operation->horizon;
  ompw_running.bounds[OMPW_TEAM] = (ompw_bounds){team->start, team->barrier, 0};
  if (team->cluster) // whose stamps are judged as those in global memory are
    ompw_running.bounds[OMPW_TEAM] = (ompw_bounds){team->cluster_start, team->cluster_start + 1,
                                                   ompw_running.bounds[OMPW_GLOBAL].turn};
  ompw_running.bounds[OMPW_REGION] =
      (ompw_bounds){0, team->region > team->barrier ? team->region : team->barrier, 0};
}

void ompw_enter_team(ompw_check_team *team) {
  // In a kernel from flang, the leaders' frames all have one address.
  if (ompw_running.team)
    ompw_running.team->frames.size = 0;
  ompw_running.team = team;
  if (!team)
    return;
  team->frames.size = team->size ? team->frames.extent : 0;
  if (!turn_count || turns[turn_count - 1].team != team->start) {
    turns = ompw_grow(turns, turn_count, sizeof *turns);
    turns[turn_count++] = (ompw_turn){ompw_tick(), team->start, team->operation, team->number};
    team->has_run = turns[turn_count - 1].start > team->start + TICK;
  }
  ompw_running.bounds[OMPW_GLOBAL] =
      (ompw_bounds){.written = 1, .turn = turns[turn_count - 1].start};
  ompw_running.warp_bits = (ompw_stamp)(OMPW_RANKS - team->operation->warp_size) << OMPW_RANK_SHIFT;
  set_bounds();
  if (!team->operation->is_transfer)
    ompw_lend_shared(team);
}

static ompw_check_team *begin_team(ompw_operation *operation, unsigned number) {
  ompw_check_team *team = spare_teams ?: ompw_allocate(1, sizeof *team);
  spare_teams = team->next_spare;
  memset(team, 0, offsetof(ompw_check_team, whole_syncs));
  team->operation = operation;
  team->number = number;
  team->start = team->barrier = team->cluster_start = ompw_tick();
  ompw_enter_team(team);
  return team;
}

ompw_check_team *ompw_begin_team(unsigned number) {
  return begin_team(ompw_running.team->operation, number);
}

static void delete_team(void) {
  ompw_check_team *team = ompw_running.team;
  ompw_land_copies();
  ompw_leave_cluster();
  ompw_pool_team_views();
  team->next_spare = spare_teams;
  spare_teams = team;
}

// The root stands for the dispatcher, and needs no turn until the teams have ended.
void ompw_end_team(void) {
  ompw_check_team *team = ompw_running.team;
  delete_team();
  team->frames.size = 0;
  ompw_running.team = team->operation->root;
}

ompw_operation *ompw_begin_operation(ompw_operation fields) {
  drop_settled();
  ompw_operation *operation = ompw_allocate(1, sizeof *operation);
  *operation = fields;
  ompw_place_operation(operation);
  operation->is_running = true;
  operation->start = operation->phase = ompw_tick();
  bool extends_lane =
      newest && newest->follows_all && operation->lane && newest->lane == operation->lane;
  const ompw_operation *unordered = extends_lane ? NULL : oldest;
  while (unordered && !unordered->is_running && ompw_precedes(unordered, operation))
    unordered = unordered->newer;
  operation->horizon = (unordered ?: operation)->start;
  operation->follows_all = !unordered;
  if (!unordered && !ompw_others_have_work(operation))
    ompw_forget_flags();
  *(newest ? &newest->newer : &oldest) = operation;
  newest = operation;
  operation->root = begin_team(operation, 0);
  return operation;
}

void ompw_end_operation(void) {
  ompw_operation *operation = ompw_running.team->operation;
  delete_team();
  ompw_enter_team(NULL);
  if (operation->frames)
    ompw_delete_object(operation->frames);
  free(operation->clock);
  operation->is_running = false;
  operation->phase = ompw_tick();
}

static ompw_object frames_between(char *low, char *high, ompw_reach_kind reach) {
  low = __builtin_align_down(low, sizeof(max_align_t));
  return (ompw_object){
      .start = low, .size = (size_t)(high - low), .reach = reach, .kind = OMPW_FRAMES};
}

void ompw_pass_league(unsigned teams, char *stack) {
  ompw_operation *operation = ompw_running.team->operation;
  operation->teams = teams;
  operation->phase = ompw_tick();
  if (operation->follows_all && operation == newest)
    operation->horizon = operation->phase;
  if (stack && !operation->frames)
    operation->frames = ompw_new_object(frames_between(stack, operation->stack_top, OMPW_GLOBAL));
  ompw_enter_team(operation->root);
}

void ompw_pass_barrier(void) {
  ompw_running.team->barrier = ompw_tick();
  ompw_pool_team_views();
  set_bounds();
}

// The leader's own accesses to its frames are not followed, and all older stamps there are before
// the region. So its cells can serve again, wherever the frames now start.
void ompw_fork(unsigned size, char *stack, char *top, bool goes_on) {
  ompw_check_team *team = ompw_running.team;
  ompw_object frames = frames_between(stack, top, OMPW_REGION);
  frames.extent = frames.size;
  frames.pages = team->frames.pages;
  if (!frames.pages || frames.extent != team->frames.extent) {
    ompw_free_pages(team->frames.pages, team->frames.extent);
    frames.pages = ompw_new_pages(frames.extent);
  }
  team->frames = frames;
  team->region = ompw_tick();
  if (goes_on)
    set_bounds();
  else
    ompw_pass_barrier();
  team->size = size > team->size ? size : team->size;
}

#define FOR_LANES(lane, lanes) \
  for (uint64_t rest = (lanes), lane; rest && (lane = __builtin_ctzll(rest), 1); rest &= rest - 1)

void ompw_sync_lanes(unsigned first_rank, uint64_t lanes, bool is_whole_warp) {
  ompw_check_team *team = ompw_running.team;
  unsigned width = team->operation->warp_size, warp = first_rank / width;
  ompw_stamp now = team->any_syncs[warp] = ompw_running.lane_sync = ompw_tick();
  ompw_pool_lane_views(first_rank, lanes, true);
  if (is_whole_warp) {
    team->whole_syncs[warp] = now;
    return;
  }
  if (!team->lane_clocks)
    team->lane_clocks = ompw_allocate(OMPW_CHECK_LEADER, sizeof *team->lane_clocks);
  ompw_stamp(*clocks)[64] = team->lane_clocks + first_rank, joined[64];
  for (unsigned other = 0; other < width; other++) {
    joined[other] = lanes >> other & 1 ? now : 0;
    FOR_LANES(lane, joined[other] ? 0 : lanes)
    joined[other] = clocks[lane][other] > joined[other] ? clocks[lane][other] : joined[other];
  }
  FOR_LANES(lane, lanes)
  memcpy(clocks[lane], joined, width * sizeof *joined);
}

ompw_distance ompw_distance_to(ompw_stamp stamp, unsigned rank, ompw_reach_kind reach) {
  const ompw_check_team *team = ompw_running.team;
  const ompw_operation *operation = team->operation;
  if (stamp < ompw_running.bounds[reach].horizon)
    return OMPW_ORDERED;
  if (stamp >= OMPW_IN_FLIGHT)
    return OMPW_OTHER_QUEUE;
  if (stamp < ompw_running.bounds[reach].turn) {
    const ompw_turn *turn = ompw_turn_at(stamp);
    if (!turn || turn->operation != operation)
      return !turn || ompw_precedes(turn->operation, operation) ? OMPW_ORDERED : OMPW_OTHER_QUEUE;
    if (turn->team != team->start)
      return stamp < operation->phase ? OMPW_ORDERED : OMPW_OTHER_TEAM;
  }
  unsigned other = ompw_rank_of(stamp), width = operation->warp_size;
  if (stamp < team->barrier || other == rank)
    return OMPW_ORDERED;
  if ((other ^ rank) >= width)
    return OMPW_OTHER_WARP;
  return stamp < team->whole_syncs[rank / width] ||
                 (team->lane_clocks && stamp < team->lane_clocks[rank][other % width])
             ? OMPW_ORDERED
             : OMPW_OTHER_LANE;
}
