// How many blocks of a kernel an AMD GPU holds.
#include "occupancy.h"

#include "../common/internal.h"
#include "metadata.h"

// A kernel descriptor, as LLVM's AMDGPU guide gives it.
typedef struct kernel_descriptor {
  uint32_t static_shared, private_bytes;
  uint8_t unused[40];
  uint32_t resources1, resources2;
  uint16_t properties;
} kernel_descriptor;
enum {
  VGPR_BLOCKS_MASK = 0x3f,
  SGPR_BLOCKS_SHIFT = 6,
  SGPR_BLOCKS_MASK = 0xf,
  REGISTERS_PER_BLOCK = 8, // of the native wave size, also for wave64 on RDNA; 4 on gfx908
  RESOURCE_PAIRED_UNITS = 1 << 29,
  PROPERTY_WAVE32 = 1 << 10,
};
// The waves of a CDNA SIMD share its scalar registers, and each has some more for a trap handler.
enum { SCALAR_REGISTERS = 800, SCALAR_GRANULE = 16, TRAP_REGISTERS = 16 };
enum { BARRIERS_PER_COMPUTE_UNIT = 16 };

// Vector registers are counted for one lane of a SIMD, at the generation's native wave size.
typedef struct generation {
  const char *name;
  bool is_cdna;
  unsigned simds, waves_per_simd, registers, register_granule, lds_kib, lds_granule;
  unsigned uneven_engines;
} generation;

static const generation generations[] = {
#define OMPW_NVIDIA(...)
#define OMPW_AMD(name, llvm, ...) {#name, __VA_ARGS__},
#include "../../tools/targets.def"
};

// For a chip that has no row: no RDNA chip has less than the first of them.
static const char LEAST_RDNA[] = "gfx1030";

static const generation *generation_of(const char *name) {
  for (size_t i = 0; i < sizeof generations / sizeof *generations; i++)
    if (strcmp(generations[i].name, name) == 0)
      return &generations[i];
  return generation_of(LEAST_RDNA);
}

size_t ompw_amdgpu_shared_bytes(const char *architecture) {
  return (size_t)generation_of(architecture)->lds_kib * 1024;
}

static unsigned divide_up(unsigned value, unsigned step) { return (value + step - 1) / step; }
static unsigned round_up(unsigned value, unsigned step) { return divide_up(value, step) * step; }
static unsigned smaller(unsigned a, unsigned b) { return a < b ? a : b; }

static unsigned waves_per_simd(const generation *chip, const kernel_descriptor *kernel) {
  unsigned vectors = ((kernel->resources1 & VGPR_BLOCKS_MASK) + 1) *
                     smaller(REGISTERS_PER_BLOCK, chip->register_granule);
  unsigned waves =
      smaller(chip->waves_per_simd, chip->registers / round_up(vectors, chip->register_granule));
  if (!chip->is_cdna)
    return waves;
  unsigned blocks = (kernel->resources1 >> SGPR_BLOCKS_SHIFT & SGPR_BLOCKS_MASK) + 1;
  unsigned scalars = round_up(blocks * REGISTERS_PER_BLOCK, SCALAR_GRANULE) + TRAP_REGISTERS;
  return smaller(waves, SCALAR_REGISTERS / scalars);
}

// Where the shader engines differ in size, the dispatcher cannot be relied on to fill every compute
// unit. HSA says so only if HSA_COOP_CU_COUNT=1 is set, so its formula is repeated here.
static unsigned dependable_units(const ompw_device *device, const generation *chip) {
  unsigned units = device->properties.multiprocessors, engines = chip->uneven_engines;
  return engines > 0 && units >= 2 * engines ? (units / engines - 1) * engines : units;
}

static unsigned resident_blocks(const ompw_device *device, const ompw_launch *launch,
                                const generation *chip, const kernel_descriptor *kernel) {
  unsigned lanes = kernel->properties & PROPERTY_WAVE32 ? 32 : 64;
  unsigned waves = divide_up(ompw_hardware_threads(device, launch), lanes);
  // RDNA normally spreads a block over a pair of compute units, a "workgroup processor".
  unsigned units = !chip->is_cdna && kernel->resources1 & RESOURCE_PAIRED_UNITS ? 2 : 1;
  unsigned simds = units * chip->simds, slots = waves_per_simd(chip, kernel);
  // A block's waves may all land on the same SIMDs as another's, so whole rounds are counted.
  unsigned blocks = waves == 0      ? 0
                    : waves < simds ? slots * (simds / waves)
                                    : slots / divide_up(waves, simds);
  unsigned shared = round_up(kernel->static_shared + launch->dynamic_shared, chip->lds_granule);
  if (shared > 0)
    blocks = smaller(blocks, units * (chip->lds_kib * 1024 / shared));
  if (waves > 1) // a lone wave takes no barrier
    blocks = smaller(blocks, units * BARRIERS_PER_COMPUTE_UNIT);
  return blocks * (dependable_units(device, chip) / units);
}

bool ompw_amdgpu_footprint(const ompw_device *device, const ompw_launch *launch,
                           ompw_footprint *result) {
  const generation *chip = generation_of(device->properties.architecture);
  for (unsigned i = 0; i < launch->kernel->image_count; i++) {
    ompw_image image = launch->kernel->images[i];
    if (!ompw_elf_header(image, EM_AMDGPU) ||
        !ompw_is_built_for(image.bytes, image.size, device->properties.architecture))
      continue;
    const kernel_descriptor *kernel = ompw_elf_symbol(image, launch->kernel->name, ".kd");
    if (!kernel)
      return false;
    unsigned largest = ompw_largest_block(image.bytes, image.size, launch->kernel->name);
    // A region that is not bare gets a smaller block instead.
    bool fits =
        launch->kernel->has_openmp_state || ompw_hardware_threads(device, launch) <= largest;
    *result = (ompw_footprint){
        .static_shared = kernel->static_shared,
        .max_block_threads = largest,
        .resident_blocks = fits ? resident_blocks(device, launch, chip, kernel) : 0,
        .local_bytes = kernel->private_bytes,
    };
    return true;
  }
  return false;
}
