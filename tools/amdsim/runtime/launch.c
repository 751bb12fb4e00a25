#include "runtime/launch.h"

#include "machine/bits.h"
#include "machine/loads.h"

#include <stddef.h>

/// Fields of the descriptor's first and second resource words.
enum {
  VECTOR_BLOCKS_BITS = 6,
  FLOAT_MODE = 12,
  WANTS_SCRATCH = 0,
  USER_SCALARS = 1,
  USER_SCALARS_BITS = 5,
  WANTS_GROUP_ID = 7,
  WANTS_GROUP_INFO = 10,
  EXTRA_ITEM_IDS = 11,
  EXTRA_ITEM_IDS_BITS = 2,
};

/// Where gfx12 puts the ids of the workgroup and the wave.
enum {
  GROUP_ID_YZ_REGISTER = TTMP + 7,
  WAVE_ID_REGISTER = TTMP + 8,
  GROUP_ID_X_REGISTER = TTMP + 9,
  WAVE_ID_SHIFT = 25,
};

enum { ITEM_ID_BITS = 10, FIRST_WAVE_BIT = 31 };

static void poison(uint32_t *words, size_t count) {
  for (size_t i = 0; i < count; ++i)
    words[i] = POISON;
}

static void set_user_scalars(const Launch *launch, Wave *wave) {
  const struct {
    unsigned property;
    uint64_t value;
  } pairs[] = {
      {WANTS_SCRATCH_DESCRIPTOR, SCRATCH_BASE},
      {WANTS_SCRATCH_DESCRIPTOR, SCRATCH_DESCRIPTOR_MARK},
      {WANTS_PACKET, (uintptr_t)launch->packet},
      {WANTS_QUEUE, (uintptr_t)launch->queue},
      {WANTS_ARGUMENTS, (uintptr_t)launch->packet->arguments},
      {WANTS_DISPATCH_ID, launch->id},
      {WANTS_FLAT_SCRATCH, SCRATCH_BASE},
  };
  unsigned properties = launch->packet->kernel->properties;
  unsigned next = 0;
  for (size_t i = 0; i < LENGTH(pairs); ++i) {
    if (properties & pairs[i].property) {
      set_scalar_pair(wave, next, pairs[i].value);
      next += 2;
    }
  }
  if (properties & WANTS_PRIVATE_SIZE)
    wave->scalars[next] = wave->scratch_size;
}

static void set_system_scalars(const KernelDescriptor *kernel, Wave *wave) {
  const Workgroup *group = wave->group;
  uint32_t wanted = kernel->resources2;
  uint32_t *next = &wave->scalars[bit_field(wanted, USER_SCALARS, USER_SCALARS_BITS)];
  for (unsigned axis = 0; axis < 3; ++axis)
    if (bit(wanted, WANTS_GROUP_ID + axis))
      *next++ = group->id[axis];
  if (bit(wanted, WANTS_GROUP_INFO))
    *next++ = ((uint32_t)(wave->index == 0) << FIRST_WAVE_BIT) | group->live_waves;
  if (bit(wanted, WANTS_SCRATCH))
    *next = SCRATCH_WAVE_OFFSET;

  if (wave->target->generation == GFX12) {
    wave->scalars[GROUP_ID_X_REGISTER] = group->id[0];
    wave->scalars[GROUP_ID_YZ_REGISTER] = join_halves(group->id[2], group->id[1]);
    wave->scalars[WAVE_ID_REGISTER] = wave->index << WAVE_ID_SHIFT;
  }
}

