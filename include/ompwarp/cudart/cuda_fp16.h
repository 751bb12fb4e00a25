// The 16-bit types come with the intrinsics: HIP's if the file has those, and otherwise CUDA's.
#ifndef OMPWARP_HIP_H
#include "../cuda.h"
#endif
