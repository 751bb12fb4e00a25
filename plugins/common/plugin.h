// What the host side of the library asks of each kind of device.
#ifndef OMPWARP_PLUGIN_H
#define OMPWARP_PLUGIN_H

#include <ompwarp/abi/bulk.h>
#include <ompwarp/abi/launch.h>
#include <ompwarp/abi/offload.h>
#include <ompwarp/abi/values.h>
#include <ompwarp/abi/width.h>
#include <ompwarp/host.h>

// A device binary that the program has registered.
typedef struct ompw_image {
  const unsigned char *bytes;
  size_t size;
} ompw_image;

// What earlier launches have shown about one kernel on one device. Host threads share it.
typedef struct ompw_history {
  _Atomic unsigned threads, dynamic_shared; // the most of each that is known to fit
  _Atomic unsigned launches;                // on queues, as far as they are counted
  void *_Atomic handle;                     // the plugin's own
} ompw_history;

// The host's record of one target region, for one kind of device.
typedef struct ompw_kernel {
  const char *name;
  const ompw_image *images; // the binaries that hold it, one for each architecture
  unsigned image_count;
  // Null once its library has been unloaded.
  const ompw_offload_descriptor *const _Atomic *library;
  // These six are false except on a GPU.
  bool has_openmp_state;    // it starts the device runtime, which a bare kernel does not
  bool has_sequential_part; // so a whole team runs each iteration of its `distribute` loop
  bool is_generic;          // it has a warp of its own for that part
  bool reduces_across_teams;
  bool names_threads;   // in its environment, as flang does not pass num_threads to the launch
  bool takes_any_width; // the compiler saw that it cannot tell how many threads a team has
  unsigned read_marks;  // those that its code looks at, in any of the binaries
  ompw_width_record width;
  ompw_kernel_environment environment; // if it has OpenMP state
  const ompw_value_table *values;      // null if no aggregate travels in its launch
  ompw_history *history;               // one for each device
} ompw_kernel;

// A target region on its way to a device.
typedef struct ompw_launch {
  const ompw_kernel *kernel;
  const char *name;           // the program's for the kernel, or else the region's symbol
  ompw_site site;             // of an exact launch
  unsigned grid[3], block[3]; // as the region asked; 0 where it did not say
  unsigned dynamic_shared;    // bytes
  unsigned mark_bytes;        // the part of them that only serves to carry marks
  bool cooperative;           // all blocks must be resident at once, and they fit
  bool reshaped;              // an OMPW_LAUNCH of several dimensions that clang 19 made linear
  bool is_queued;             // the thread that asked for it has gone on
  // What clang passes to libomptarget.
  const ompw_ident *location;
  int32_t teams, threads;
  const void *region;
  ompw_offload_arguments arguments;
} ompw_launch;

// A copy, or without `from` a fill, of rows that start a pitch apart.
typedef struct ompw_transfer {
  void *to;
  const void *from;
  size_t width, rows, to_pitch, from_pitch;
  int byte;
} ompw_transfer;

typedef struct ompw_device {
  int number; // OpenMP's
  const struct ompw_plugin *plugin;
  uint64_t handle; // these two are the plugin's own
  void *context;
  ompw_device_properties properties;
  unsigned max_blocks_per_multiprocessor;             // on NVIDIA
  bool reaches_only_pinned;                           // of the host's memory; known on NVIDIA
  size_t memory_bytes;                                // on AMD
  _Atomic unsigned long submissions;                  // to all of its queues
  _Atomic unsigned long regions_begun, regions_ended; // or waits for a queue
  _Atomic int failure;                                // with which a kernel has left it unusable
  _Atomic bool has_default_stream; // the program uses streams that take turns with it
} ompw_device;

typedef struct ompw_plugin {
  // If `memory`, an allocation on the device, is this plugin's kind, fills in the handle and the
  // properties and returns true. Called at the device's first use, and again after a `release`.
  bool (*claim)(ompw_device *device, const void *memory);
  // Optional. The last library with device code is going, and libomptarget may close the device.
  void (*release)(ompw_device *device);
  // Optional. Called once for each executable and shared library, when libomptarget has loaded
  // these images of its on the device and before any of its regions runs there.
  void (*prepare)(ompw_device *device, const ompw_image *images, unsigned count);
  // Returns false if the kernel has no binary for the device. Unless the launch is cooperative, it
  // may also do so where finding out would be costly.
  bool (*footprint)(const ompw_device *device, const ompw_launch *launch, ompw_footprint *result);
  // What runs its queues (queue/engine.h).
  const struct ompw_engine *engine;
  // For the deferred engine: moves one row, and returns when that is done.
  void (*transfer)(const ompw_device *device, const ompw_transfer *row);
  // Optional. Pins host memory where libomptarget does not; a size of 0 undoes that.
  void (*lock)(const ompw_device *device, void *memory, size_t size);
  // Optional. Fills in the hardware's form of the map.
  void (*encode_tensor)(const ompw_device *device, ompw_tensor_map *map);
  // Optional. Both run on the host thread that hands the region to libomptarget.
  void (*before_launch)(ompw_device *device, ompw_launch *launch);
  void (*after_launch)(ompw_device *device, const ompw_launch *launch);
} ompw_plugin;

// Asked in this order. The last takes what is left, which is the CPU device.
extern const ompw_plugin ompw_cuda_plugin, ompw_amdgpu_plugin, ompw_cpu_plugin;

// Stops the program if the HSA runtime that libomptarget has started is too old for the image.
void ompw_amdgpu_check_image(ompw_image image);

// Also the number of the initial device.
int ompw_device_count(void);

// Makes libomptarget load the program's images on the device, if it has not yet.
void ompw_load_images(int device);

// "the kernel NAME (FILE:LINE)", in memory that the thread's next call reuses.
const char *ompw_name_kernel(const char *name, ompw_site site);
// Follows the message of a kernel that has stopped the program itself.
#define OMPW_QUEUED_FAILURE "ompwarp: %s failed on its queue.\n"

// Prints "ompwarp: " and the message on stderr, and ends the program with a non-zero status.
__attribute__((noreturn, format(printf, 1, 2))) void ompw_fail(const char *format, ...);

#endif
