// The order that atomics, fences and locks give.
//
// Vector clocks over a whole grid would make each of these cost as much as the grid is large. So a
// release is a node in a graph, which points at what its thread had acquired, and a flag or a
// thread holds one node. Only an access that nothing else orders searches the graph, newest node
// first. A search stops as soon as it has the answer, and the next one from that node goes on from
// there.
#include "state.h"

#include <stdlib.h>
#include <string.h>

typedef struct point {
  ompw_stamp team, barrier, whole_sync;
  unsigned rank, lanes; // the latter is the length of `clock`
  unsigned warp_size;
  ompw_stamp clock[];
} point;

// Without a point, it only stands for its two parents together.
struct ompw_release {
  uint64_t number; // higher than theirs
  ompw_stamp time;
  const ompw_release *parents[2];
  const point *point;
};
typedef const ompw_release *node;

typedef struct search {
  node root, last;
  node *frontier; // a heap, with the newest on top
  size_t size, room;
  ompw_table found; // by team and slot: all earlier accesses of those threads come before the root
} search;

// A slot is a rank, or one of these.
enum { WARP_SLOTS = OMPW_RANKS, TEAM_SLOT = 2 * OMPW_RANKS };
enum { CHUNK_SIZE = 1 << 16, WHOLE_DEVICE = 0 };

static struct chunk {
  struct chunk *older;
  size_t used;
  char bytes[CHUNK_SIZE];
} *newest;
static ompw_table flags; // by address, and team or WHOLE_DEVICE
static search searches[2][OMPW_SEEN + 1];

static void *carve(size_t size) {
  if (!newest || newest->used + size > CHUNK_SIZE) {
    struct chunk *added = ompw_allocate(1, sizeof *added);
    added->older = newest;
    newest = added;
  }
  newest->used += size;
  return newest->bytes + newest->used - size;
}

void ompw_forget_flags(void) {
  for (struct chunk *gone; (gone = newest); free(gone))
    newest = gone->older;
  ompw_empty(&flags);
  for (size_t i = 0; i < sizeof searches / sizeof **searches; i++)
    searches[i % 2][i / 2].root = NULL;
}

static node make_node(node first, node second, const point *at) {
  static uint64_t count;
  ompw_release *made = carve(sizeof *made);
  *made = (ompw_release){++count, ompw_running.now, {first, second}, at};
  return made;
}

static bool holds(node whole, node part) {
  return !part || whole == part ||
         (whole && (whole->parents[0] == part || whole->parents[1] == part));
}

static node join(node first, node second) {
  return holds(first, second)   ? first
         : holds(second, first) ? second
                                : make_node(first, second, NULL);
}

static node part_of(unsigned rank, unsigned part) {
  return join(ompw_running.team->views[rank].parts[part], ompw_running.team->view.parts[part]);
}

static void learn(unsigned rank, unsigned part, node news) {
  if (holds(ompw_running.team->view.parts[part], news))
    return;
  node *known = &ompw_running.team->views[rank].parts[part];
  *known = join(*known, news);
  ompw_running.team->has_views = true;
}

// All that comes before the thread now.
static node release(unsigned rank) {
  const ompw_check_team *team = ompw_running.team;
  unsigned width = team->operation->warp_size, warp = rank / width;
  bool has_clock =
      team->any_syncs[warp] > team->whole_syncs[warp] && team->any_syncs[warp] > team->barrier;
  unsigned lanes = has_clock ? width : 0;
  point *at = carve(sizeof *at + lanes * sizeof *at->clock);
  *at = (point){team->start, team->barrier, team->whole_syncs[warp], rank, lanes, width};
  if (lanes)
    memcpy(at->clock, team->lane_clocks[rank], lanes * sizeof *at->clock);
  ompw_tick();
  return make_node(team->views[rank].parts[OMPW_ACQUIRED], team->view.parts[OMPW_ACQUIRED], at);
}

static bool acquires(int order) { return order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE; }
static bool releases(int order) { return order >= __ATOMIC_RELEASE; }

void ompw_read_flag(ompw_flag_use use) {
  if (!flags.count)
    return;
  learn(use.rank, acquires(use.order) ? OMPW_ACQUIRED : OMPW_SEEN_IN_BLOCK,
        (node)ompw_look_up(&flags, (uintptr_t)use.address, ompw_running.team->start));
  if (use.is_global && !use.is_narrow)
    learn(use.rank, acquires(use.order) ? OMPW_ACQUIRED : OMPW_SEEN,
          (node)ompw_look_up(&flags, (uintptr_t)use.address, WHOLE_DEVICE));
}

