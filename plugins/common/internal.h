// What the files of this folder share among themselves.
#ifndef OMPWARP_PLUGINS_INTERNAL_H
#define OMPWARP_PLUGINS_INTERNAL_H

#include "thread.h"

#include <dlfcn.h>
#include <elf.h>
#include <ompwarp/abi/broken.h>
#include <ompwarp/abi/marks.h>
#include <stdatomic.h>

enum { OMPW_MAX_DEVICES = 256 };
#define OMPW_FNV_PRIME 0x100000001b3U

// devices.c: the record of an OpenMP device, made at its first use; NULL for the initial device and
// for a number that names none.
ompw_device *ompw_find_device(int number);
// libomptarget shuts its devices down with the last library, and starts them again for a new one.
void ompw_release_devices(void);

// libraries.c
void ompw_add_library(const ompw_offload_descriptor *descriptor);
bool ompw_requires_shared_memory(const ompw_offload_descriptor *descriptor);
// Returns whether all devices are still in order.
bool ompw_remove_library(const ompw_offload_descriptor *descriptor);
// The record of a target region, by the address that identifies it to libomptarget; NULL if there
// is none. Its library is then ready on the device.
const ompw_kernel *ompw_find_kernel(const void *region, ompw_device *device);

// versions.c: each stops the program if another toolchain than the expected one is at work.
void ompw_check_toolchain(const ompw_offload_descriptor *descriptor);
void ompw_check_arguments(const ompw_offload_arguments *arguments);
void ompw_check_image(ompw_image image);
// The binary without the container that it may come in.
ompw_image ompw_unwrap(const ompw_offload_image *image);

// launch.c
int ompw_run_region(int64_t device, const ompw_launch *launch);
// Hands a checked launch to libomptarget, and returns its status.
int ompw_execute(ompw_device *device, ompw_launch *launch);

// requests.c: as in <ompwarp/abi/launch.h>.
void ompw_push_request(const ompw_launch_request *request);
ompw_launch_plan ompw_plan_request(void);
typedef struct ompw_launcher {
  const void *kernel;
  ompw_launcher_function *launch; // null if the kernel is unknown
  const char *name;
} ompw_launcher;
void ompw_add_launcher(ompw_launcher launcher);
ompw_launcher ompw_find_launcher(const void *kernel);

// values.c: puts the bytes of the aggregates that travel in the launch into the buffer of a
// kernel's parameters, and returns the index of each one's argument in `moved`.
void ompw_place_values(const ompw_launch *launch, char *parameters, unsigned moved[]);
// Makes them literal arguments, for libomptarget. Returns memory to be freed, or NULL.
void *ompw_spread_values(ompw_launch *launch);

// marks.c: for a launch on a GPU.
void ompw_add_marks(ompw_launch *launch);

// limits.c: refuses an exact launch that the device, which may be NULL, does not take.
int ompw_check_shape(const ompw_device *device, const ompw_launch_request *request);
// Refuses a launch that the kernel's registers or shared memory rule out, or a cooperative grid
// that does not fit.
int ompw_check_resources(const ompw_device *device, const ompw_launch *launch);
ompw_footprint ompw_require_footprint(const ompw_device *device, const ompw_launch *launch);
// The most threads that a GPU's block may get: a generic-mode kernel has one more warp.
unsigned ompw_hardware_threads(const ompw_device *device, const ompw_launch *launch);

// width.c: stops the program if a GPU would narrow teams whose width matters.
void ompw_check_width(const ompw_device *device, const ompw_launch *launch);

// constants.c: a copy of the map types, to be freed, with no copy back to this library's read-only
// memory; NULL if they have none.
int64_t *ompw_spare_constants(size_t count, void *const *pointers, const int64_t *types);

// small_copies.c: lengthens small firstprivate arguments. Returns memory to be freed, or NULL.
void *ompw_pad_small_copies(ompw_offload_arguments *arguments);

// functions.c: gives a device this library's table of function pointers, once, if it needs one.
void ompw_share_functions(int64_t device);

// grid.c: chooses the block and the grid where libomptarget's choice would be slow.
void ompw_choose_grid(const ompw_device *device, ompw_launch *launch);
// The grid and the block of a launch without libomptarget, for a kernel whose registers allow
// `largest` threads.
void ompw_final_sizes(const ompw_device *device, const ompw_launch *launch, unsigned largest,
                      unsigned grid[3], unsigned block[3]);

// elf.c: the image's header if it is a 64-bit ELF file for that machine, else NULL.
const Elf64_Ehdr *ompw_elf_header(ompw_image image, unsigned machine);
// The bytes of a section; none if it is missing.
ompw_image ompw_elf_section(ompw_image image, const char *name);
// The bytes of the external symbol whose name is `name` followed by `suffix`, or NULL.
const void *ompw_elf_symbol(ompw_image image, const char *name, const char *suffix);

// support.c: a function of a vendor's library or of libomptarget. Its absence stops the program.
void *ompw_require_symbol(void *library, const char *name);
// The same with the type of its declaration, looked up once for each place of use.
#define OMPW_FUNCTION_IN(library, function)                          \
  ({                                                                 \
    static void *_Atomic known;                                      \
    if (!known)                                                      \
      atomic_store(&known, ompw_require_symbol(library, #function)); \
    (typeof(&function))known;                                        \
  })
// The function of libomptarget or libomp that entry.c hides. RTLD_NEXT would miss one that the
// loader has put ahead of this library.
#define OMPW_ORIGINAL(function) OMPW_FUNCTION_IN(RTLD_DEFAULT, function)
// The same for one that maps/pinned.c exports.
#define OMPW_LIBOMPTARGET(function) OMPW_FUNCTION_IN(ompw_libomptarget(), function)
void *ompw_libomptarget(void);
// Never returns NULL.
void *ompw_allocate(size_t count, size_t size);
// Makes room for one more element in an array that only this function allocates.
void *ompw_grow(void *array, size_t count, size_t size);
// A thread for the library's own use, which leaves signals to the program's.
void ompw_start_thread(void *(*body)(void *), void *argument);

// runtime.c: keeps the calling copy of the library in memory until the process ends.
void ompw_stay_loaded(void);

#endif
