// Branches, waits, barriers, clocks and the mode (RDNA 3 ISA, chapter 5).

#include "isa/decoder.h"
#include "isa/instruction.h"
#include "isa/statement.h"
#include "machine/bits.h"
#include "machine/host.h"
#include "machine/loads.h"
#include "machine/target.h"
#include "machine/wave.h"

#include <stdatomic.h>
#include <string.h>

enum {
  NO_WAIT = -1,
  WORKGROUP_BARRIER = -1,
  DEBUG_TRAP = 3,
  CYCLES_PER_SLEEP = 64,
  SLEEP_BITS = 7,
  SHORT_CYCLE_COUNTER_BITS = 20,
  MODE_BITS_PER_KIND = 2 * MODE_FIELD_BITS,
  /// gfx12's combined waits hold two counts of this size, a byte apart.
  COUNT_BITS = 6,
};

/// Declares the function that runs an instruction, which is `self`.
#define CONTROL(name)                                                        \
  static inline void name##_body(Wave *wave, const SimpleInstruction *self); \
  static void name(Wave *wave, const Instruction *instruction) {             \
    name##_body(wave, &instruction->simple);                                 \
  }                                                                          \
  static inline void name##_body(Wave *wave __attribute__((unused)),         \
                                 const SimpleInstruction *self __attribute__((unused)))

CONTROL(do_nothing) {}

/// s_nop N stands for N + 1 wait states.
CONTROL(insert_wait_states) {
  if (self->immediates[0] > 0)
    wave->recent_writes[1] = (VectorRange){0};
}

static void jump_if(Wave *wave, const SimpleInstruction *self, bool taken) {
  if (taken)
    wave->pc += (int64_t)self->immediates[0] * WORD_BYTES;
}

CONTROL(branch) { jump_if(wave, self, true); }
CONTROL(branch_scc0) { jump_if(wave, self, !wave->scalars[SCC]); }
CONTROL(branch_scc1) { jump_if(wave, self, wave->scalars[SCC]); }
CONTROL(branch_vccz) { jump_if(wave, self, !lane_mask(wave, VCC)); }
CONTROL(branch_vccnz) { jump_if(wave, self, lane_mask(wave, VCC)); }
CONTROL(branch_execz) { jump_if(wave, self, !active_lanes(wave)); }
CONTROL(branch_execnz) { jump_if(wave, self, active_lanes(wave)); }

/// s_getpc, s_setpc and s_swappc; the pc is that of the next instruction.
CONTROL(exchange_pc) {
  uint64_t next = wave->pc;
  if (self->sources[0].kind != OPERAND_ABSENT)
    wave->pc = read_scalar(wave, &self->sources[0]);
  write_scalar(wave, &self->result, next);
}

CONTROL(call) {
  write_scalar(wave, &self->result, wave->pc);
  jump_if(wave, self, true);
}

CONTROL(end) { wave_end(wave); }

CONTROL(trap) {
  if (self->immediates[0] == DEBUG_TRAP) // Without a debugger, it does nothing.
    return;
  wave_report(wave, "the kernel trapped");
  wave->status = WAVE_TRAPPED;
  wave->turn = 0;
}

CONTROL(signal_barrier) { wave_signal_barrier(wave); }

CONTROL(await_barrier) {
  if (!wave_has_passed_barrier(wave))
    wave->status = WAVE_AT_BARRIER;
  // Also the last wave to arrive yields, or it would always be the first on.
  wave->turn = 0;
}

CONTROL(barrier) {
  signal_barrier_body(wave, self);
  await_barrier_body(wave, self);
}

CONTROL(await_counts) {
  for (Stream stream = 0; stream < STREAMS; ++stream)
    if (self->immediates[stream] != NO_WAIT)
      loads_wait(wave, stream, self->immediates[stream]);
}

/// There are no caches, but the host's threads need the order, and the
/// instruction is counted like a load.
CONTROL(maintain_cache) {
  atomic_thread_fence(memory_order_seq_cst);
  loads_count(wave, STREAM_VECTOR);
}

CONTROL(sleep) {
  uint64_t cycles =
      CYCLES_PER_SLEEP * bit_field(read_scalar(wave, &self->sources[0]), 0, SLEEP_BITS);
  wave_finish_sleep(wave);
  wave->cycles += cycles;
  wave->asleep_until = host_nanoseconds() + (cycles * 1000 / SHADER_CLOCK_MHZ);
  wave->turn = 0;
}

