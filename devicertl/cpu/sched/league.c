// Starts the teams of a grid, and gives turns to those that are resident.
#include "league.h"

#include "cluster.h"
#include "crew.h"
#include "frames.h"
#include "kernel.h"
#include "scheduler.h"
#include "shared.h"
#include "team.h"

// A seed shuffles teams only within groups of this many. GPUs too start them roughly in order, and
// algorithms that wait for an earlier block rely on it.
enum { WINDOW = 64 };

// One core's part of the grid.
typedef struct league {
  ompw_team *residents; // oldest first
  unsigned resident_limit;
  unsigned started;
  unsigned window[WINDOW], window_size; // numbers of the teams that start next
} league;

// A seed allows only one core.
static unsigned shuffled_number(league *grid) {
  if (!grid->window_size)
    for (unsigned number = grid->started; number < ompw_cpu_kernel.teams &&
                                          grid->window_size < WINDOW &&
                                          grid->window_size < grid->resident_limit;)
      grid->window[grid->window_size++] = number++;
  unsigned *chosen = &grid->window[ompw_cpu_random(grid->window_size)], number = *chosen;
  *chosen = grid->window[--grid->window_size];
  return number;
}

static unsigned teams_to_start(void) {
  const ompw_crew *crew = ompw_cpu_kernel.crew;
  return ompw_cpu_kernel.teams - (crew->has_helpers && crew->keeps_last);
}

// Takes a place on the device and the next number, if there are both.
static bool take_number(league *grid, unsigned *number) {
  ompw_crew *crew = ompw_cpu_kernel.crew;
  *number = crew->started;
  if (crew->resident++ < grid->resident_limit)
    while (*number < teams_to_start())
      if (atomic_compare_exchange_weak(&crew->started, number, *number + 1))
        return true;
  crew->resident--;
  return false;
}

static ompw_team *make_team(league *grid, unsigned number) {
  ompw_cpu_poison_shared(grid->started++);
  ompw_team *team = ompw_cpu_new_team(number);
  team->is_bare = ompw_cpu_kernel.launch->bare;
  if (ompw_cpu_checked.checker)
    team->checked = ompw_cpu_checked.checker->begin_team(team->number);
  if (team->is_bare) {
    ompw_cpu_start_workers(team, ompw_cpu_team_size(0), ompw_cpu_kernel.job);
    OMPW_TELL_CHECKER(fork, team->size, NULL, NULL, false);
  } else if (ompw_cpu_kernel.from_flang) {
    ompw_cpu_copy_kernel_frames(team);
  }
  return team;
}

// Null if none can start.
static ompw_team *start_team(league *grid) {
  unsigned number;
  if (!take_number(grid, &number))
    return NULL;
  return make_team(grid, ompw_cpu_kernel.settings.shuffled ? shuffled_number(grid) : number);
}

// Likewise, with a list of them. They have one core, and a cluster always fits an empty device.
static ompw_team *start_cluster(league *grid) {
  ompw_crew *crew = ompw_cpu_kernel.crew;
  unsigned size = ompw_cpu_cluster_teams();
  if (crew->started >= ompw_cpu_kernel.teams ||
      (crew->resident && crew->resident + size > grid->resident_limit))
    return NULL;
  ompw_team *first = NULL;
  for (ompw_team **link = &first; size--; link = &(*link)->next) {
    ompw_team *team = make_team(grid, ompw_cpu_number_in_clusters(crew->started++));
    crew->resident++;
    ompw_cpu_join_cluster(team, first);
    *link = team;
  }
  return first;
}

// Gives a turn to the team that `*link` points at. If that ends it, unlinks it and returns true.
static bool run_to_end(ompw_team **link) {
  ompw_team *team = *link;
  if (team->shared)
    ompw_cpu_restore_shared(team);
  if (ompw_cpu_kernel.from_flang)
    ompw_cpu_restore_frames(team);
  OMPW_TELL_CHECKER(enter_team, team->checked);
  ompw_cpu_run_turn(team);
  if (team->has_ended)
    ompw_cpu_settle(team);
  ompw_cpu_check_shared_bounds(team);
  if (!team->has_ended) {
    ompw_cpu_save_shared(team);
    if (ompw_cpu_kernel.from_flang)
      ompw_cpu_save_frames(team);
    return false;
  }
  OMPW_TELL_CHECKER(end_team);
  ompw_cpu_leave_cluster(team);
  *link = team->next;
  ompw_cpu_kernel.crew->resident--;
  ompw_cpu_delete_team(team);
  ompw_cpu_tell_crew();
  return true;
}

// Gives each resident team a turn. If none of them ends, they may be waiting for a later one.
static void sweep(league *grid) {
  bool some_ended = false, some_progress = false;
  ompw_team **link = &grid->residents;
  while (*link) {
    if (run_to_end(link)) {
      some_ended = true;
    } else {
      some_progress |= (*link)->progress_in_turn;
      link = &(*link)->next;
    }
  }
  if (some_ended)
    return;
  ompw_crew *crew = ompw_cpu_kernel.crew;
  if (grid->residents && !some_progress)
    crew->keeps_last = false;
  // The teams of a cluster take turns all the time, and need no other unless they are stuck.
  bool has_clusters = ompw_cpu_cluster_teams() > 1;
  *link = !has_clusters ? start_team(grid) : some_progress ? NULL : start_cluster(grid);
  if (!*link) {
    if (grid->residents)
      ompw_cpu_pause_kernel(grid->residents, !some_progress, ompw_cpu_kernel.teams - crew->started);
    return;
  }
  // A team that is merely slow must not draw the whole grid into memory.
  while (!has_clusters && *link && !run_to_end(link) &&
         ((*link)->idle_rounds || ompw_cpu_kernel.launch->cooperative)) {
    link = &(*link)->next;
    *link = start_team(grid);
  }
}

// A core with no team leaves the rest to those that fill the device.
static void run_own_teams(void) {
  league grid = {.resident_limit = ompw_cpu_resident_teams(&ompw_cpu_kernel.settings,
                                                           ompw_cpu_kernel.launch->block)};
  const ompw_crew *crew = ompw_cpu_kernel.crew;
  ompw_cpu_kernel.dispatcher = ompw_cpu_current;
  while (grid.residents ||
         (crew->started < teams_to_start() && crew->resident < grid.resident_limit))
    sweep(&grid);
  ompw_cpu_kernel.dispatcher = NULL;
}

void ompw_cpu_run_teams(void) {
  OMPW_TELL_CHECKER(pass_league, ompw_cpu_kernel.teams,
                    ompw_cpu_kernel.from_flang ? NULL : __builtin_frame_address(0));
  ompw_cpu_open_crew(run_own_teams);
  do
    run_own_teams();
  while (ompw_cpu_close_crew());
  OMPW_TELL_CHECKER(pass_league, 1, NULL);
}
