// Finds the driver's handle of a kernel.
#ifndef OMPWARP_PLUGINS_CUDA_MODULES_H
#define OMPWARP_PLUGINS_CUDA_MODULES_H

#include "../common/plugin.h"

// libomptarget has loaded this image into the current context.
void ompw_cuda_note_module(void *module, const void *image);

// The kernel in the current context, or null. If libomptarget was not seen to load its image, a
// query can do with a second copy of that, which has variables of its own. `home` gets the image.
void *ompw_cuda_find_function(const ompw_kernel *kernel, bool in_copy, ompw_image *home);

#endif