static void set_item_ids(const KernelDescriptor *kernel, const uint32_t size[3], Wave *wave) {
  unsigned axes = 1 + bit_field(kernel->resources2, EXTRA_ITEM_IDS, EXTRA_ITEM_IDS_BITS);
  unsigned first = wave->index * wave->lanes;
  unsigned count = MIN(wave->lanes, (size[0] * size[1] * size[2]) - first);
  set_scalar_pair(wave, EXEC, low_bits(count));

  uint32_t id[3] = {first % size[0], first / size[0] % size[1], first / size[0] / size[1]};
  for (unsigned lane = 0; lane < count; ++lane) {
    wave->vectors[0][lane] = id[0];
    for (unsigned axis = 1; axis < MIN(axes, LENGTH(id)); ++axis) {
      if (wave->target->packs_item_ids)
        wave->vectors[0][lane] |= id[axis] << (axis * ITEM_ID_BITS);
      else
        wave->vectors[axis][lane] = id[axis];
    }
    for (unsigned axis = 0; axis < 3 && ++id[axis] == size[axis]; ++axis)
      id[axis] = 0;
  }
}

static unsigned granted_vectors(const Launch *launch) {
  bool small_blocks = launch->target->chip == GFX908 ||
                      (launch->target->generation != GFX9 && launch->lanes == MAX_LANES);
  unsigned blocks = 1 + bit_field(launch->packet->kernel->resources1, 0, VECTOR_BLOCKS_BITS);
  return blocks * (small_blocks ? 4 : 8);
}

/// gfx908 has a second file of the same size. Later CDNA gives them the end of the only one.
static unsigned accumulation_count(const Launch *launch) {
  if (launch->target->generation != GFX9)
    return 0;
  unsigned granted = granted_vectors(launch);
  if (launch->target->chip == GFX908)
    return granted;
  unsigned offset = 4 * (1 + bit_field(launch->packet->kernel->resources3, 0, VECTOR_BLOCKS_BITS));
  return MIN(granted - MIN(offset, granted), GENERAL_VECTORS);
}

static void reset_wave(const Launch *launch, Wave *wave) {
  wave->target = launch->target;
  wave->lanes = launch->lanes;
  wave->status = WAVE_RUNNING;
  wave->pc = launch_entry(launch);
  wave->location = NULL;
  wave->mode = bit_field(launch->packet->kernel->resources1, FLOAT_MODE, MODE_FLOAT_BITS);
  wave->indexed_operands = 0;
  wave->barrier = 0;
  wave->instructions_run = 0;
  wave->asleep_until = 0;
  wave->open_hazards = NULL;
  wave->pairs_read_by_valu = 0;
  wave->vector_count = MIN(granted_vectors(launch), GENERAL_VECTORS);
  wave->accumulation_count = accumulation_count(launch);
  for (Stream stream = 0; stream < STREAMS; ++stream)
    loads_wait(wave, stream, 0);
  poison(wave->scalars, SCALAR_REGISTERS);
  wave->scalars[SCC] = 0;
  for (unsigned i = 0; i < wave->vector_count; ++i)
    poison(wave->vectors[i], MAX_LANES);
  for (unsigned i = 0; i < wave->accumulation_count; ++i)
    poison(wave->vectors[GENERAL_VECTORS + i], MAX_LANES);
}

void launch_workgroup(const Launch *launch, Workgroup *group, Wave *const *waves) {
  const DispatchPacket *packet = launch->packet;
  // The last workgroup along an axis holds what is left of the grid.
  uint32_t size[3];
  for (unsigned axis = 0; axis < 3; ++axis) {
    uint32_t full = packet->workgroup_size[axis];
    size[axis] = MIN(full, packet->grid_size[axis] - (group->id[axis] * full));
  }
  unsigned items = size[0] * size[1] * size[2];
  group->live_waves = (items + launch->lanes - 1) / launch->lanes;
  group->waves_at_barrier = 0;
  group->barriers_passed = 0;
  poison((uint32_t *)group->lds, group->lds_size / WORD_BYTES);

  for (unsigned i = 0; i < group->live_waves; ++i) {
    Wave *wave = waves[i];
    wave->group = group;
    wave->index = i;
    reset_wave(launch, wave);
    set_user_scalars(launch, wave);
    set_system_scalars(packet->kernel, wave);
    set_item_ids(packet->kernel, size, wave);
  }
}
