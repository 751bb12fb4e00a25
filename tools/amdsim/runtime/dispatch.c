#include "runtime/dispatch.h"

#include "hazards/checker.h"
#include "isa/instruction.h"
#include "machine/bits.h"
#include "machine/host.h"
#include "machine/loads.h"
#include "machine/target.h"
#include "machine/wave.h"
#include "runtime/code_object.h"
#include "runtime/hsa.h"

#include <stdio.h>
#include <stdlib.h>

enum {
  MAX_SPARE_WAVES = DEFAULT_COMPUTE_UNITS * WAVES_PER_COMPUTE_UNIT,
  /// A turn is long and of random length, so that a wave runs far ahead of the
  /// others unless a barrier holds it.
  SHORTEST_TURN = 256,
  LONGEST_TURN = 2048,
  /// The hardware grants scratch in larger units than this.
  SCRATCH_GRANULE = 16,
};

/// A place for one resident workgroup.
typedef struct Slot {
  Workgroup group;
  Wave **waves;
} Slot;

struct Dispatch {
  Launch launch;
  CodeObject *object;
  uint32_t grid[3]; ///< In workgroups.
  uint64_t total_groups;
  uint64_t started_groups;
  uint64_t random_state;
  uint64_t instruction_limit; ///< For each wave.
  unsigned slot_count;
  Slot *slots;
  unsigned wave_count;
  Wave **waves;
  Wave **order; ///< The same, as they take their next turns.
  uint8_t *scratch;
};

/// Waves are large, so those of ended dispatches are kept for later ones.
static Wave *spare_waves[MAX_SPARE_WAVES];
static unsigned spare_wave_count;

/// The latest time that any wave has seen; new waves count on from it.
static uint64_t shader_cycles;

/// Knuth's MMIX generator, of which the high bits are good.
static unsigned random_below(Dispatch *dispatch, unsigned limit) {
  const uint64_t multiplier = 6364136223846793005U;
  const uint64_t increment = 1442695040888963407U;
  dispatch->random_state = (dispatch->random_state * multiplier) + increment;
  return ((dispatch->random_state >> 32) * limit) >> 32;
}

static uint64_t divide_up(uint64_t value, uint64_t unit) { return (value + unit - 1) / unit; }

static const char *packet_error(const Target *target, const DispatchPacket *packet,
                                CodeObject *object) {
  const KernelDescriptor *kernel = packet->kernel;
  const uint16_t *size = packet->workgroup_size;
  uint64_t items = (uint64_t)size[0] * size[1] * size[2];
  if (items == 0 || items > MAX_WORKGROUP_SIZE)
    return "a workgroup must have 1 to 1024 work-items";
  if (items > code_object_largest_workgroup(object, kernel))
    return "the workgroup is larger than the kernel's .max_flat_workgroup_size";
  if (packet->group_size > lds_bytes(target))
    return "a workgroup can have at most the LDS of one compute unit";
  if (packet->group_size < kernel->group_size)
    return "the packet grants less LDS than the kernel needs";
  return NULL;
}

static void make_slots(Dispatch *dispatch) {
  const Launch *launch = &dispatch->launch;
  const uint16_t *size = launch->packet->workgroup_size;
  // The compiler may widen a load to the end of its word.
  unsigned lds_size = (launch->packet->group_size + WORD_BYTES - 1) / WORD_BYTES * WORD_BYTES;
  unsigned waves_per_group = divide_up((uint64_t)size[0] * size[1] * size[2], launch->lanes);

  // Waves and LDS are pooled over the machine, and registers are no limit, so
  // at least as many workgroups are resident as on such hardware.
  unsigned units = dependable_units(launch->target);
  uint64_t slots = MIN(dispatch->total_groups, units * WAVES_PER_COMPUTE_UNIT / waves_per_group);
  if (lds_size)
    slots = MIN(slots, units * lds_bytes(launch->target) / lds_size);
  dispatch->slot_count = slots;
  dispatch->slots = allocate_zeroed(slots * sizeof(Slot));
  dispatch->wave_count = slots * waves_per_group;
  dispatch->waves = (Wave **)allocate_zeroed(dispatch->wave_count * sizeof(Wave *));
  dispatch->order = (Wave **)allocate_zeroed(dispatch->wave_count * sizeof(Wave *));

  size_t scratch_size = divide_up(launch->packet->private_size, SCRATCH_GRANULE) * SCRATCH_GRANULE;
  size_t wave_scratch = scratch_size * launch->lanes;
  dispatch->scratch = allocate_zeroed(dispatch->wave_count * wave_scratch);
  for (unsigned i = 0; i < dispatch->wave_count; ++i) {
    Wave *wave =
        spare_wave_count ? spare_waves[--spare_wave_count] : allocate_zeroed(sizeof(*wave));
    wave->status = WAVE_ENDED;
    wave->scratch = dispatch->scratch + (i * wave_scratch);
    wave->scratch_size = scratch_size;
    dispatch->waves[i] = wave;
  }
  for (size_t i = 0; i < slots; ++i)
    dispatch->slots[i] =
        (Slot){.group = {.kernel = code_object_function(dispatch->object, launch_entry(launch)),
                         .lds = allocate_zeroed(lds_size),
                         .lds_size = lds_size},
               .waves = &dispatch->waves[i * waves_per_group]};
}