// An update carries on what earlier writes have released, and a store does not.
static void publish(const void *address, ompw_stamp audience, node news, bool also_reads) {
  if (!news && (also_reads || !ompw_look_up(&flags, (uintptr_t)address, audience)))
    return;
  uint64_t *held = ompw_entry(&flags, (uintptr_t)address, audience);
  *held = (uintptr_t)(also_reads ? join((node)*held, news) : news);
}

void ompw_write_flag(ompw_flag_use use, bool also_reads) {
  node own = releases(use.order) ? release(use.rank) : NULL;
  publish(use.address, ompw_running.team->start, own ?: part_of(use.rank, OMPW_FENCED_IN_BLOCK),
          also_reads);
  if (use.is_global)
    publish(use.address, WHOLE_DEVICE, use.is_narrow ? NULL : own ?: part_of(use.rank, OMPW_FENCED),
            also_reads);
}

void ompw_pass_fence(unsigned rank, int order, int scope) {
  ompw_check_team *team = ompw_running.team;
  bool is_wide = scope <= __MEMORY_SCOPE_DEVICE;
  for (unsigned part = OMPW_SEEN_IN_BLOCK; acquires(order) && part <= OMPW_SEEN_IN_BLOCK + is_wide;
       part++) {
    learn(rank, OMPW_ACQUIRED, team->view.parts[part]);
    learn(rank, OMPW_ACQUIRED, team->views[rank].parts[part]);
    team->views[rank].parts[part] = NULL;
  }
  if (!releases(order))
    return;
  node *parts = team->views[rank].parts;
  parts[OMPW_FENCED_IN_BLOCK] = release(rank);
  if (is_wide)
    parts[OMPW_FENCED] = parts[OMPW_FENCED_IN_BLOCK];
  team->has_views = true;
}

// Its counter would order more than a grid sync promises: a block that is slow to read it would
// also acquire what others have done up to their next one.
void ompw_meet_grid(unsigned rank, bool arrives) {
  ompw_operation *operation = ompw_running.team->operation;
  if (arrives) {
    operation->arriving = join(operation->arriving, release(rank));
    if (++operation->arrived >= operation->teams) {
      operation->passed = operation->arriving;
      operation->arrived = 0;
    }
  }
  learn(rank, OMPW_ACQUIRED, operation->passed);
}

// A bulk load passes on only itself.
static node release_engine(unsigned rank) {
  point *at = carve(sizeof *at);
  *at = (point){.team = ompw_running.team->start,
                .rank = rank,
                .warp_size = ompw_running.team->operation->warp_size};
  ompw_tick();
  return make_node(NULL, NULL, at);
}

// A wait must not acquire the arrivals of the next phase, so each phase has its own node.
void ompw_signal(ompw_check_signal signal, const void *barrier, unsigned block, unsigned rank) {
  uintptr_t arriving = (uintptr_t)barrier + 1, passed = arriving + 1;
  ompw_stamp owner = ompw_running.team->cluster_start + 1 + block;
  if (signal == OMPW_CHECK_ARRIVES)
    publish((void *)arriving, owner,
            rank > OMPW_CHECK_LEADER ? release_engine(rank) : release(rank), true);
  else if (signal == OMPW_CHECK_PASSES)
    publish((void *)passed, owner, (node)ompw_look_up(&flags, arriving, owner), false);
  else
    learn(rank, OMPW_ACQUIRED, (node)ompw_look_up(&flags, passed, owner));
}

// OpenMP itself promises no exclusion between teams.
void ompw_use_lock(const char *address, unsigned rank, bool takes) {
  ompw_flag_use use = {address, rank, __ATOMIC_ACQ_REL, true, ompw_check_options.is_strict};
  if (takes)
    ompw_read_flag(use);
  else
    ompw_write_flag(use, false);
}

// A fence before a barrier serves for a flag that another thread writes after it, and the other way
// round for one that is read. So all parts are pooled.
void ompw_pool_team_views(void) {
  ompw_check_team *team = ompw_running.team;
  if (!team->has_views)
    return;
  for (unsigned i = 0; i <= team->size; i++) {
    ompw_view *own = &team->views[i < team->size ? i : OMPW_CHECK_LEADER];
    for (unsigned part = 0; part < OMPW_VIEW_PARTS; part++)
      team->view.parts[part] = join(team->view.parts[part], own->parts[part]);
    *own = (ompw_view){0};
  }
  team->has_views = false;
}

