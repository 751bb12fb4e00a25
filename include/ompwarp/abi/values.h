// Aggregates that travel in a GPU kernel's launch.
//
// OpenMP passes a firstprivate structure or array as the address of a copy on the device. The pass
// `launch-values` has the kernel read it from one more parameter instead, which follows the others,
// and lists where. The host then sends the bytes there, and null in place of the address.
#ifndef OMPWARP_ABI_VALUES_H
#define OMPWARP_ABI_VALUES_H

#include <stdint.h>

#define OMPW_SUFFIX_VALUES "_values"

// Offsets and sizes count bytes from the start of the kernel's first parameter.
typedef struct ompw_value_place {
  uint32_t parameter, offset, size;
} ompw_value_place;

typedef struct ompw_value_table {
  uint32_t count, total_size;
  ompw_value_place places[];
} ompw_value_table;

// The attribute by which a front end marks such a parameter. Its value is the size.
#define OMPW_PRIVATE_PARAMETER "ompwarp-private"

#endif