static void return_late(Wave *wave, const Operand *result, uint64_t value) {
  write_scalar(wave, result, value);
  loads_issue(
      wave, STREAM_SCALAR,
      (RegisterRange){.first = result->index, .count = result->count, .halves = BOTH_HALVES});
}

CONTROL(read_cycles) { return_late(wave, &self->result, wave->cycles); }

CONTROL(read_real_time) {
  wave_finish_sleep(wave);
  return_late(wave, &self->result,
              host_nanoseconds() / (NANOSECONDS_PER_SECOND / REAL_TIME_CLOCK_HZ));
}

typedef enum HardwareRegister {
  REGISTER_MODE,
  REGISTER_SHORT_CYCLES,
  REGISTER_CYCLES_LOW,
  REGISTER_CYCLES_HIGH,
  REGISTER_SCRATCH_LOW,
  REGISTER_SCRATCH_HIGH,
} HardwareRegister;

static uint32_t hardware_register(const Wave *wave, HardwareRegister which) {
  switch (which) {
  case REGISTER_MODE:
    return wave->mode;
  case REGISTER_SHORT_CYCLES:
    return bit_field(wave->cycles, 0, SHORT_CYCLE_COUNTER_BITS);
  case REGISTER_CYCLES_LOW:
    return (uint32_t)wave->cycles;
  case REGISTER_CYCLES_HIGH:
    return (uint32_t)(wave->cycles >> 32);
  default:
    return wave->scalars[FLAT_SCRATCH + which - REGISTER_SCRATCH_LOW];
  }
}

// The immediates of these two are a register, a first bit and a width.

CONTROL(get_register) {
  const int *field = self->immediates;
  write_scalar(wave, &self->result,
               bit_field(hardware_register(wave, field[0]), field[1], field[2]));
}

CONTROL(set_register) {
  const int *field = self->immediates;
  uint32_t value = with_bit_field(hardware_register(wave, field[0]), field[1], field[2],
                                  read_scalar(wave, &self->sources[0]));
  if (field[0] == REGISTER_MODE)
    wave->mode = value;
  else if (field[0] >= REGISTER_SCRATCH_LOW)
    wave->scalars[FLAT_SCRATCH + field[0] - REGISTER_SCRATCH_LOW] = value;
}

CONTROL(set_rounding) {
  wave->mode = with_bit_field(wave->mode, MODE_ROUNDING, MODE_BITS_PER_KIND, self->immediates[0]);
}

CONTROL(set_denormals) {
  wave->mode = with_bit_field(wave->mode, MODE_DENORMALS, MODE_BITS_PER_KIND, self->immediates[0]);
}

CONTROL(set_indexing) {
  wave->indexed_operands = self->immediates[0];
  if (self->sources[0].kind != OPERAND_ABSENT)
    wave->scalars[M0] =
        with_bit_field(wave->scalars[M0], 0, 8, read_scalar(wave, &self->sources[0]));
}

/// Declares a function that takes the operands of a group of instructions.
#define OPERANDS(name)                                       \
  static void name(Decoder *decoder __attribute__((unused)), \
                   SimpleInstruction *self __attribute__((unused)))

OPERANDS(nothing) {}
OPERANDS(immediate) { self->immediates[0] = (int16_t)take_immediate(decoder); }
OPERANDS(word) { self->sources[0] = take_scalar_source(decoder, TYPE_u32); }
OPERANDS(pair) { self->sources[0] = take_scalar_source(decoder, TYPE_u64); }
OPERANDS(to_pair) { self->result = take_registers(decoder, OPERAND_SCALAR, 2); }

OPERANDS(pair_to_pair) {
  to_pair(decoder, self);
  pair(decoder, self);
}

OPERANDS(call_operands) {
  to_pair(decoder, self);
  immediate(decoder, self);
}

OPERANDS(workgroup_barrier) {
  immediate(decoder, self);
  if (self->immediates[0] != WORKGROUP_BARRIER)
    refuse(decoder, "unknown operand: a named barrier");
}

OPERANDS(cache_scope) {
  take_flag(decoder, "sc0");
  take_flag(decoder, "sc1");
  take_modifier(decoder, "scope");
}