// A shuffle or a vote orders no memory, but it can tell a lane that another has read a flag.
void ompw_pool_lane_views(unsigned first_rank, uint64_t lanes, bool syncs) {
  ompw_view *views = ompw_running.team->views + first_rank;
  for (unsigned part = 0; ompw_running.team->has_views && part < OMPW_VIEW_PARTS; part++) {
    bool is_seen = part == OMPW_SEEN || part == OMPW_SEEN_IN_BLOCK;
    node all = NULL;
    for (uint64_t rest = syncs || is_seen ? lanes : 0; rest; rest &= rest - 1) {
      all = join(all, views[__builtin_ctzll(rest)].parts[part]);
      if (!syncs && part == OMPW_SEEN)
        all = join(all, views[__builtin_ctzll(rest)].parts[OMPW_ACQUIRED]);
    }
    for (uint64_t rest = all ? lanes : 0; rest; rest &= rest - 1)
      views[__builtin_ctzll(rest)].parts[part] = all;
  }
}

static void push(search *in, node added) {
  if (!added)
    return;
  if (in->size == in->room)
    in->frontier = ompw_grow(in->frontier, in->room++, sizeof(node));
  size_t at = in->size++;
  for (; at && in->frontier[(at - 1) / 2]->number < added->number; at = (at - 1) / 2)
    in->frontier[at] = in->frontier[(at - 1) / 2];
  in->frontier[at] = added;
}

static node pop(search *in) {
  node top = in->frontier[0], moved = in->frontier[--in->size];
  size_t at = 0;
  for (size_t child; (child = 2 * at + 1) < in->size; at = child) {
    child += child + 1 < in->size && in->frontier[child + 1]->number > in->frontier[child]->number;
    if (in->frontier[child]->number <= moved->number)
      break;
    in->frontier[at] = in->frontier[child];
  }
  in->frontier[at] = moved;
  return top;
}

static void raise_to(search *in, ompw_stamp team, unsigned slot, ompw_stamp time) {
  if (time <= team)
    return;
  uint64_t *known = ompw_entry(&in->found, team, slot);
  *known = time > *known ? time : *known;
}

static void visit(search *in, node next) {
  const point *at = next->point;
  push(in, next->parents[0]);
  push(in, next->parents[1]);
  if (!at)
    return;
  raise_to(in, at->team, TEAM_SLOT, at->barrier);
  raise_to(in, at->team, WARP_SLOTS + at->rank / at->warp_size, at->whole_sync);
  raise_to(in, at->team, at->rank, next->time);
  for (unsigned lane = 0; lane < at->lanes; lane++)
    raise_to(in, at->team, at->rank - at->rank % at->lanes + lane, at->clock[lane]);
}

static bool is_found(const search *in, ompw_stamp stamp, const ompw_turn *turn) {
  unsigned rank = ompw_rank_of(stamp);
  return stamp < ompw_look_up(&in->found, turn->team, TEAM_SLOT) ||
         stamp < ompw_look_up(&in->found, turn->team, rank) ||
         stamp <
             ompw_look_up(&in->found, turn->team, WARP_SLOTS + rank / turn->operation->warp_size);
}

static bool reaches(search *in, node root, ompw_stamp stamp, const ompw_turn *turn) {
  if (!root || root->time <= stamp)
    return false;
  if (in->root != root) {
    in->root = root;
    in->last = NULL;
    in->size = 0;
    ompw_empty(&in->found);
    push(in, root);
  }
  if (is_found(in, stamp, turn))
    return true;
  while (in->size && in->frontier[0]->time > stamp) {
    node next = pop(in);
    if (next == in->last)
      continue;
    visit(in, in->last = next);
    if (next->point && next->point->team == turn->team && is_found(in, stamp, turn))
      return true;
  }
  return false;
}

bool ompw_is_published(ompw_stamp stamp, unsigned rank, bool trusts_seen) {
  const ompw_check_team *team = ompw_running.team;
  const ompw_turn *turn = newest && stamp < OMPW_IN_FLIGHT ? ompw_turn_at(stamp) : NULL;
  for (unsigned part = 0; turn && part <= (trusts_seen ? OMPW_SEEN : OMPW_ACQUIRED); part++)
    if (reaches(&searches[0][part], team->view.parts[part], stamp, turn) ||
        reaches(&searches[1][part], team->views[rank].parts[part], stamp, turn))
      return true;
  return false;
}
