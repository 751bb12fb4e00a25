// AMD GPUs, through the HSA runtime that libomptarget has already loaded. Its waits already spin.
#include "../queue/engine.h"
#include "console.h"
#include "hsa.h"
#include "occupancy.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void query(uint64_t agent, int attribute, void *result) {
  int status = CALL(hsa_agent_get_info, agent, attribute, result);
  if (status != 0)
    ompw_fail("HSA's agent query 0x%x failed with error 0x%x.", attribute, status);
}

static unsigned query_number(uint64_t agent, int attribute) {
  uint32_t value;
  query(agent, attribute, &value);
  return value;
}

// The GPU whose memory this is, or 0.
static uint64_t owner_of(const void *memory) {
  hsa_pointer_info info = {.size = sizeof info};
  bool is_gpu = hsa_runtime() && CALL(hsa_amd_pointer_info, memory, &info, NULL, NULL, NULL) == 0 &&
                info.type == POINTER_TYPE_HSA &&
                query_number(info.owner, AGENT_DEVICE_TYPE) == DEVICE_TYPE_GPU;
  return is_gpu ? info.owner : 0;
}

static bool claim(ompw_device *device, const void *memory) {
  uint64_t agent = device->handle = owner_of(memory);
  if (!agent)
    return false;

  unsigned warp_size = query_number(agent, AGENT_WAVEFRONT_SIZE);
  uint16_t max_block[3];
  query(agent, AGENT_WORKGROUP_MAX_DIM, max_block);
  ompw_device_properties *properties = &device->properties;
  *properties = (ompw_device_properties){
      .target = OMPW_TARGET_AMD,
      .warp_size = warp_size,
      .multiprocessors = query_number(agent, AGENT_COMPUTE_UNITS),
      .max_threads_per_multiprocessor =
          query_number(agent, AGENT_MAX_WAVES_PER_COMPUTE_UNIT) * warp_size,
      .max_threads_per_block = query_number(agent, AGENT_WORKGROUP_MAX_SIZE),
      .max_block = {max_block[0], max_block[1], max_block[2]},
      .max_grid = {INT32_MAX, UINT16_MAX, UINT16_MAX},
  };
  char name[64] = "";
  query(agent, AGENT_NAME, name);
  snprintf(properties->architecture, sizeof properties->architecture, "%.15s", name);
  properties->shared_memory_per_block = properties->shared_memory_per_multiprocessor =
      ompw_amdgpu_shared_bytes(name);
  if (CALL(hsa_agent_get_info, agent, AGENT_PRODUCT_NAME, properties->name) != 0)
    snprintf(properties->name, sizeof properties->name, "%s", name);
  query(agent, AGENT_TIMESTAMP_FREQUENCY, &properties->wall_clock_rate);
  if (CALL(hsa_agent_get_info, agent, AGENT_MEMORY_AVAILABLE, &device->memory_bytes) != 0)
    device->memory_bytes = 0;
  return true;
}

void ompw_amdgpu_check_image(ompw_image image) {
  enum { CODE_OBJECT_6 = 4, HSA_OF_ROCM_6_2 = 14 };
  const Elf64_Ehdr *header = ompw_elf_header(image, EM_AMDGPU);
  uint16_t version;
  if (header && header->e_ident[EI_ABIVERSION] >= CODE_OBJECT_6 && hsa_runtime() &&
      CALL(hsa_system_get_info, SYSTEM_VERSION_MINOR, &version) == 0 && version < HSA_OF_ROCM_6_2)
    ompw_fail("this program's AMD code objects are of version 6, which needs ROCm 6.2, and the HSA "
              "runtime here (1.%u) is older. Load a later ROCm, or compile with "
              "-mcode-object-version=5.",
              version);
}

static int device_of(const void *memory, const ompw_device *likeliest) {
  uint64_t agent = owner_of(memory);
  if (agent == likeliest->handle)
    return likeliest->number;
  int count = ompw_device_count();
  for (int number = 0; agent && number < count; number++)
    if (ompw_find_device(number)->handle == agent)
      return number;
  return count;
}

static void transfer(const ompw_device *device, const ompw_transfer *row) {
  enum { LONGEST_FILL = 16 << 20 };
  size_t step = row->from || row->width < LONGEST_FILL ? row->width : LONGEST_FILL;
  void *pattern = row->from ? NULL : memset(ompw_allocate(1, step), row->byte, step);
  const void *from = row->from ?: pattern;
  for (size_t done = 0; done < row->width; done += step)
    if (OMPW_ORIGINAL(omp_target_memcpy)(row->to, from,
                                         step < row->width - done ? step : row->width - done, done,
                                         0, device_of(row->to, device), device_of(from, device)))
      ompw_fail("a queued copy of %zu bytes to %p failed on device %d.", row->width, row->to,
                device->number);
  free(pattern);
}

const ompw_plugin ompw_amdgpu_plugin = {
    .claim = claim,
    .release = ompw_console_release,
    .prepare = ompw_console_prepare,
    .footprint = ompw_amdgpu_footprint,
    .engine = &ompw_deferred_engine,
    .transfer = transfer,
    .before_launch = ompw_console_before_launch,
    .after_launch = ompw_console_after_launch,
};
