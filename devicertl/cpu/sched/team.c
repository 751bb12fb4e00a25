// The memory of teams.
#include "team.h"

#include "../base/memory.h"
#include "../base/state.h"

#include <string.h>

// Host threads that launch have the device to themselves, so they can share one.
static ompw_team **spare(void) {
  static ompw_team *of_launchers;
  static _Thread_local ompw_team *of_helper;
  return ompw_cpu_kernel.is_helper ? &of_helper : &of_launchers;
}

ompw_team *ompw_cpu_new_team(unsigned number) {
  ompw_team *team = *spare() ?: ompw_cpu_allocate(1, sizeof(ompw_team));
  *spare() = NULL;
  memset(team, 0, offsetof(ompw_team, capacity));
  team->number = number;
  team->warp = team->warps;
  team->cluster = &team->alone;
  team->alone.size = 1;
  team->alone.teams[0] = team;
  team->leader = (ompw_thread){.team = team, .patience = OMPW_PATIENCE};
  return team;
}

__attribute__((destructor)) void ompw_cpu_drop_spare_team(void) {
  ompw_team *team = *spare();
  if (!team)
    return;
  ompw_cpu_free(team->workers);
  ompw_cpu_free(team->paths);
  ompw_cpu_free(team);
  *spare() = NULL;
}

void ompw_cpu_delete_team(ompw_team *team) {
  ompw_cpu_free(team->shared);
  ompw_cpu_free(team->stack);
  ompw_cpu_drop_spare_team();
  *spare() = team;
}
