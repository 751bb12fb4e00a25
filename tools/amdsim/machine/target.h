// The simulated GPUs, and what sets them apart.

#ifndef AMDSIM_MACHINE_TARGET_H
#define AMDSIM_MACHINE_TARGET_H

#include <stdbool.h>

/// The launcher passes its options on in these variables.
#define ARCH_VARIABLE "AMDSIM_ARCH"
#define SEED_VARIABLE "AMDSIM_SEED"
#define LIMIT_VARIABLE "AMDSIM_LIMIT"
#define UNITS_VARIABLE "AMDSIM_UNITS"
#define HSA_VARIABLE "AMDSIM_HSA"

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/// A small machine made of compute units of the real size.
enum {
  DEFAULT_COMPUTE_UNITS = 4,
  MAX_COMPUTE_UNITS = 512,
  WAVES_PER_COMPUTE_UNIT = 32,
  MAX_GPUS = 4,
  ELF_MACHINE_MASK = 0xff,
  MAX_WORKGROUP_SIZE = 1024,
  SHADER_CLOCK_MHZ = 1000,
  REAL_TIME_CLOCK_HZ = 100 * 1000 * 1000,
};

typedef enum Generation { GFX9, GFX10, GFX11, GFX12 } Generation;

/// The first chip of those that share their hazards. Each is a bit, so that a rule can name
/// several.
typedef enum Chip {
  GFX908 = 1,
  GFX90A = 2,
  GFX942 = 4,
  GFX950 = 8,
  GFX1030 = 16,
  GFX1100 = 32,
  GFX1151 = 64,
  GFX1201 = 128,
} Chip;

typedef struct Target {
  const char *name;
  const char *isa_name;
  unsigned elf_machine; ///< The EF_AMDGPU_MACH field of its code objects.
  unsigned pci_device;
  Chip chip;
  Generation generation;
  unsigned lanes; ///< The default; an RDNA kernel may ask for 64.
  unsigned simds_per_compute_unit;
  unsigned extra_lds_kib; ///< Beyond the usual 64 of a compute unit.
  /// The three work-item indices arrive in v0 rather than in v0 to v2.
  bool packs_item_ids;
  /// Native float atomics reach fine-grained host memory.
  bool has_host_float_atomics;
  /// global_atomic_add_f32 flushes denormals whatever the mode.
  bool flushes_float_atomics;
} Target;

static inline unsigned lds_bytes(const Target *target) {
  return (64 + target->extra_lds_kib) * 1024;
}

/// The names of all targets, for messages.
extern const char target_names[];

unsigned compute_units(void);

/// How many compute units the dispatcher is sure to fill. No more than that are ever used.
unsigned dependable_units(const Target *target);

/// One GPU for each name in a list with commas. Stops at a name that is not simulated.
void targets_by_names(const char *names, const Target *gpus[MAX_GPUS]);

/// Both return NULL for a GPU that is not simulated.
const Target *target_by_name(const char *name);
const Target *target_by_elf_flags(unsigned flags);

#endif
