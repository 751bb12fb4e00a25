// The part of AMD's HSA runtime that the plugin uses. Its functions return 0 for success, and are
// never linked, only looked up.
#ifndef OMPWARP_AMDGPU_HSA_H
#define OMPWARP_AMDGPU_HSA_H

#include "../common/internal.h"

#include <dlfcn.h>

// Values of HSA's enumerations.
enum {
  SYSTEM_VERSION_MINOR = 1,
  AGENT_NAME = 0,
  AGENT_WAVEFRONT_SIZE = 6,
  AGENT_WORKGROUP_MAX_DIM = 7,
  AGENT_WORKGROUP_MAX_SIZE = 8,
  AGENT_DEVICE_TYPE = 17,
  AGENT_COMPUTE_UNITS = 0xa002,
  AGENT_PRODUCT_NAME = 0xa009,
  AGENT_MAX_WAVES_PER_COMPUTE_UNIT = 0xa00a,
  AGENT_MEMORY_AVAILABLE = 0xa015,
  AGENT_TIMESTAMP_FREQUENCY = 0xa016,
  DEVICE_TYPE_GPU = 1,
  POINTER_TYPE_HSA = 1,
  EXTENSION_AMD_LOADER = 0x201,
  LOADER_MAJOR_VERSION = 1,
  SYMBOL_VARIABLE_ADDRESS = 21,
};

typedef struct hsa_pointer_info {
  uint32_t size, type;
  void *agent_base, *host_base;
  size_t bytes;
  void *user_data;
  uint64_t owner;
} hsa_pointer_info;

typedef struct hsa_loader_functions {
  int (*query_host_address)(const void *on_device, const void **on_host);
  void *unused[5];
  int (*iterate_executables)(int (*visit)(uint64_t executable, void *data), void *data);
} hsa_loader_functions;

int hsa_system_get_info(int attribute, void *result);
int hsa_agent_get_info(uint64_t agent, int attribute, void *result);
int hsa_amd_pointer_info(const void *pointer, hsa_pointer_info *info, void *(*allocate)(size_t),
                         uint32_t *agent_count, uint64_t **agents);
int hsa_system_get_major_extension_table(uint16_t extension, uint16_t major_version, size_t size,
                                         void *table);
int hsa_executable_get_symbol_by_name(uint64_t executable, const char *name, const uint64_t *agent,
                                      uint64_t *symbol);
int hsa_executable_symbol_get_info(uint64_t symbol, int attribute, void *result);

// The library, or null unless libomptarget has loaded it.
static inline void *hsa_runtime(void) {
  static void *library;
  if (!library)
    library = dlopen("libhsa-runtime64.so", RTLD_NOW | RTLD_NOLOAD);
  if (!library)
    library = dlopen("libhsa-runtime64.so.1", RTLD_NOW | RTLD_NOLOAD);
  return library;
}

#define CALL(function, ...) OMPW_FUNCTION_IN(hsa_runtime(), function)(__VA_ARGS__)

#endif
