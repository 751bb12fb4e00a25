// Keeps a record of the target regions of each executable and shared library.
#include "../check/check.h"
#include "../queue/engine.h"

#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct region {
  const void *address;
  const char *name;
  struct ompw_library *library;
  // By ompw_target, since the optimiser may choose another mode for each vendor.
  ompw_kernel *_Atomic kernels[OMPW_TARGET_AMD + 1];
} region;

// A record is never freed, so that readers need no lock.
typedef struct ompw_library {
  struct ompw_library *older;
  const ompw_offload_descriptor *_Atomic descriptor; // null once the library is unloaded
  const ompw_offload_entry *entries;
  region *regions; // sorted by address
  size_t region_count;
  unsigned image_count;
  pthread_mutex_t lock;
  _Atomic bool prepared[OMPW_MAX_DEVICES];
  ompw_image images[];
} ompw_library;

static ompw_library *_Atomic newest;

static int compare_regions(const void *a, const void *b) {
  uintptr_t first = (uintptr_t)((const region *)a)->address;
  uintptr_t second = (uintptr_t)((const region *)b)->address;
  return (first > second) - (first < second);
}

// clang makes an entry for each `requires` directive.
bool ompw_requires_shared_memory(const ompw_offload_descriptor *descriptor) {
  enum { REQUIRES = 0x10, UNIFIED_SHARED_MEMORY = 8 };
  for (const ompw_offload_entry *entry = descriptor->entries; entry < descriptor->entries_end;
       entry++)
    if (entry->flags & REQUIRES && entry->data & UNIFIED_SHARED_MEMORY)
      return true;
  return false;
}

void ompw_add_library(const ompw_offload_descriptor *descriptor) {
  ompw_check_toolchain(descriptor);
  unsigned image_count = (unsigned)descriptor->image_count;
  ompw_library *library = ompw_allocate(1, sizeof *library + image_count * sizeof(ompw_image));
  library->descriptor = descriptor;
  library->entries = descriptor->entries;
  library->image_count = image_count;
  pthread_mutex_init(&library->lock, NULL);
  for (unsigned i = 0; i < image_count; i++) {
    library->images[i] = ompw_unwrap(&descriptor->images[i]);
    ompw_check_image(library->images[i]);
  }

  ompw_check_add_library(descriptor);

  size_t entry_count = (size_t)(descriptor->entries_end - descriptor->entries);
  library->regions = ompw_allocate(entry_count, sizeof(region));
  for (const ompw_offload_entry *entry = descriptor->entries; entry < descriptor->entries_end;
       entry++)
    if (entry->size == 0) // a variable has a size
      library->regions[library->region_count++] =
          (region){entry->address, entry->name, library, {0}};
  qsort(library->regions, library->region_count, sizeof(region), compare_regions);

  library->older = newest;
  while (!atomic_compare_exchange_weak(&newest, &library->older, library))
    continue;
}

bool ompw_remove_library(const ompw_offload_descriptor *descriptor) {
  bool others = false;
  for (const ompw_library *library = newest; library; library = library->older)
    others |= library->descriptor && library->descriptor != descriptor;
  bool is_sound = ompw_finish_queues(!others);
  for (ompw_library *library = newest; library; library = library->older)
    if (library->descriptor == descriptor)
      library->descriptor = NULL;
  if (!others)
    ompw_release_devices();
  return is_sound;
}

// Reads what the compiler has recorded in a vendor's binaries.
static void examine(ompw_kernel *kernel, unsigned machine) {
  for (unsigned i = 0; i < kernel->image_count; i++) {
    ompw_image image = kernel->images[i];
    if (!ompw_elf_header(image, machine))
      continue;
    const uint8_t *marks = ompw_elf_symbol(image, kernel->name, OMPW_SUFFIX_MARKS);
    kernel->read_marks |= marks ? *marks & ~OMPW_MARKS_LISTED : OMPW_MARK_BITS;
    const ompw_value_table *values = ompw_elf_symbol(image, kernel->name, OMPW_SUFFIX_VALUES);
    kernel->values = values ?: kernel->values;
    const void *symbol = ompw_elf_symbol(image, kernel->name, OMPW_SUFFIX_ENVIRONMENT);
    if (!symbol)
      continue;
    ompw_kernel_environment environment;
    memcpy(&environment, symbol, sizeof environment);
    kernel->environment = environment;
    kernel->has_openmp_state = true;
    kernel->is_generic |= environment.mode == OMPW_MODE_GENERIC;
    kernel->has_sequential_part |= environment.mode & OMPW_MODE_GENERIC;
    kernel->reduces_across_teams |= environment.reduction_bytes != 0;
    kernel->names_threads |= environment.min_threads > 1;
    kernel->takes_any_width |= ompw_elf_symbol(image, kernel->name, OMPW_SUFFIX_ANY_WIDTH) != NULL;
    const void *width = ompw_elf_symbol(image, kernel->name, OMPW_SUFFIX_WIDTH);
    if (width)
      memcpy(&kernel->width, width, sizeof kernel->width);
  }
}

// A region in an inline function can be in several libraries under one address. libomptarget then
// takes the one whose entries lie lowest.
static region *find_region(const void *address) {
  region key = {.address = address}, *best = NULL;
  for (const ompw_library *library = newest; library; library = library->older)
    if (library->descriptor && (!best || library->entries < best->library->entries))
      best = bsearch(&key, library->regions, library->region_count, sizeof key, compare_regions)
                 ?: best;
  return best;
}

const ompw_kernel *ompw_find_kernel(const void *address, ompw_device *device) {
  region *found = find_region(address);
  if (!found)
    return NULL;
  ompw_library *library = found->library;
  ompw_target target = device->properties.target;
  ompw_kernel *kernel = found->kernels[target];
  if (kernel && library->prepared[device->number])
    return kernel;
  pthread_mutex_lock(&library->lock);
  kernel = found->kernels[target];
  if (!kernel) {
    kernel = ompw_allocate(1, sizeof *kernel);
    *kernel = (ompw_kernel){
        .name = found->name,
        .images = library->images,
        .image_count = library->image_count,
        .library = &library->descriptor,
        .history = ompw_allocate((size_t)ompw_device_count(), sizeof(ompw_history)),
    };
    if (target != OMPW_TARGET_CPU)
      examine(kernel, target == OMPW_TARGET_NVIDIA ? EM_CUDA : EM_AMDGPU);
    found->kernels[target] = kernel;
  }
  if (!library->prepared[device->number]) {
    ompw_load_images(device->number);
    if (device->plugin->prepare)
      device->plugin->prepare(device, kernel->images, kernel->image_count);
    // Not an error, since its regions may use only pinned and managed memory.
    if (device->reaches_only_pinned && ompw_requires_shared_memory(library->descriptor))
      fprintf(stderr,
              "ompwarp: warning: the program requires unified_shared_memory, but device %d cannot "
              "reach ordinary host memory. Use a driver with HMM or ATS, or drop the directive and "
              "map the data.\n",
              device->number);
    library->prepared[device->number] = true;
  }
  pthread_mutex_unlock(&library->lock);
  return kernel;
}
