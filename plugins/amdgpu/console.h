// Prints what kernels on AMD GPUs send: printf, failed assertions and ompwarp's messages.
#ifndef OMPWARP_AMDGPU_CONSOLE_H
#define OMPWARP_AMDGPU_CONSOLE_H

#include "../common/plugin.h"

#include <ompwarp/abi/console.h>
#include <stdio.h>

// Gives a ring to each loaded image that lacks one, if one of these can print.
void ompw_console_prepare(ompw_device *device, const ompw_image *images, unsigned count);
// Empties the rings of all devices for the last time, before libomptarget frees them.
void ompw_console_release(ompw_device *device);
// Notes a kernel from a queue, to name it if it stops the program.
void ompw_console_before_launch(ompw_device *device, ompw_launch *launch);
// Prints all that the kernel sent, so that it precedes whatever the host prints next.
void ompw_console_after_launch(ompw_device *device, const ompw_launch *launch);

void ompw_console_print(FILE *stream, const ompw_word *record, size_t words);

#endif
