#include "machine/target.h"

#include "machine/host.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

const char target_names[] =
    "gfx908, gfx90a, gfx942, gfx950, gfx1030, gfx1100, gfx1101, gfx1102, gfx1151 or gfx1201";

#define CDNA(gpu)                                                                              \
  .name = #gpu, .isa_name = "amdgcn-amd-amdhsa--" #gpu ":sramecc+:xnack-", .generation = GFX9, \
  .lanes = 64, .simds_per_compute_unit = 4
#define RDNA(gpu, number)                                                                    \
  .name = #gpu, .isa_name = "amdgcn-amd-amdhsa--" #gpu, .generation = (number), .lanes = 32, \
  .simds_per_compute_unit = 2, .packs_item_ids = (number) >= GFX11

// clang-format off
static const Target targets[] = {
  {CDNA(gfx908), .elf_machine = 0x30, .pci_device = 0x738c, .chip = GFX908,
   .flushes_float_atomics = true},
  {CDNA(gfx90a), .elf_machine = 0x3f, .pci_device = 0x740f, .chip = GFX90A, .packs_item_ids = true,
   .flushes_float_atomics = true},
  {CDNA(gfx942), .elf_machine = 0x4c, .pci_device = 0x74a1, .chip = GFX942, .packs_item_ids = true,
   .has_host_float_atomics = true},
  {CDNA(gfx950), .elf_machine = 0x4f, .pci_device = 0x75a0, .chip = GFX950, .packs_item_ids = true,
   .has_host_float_atomics = true, .extra_lds_kib = 96},
  {RDNA(gfx1030, GFX10), .elf_machine = 0x36, .pci_device = 0x73bf, .chip = GFX1030},
  {RDNA(gfx1100, GFX11), .elf_machine = 0x41, .pci_device = 0x744c, .chip = GFX1100},
  {RDNA(gfx1101, GFX11), .elf_machine = 0x46, .pci_device = 0x747e, .chip = GFX1100},
  {RDNA(gfx1102, GFX11), .elf_machine = 0x47, .pci_device = 0x7480, .chip = GFX1100},
  {RDNA(gfx1151, GFX11), .elf_machine = 0x4a, .pci_device = 0x1586, .chip = GFX1151},
  {RDNA(gfx1201, GFX12), .elf_machine = 0x4e, .pci_device = 0x7550, .chip = GFX1201,
   .has_host_float_atomics = true},
};
// clang-format on

const Target *target_by_name(const char *name) {
  for (size_t i = 0; i < LENGTH(targets); ++i)
    if (strcmp(targets[i].name, name) == 0)
      return &targets[i];
  return NULL;
}

void targets_by_names(const char *names, const Target *gpus[MAX_GPUS]) {
  char *list = strdup(names);
  unsigned count = 0;
  for (char *rest = list; rest; ++count) {
    if (count == MAX_GPUS)
      stop("the machine can have at most %d GPUs", MAX_GPUS);
    const char *name = strsep(&rest, ",");
    gpus[count] = target_by_name(name);
    if (!gpus[count])
      stop("cannot simulate '%s', only %s", name, target_names);
  }
  free(list);
}

const Target *target_by_elf_flags(unsigned flags) {
  for (size_t i = 0; i < LENGTH(targets); ++i)
    if (targets[i].elf_machine == (flags & ELF_MACHINE_MASK))
      return &targets[i];
  return NULL;
}

unsigned compute_units(void) {
  uint64_t units = number_in(UNITS_VARIABLE, DEFAULT_COMPUTE_UNITS);
  if (units < 1 || units > MAX_COMPUTE_UNITS)
    stop("the machine must have 1 to %d compute units", MAX_COMPUTE_UNITS);
  return units;
}

// What AMD's runtime takes for safe on gfx90a: a whole number for each shader engine, less one.
unsigned dependable_units(const Target *target) {
  enum { SHADER_ENGINES = 8 };
  unsigned units = compute_units();
  unsigned per_engine = units / SHADER_ENGINES;
  return target->chip == GFX90A && per_engine > 1 ? (per_engine - 1) * SHADER_ENGINES : units;
}