Dispatch *dispatch_start(const Target *target, const DispatchPacket *packet, const void *queue,
                         uint64_t id) {
  CodeObject *object = code_object_at((uintptr_t)packet->kernel);
  const char *error =
      object ? packet_error(target, packet, object) : "the kernel is in no loaded code object";
  if (error) {
    fprintf(stderr, "amdsim: launch refused: %s\n", error);
    return NULL;
  }

  Dispatch *dispatch = allocate_zeroed(sizeof(*dispatch));
  dispatch->launch = (Launch){.target = target,
                              .packet = packet,
                              .queue = queue,
                              .id = id,
                              .lanes = packet->kernel->properties & USES_WAVE32 ? 32 : MAX_LANES};
  dispatch->object = object;
  dispatch->random_state = number_in(SEED_VARIABLE, 0);
  dispatch->instruction_limit = number_in(LIMIT_VARIABLE, UINT64_MAX);
  dispatch->total_groups = 1;
  for (unsigned axis = 0; axis < 3; ++axis) {
    dispatch->grid[axis] = divide_up(packet->grid_size[axis], packet->workgroup_size[axis]);
    dispatch->total_groups *= dispatch->grid[axis];
  }
  make_slots(dispatch);
  return dispatch;
}

void dispatch_free(Dispatch *dispatch) {
  for (unsigned i = 0; i < dispatch->wave_count; ++i) {
    if (spare_wave_count < LENGTH(spare_waves))
      spare_waves[spare_wave_count++] = dispatch->waves[i];
    else
      free(dispatch->waves[i]);
  }
  for (unsigned i = 0; i < dispatch->slot_count; ++i)
    free(dispatch->slots[i].group.lds);
  free(dispatch->slots);
  free((void *)dispatch->waves);
  free((void *)dispatch->order);
  free(dispatch->scratch);
  free(dispatch);
}

/// Workgroups start in order, as on the hardware; look-back scans count on it.
static void start_next_group(Dispatch *dispatch, Slot *slot) {
  uint64_t index = dispatch->started_groups++;
  for (unsigned axis = 0; axis < 3; ++axis) {
    slot->group.id[axis] = index % dispatch->grid[axis];
    index /= dispatch->grid[axis];
  }
  launch_workgroup(&dispatch->launch, &slot->group, slot->waves);
  for (unsigned i = 0; i < slot->group.live_waves; ++i)
    slot->waves[i]->cycles = shader_cycles;
}

static void run_turn(CodeObject *object, Wave *wave) {
  while (wave->turn > 0) {
    const Instruction *instruction = code_object_fetch(object, wave);
    wave->location = &instruction->location;
    if (instruction->vector_count > wave->vector_count)
      wave_fault(wave, "the kernel has only %u vector registers", wave->vector_count);
    if (instruction->accumulation_count > wave->accumulation_count)
      wave_fault(wave, "the kernel has only %u accumulation registers", wave->accumulation_count);
    if (wave->loads.pending)
      for (unsigned i = 0; i < instruction->use_count; ++i)
        loads_check(wave, instruction->uses[i]);
    hazards_check(wave, instruction);
    uint64_t next = wave->pc += instruction->size;
    --wave->turn;
    ++wave->cycles;
    ++wave->instructions_run;
    instruction->run(wave, instruction);
    if (wave->pc != next)
      hazards_jump(wave);
  }
}

DispatchStatus dispatch_advance(Dispatch *dispatch) {
  bool resident = false;
  for (unsigned i = 0; i < dispatch->slot_count; ++i) {
    Slot *slot = &dispatch->slots[i];
    if (slot->group.live_waves == 0 && dispatch->started_groups < dispatch->total_groups)
      start_next_group(dispatch, slot);
    resident |= slot->group.live_waves != 0;
  }
  if (!resident)
    return DISPATCH_ENDED;

  Wave **order = dispatch->order;
  unsigned count = dispatch->wave_count;
  for (unsigned i = 0; i < count; ++i) {
    unsigned place = random_below(dispatch, i + 1);
    order[i] = order[place];
    order[place] = dispatch->waves[i];
  }
  for (unsigned i = 0; i < count; ++i) {
    Wave *wave = order[i];
    if (wave->status == WAVE_AT_BARRIER && wave_has_passed_barrier(wave))
      wave->status = WAVE_RUNNING;
    if (wave->status != WAVE_RUNNING)
      continue;
    wave->turn = SHORTEST_TURN + (int)random_below(dispatch, LONGEST_TURN - SHORTEST_TURN);
    run_turn(dispatch->object, wave);
    if (wave->status == WAVE_TRAPPED)
      return DISPATCH_TRAPPED;
    if (wave->instructions_run > dispatch->instruction_limit)
      wave_fault(wave, "a wave has run more instructions than the limit");
    shader_cycles = MAX(shader_cycles, wave->cycles);
  }
  return DISPATCH_RUNNING;
}
