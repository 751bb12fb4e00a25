// The host half of the CPU device. The other half, devicertl/cpu, is in each device image.
#ifndef OMPWARP_PLUGINS_CPU_H
#define OMPWARP_PLUGINS_CPU_H

#include "../common/internal.h"

#include <ompwarp/abi/cpu.h>

// settings.c: the OMPWARP_* variables. A bad value stops the program.
const ompw_cpu_settings *ompw_cpu_get_settings(void);

// images.c: takes note of the images that libomptarget has loaded since the last call.
void ompw_cpu_find_images(void);
// Tells them of the launch to come, or of none. The caller holds the device.
void ompw_cpu_announce(ompw_cpu_launch *launch);
// For a process that ends without its destructors.
void ompw_cpu_remove_files(void);

// shared.c: where the image in this file keeps its shared variables. Stops the program if one is
// too large.
ompw_cpu_span ompw_cpu_find_shared(const char *path);

// helpers.c: as in ompw_cpu_launch.
bool ompw_cpu_call_helpers(const ompw_cpu_launch *launch, void (*help)(void *argument),
                           void *argument, unsigned most);
bool ompw_cpu_await_helpers(void);

// fault.c: has the launch explain a fault of this host thread, until called with NULL.
void ompw_cpu_watch_faults(const ompw_cpu_launch *launch);
// Says which thread of that launch is running, if any.
void ompw_cpu_name_watched_thread(void);

#endif
