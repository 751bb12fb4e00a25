// Finds out what each OpenMP device is. OpenMP has no query for that, so the plugins are shown an
// allocation on the device; this touches no GPU that the program does not use.
#include "../maps/maps.h"

#include <omp.h>
#include <pthread.h>

static ompw_device *devices[OMPW_MAX_DEVICES];
static _Atomic bool identified[OMPW_MAX_DEVICES];
static pthread_mutex_t devices_lock = PTHREAD_MUTEX_INITIALIZER;

// A plain call may reach libomp's, which answers 0 in a program that names libomptarget before it.
// LLVM 19 counts the devices even with OMP_TARGET_OFFLOAD=disabled, and then loads nothing on them.
int ompw_device_count(void) {
  extern int __kmpc_get_target_offload(void);
  enum { OFFLOAD_DISABLED = 0 };
  return __kmpc_get_target_offload() == OFFLOAD_DISABLED ? 0 : OMPW_ORIGINAL(omp_get_num_devices)();
}

// Any construct does that, even an update of nothing.
void ompw_load_images(int device) {
  OMPW_ORIGINAL(__tgt_target_data_update_mapper)(NULL, device, 0, NULL, NULL, NULL, NULL, NULL,
                                                 NULL);
}

static void identify(int number) {
  static const ompw_plugin *const plugins[] = {&ompw_cuda_plugin, &ompw_amdgpu_plugin,
                                               &ompw_cpu_plugin};
  void *memory = OMPW_ORIGINAL(omp_target_alloc)(1, number);
  if (!memory)
    ompw_fail("cannot allocate memory on device %d. Is it full, or in use by another program?",
              number);
  ompw_device *device = devices[number] = devices[number] ?: ompw_allocate(1, sizeof *device);
  device->number = number;
  for (size_t i = 0; i < sizeof plugins / sizeof *plugins; i++) {
    device->plugin = plugins[i];
    if (device->plugin->claim(device, memory))
      break;
  }
  OMPW_ORIGINAL(omp_target_free)(memory, number);
  identified[number] = true;
}

ompw_device *ompw_find_device(int number) {
  if (number < 0 || number >= OMPW_MAX_DEVICES)
    return NULL;
  if (identified[number])
    return devices[number];
  if (number >= ompw_device_count())
    return NULL;
  pthread_mutex_lock(&devices_lock);
  if (!identified[number])
    identify(number);
  pthread_mutex_unlock(&devices_lock);
  return devices[number];
}

void ompw_release_devices(void) {
  for (int number = 0; number < OMPW_MAX_DEVICES; number++)
    if (atomic_exchange(&identified[number], false) && devices[number]->plugin->release)
      devices[number]->plugin->release(devices[number]);
}
