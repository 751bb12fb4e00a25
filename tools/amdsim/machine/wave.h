// The state of a wave and of its workgroup (RDNA 3 ISA, chapter 3).

#ifndef AMDSIM_MACHINE_WAVE_H
#define AMDSIM_MACHINE_WAVE_H

#include "machine/bits.h"
#include "machine/target.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAX_LANES = 64, WORD_BYTES = 4 };

/// Every register that holds one value a wave lives in one file.
enum {
  GENERAL_SCALARS = 106,
  VCC = GENERAL_SCALARS,
  TTMP = VCC + 2,
  TTMP_COUNT = 16,
  M0 = TTMP + TTMP_COUNT,
  SCC,
  EXEC,
  FLAT_SCRATCH = EXEC + 2,
  DISCARD = FLAT_SCRATCH + 2, ///< Takes the results that go to `null`.
  SCALAR_REGISTERS = DISCARD + 2,
};

/// CDNA's accumulation registers follow the ordinary vector registers.
enum { GENERAL_VECTORS = 256, VECTOR_REGISTERS = 2 * GENERAL_VECTORS };

/// Fields of the MODE register. Rounding and denormals each have two bits for
/// float, followed by two for half and double.
enum {
  MODE_ROUNDING = 0,
  MODE_DENORMALS = 4,
  MODE_FIELD_BITS = 2,
  MODE_FLOAT_BITS = 8,
  MODE_KEEP_INPUT_DENORMALS = 1,
  MODE_KEEP_OUTPUT_DENORMALS = 2,
  MODE_IEEE_DEFAULT = 0xf0,
};

/// The high words of the flat addresses that stand for LDS and scratch.
enum { SHARED_APERTURE = 0x10000, PRIVATE_APERTURE = 0x20000 };

/// The buffer descriptor that a kernel gets for its scratch memory. Only the
/// first word may change: the kernel adds its wave's offset to it.
enum {
  SCRATCH_BASE = 0x100000,
  SCRATCH_WAVE_OFFSET = 0x4000,
  SCRATCH_DESCRIPTOR_MARK = 0x5c7a7c4,
};

/// Memory instructions complete in order within a stream, except the scalar
/// one (RDNA 3 ISA, 5.6).
typedef enum Stream { STREAM_VECTOR, STREAM_LDS, STREAM_SCALAR, STREAMS } Stream;

/// The loads that a wave has issued and not yet waited for. Each gets the next
/// ticket of its stream, and leaves it on the register halves that it fills.
typedef struct Loads {
  uint64_t issued[STREAMS];
  uint64_t completed[STREAMS];
  uint64_t last_result[STREAMS];
  bool pending;
  uint64_t tickets[SCALAR_REGISTERS + VECTOR_REGISTERS][2][STREAMS];
} Loads;

/// Where an instruction is, for messages.
typedef struct Location {
  uint64_t address; ///< As llvm-objdump shows it.
  const char *function;
  char *text;
} Location;

typedef struct Workgroup {
  const char *kernel;
  uint32_t id[3];
  uint8_t *lds;
  uint32_t lds_size;
  unsigned live_waves;
  unsigned waves_at_barrier;
  uint64_t barriers_passed;
} Workgroup;

typedef enum WaveStatus {
  WAVE_RUNNING,
  WAVE_AT_BARRIER,
  WAVE_ENDED,
  WAVE_TRAPPED,
} WaveStatus;

typedef uint32_t VectorRegister[MAX_LANES];

typedef struct OpenHazards OpenHazards;

typedef struct Wave {
  const Target *target;
  Workgroup *group;
  unsigned index; ///< Within the workgroup.
  unsigned lanes;
  WaveStatus status;
  int turn; ///< Instructions left until another wave runs.

  uint64_t pc;
  const Location *location;
  uint32_t mode;
  /// The operands that s_set_gpr_idx_on has made relative to M0.
  unsigned indexed_operands;
  /// The number of the last barrier that it signalled, counting from 1.
  uint64_t barrier;

  /// What earlier instructions have left for the hazard rules.
  const OpenHazards *open_hazards;
  uint64_t pairs_read_by_valu;

  uint64_t instructions_run;
  uint64_t cycles;
  uint64_t asleep_until; ///< In host nanoseconds.

  /// Interleaved as on the hardware: word 0 of every lane, then word 1.
  uint8_t *scratch;
  uint32_t scratch_size; ///< Bytes a lane.

  unsigned vector_count; ///< What the kernel descriptor asks for.
  unsigned accumulation_count;
  uint32_t scalars[SCALAR_REGISTERS];
  Loads loads;
  VectorRegister vectors[VECTOR_REGISTERS];
} Wave;

static inline uint64_t scalar_pair(const Wave *wave, unsigned index) {
  return join_words(wave->scalars[index + 1], wave->scalars[index]);
}

static inline void set_scalar_pair(Wave *wave, unsigned index, uint64_t value) {
  wave->scalars[index] = (uint32_t)value;
  wave->scalars[index + 1] = (uint32_t)(value >> 32);
}

/// A mask is one register in wave32 and a pair in wave64.
static inline uint64_t lane_mask(const Wave *wave, unsigned index) {
  return wave->lanes == MAX_LANES ? scalar_pair(wave, index) : wave->scalars[index];
}

static inline void set_lane_mask(Wave *wave, unsigned index, uint64_t mask) {
  if (wave->lanes == MAX_LANES)
    set_scalar_pair(wave, index, mask);
  else
    wave->scalars[index] = (uint32_t)mask;
}

static inline uint64_t active_lanes(const Wave *wave) { return lane_mask(wave, EXEC); }

/// Prints a cause, and where the wave is.
void wave_report(const Wave *wave, const char *cause);

/// Does the same and ends the process with status 1.
_Noreturn void wave_fault(const Wave *wave, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void wave_signal_barrier(Wave *wave);

static inline bool wave_has_passed_barrier(const Wave *wave) {
  return wave->barrier <= wave->group->barriers_passed;
}

/// Lets the time pass that the wave's last s_sleep asked for.
void wave_finish_sleep(Wave *wave);

void wave_end(Wave *wave);

#endif