/// Before gfx12, one counter serves both LDS and scalar memory.
OPERANDS(named_counts) {
  take_number(decoder, "expcnt", 0);
  self->immediates[STREAM_VECTOR] = (int)take_number(decoder, "vmcnt", NO_WAIT);
  self->immediates[STREAM_LDS] = self->immediates[STREAM_SCALAR] =
      (int)take_number(decoder, "lgkmcnt", NO_WAIT);
}

/// The mnemonic names the counters. Of two, LDS has the low byte.
OPERANDS(listed_counts) {
  const char *name = decoder->statement.mnemonic;
  if (peek_token(decoder)->kind == TOKEN_NULL)
    take_optional(decoder, OPERAND_SCALAR, 1);
  uint64_t counts = take_immediate(decoder);
  bool is_shared = strstr(name, "lgkmcnt") != NULL;
  bool has_lds = is_shared || strstr(name, "dscnt");
  int low = (int)bit_field(counts, 0, COUNT_BITS);
  int vector = has_lds ? (int)bit_field(counts, 8, COUNT_BITS) : low;
  self->immediates[STREAM_VECTOR] =
      strstr(name, "loadcnt") || strstr(name, "vmcnt") ? vector : NO_WAIT;
  self->immediates[STREAM_LDS] = has_lds ? low : NO_WAIT;
  self->immediates[STREAM_SCALAR] = strstr(name, "kmcnt") ? low : NO_WAIT;
}

static void take_message(Decoder *decoder, const char *wanted) {
  const char *message = take_modifier(decoder, "sendmsg");
  if (!message || strcmp(message, wanted) != 0)
    refuse(decoder, "unknown operand: message %s", message ? message : "");
}

OPERANDS(release_message) { take_message(decoder, "MSG_DEALLOC_VGPRS"); }

OPERANDS(time_message) {
  unsigned count = strstr(decoder->statement.mnemonic, "b64") ? 2 : 1;
  self->result = take_registers(decoder, OPERAND_SCALAR, count);
  take_message(decoder, "MSG_RTN_GET_REALTIME");
}

/// `hwreg(NAME)` or `hwreg(NAME, first, width)`.
static void take_register_field(Decoder *decoder, SimpleInstruction *self) {
  static const struct {
    const char *name;
    HardwareRegister which;
  } registers[] = {{"HW_REG_MODE", REGISTER_MODE},
                   {"HW_REG_WAVE_MODE", REGISTER_MODE},
                   {"HW_REG_SHADER_CYCLES", REGISTER_SHORT_CYCLES},
                   {"HW_REG_SHADER_CYCLES_LO", REGISTER_CYCLES_LOW},
                   {"HW_REG_SHADER_CYCLES_HI", REGISTER_CYCLES_HIGH},
                   {"HW_REG_FLAT_SCR_LO", REGISTER_SCRATCH_LOW},
                   {"HW_REG_FLAT_SCR_HI", REGISTER_SCRATCH_HIGH}};
  const char *text = take_modifier(decoder, "hwreg");
  for (size_t i = 0; text && i < LENGTH(registers); ++i) {
    const char *rest = after_prefix(text, registers[i].name);
    if (rest && (*rest == '\0' || *rest == ',')) {
      int field[MAX_LIST] = {0, 32};
      parse_list(decoder, rest, field);
      self->immediates[0] = (int)registers[i].which;
      self->immediates[1] = field[0];
      self->immediates[2] = field[1];
      return;
    }
  }
  refuse(decoder, "unknown operand hwreg(%s)", text ? text : "");
}

OPERANDS(from_register) {
  self->result = take_registers(decoder, OPERAND_SCALAR, 1);
  take_register_field(decoder, self);
}

OPERANDS(to_register) {
  take_register_field(decoder, self);
  word(decoder, self);
}

OPERANDS(indexed_operands) {
  static const char *const names[] = {"SRC0", "SRC1", "SRC2", "DST"};
  word(decoder, self);
  const char *list = take_modifier(decoder, "gpr_idx");
  for (size_t i = 0; list && i < LENGTH(names); ++i)
    self->immediates[0] |= (strstr(list, names[i]) != NULL) << i;
}

