// The functions on threads, warps, blocks and memory, as symbols.
#include <ompwarp.h>

#include "define.h"
#include "tags.h"

// The caller's position is unknown, so messages name the symbol instead.
#undef OMPW_HERE
#define OMPW_HERE ((ompw_site){&__func__[sizeof "export_" - 1], 0, 0})

// A vector has no common way of being returned, so each dimension has a symbol.
#define EXPORT_DIMENSION(name, dimension)                                                \
  EXPORT_AS("ompw_" #name "_" #dimension, unsigned, export_##name##_##dimension, void) { \
    return ompw_##name().dimension;                                                      \
  }
#define EXPORT_DIMENSIONS(name) \
  EXPORT_DIMENSION(name, x) EXPORT_DIMENSION(name, y) EXPORT_DIMENSION(name, z)

typedef void *ompw_pointer;
typedef const void *ompw_source;

#pragma omp begin declare target

EXPORT(current_target, , target)
EXPORT_DIMENSIONS(thread_idx)
EXPORT_DIMENSIONS(block_idx)
EXPORT_DIMENSIONS(block_dim)
EXPORT_DIMENSIONS(grid_dim)
OMPW_LIST_INDICES(EXPORT)
OMPW_LIST_LANE_MASKS(EXPORT)

OMPW_LIST_BARRIERS(EXPORT)
EXPORT(trap, , void)
EXPORT(fence, , void, order, scope)
EXPORT_AS("ompw_grid_sync", void, export_grid_sync, void) { ompw_group_sync(ompw_this_grid()); }
OMPW_LIST_CLOCKS(EXPORT)

OMPW_LIST_ATOMICS(EXPORT, EXPORT)
OMPW_LIST_ATOMIC_FORMS(EXPORT, cas, u16, u16, u16_target, u16, u16)
OMPW_LIST_UPDATE(EXPORT, add, f32x2)
OMPW_LIST_UPDATE(EXPORT, add, f32x4)
OMPW_LIST_SCALAR_HINTS(EXPORT, OMPW_LIST_HINTS_OF)
OMPW_LIST_VECTOR_HINTS(EXPORT, OMPW_LIST_HINTS_OF)
EXPORT(is_shared, , b1, source)
EXPORT(pipeline_memcpy_async, , void, pointer, source, u64, u64)
EXPORT(pipeline_commit, , void)
EXPORT(pipeline_wait_prior, , void, u64)

OMPW_LIST_SHUFFLES(EXPORT, EXPORT)
OMPW_LIST_VOTES(EXPORT, EXPORT)
OMPW_LIST_MASKLESS_VOTES(EXPORT)

OMPW_LIST_WARP_COLLECTIVES(EXPORT, EXPORT)
OMPW_LIST_BLOCK_COLLECTIVES(EXPORT, EXPORT)
OMPW_LIST_AGGREGATES(EXPORT, EXPORT)

#pragma omp end declare target