static const struct {
  const char *name;
  Run run;
  void (*take_operands)(Decoder *decoder, SimpleInstruction *self);
} opcodes[] = {
    {"s_branch", branch, immediate},
    {"s_cbranch_scc0", branch_scc0, immediate},
    {"s_cbranch_scc1", branch_scc1, immediate},
    {"s_cbranch_vccz", branch_vccz, immediate},
    {"s_cbranch_vccnz", branch_vccnz, immediate},
    {"s_cbranch_execz", branch_execz, immediate},
    {"s_cbranch_execnz", branch_execnz, immediate},
    {"s_getpc_b64", exchange_pc, to_pair},
    {"s_setpc_b64", exchange_pc, pair},
    {"s_swappc_b64", exchange_pc, pair_to_pair},
    {"s_call_b64", call, call_operands},
    {"s_endpgm", end, nothing},
    {"s_trap", trap, immediate},

    {"s_barrier", barrier, nothing},
    {"s_barrier_signal", signal_barrier, workgroup_barrier},
    {"s_barrier_wait", await_barrier, workgroup_barrier},
    {"s_sleep", sleep, word},
    {"s_sleep_var", sleep, word},

    {"s_waitcnt", await_counts, named_counts},
    {"s_waitcnt_vmcnt", await_counts, listed_counts},
    {"s_waitcnt_lgkmcnt", await_counts, listed_counts},
    {"s_wait_loadcnt", await_counts, listed_counts},
    {"s_wait_dscnt", await_counts, listed_counts},
    {"s_wait_kmcnt", await_counts, listed_counts},
    {"s_wait_loadcnt_dscnt", await_counts, listed_counts},
    {"s_wait_storecnt_dscnt", await_counts, listed_counts},
    {"s_wait_idle", await_counts, nothing},

    {"buffer_wbinvl1", maintain_cache, nothing},
    {"buffer_wbinvl1_vol", maintain_cache, nothing},
    {"buffer_invl2", maintain_cache, nothing},
    {"buffer_inv", maintain_cache, cache_scope},
    {"buffer_wbl2", maintain_cache, cache_scope},
    {"global_inv", maintain_cache, cache_scope},

    {"s_memtime", read_cycles, to_pair},
    {"s_memrealtime", read_real_time, to_pair},
    {"s_sendmsg_rtn_b32", read_real_time, time_message},
    {"s_sendmsg_rtn_b64", read_real_time, time_message},
    {"s_getreg_b32", get_register, from_register},
    {"s_setreg_b32", set_register, to_register},
    {"s_setreg_imm32_b32", set_register, to_register},
    {"s_round_mode", set_rounding, immediate},
    {"s_denorm_mode", set_denormals, immediate},
    {"s_set_gpr_idx_on", set_indexing, indexed_operands},
    {"s_set_gpr_idx_off", set_indexing, nothing},
    {"s_sendmsg", do_nothing, release_message},
    {"s_nop", insert_wait_states, immediate},
};

/// Hints, and waits and cache operations that have nothing to act on here.
static const char *const idle_opcodes[] = {
    "buffer_gl0_inv",
    "buffer_gl1_inv",
    "global_wb",
    "global_wbinv",
    "s_clause",
    "s_dcache_inv",
    "s_dcache_inv_vol",
    "s_dcache_wb",
    "s_dcache_wb_vol",
    "s_delay_alu",
    "s_gl1_inv",
    "s_icache_inv",
    "s_inst_prefetch",
    "s_prefetch_data",
    "s_prefetch_inst",
    "s_set_inst_prefetch_distance",
    "s_setprio",
    "s_wait_alu",
    "s_wait_bvhcnt",
    "s_wait_expcnt",
    "s_wait_samplecnt",
    "s_wait_storecnt",
    "s_waitcnt_depctr",
    "s_waitcnt_expcnt",
    "s_waitcnt_vscnt",
    "s_wakeup",
    "v_nop",
    "v_nop_e64",
};

bool decode_control(Decoder *decoder) {
  const char *name = decoder->statement.mnemonic;
  Instruction *instruction = decoder->instruction;
  for (size_t i = 0; i < LENGTH(opcodes); ++i) {
    if (strcmp(name, opcodes[i].name) == 0) {
      instruction->run = opcodes[i].run;
      opcodes[i].take_operands(decoder, &instruction->simple);
      return true;
    }
  }
  for (size_t i = 0; i < LENGTH(idle_opcodes); ++i) {
    if (strcmp(name, idle_opcodes[i]) == 0) {
      instruction->run = do_nothing;
      take_all(decoder);
      return true;
    }
  }
  return false;
}
